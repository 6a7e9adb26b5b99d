"""`npv` values deeds by their discounted EPT, as if a full group could be built at once."""

from boardmath.compiled import jitable, outlined
from boardmath.monopoly.game.layout import HOTEL, Game, Offer
from boardmath.monopoly.game.rules.deeds import is_monopoly
from boardmath.monopoly.game.strategies.bargaining import (
    book_gain,
    haggler,
    is_first_of_group,
    keeps_reserve,
    suppose,
    takes_deeds,
    valuer,
)


@jitable
def _present_value(game: Game, who: int, per_ept: float, offer: Offer) -> float:
    """Rent to come from the groups in the trade, with full ones built to their most profitable level."""
    total = 0.0
    for index in range(offer.count):
        if not is_first_of_group(game, offer, index):
            continue
        group = game.groups[game.squares[offer.deeds[index]].group]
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
    before = _present_value(game, who, per_ept, offer)
    suppose(game, offer, 1)
    after = _present_value(game, who, per_ept, offer)
    suppose(game, offer, -1)
    return after - before + book_gain(game, who, offer)


@outlined
def accept(game: Game, me: int, offer: Offer) -> bool:
    """A rival's gain is rent, of which the player will pay an equal share."""
    balance = gain(game, me, me, offer)
    for rival in range(game.player_count):
        if balance > 0 and rival != me and takes_deeds(rival, offer):
            balance -= max(0.0, gain(game, me, rival, offer)) / (game.alive - 1)
    return balance > 0 and keeps_reserve(game, me, offer)


propose = haggler(accept)
bid = valuer(accept)
