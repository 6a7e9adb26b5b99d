"""The inputs that follow from the deeds and buildings alone. They hold while only cash and tokens move."""

from boardmath.core.bits import copy_record
from boardmath.core.compiled import jitable, outlined
from boardmath.core.vectors import add_scaled, raise_to
from boardmath.monopoly.engine.record import (
    BANK,
    HOTEL,
    NOBODY,
    NOWHERE,
    Game,
    Group,
)
from boardmath.monopoly.evaluator.scene import MAX_STRETCHES, FullGroup, Holdings, Scene, Seat, Swap
from boardmath.monopoly.evaluator.shares import share_out
from boardmath.monopoly.evaluator.tables import TURNS_IN_A_UNIT, tables_of

FIRST_TARGET = 3
"""Every group is built to this level before any goes further."""


@outlined
def survey(game: Game, scene: Scene) -> None:
    """Most things that are supposed touch a group or two, and a player or two. Haggling touches none."""
    scene.is_surveyed = True
    touched = _share_out_changes(game, scene)
    if not touched:
        return
    scene.full_count, scene.unsold = 0, 0.0
    for me in range(game.player_count):
        if touched >> me & 1:
            _add_up(game, scene, me)
    for rank in range(game.group_count):
        index = int(game.ranked[rank])
        stakes = scene.stakes[index]
        scene.unsold += stakes.unsold
        if stakes.full.owner != BANK:
            copy_record(scene.full[scene.full_count], stakes.full)
            scene.full_count += 1
            holdings, is_new = scene.seats[stakes.full.owner].holdings, touched >> int(stakes.full.owner) & 1
            holdings.built_ept += is_new * stakes.full.ept
            holdings.headroom += is_new * stakes.full.headroom
        elif stakes.second != NOBODY:
            for me, rival in (stakes.first, stakes.second), (stakes.second, stakes.first):
                if touched >> me & 1:
                    _add_split_group(game, scene.seats[me].holdings.swaps[rival], index)
    for me in range(game.player_count):
        if touched >> me & 1:
            _draw_frontier(game, scene, me)
            _finish(game, scene.seats[me])


@jitable
def _share_out_changes(game: Game, scene: Scene) -> int:
    """Returns a bit for each player whose holdings may have changed."""
    touched, last = -int(scene.surveyed_players != game.player_count), NOWHERE
    if (scene.surveyed_houses, scene.surveyed_hotels) != (scene.houses, scene.hotels):
        for me in range(game.player_count):
            touched |= (scene.seats[me].holdings.headroom > 0) << me
    scene.surveyed_houses, scene.surveyed_hotels = scene.houses, scene.hotels
    scene.surveyed_players = game.player_count
    for place in range(game.deed_count):
        plot = scene.plots[game.deeds[place]]
        state = plot.mortgaged + 2 * plot.houses + 16 * int(plot.owner) + 256 * game.player_count
        if plot.surveyed_as != state:
            plot.surveyed_as, index = state, int(game.squares[game.deeds[place]].group)
            if index != last:
                touched |= share_out(game, scene, index)
            last = index
    return touched


@outlined
def _total(game: Game, scene: Scene, me: int) -> None:
    total = scene.seats[me].total
    copy_record(total, scene.stakes[0].of[me])
    for index in range(1, game.group_count):
        add_scaled(total.sums, total.sums, scene.stakes[index].of[me].sums, 1.0)
        raise_to(total.peaks, scene.stakes[index].of[me].peaks)


@jitable
def _add_up(game: Game, scene: Scene, me: int) -> None:
    seat = scene.seats[me]
    holdings, sums = seat.holdings, seat.total.sums
    _total(game, scene, me)
    copy_record(seat.inputs.deeds.prospects, sums.prospects)
    holdings.ept, holdings.built_ept, holdings.headroom = sums.ept, 0.0, 0.0
    holdings.loans, holdings.resale, holdings.collateral = sums.loans, sums.resale, sums.collateral
    holdings.near_yield, holdings.partner = seat.total.peaks.near_yield, NOBODY
    for rival in range(game.player_count):
        holdings.swaps[rival].best = holdings.swaps[rival].second = 0.0


