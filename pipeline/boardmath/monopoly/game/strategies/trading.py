"""`trading` completes groups by rule of thumb: a full group is worth its printed price plus a premium."""

from boardmath.compiled import jitable, outlined
from boardmath.monopoly.game.layout import Game, Offer
from boardmath.monopoly.game.rules.deeds import is_monopoly
from boardmath.monopoly.game.strategies.bargaining import (
    book_gain,
    haggler,
    is_first_of_group,
    keeps_reserve,
    suppose,
)

RIVALS_WEIGHT = 0.75
"""How much a group completed for a rival counts against one completed for the player."""


@jitable
def _standing(game: Game, me: int, offer: Offer) -> float:
    """Of the groups in the trade: the price of the player's full ones, less a share of the others'."""
    standing = 0.0
    for index in range(offer.count):
        square = game.squares[offer.deeds[index]]
        group = game.groups[square.group]
        holder = square.owner if is_monopoly(group, square.owner) else offer.takers[index]
        if is_monopoly(group, holder) and is_first_of_group(game, offer, index):
            standing += group.price * (1.0 if holder == me else -RIVALS_WEIGHT)
    return standing


@outlined
def accept(game: Game, me: int, offer: Offer) -> bool:
    before = _standing(game, me, offer)
    suppose(game, offer, 1)
    gain = game.players[me].style.premium * (_standing(game, me, offer) - before)
    suppose(game, offer, -1)
    return gain + book_gain(game, me, offer) > 0 and keeps_reserve(game, me, offer)


propose = haggler(accept)
