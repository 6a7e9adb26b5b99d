"""`trading` completes groups by rule of thumb: a full group is worth its printed price plus a premium."""

from boardmath.compiled import jitable
from boardmath.monopoly.game.layout import Game, Offer
from boardmath.monopoly.game.strategies.bargaining import book_gain, haggler, keeps_reserve, suppose

RIVALS_WEIGHT = 0.75
"""How much a group completed for a rival counts against one completed for the player."""


@jitable
def _standing(game: Game, me: int) -> float:
    """The price of the player's full groups, less a share of the price of everyone else's."""
    standing = 0.0
    for index in range(game.color_count):
        group = game.groups[index]
        for each in range(game.player_count):
            if group.held[each] == group.count:
                standing += group.price * (1.0 if each == me else -RIVALS_WEIGHT)
    return standing


@jitable
def accept(game: Game, me: int, offer: Offer) -> bool:
    before = _standing(game, me)
    suppose(game, offer, 1)
    gain = game.players[me].style.premium * (_standing(game, me) - before)
    suppose(game, offer, -1)
    return gain + book_gain(game, me, offer) > 0 and keeps_reserve(game, me, offer)


propose = haggler(accept)
