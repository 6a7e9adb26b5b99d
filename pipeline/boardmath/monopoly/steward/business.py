"""The question between two turns: what to build, sell, mortgage or lift and, for the mover, what to offer."""

from boardmath.core.compiled import jitable, outlined
from boardmath.monopoly.engine import decisions, record
from boardmath.monopoly.engine.record import Game
from boardmath.monopoly.engine.rules.buildings import can_build
from boardmath.monopoly.engine.rules.deeds import can_lift, is_monopoly, lifting_cost, raisable
from boardmath.monopoly.steward import match as kinds
from boardmath.monopoly.steward.match import DRAFTS, MAX_SCRIPT, MOST_OFFERS, match_of
from boardmath.monopoly.steward.offers import allow_offers, is_legal_offer, put_offer
from boardmath.monopoly.steward.questions import AS_ENTRY, allow_raising
from boardmath.monopoly.steward.script import allow, answer, is_listed, is_same, pose, settle


@outlined
def ask_for_business(game: Game, me: int) -> tuple[int, int]:
    """The player's next dealing with the bank, once any offers that come before it have been answered."""
    match, is_mover = match_of(game), me == game.mover and game.turns > 0
    match.throws_again = False
    while game.alive > 1 and not game.players[me].bankrupt and match.cursor < MAX_SCRIPT // 2:
        if not ((is_mover or _can_spend(game, me)) and pose(game, kinds.FOR_BUSINESS, me, 0, 0)):
            break
        may_offer = is_mover and match.offers_made < MOST_OFFERS and not game.rules.junior
        match.may_offer = may_offer
        _allow_dealings(game, me)
        if may_offer:
            allow_offers(game, me)
        if may_offer and match.drafts_made < match.draft_count:
            entry = answer(game, kinds.OFFER, DRAFTS + match.drafts_made, 0)
        else:
            action, position = decisions.build(game, me)
            is_done = action == record.DONE
            entry = answer(
                game, kinds.DONE if is_done else action + AS_ENTRY, int(position) * (not is_done), 0
            )
        is_offer = entry.kind == kinds.OFFER and may_offer
        is_legal = (
            is_legal_offer(game, me, match.offers[entry.subject]) if is_offer else is_listed(match, entry)
        )
        if not settle(game, entry, is_legal) or entry.kind == kinds.DONE:
            break
        if not is_offer:
            match.draft_count = 0
            game.estates[me].version += not is_same(entry, match.suggested)  # so that any plan is made afresh
            return entry.kind - AS_ENTRY, int(entry.subject)
        match.offers_made, match.drafts_made = match.offers_made + 1, match.drafts_made + 1
        if put_offer(game, me, match.offers_made - 1):
            match.draft_count = 0
            game.estates[me].version += 1
    return record.DONE, 0


@jitable
def _can_spend(game: Game, me: int) -> bool:
    """A player who can neither build nor lift a mortgage has no use for cash until their own turn."""
    player = game.players[me]
    for place in range(game.deed_count if player.groups or player.mortgages else 0):
        square = game.squares[game.deeds[place]]
        means = raisable(game, me) if is_monopoly(game.groups[square.group], me) else player.cash
        if square.owner == me and square.mortgaged and lifting_cost(game, square) <= means:
            return True
        if can_build(game, me, square) and square.house_cost <= means:
            return True
    return False


@jitable
def _allow_dealings(game: Game, me: int) -> None:
    match = match_of(game)
    allow(match, kinds.DONE, 0, 0)
    for place in range(0 if game.rules.junior else game.deed_count):
        position, square = int(game.deeds[place]), game.squares[game.deeds[place]]
        if can_build(game, me, square) and square.house_cost <= game.players[me].cash:
            allow(match, kinds.BUILD, position, 0)
        if can_lift(game, me, square):
            allow(match, kinds.LIFT, position, lifting_cost(game, square))
        allow_raising(game, me, position)
