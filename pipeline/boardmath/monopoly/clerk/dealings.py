"""What players do with money and deeds, at any moment, and corrections to what the clerk has."""

from boardmath.core.bits import copy_record
from boardmath.core.compiled import jitable, outlined
from boardmath.monopoly.clerk import sheet as told
from boardmath.monopoly.clerk.sheet import CANNOT, Deed, Sheet
from boardmath.monopoly.engine import events
from boardmath.monopoly.engine.record import BANK, HOTEL, Game
from boardmath.monopoly.engine.rules import buildings, debts, deeds
from boardmath.monopoly.judge.case import Case, Terms
from boardmath.monopoly.judge.sales import cash_after
from boardmath.play.judge.reasons import Reasons, give, phrase

_CANT_RAISE = phrase("{player} can raise only {money}")
_SHORT = phrase("that takes {money}, and {player} has {money}")
_FORBIDDEN = phrase("the rules don't allow that on {square} now")
_BUILT_ON = phrase("{square} can't change hands while {group} has buildings")
_NOT_THEIRS = phrase("{square} is no longer where this trade supposes")
_LACKS_CASH = phrase("{player} would be {money} short{|, with the interest on mortgaged deeds}")
_LACKS_CARDS = phrase("{player} hasn't so many jail cards")


@outlined
def describe(game: Game, position: int, deed: Deed) -> None:
    square = game.squares[position]
    me, group = square.owner, game.groups[square.group]
    is_owned, deed.rent = me != BANK, square.rent
    deed.to_build = square.house_cost if is_owned and buildings.can_build(game, me, square) else CANNOT
    deed.for_selling = square.house_cost // 2 if buildings.can_sell(game, me, square) else CANNOT
    can_mortgage = is_owned and deeds.can_mortgage(game, me, square)
    deed.for_mortgaging = deeds.mortgage_value(square) if can_mortgage else CANNOT
    deed.to_lift = deeds.lifting_cost(game, square) if square.mortgaged else CANNOT
    deed.is_tradable = is_owned and group.houses == 0
    deed.is_in_full_group = is_owned and deeds.is_monopoly(group, me)


@outlined
def follow_banking(game: Game, sheet: Sheet) -> None:
    position, deed, what = sheet.subject, sheet.deeds[sheet.subject], sheet.happening
    describe(game, position, deed)
    amount = (deed.to_build, deed.for_selling, deed.for_mortgaging, deed.to_lift)[what - told.BUILD]
    me = game.squares[position].owner
    if amount == CANNOT:
        give(sheet.refusal, _FORBIDDEN, position)
    elif what in (told.BUILD, told.LIFT) and amount > game.players[me].cash:
        give(sheet.refusal, _SHORT, amount, me, game.players[me].cash)
    elif what == told.BUILD:
        buildings.build(game, position, amount)
    elif what == told.SELL:
        buildings.sell(game, position)
    else:
        deeds.set_mortgage(game, position, what == told.MORTGAGE)


@jitable
def follow_sale(game: Game, sheet: Sheet, position: int) -> None:
    """At the printed price or by auction. With the bank as its buyer, the deed stays unsold."""
    buyer = sheet.player
    if buyer != BANK and _can_raise(game, buyer, sheet.amount, sheet.refusal):
        debts.pay(game, buyer, BANK, sheet.amount, events.PRICE)
        deeds.hand_over(game, position, buyer)


@outlined
def _can_raise(game: Game, me: int, amount: int, refusal: Reasons) -> bool:
    if deeds.raisable(game, me) < amount:
        give(refusal, _CANT_RAISE, me, deeds.raisable(game, me))
    return refusal.count == 0


@jitable
def settle_debt(game: Game, sheet: Sheet) -> None:
    """The first one. A debtor who is still short sells and mortgages as `expert` would."""
    debt = game.unpaid.each[0]
    if sheet.happening == told.SETTLE and _can_raise(game, debt.debtor, debt.amount, sheet.refusal):
        debts.raise_cash(game, debt.debtor, debt.amount, debt.creditor)
        deeds.transfer(game, debt.debtor, debt.creditor, debt.amount, debt.reason)
    debt.amount = 0


@jitable
def drop_settled(game: Game) -> None:
    """Debts from and to a bankrupt go with them."""
    unpaid, kept = game.unpaid, 0
    for index in range(unpaid.count):
        debt = unpaid.each[index]
        if debt.amount and not (game.players[debt.debtor].bankrupt or game.players[debt.creditor].bankrupt):
            copy_record(unpaid.each[kept], debt)
            kept += 1
    unpaid.count = kept


@outlined
def check_trade(game: Game, case: Case, terms: Terms, refusal: Reasons) -> None:
    for index in range(terms.count):
        position = int(terms.deeds[index])
        if game.squares[position].owner == BANK or game.squares[position].owner == terms.takers[index]:
            give(refusal, _NOT_THEIRS, position)
        else:
            _check_unbuilt(game, position, refusal)
    for me in range(game.player_count):
        left = cash_after(game, case, terms, me)
        if left < 0:
            give(refusal, _LACKS_CASH, me, -left, int(left < game.players[me].cash + terms.cash[me]))
        if game.players[me].jail_cards + terms.jail_cards[me] < 0:
            give(refusal, _LACKS_CARDS, me)


@outlined
def _check_unbuilt(game: Game, position: int, refusal: Reasons) -> None:
    if game.groups[game.squares[position].group].houses:
        give(refusal, _BUILT_ON, position, int(game.squares[position].group))


@jitable
def set_owner(game: Game, position: int, owner: int, refusal: Reasons) -> None:
    if owner != game.squares[position].owner:
        _check_unbuilt(game, position, refusal)
        if not refusal.count:
            deeds.hand_over(game, position, owner)


@jitable
def set_level(game: Game, position: int, level: int) -> None:
    """Other streets that this would leave uneven come to the same level. The next `LOOK` checks it."""
    square = game.squares[position]
    for place in deeds.places_of(game.groups[square.group]):
        other = game.squares[game.deeds[place]]
        if game.deeds[place] == position or (level != told.MORTGAGED and abs(other.houses - level) > 1):
            other.houses = min(HOTEL, max(0, level))
    square.mortgaged = level == told.MORTGAGED
