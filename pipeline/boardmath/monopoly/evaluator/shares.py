"""What each group adds to each player's inputs. It is worked out again only when the group's deeds change."""

from boardmath.core.bits import clear_record
from boardmath.core.compiled import jitable, outlined
from boardmath.core.vectors import add_scaled
from boardmath.monopoly.engine.record import BANK, HOTEL, NOBODY, RAILROAD, STREET, UTILITY, Game, Group
from boardmath.monopoly.engine.rules.deeds import places_of
from boardmath.monopoly.evaluator.scene import Scene, Stakes
from boardmath.monopoly.evaluator.tables import tables_of

OPEN_ODDS = 0.4
"""What each street still in the bank leaves of the hope of completing a group."""


@outlined
def share_out(game: Game, scene: Scene, index: int) -> int:
    """Returns a bit for each player whose stake may have changed."""
    group, stakes = game.groups[index], scene.stakes[index]
    earlier, stakes.holders = stakes.holders, 0
    for me in range(game.player_count):
        clear_record(stakes.of[me])
    for me in range(BANK + 1):
        scene.held[me] = 0
    for place in places_of(group):
        scene.held[scene.plots[game.deeds[place]].owner] += 1
        stakes.holders |= 1 << int(scene.plots[game.deeds[place]].owner)
    stakes.holders = -1 if stakes.holders == 1 << BANK else stakes.holders
    owner = int(scene.plots[game.deeds[group.first]].owner)
    stakes.unsold, stakes.full.owner, stakes.first, stakes.second = 0.0, BANK, NOBODY, NOBODY
    if group.kind == STREET and owner != BANK and scene.held[owner] == group.count:
        _add_full_group(game, scene, index, owner)
    else:
        _add_loose_deeds(game, scene, group, stakes)
    if group.kind == STREET:
        _add_prospects(game, scene, index)
    return earlier | stakes.holders


@jitable
def _add_loose_deeds(game: Game, scene: Scene, group: Group, stakes: Stakes) -> None:
    for place in places_of(group):
        square, plot = game.squares[game.deeds[place]], scene.plots[game.deeds[place]]
        if plot.owner == BANK:
            stakes.unsold += square.price
            continue
        sums, is_street = stakes.of[plot.owner].sums, group.kind == STREET
        ept = game.epts[square.scale + (0 if is_street else scene.held[plot.owner] - 1)]
        sums.ept += (not plot.mortgaged) * ept
        sums.loans += (not plot.mortgaged) * (square.price >> 1)
        sums.debt += plot.mortgaged * (square.price >> 1)
        sums.loose_ept += ept
        stakes.of[plot.owner].peaks.railroads += (group.kind == RAILROAD) * square.price
        stakes.of[plot.owner].peaks.utilities += (group.kind == UTILITY) * square.price


@jitable
def _add_full_group(game: Game, scene: Scene, index: int, owner: int) -> None:
    group, full, stake = game.groups[index], scene.stakes[index].full, scene.stakes[index].of[owner]
    sums, peaks, color = stake.sums, stake.peaks, tables_of(game).colors[index]
    full.index, full.owner, full.houses = index, owner, 0
    full.ept = full.lifting_cost = full.lifting_gain = 0.0
    for place in places_of(group):
        square, plot = game.squares[game.deeds[place]], scene.plots[game.deeds[place]]
        ept, loan = game.epts[square.scale + 1 + plot.houses], square.price >> 1
        full.houses += plot.houses
        sums.resale += plot.houses * (square.house_cost >> 1)
        sums.houses += plot.houses * (plot.houses < HOTEL)
        sums.loose_ept += game.epts[square.scale]
        if plot.mortgaged:
            full.lifting_cost, full.lifting_gain = full.lifting_cost + 1.1 * loan, full.lifting_gain + ept
            sums.debt += loan
        else:
            full.ept += ept
            sums.collateral += loan
            peaks.top_rent = max(peaks.top_rent, game.rents[square.scale + 1 + plot.houses])
    full.headroom = max(0.0, group.built_ept[HOTEL] - full.ept)
    sums.ept = full.ept
    peaks.best_yield, peaks.best_full = color.best_yield, color.by_purse[2]


@jitable
def _add_prospects(game: Game, scene: Scene, index: int) -> None:
    color, count, stakes = tables_of(game).colors[index], game.groups[index].count, scene.stakes[index]
    unsold, hope, holders, nothing = scene.held[BANK], 1.0, 0, tables_of(game).nothing
    for _ in range(min(unsold, 8)):
        hope *= OPEN_ODDS
    for me in range(game.player_count):
        holders += scene.held[me] > 0
    for me in range(game.player_count):
        held, rows, peaks = scene.held[me], stakes.of[me].sums.prospects, stakes.of[me].peaks
        if held == 0 and holders:
            continue
        share, epts, is_two_way = held / count, color.by_purse, holders <= 2
        add_scaled(rows.shares, nothing, epts, share)
        add_scaled(rows.blocked, nothing, epts, 1.0 * (held > 0))
        add_scaled(rows.open_groups, nothing, epts, (holders <= 1) * hope)
        add_scaled(rows.two_way, nothing, epts, is_two_way * hope * share)
        add_scaled(rows.one_short, nothing, epts, 1.0 * (held >= max(1, count - 1)))
        add_scaled(rows.full, nothing, epts, 1.0 * (held == count))
        if is_two_way and unsold == 0:
            peaks.near_yield, peaks.best_near = color.best_yield, epts[2]
            stakes.first, stakes.second = me, stakes.first
