"""The inputs that follow from the deeds and buildings alone. They hold while only cash and tokens move."""

from boardmath.core.compiled import jitable, outlined
from boardmath.core.vectors import add_scaled
from boardmath.monopoly.engine.record import BANK, HOTEL, RAILROAD, STREET, UTILITY, Game, Group
from boardmath.monopoly.engine.rules.deeds import places_of
from boardmath.monopoly.evaluator.scene import MAX_STRETCHES, FullGroup, Holdings, Scene, Seat
from boardmath.monopoly.evaluator.tables import TURNS_IN_A_UNIT, tables_of

FIRST_TARGET = 3
"""Every group is built to this level before any goes further."""
OPEN_ODDS = 0.4
"""What each street still in the bank leaves of the hope of completing a group."""


@outlined
def survey(game: Game, scene: Scene) -> None:
    scene.is_surveyed, scene.full_count, scene.unsold = True, 0, 0.0
    for me in range(game.player_count):
        _clear(game, scene.seats[me])
    for rank in range(game.group_count):
        index = int(game.ranked[rank])
        group = game.groups[index]
        for me in range(BANK + 1):
            scene.held[me] = 0
        for place in places_of(group):
            scene.held[scene.plots[game.deeds[place]].owner] += 1
        owner = int(scene.plots[game.deeds[group.first]].owner)
        if group.kind == STREET and owner != BANK and scene.held[owner] == group.count:
            _add_full_group(game, scene, index, owner)
        else:
            _add_loose_deeds(game, scene, group)
        if group.kind == STREET:
            _add_prospects(game, scene, index)
    for me in range(game.player_count):
        _draw_frontier(game, scene, me)
        _finish(game, scene.seats[me])


@jitable
def _clear(game: Game, seat: Seat) -> None:
    holdings, deeds = seat.holdings, seat.inputs.deeds
    holdings.ept = holdings.built_ept = holdings.loans = holdings.resale = holdings.collateral = 0.0
    holdings.headroom = holdings.near_yield = 0.0
    for rival in range(2 * game.player_count):
        holdings.swaps[rival] = 0.0
    deeds.debt = deeds.loose_ept = deeds.railroads = deeds.utilities = deeds.houses = deeds.top_rent = 0.0
    deeds.best_yield = deeds.best_near = deeds.best_full = deeds.best_swap = deeds.swap_partners = 0.0
    nothing = tables_of(game).nothing
    for row in (deeds.shares, deeds.blocked, deeds.open_groups, deeds.two_way, deeds.one_short, deeds.full):
        add_scaled(row, nothing, nothing, 0.0)


@jitable
def _add_loose_deeds(game: Game, scene: Scene, group: Group) -> None:
    for place in places_of(group):
        square, plot = game.squares[game.deeds[place]], scene.plots[game.deeds[place]]
        if plot.owner == BANK:
            scene.unsold += square.price
            continue
        seat, is_street = scene.seats[plot.owner], group.kind == STREET
        ept = game.epts[square.scale + (0 if is_street else scene.held[plot.owner] - 1)]
        seat.holdings.ept += (not plot.mortgaged) * ept
        seat.holdings.loans += (not plot.mortgaged) * (square.price >> 1)
        seat.inputs.deeds.debt -= plot.mortgaged * (square.price >> 1)
        seat.inputs.deeds.loose_ept += ept
        seat.inputs.deeds.railroads += (group.kind == RAILROAD) * square.price
        seat.inputs.deeds.utilities += (group.kind == UTILITY) * square.price


