"""A player's deeds in brief, so that valuing a trade takes no longer on a larger board."""

from boardmath.core.compiled import inlined, jitable, outlined
from boardmath.monopoly.engine.record import ByPlayer, Game, Group, Indexes, Offer
from boardmath.monopoly.engine.rules.deeds import is_monopoly
from boardmath.monopoly.engine.scratch import scratch
from boardmath.monopoly.strategies.appraisal import Appraisal
from boardmath.monopoly.strategies.bargaining import suppose


class Holdings:
    version: int
    ept: float
    """Of the deeds outside full color groups, each taken as an average one of its group."""
    loans: float
    """What mortgaging all of those would raise."""
    count: int
    groups: Indexes
    """The full color groups, from the best return on building down."""


class Everyones:
    holdings: ByPlayer[Holdings]


_everyones = scratch(Everyones)


@inlined
def holdings_of(game: Game, who: int) -> Holdings:
    holdings = _everyones(game).holdings[who]
    if holdings.version != game.estates[who].version:
        _survey(game, who, holdings)
    return holdings


@outlined
def _survey(game: Game, who: int, holdings: Holdings) -> None:
    ept, loans, count = 0.0, 0.0, 0
    for index in range(game.group_count):
        more_ept, more_loans = _loose_share(game, game.groups[index], who)
        ept, loans = ept + more_ept, loans + more_loans
    for rank in range(game.color_count if game.players[who].groups else 0):
        holdings.groups[count] = game.ranked[rank]
        count += is_monopoly(game.groups[game.ranked[rank]], who)
    holdings.version = game.estates[who].version
    holdings.ept, holdings.loans, holdings.count = ept, loans, count


@jitable
def _loose_share(game: Game, group: Group, who: int) -> tuple[float, float]:
    loose = group.held[who] * (not is_monopoly(group, who))
    return game.epts[group.scale + loose], loose * group.mean_price / 2


@outlined
def work_out_holdings(game: Game, who: int, offer: Offer, appraisal: Appraisal, after: Holdings) -> None:
    """Writes down what the player would hold after a trade."""
    now = holdings_of(game, who)
    ept, loans, after.count = now.ept, now.loans, 0
    for index in range(appraisal.group_count):
        old_ept, old_loans = _loose_share(game, game.groups[appraisal.groups[index]], who)
        ept, loans = ept - old_ept, loans - old_loans
    suppose(game, offer, 1)
    for index in range(now.count):
        after.groups[after.count] = now.groups[index]
        after.count += is_monopoly(game.groups[now.groups[index]], who)
    for index in range(appraisal.group_count):
        group = game.groups[appraisal.groups[index]]
        new_ept, new_loans = _loose_share(game, group, who)
        ept, loans = ept + new_ept, loans + new_loans
        if is_monopoly(group, who):
            _add_group(game, after, appraisal.groups[index])
    suppose(game, offer, -1)
    after.ept, after.loans = ept, loans


@jitable
def _add_group(game: Game, holdings: Holdings, group: int) -> None:
    index = holdings.count
    while index and game.groups[holdings.groups[index - 1]].rank > game.groups[group].rank:
        holdings.groups[index] = holdings.groups[index - 1]
        index -= 1
    holdings.groups[index], holdings.count = group, holdings.count + 1
