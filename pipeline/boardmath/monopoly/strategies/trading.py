"""`trading` completes groups by rule of thumb: a full group is worth its printed price plus a premium."""

from boardmath.core.compiled import inlined, outlined
from boardmath.monopoly.engine.record import MAX_PLAYERS, Game, Offer
from boardmath.monopoly.engine.rules.deeds import is_monopoly
from boardmath.monopoly.strategies.appraisal import Appraisal, appraise, book_gain, is_unvalued, suppose
from boardmath.monopoly.strategies.bargaining import haggler, keeps_reserve

RIVALS_WEIGHT = 0.75
"""How much a group completed for a rival counts against one completed for the player."""


@inlined
def _standing(game: Game, me: int, appraisal: Appraisal) -> float:
    """Of the groups in the trade: the price of the player's full ones, less a share of the others'."""
    standing = 0.0
    for index in range(appraisal.group_count):
        group = game.groups[appraisal.groups[index]]
        is_full = False
        for holder in range(MAX_PLAYERS):
            is_full |= is_monopoly(group, holder)
        standing += is_full * group.price * (1.0 if group.held[me] else -RIVALS_WEIGHT)
    return standing


@outlined
def accept(game: Game, me: int, offer: Offer) -> bool:
    appraisal = appraise(game, me, offer)
    if is_unvalued(appraisal, me):
        before = _standing(game, me, appraisal)
        suppose(game, offer, 1)
        appraisal.gains[me] = game.players[me].style.premium * (_standing(game, me, appraisal) - before)
        suppose(game, offer, -1)
    return appraisal.gains[me] + book_gain(appraisal, me, offer) > 0 and keeps_reserve(game, me, offer)


propose = haggler(accept)
