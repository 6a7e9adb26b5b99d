"""`npv` values deeds by their discounted EPT, as if a full group could be built at once."""

from boardmath.core.compiled import inlined, outlined
from boardmath.monopoly.engine.record import HOTEL, Game, Offer
from boardmath.monopoly.engine.rules.deeds import is_monopoly
from boardmath.monopoly.strategies.appraisal import Appraisal, appraise, book_gain, is_unvalued, suppose
from boardmath.monopoly.strategies.bargaining import haggler, keeps_reserve, valuer


@inlined
def _present_value(game: Game, who: int, per_ept: float, appraisal: Appraisal) -> float:
    """Rent to come from the groups in the trade, with full ones built to their most profitable level."""
    total = 0.0
    for index in range(appraisal.group_count):
        group = game.groups[appraisal.groups[index]]
        value = per_ept * game.epts[group.scale + group.held[who]]
        if is_monopoly(group, who):
            for level in range(1, HOTEL + 1):
                value = max(value, per_ept * group.built_ept[level] - level * group.level_cost)
        total += value
    return total


@outlined
def _gain(game: Game, me: int, who: int, offer: Offer, appraisal: Appraisal) -> float:
    """What a trade is worth to `who`, as `me` sees it."""
    if is_unvalued(appraisal, who):
        style = game.players[me].style
        per_ept = (game.alive - 1) * style.annuity[style.horizon]
        before = _present_value(game, who, per_ept, appraisal)
        suppose(game, offer, 1)
        appraisal.gains[who] = _present_value(game, who, per_ept, appraisal) - before
        suppose(game, offer, -1)
    return appraisal.gains[who] + book_gain(appraisal, who, offer)


@outlined
def accept(game: Game, me: int, offer: Offer) -> bool:
    """A rival's gain is rent, of which the player will pay an equal share."""
    appraisal = appraise(game, me, offer)
    balance = _gain(game, me, me, offer, appraisal)
    rivals = appraisal.buyers & ~(1 << me)
    for rival in range(game.player_count if rivals else 0):
        if (balance > 0) & (rivals >> rival & 1):
            balance -= max(0.0, _gain(game, me, rival, offer, appraisal)) / (game.alive - 1)
    return balance > 0 and keeps_reserve(game, me, offer)


propose = haggler(accept)
bid = valuer(accept)