@jitable
def _add_full_group(game: Game, scene: Scene, index: int, owner: int) -> None:
    group, full, seat = game.groups[index], scene.full[scene.full_count], scene.seats[owner]
    holdings, deeds = seat.holdings, seat.inputs.deeds
    scene.full_count += 1
    full.index, full.owner, full.houses = index, owner, 0
    full.ept = full.lifting_cost = full.lifting_gain = 0.0
    for place in places_of(group):
        square, plot = game.squares[game.deeds[place]], scene.plots[game.deeds[place]]
        ept, loan = game.epts[square.scale + 1 + plot.houses], square.price >> 1
        full.houses += plot.houses
        holdings.resale += plot.houses * (square.house_cost >> 1)
        deeds.houses += plot.houses * (plot.houses < HOTEL)
        deeds.loose_ept += game.epts[square.scale]
        if plot.mortgaged:
            full.lifting_cost, full.lifting_gain = full.lifting_cost + 1.1 * loan, full.lifting_gain + ept
            deeds.debt -= loan
        else:
            full.ept += ept
            holdings.collateral += loan
            deeds.top_rent = max(deeds.top_rent, game.rents[square.scale + 1 + plot.houses])
    full.headroom = max(0.0, group.built_ept[HOTEL] - full.ept)
    holdings.ept, holdings.built_ept = holdings.ept + full.ept, holdings.built_ept + full.ept
    holdings.headroom += full.headroom
    color = tables_of(game).colors[index]
    deeds.best_yield = max(deeds.best_yield, color.best_yield)
    deeds.best_full = max(deeds.best_full, color.by_purse[2])


@jitable
def _add_prospects(game: Game, scene: Scene, index: int) -> None:
    color, count, holders = tables_of(game).colors[index], game.groups[index].count, 0
    unsold, hope, per_street = scene.held[BANK], 1.0, 1 / count
    for _ in range(min(unsold, 8)):
        hope *= OPEN_ODDS
    for me in range(game.player_count):
        holders += scene.held[me] > 0
    for me in range(game.player_count):
        held, deeds = scene.held[me], scene.seats[me].inputs.deeds
        if held == 0 and holders:
            continue
        share, epts, is_two_way = held * per_street, color.by_purse, holders <= 2
        add_scaled(deeds.shares, deeds.shares, epts, share)
        add_scaled(deeds.blocked, deeds.blocked, epts, 1.0 * (held > 0))
        add_scaled(deeds.open_groups, deeds.open_groups, epts, (holders <= 1) * hope)
        add_scaled(deeds.two_way, deeds.two_way, epts, is_two_way * hope * share)
        add_scaled(deeds.one_short, deeds.one_short, epts, 1.0 * (held >= max(1, count - 1)))
        add_scaled(deeds.full, deeds.full, epts, 1.0 * (held == count))
        if is_two_way and unsold == 0:
            _add_near_group(game, scene, me, color.by_purse[2], color.best_yield)


@jitable
def _add_near_group(game: Game, scene: Scene, me: int, ept: float, best_yield: float) -> None:
    holdings, deeds = scene.seats[me].holdings, scene.seats[me].inputs.deeds
    holdings.near_yield, deeds.best_near = max(holdings.near_yield, best_yield), max(deeds.best_near, ept)
    for rival in range(game.player_count):
        if rival != me and scene.held[rival]:
            best, second = holdings.swaps[2 * rival], holdings.swaps[2 * rival + 1]
            holdings.swaps[2 * rival] = max(best, ept)
            holdings.swaps[2 * rival + 1] = max(second, min(best, ept))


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
    deeds.ept = holdings.ept * TURNS_IN_A_UNIT * per_unit
    deeds.loose_ept *= 4 * TURNS_IN_A_UNIT * per_unit
    deeds.railroads *= 2 * per_unit
    deeds.utilities *= 2 * per_unit
    deeds.ceiling = holdings.ept
    for index in range(holdings.stretch_count):
        deeds.ceiling += holdings.stretches[index].cost * holdings.stretches[index].slope
    deeds.ceiling *= TURNS_IN_A_UNIT * per_unit
    deeds.debt *= 2 * per_unit
    deeds.top_rent *= per_unit
    deeds.houses *= 2 / max(1, game.rules.houses)
    for rival in range(game.player_count):
        if holdings.swaps[2 * rival + 1] > 0:
            deeds.best_swap = max(deeds.best_swap, holdings.swaps[2 * rival] + holdings.swaps[2 * rival + 1])
            deeds.swap_partners += 1