@jitable
def _add_split_group(game: Game, swap: Swap, index: int) -> None:
    ept = tables_of(game).colors[index].by_purse[2]
    if ept > swap.best:
        swap.second, swap.second_group, swap.best, swap.best_group = swap.best, swap.best_group, ept, index
    elif ept > swap.second:
        swap.second, swap.second_group = ept, index


@jitable
def _draw_frontier(game: Game, scene: Scene, me: int) -> None:
    """A stretch for each level still to be built, best group first, while the bank has the buildings."""
    holdings = scene.seats[me].holdings
    holdings.stretch_count, houses, hotels = 0, max(0, scene.houses), max(0, scene.hotels)
    for stage in range(2 if holdings.headroom > 0 else 0):
        for each in range(scene.full_count):
            full = scene.full[each]
            if full.owner == me:
                if stage == 0 and full.lifting_cost > 0:
                    _add_stretch(holdings, full.lifting_cost, full.lifting_gain)
                top = HOTEL if stage else FIRST_TARGET
                houses, hotels = _add_levels(game.groups[full.index], full, top, houses, hotels, holdings)


@jitable
def _add_levels(
    group: Group, full: FullGroup, top: int, houses: int, hotels: int, holdings: Holdings
) -> tuple[int, int]:
    """Returns what is left in the bank."""
    for level in range(top):
        missing = (level + 1) * group.count - full.houses
        if missing > 0:
            is_hotel = level == HOTEL - 1
            bought = min(missing, hotels if is_hotel else houses)
            if bought == 0:
                break
            houses, hotels = houses + bought * (HOTEL * is_hotel - 1), hotels - bought * is_hotel
            full.houses, part = full.houses + bought, bought / group.count
            gain = group.built_ept[level + 1] - group.built_ept[level]
            _add_stretch(holdings, part * group.level_cost, part * gain)
            if bought < missing:
                break
    return houses, hotels


@jitable
def _add_stretch(holdings: Holdings, cost: float, gain: float) -> None:
    if holdings.stretch_count < MAX_STRETCHES:
        stretch = holdings.stretches[holdings.stretch_count]
        stretch.cost, stretch.slope = cost, max(0.0, gain) / cost
        holdings.stretch_count += 1


@jitable
def _finish(game: Game, seat: Seat) -> None:
    holdings, deeds, per_unit = seat.holdings, seat.inputs.deeds, 1 / tables_of(game).unit
    sums, peaks = seat.total.sums, seat.total.peaks
    deeds.ept = holdings.ept * TURNS_IN_A_UNIT * per_unit
    deeds.loose_ept = 4 * sums.loose_ept * TURNS_IN_A_UNIT * per_unit
    deeds.railroads, deeds.utilities = 2 * peaks.railroads * per_unit, 2 * peaks.utilities * per_unit
    deeds.ceiling = holdings.ept
    for index in range(holdings.stretch_count):
        deeds.ceiling += holdings.stretches[index].cost * holdings.stretches[index].slope
    deeds.ceiling *= TURNS_IN_A_UNIT * per_unit
    deeds.debt, deeds.top_rent = -2 * sums.debt * per_unit, peaks.top_rent * per_unit
    deeds.houses = 2 * sums.houses / max(1, game.rules.houses)
    deeds.best_yield, deeds.best_near, deeds.best_full = peaks.best_yield, peaks.best_near, peaks.best_full
    deeds.best_swap = deeds.swap_partners = 0.0
    for rival in range(game.player_count):
        swap = holdings.swaps[rival]
        deeds.swap_partners += swap.second > 0
        if swap.second > 0 and swap.best + swap.second > deeds.best_swap + 1e-6:
            deeds.best_swap, holdings.partner = swap.best + swap.second, rival
