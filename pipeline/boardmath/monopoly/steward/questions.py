"""The questions that come up in a turn. Each is given the strategy's answer, and returns the player's."""

from boardmath.core.compiled import jitable, outlined
from boardmath.monopoly.engine import record
from boardmath.monopoly.engine.record import Game
from boardmath.monopoly.engine.rules.buildings import can_sell
from boardmath.monopoly.engine.rules.deeds import can_mortgage, raisable
from boardmath.monopoly.steward import match as kinds
from boardmath.monopoly.steward.match import match_of
from boardmath.monopoly.steward.script import allow, answer, choice, pose, settle

BIDS = (0.0, 0.5, 1.0, 1.5, 2.0)
"""On the menu, as multiples of the printed price."""
AS_ENTRY = kinds.BUILD - record.BUILD
"""What turns one of a strategy's dealings with the bank into a script's."""


@outlined
def yes_or_no(game: Game, question: int, me: int, subject: int, yes: int, no: int, suggested: bool) -> bool:
    if not pose(game, question, me, subject, 0):
        return suggested
    allow(match_of(game), yes, 0, 0)
    allow(match_of(game), no, 0, 0)
    return choice(game, yes if suggested else no, 0, 0).kind == yes


@outlined
def ask_to_buy(game: Game, me: int, position: int, suggested: bool) -> bool:
    if game.rules.junior or raisable(game, me) < game.squares[position].price:
        return suggested
    if not pose(game, kinds.FOR_PURCHASE, me, position, 0):
        return suggested
    for kind in (kinds.BUY, kinds.PASS):
        allow(match_of(game), kind, position, 0)
    return choice(game, kinds.BUY if suggested else kinds.PASS, position, 0).kind == kinds.BUY


@outlined
def ask_for_bid(game: Game, question: int, me: int, position: int, least: int, most: int, limit: int) -> int:
    """For a deed, or for a building to stand on it."""
    match, limit, square = match_of(game), max(least, min(most, limit)), game.squares[position]
    if least == most or not pose(game, question, me, position, most):
        return limit
    for times in BIDS:
        amount = min(most, least + int(times * (least if least else square.price)))
        if not match.menu_count or amount > match.menu[match.menu_count - 1].amount:
            allow(match, kinds.BID, position, amount)
    entry = answer(game, kinds.BID, position, limit)
    is_legal = entry.kind == kinds.BID and entry.subject == position and least <= entry.amount <= most
    return entry.amount if settle(game, entry, is_legal) else limit


@outlined
def ask_for_steps(game: Game, me: int, total: int, first: int, triples: bool, suggested: int) -> int:
    """How far to go, when the speed die gives a choice."""
    if not pose(game, kinds.FOR_MOVE, me, 0, 0):
        return suggested
    for steps in range(1, max(2, game.square_count) if triples else total + 1):
        if triples or steps in (first, total - first, total):
            allow(match_of(game), kinds.MOVE, steps, 0)
    return int(choice(game, kinds.MOVE, suggested, 0).subject)


@jitable
def allow_raising(game: Game, me: int, position: int) -> None:
    if can_mortgage(game, me, game.squares[position]):
        allow(match_of(game), kinds.MORTGAGE, position, 0)
    if can_sell(game, me, game.squares[position]):
        allow(match_of(game), kinds.SELL, position, 0)


@outlined
def ask_to_raise(game: Game, me: int, creditor: int, owed: int, action: int, deed: int) -> tuple[int, int]:
    if not pose(game, kinds.FOR_CASH, me, creditor, owed):
        return action, deed
    for place in range(game.deed_count):
        allow_raising(game, me, int(game.deeds[place]))
    entry = choice(game, action + AS_ENTRY, deed, 0)
    return entry.kind - AS_ENTRY, int(entry.subject)
