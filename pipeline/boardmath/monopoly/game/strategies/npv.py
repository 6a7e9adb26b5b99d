"""`npv` values deeds by their discounted EPT, as if a full group could be built at once."""

from boardmath.compiled import jitable
from boardmath.monopoly.game.layout import HOTEL, Game, Offer
from boardmath.monopoly.game.rules.deeds import is_monopoly
from boardmath.monopoly.game.strategies.bargaining import (
    book_gain,
    haggler,
    keeps_reserve,
    suppose,
    takes_deeds,
    valuer,
)


@jitable
def _present_value(game: Game, who: int, per_ept: float) -> float:
    """Rent to come, with each full group at its most profitable level and its buildings paid for."""
    total = 0.0
    for index in range(game.group_count):
        group = game.groups[index]
        value = per_ept * game.epts[group.scale + group.held[who]]
        if is_monopoly(group, who):
            for level in range(1, HOTEL + 1):
                value = max(value, per_ept * group.built_ept[level] - level * group.level_cost)
        total += value
    return total


@jitable
def gain(game: Game, me: int, who: int, offer: Offer) -> float:
    """What a trade is worth to `who`, as `me` sees it."""
    style = game.players[me].style
    per_ept = (game.alive - 1) * style.annuity[style.horizon]
    before = _present_value(game, who, per_ept)
    suppose(game, offer, 1)
    after = _present_value(game, who, per_ept)
    suppose(game, offer, -1)
    return after - before + book_gain(game, who, offer)


@jitable
def accept(game: Game, me: int, offer: Offer) -> bool:
    """A rival's gain is rent, of which the player will pay an equal share."""
    balance = gain(game, me, me, offer)
    for rival in range(game.player_count):
        if balance > 0 and rival != me and takes_deeds(rival, offer):
            balance -= max(0.0, gain(game, me, rival, offer)) / (game.alive - 1)
    return balance > 0 and keeps_reserve(game, me, offer)


propose = haggler(accept)
bid = valuer(accept)
