"""Building along the frontier: the layout with the most EPT that the player's money can reach."""

from typing import Annotated

from boardmath.core.compiled import inlined, jitable, outlined
from boardmath.monopoly.engine import record
from boardmath.monopoly.engine.record import HOTEL, NEVER, NOWHERE, Game, Group, Square
from boardmath.monopoly.engine.rules.deeds import estate_of, lifting_cost, mortgage_value, places_of
from boardmath.monopoly.engine.scratch import scratch
from boardmath.monopoly.strategies.caution import least_reserve, reserve

MORTGAGE_MARGIN = 2.0
"""A deed is mortgaged to build only if houses earn this many times what it does, dollar for dollar."""
MAX_RUN = 64


class Run:
    """Running totals over the next purchases in one group. Entry 0 is buying nothing."""

    group: int
    count: int
    best_yield: float
    cost: Annotated[list[int], MAX_RUN]
    gain: Annotated[list[float], MAX_RUN]
    houses: Annotated[list[int], MAX_RUN]
    """Bought. They must all stand before the group's first hotel hands four back."""
    hotels: Annotated[list[int], MAX_RUN]


class Runs:
    slots: Annotated[list[Run], 4]


_runs = scratch(Runs)
Leg = tuple[Run, int]
"""A group's part in a plan: its run, and how far along it to go."""


@outlined
def next_step(game: Game, me: int) -> tuple[int, int]:
    """The next thing to build, mortgage or lift. With DONE, the least cash that could change the answer."""
    player = game.players[me]
    free_cash = player.cash - reserve(game, me)
    group, entry_cost, next_entry_cost, full_cost, outlook = _survey(game, me)
    if group != NOWHERE and free_cash >= (entry_cost if next_entry_cost == NEVER else full_cost):
        action, position, _ = first_purchase(game, game.groups[group])
        return action, position  # there is one group to build, or the cash to finish them all

    loans, to_mortgage, to_lift = _review_deeds(game, me, outlook / MORTGAGE_MARGIN)
    if free_cash < entry_cost <= free_cash + loans and not _has_mortgaged_group(game, me):
        return record.MORTGAGE, to_mortgage  # whichever group is to be built
    if free_cash + loans >= next_entry_cost:
        group = _group_to_build(game, me, free_cash + loans, group)
    if free_cash + loans >= entry_cost:
        action, position, cost = first_purchase(game, game.groups[group])
        return (action, position) if cost <= free_cash else (record.MORTGAGE, to_mortgage)
    needed = entry_cost - loans
    if to_lift != NOWHERE:
        cost = lifting_cost(game, game.squares[to_lift])
        if cost <= free_cash:
            return record.LIFT, to_lift
        needed = min(needed, cost)
    return record.DONE, needed + least_reserve(game, me)


@jitable
def _has_mortgaged_group(game: Game, me: int) -> bool:
    mortgages = 0
    for each in range(game.players[me].groups):
        mortgages += game.groups[estate_of(game, me).groups[each]].mortgages
    return mortgages > 0


@outlined
def planned_buildings(game: Game, me: int, hotels: bool) -> int:
    """The houses, or the hotels, in the best plan for the player's money."""
    loans = _review_deeds(game, me, _survey(game, me)[4] / MORTGAGE_MARGIN)[0]
    count = 0
    for run, point in best_plan(game, me, game.players[me].cash - reserve(game, me) + loans):
        count += run.hotels[point] if hotels else run.houses[point]
    return count


@inlined
def _survey(game: Game, me: int) -> tuple[int, int, int, int, float]:
    """Of the groups that can be built on now: the cheapest to start on, what that costs, what the next
    cheapest costs, what finishing them all would, and the best EPT per dollar left in any."""
    cheapest, lowest, next_lowest, full_cost, outlook, streets, houses = NOWHERE, NEVER, NEVER, 0, 0.0, 0, 0
    estate = estate_of(game, me)
    for each in range(game.players[me].groups):
        index = estate.groups[each]
        group = game.groups[index]
        cost, level = _entry_cost(game, group), group.level
        if cost != NEVER:
            cheapest = index if cost < lowest else cheapest
            lowest, next_lowest = min(lowest, cost), min(next_lowest, max(lowest, cost))
            full_cost += cost + group.level_cost * (HOTEL - level)
            outlook, streets = max(outlook, group.outlook[level]), streets + group.count
            houses += max(0, (HOTEL - 1) * group.count - group.houses)
    is_short = game.houses < houses or game.hotels < streets
    return cheapest, lowest, next_lowest, NEVER if is_short else full_cost, outlook


@jitable
def _entry_cost(game: Game, group: Group) -> int:
    """Of lifting a full group's mortgages, or else of its next building. NEVER if there is none to buy."""
    if group.outlook[group.level] <= 0:
        return NEVER
    if group.mortgages:
        return lifting_all(game, group)[0]
    stock = game.hotels if group.level == HOTEL - 1 else game.houses
    return (group.house_cost or first_purchase(game, group)[2]) if stock else NEVER


@jitable
def lifting_all(game: Game, group: Group) -> tuple[int, float]:
    cost, gain = 0, 0.0
    for index in places_of(group):
        square = game.squares[game.deeds[index]]
        cost += square.mortgaged * lifting_cost(game, square)
        gain += square.mortgaged * square.ept
    return cost, gain


@jitable
def deed_yield(square: Square) -> float:
    """EPT per dollar that a mortgage would raise."""
    return square.ept * square.per_mortgage_dollar


@outlined
def _review_deeds(game: Game, me: int, hurdle: float) -> tuple[int, int, int]:
    """What mortgaging the deeds below the hurdle would raise, the worst of them, and the best one to lift."""
    loans, to_mortgage, to_lift, lowest, highest = 0, NOWHERE, NOWHERE, hurdle, -1.0
    may_borrow, estate = game.players[me].style.mortgage_to_build, estate_of(game, me)
    if (hurdle <= 0) & (game.players[me].groups > 0):
        return 0, NOWHERE, best_to_lift(game, me)  # with nothing to build, full groups get no favour
    for index in range(estate.loose_count):
        position = estate.loose[index]
        square = game.squares[position]
        earns = deed_yield(square)
        is_spare = may_borrow & (not square.mortgaged) & (earns < hurdle)
        loans += is_spare * mortgage_value(square)
        if is_spare & (earns < lowest):
            to_mortgage, lowest = position, earns
        if square.mortgaged & (earns >= hurdle) & (earns > highest):
            to_lift, highest = position, earns
    return loans, to_mortgage, to_lift


@jitable
def best_to_lift(game: Game, me: int) -> int:
    best, highest = NOWHERE, -1.0
    for index in range(game.deed_count if game.players[me].mortgages else 0):
        square = game.squares[game.deeds[index]]
        if (square.owner == me) & square.mortgaged & (deed_yield(square) > highest):
            best, highest = game.deeds[index], deed_yield(square)
    return best


@jitable
def _best_runs(game: Game, me: int, budget: int) -> tuple[Run, Run, Run]:
    """The runs of the three groups with the best return within the budget. Missing ones are empty."""
    runs = _runs(game).slots
    for slot in range(4):
        runs[slot].count, runs[slot].best_yield = 1, -1.0
    spare, written, estate = 0, 0, estate_of(game, me)
    for each in range(game.players[me].groups):
        group = game.groups[estate.groups[each]]
        if group.level < HOTEL:
            runs[spare].group = estate.groups[each]
            _write_run(game, group, budget, runs[spare])
            written += runs[spare].count > 1
            spare = written if written < 4 else _worst_run(runs, spare)
    return runs[(spare + 1) % 4], runs[(spare + 2) % 4], runs[(spare + 3) % 4]


@jitable
def _worst_run(runs: list[Run], worst: int) -> int:
    for slot in range(4):
        if runs[slot].best_yield < runs[worst].best_yield:
            worst = slot
    return worst


@jitable
def _write_run(game: Game, group: Group, budget: int, run: Run) -> None:
    """Lifts the group's mortgages, then builds evenly while the budget and the bank's supply last."""
    cost, gain = lifting_all(game, group) if group.mortgages else (0, 0.0)
    run.cost[1], run.gain[1], run.houses[1], run.hotels[1] = cost, gain, 0, 0
    is_lifted = gain > 0 and cost <= budget
    count, most, best_yield = (2, gain, gain / max(1, cost)) if is_lifted else (1, 0.0, -1.0)
    houses = hotels = 0
    for index in range(_level_start(group), HOTEL * (group.first + group.count)):
        step = game.build_steps[index]
        is_due, is_hotel = game.squares[step.position].houses <= step.level, step.level == HOTEL - 1
        houses, hotels = houses + (is_due & (not is_hotel)), hotels + (is_due & is_hotel)
        cost, gain = cost + is_due * step.cost, gain + is_due * step.gain
        if (cost > budget) | (houses > game.houses) | (hotels > game.hotels) | (count == MAX_RUN):
            break
        # A step that adds no EPT is overwritten by the next.
        run.cost[count], run.gain[count], run.houses[count], run.hotels[count] = cost, gain, houses, hotels
        count, most, best_yield = count + (gain > most), max(most, gain), max(best_yield, gain / max(1, cost))
    run.count, run.best_yield = count, best_yield if count > 1 else -1.0


@jitable
def _level_start(group: Group) -> int:
    """Where the level that it is on starts in `Game.build_steps`."""
    return HOTEL * group.first + group.count * group.level


@jitable
def _group_to_build(game: Game, me: int, budget: int, otherwise: int) -> int:
    """The best earner in the plan, of those that can go first and leave the houses for the rest."""
    plan, group, best_yield = best_plan(game, me, budget), otherwise, 0.0
    for index in range(3):
        run, point = plan[index]
        earns = run.gain[point] / max(1, run.cost[point])
        if earns > best_yield and _can_lead(game, plan[index], plan[(index + 1) % 3], plan[(index + 2) % 3]):
            group, best_yield = run.group, earns
    return group


@outlined
def best_plan(game: Game, me: int, budget: int) -> tuple[Leg, Leg, Leg]:
    """The split of the budget with the most EPT, among those that can be bought one building at a time."""
    first, second, third = _best_runs(game, me, budget)
    # The search is shortest with an empty run outermost.
    if third.count == 1:
        first, second, third = third, first, second
    elif second.count == 1:
        first, second = second, first
    i, j, k = _best_split(game, first, second, third, budget)
    return (first, i), (second, j), (third, k)


@jitable
def _houses(leg: Leg) -> tuple[int, int]:
    """How many the bank must have for it, and how many fewer it has afterwards."""
    run, point = leg
    return run.houses[point], run.houses[point] - (HOTEL - 1) * run.hotels[point]


@jitable
def _can_lead(game: Game, first: Leg, second: Leg, third: Leg) -> bool:
    """Whether the bank has the houses for the first, and then for the other two in some order."""
    (a, a_kept), (b, b_kept), (c, c_kept) = _houses(first), _houses(second), _houses(third)
    return max(a, a_kept + min(max(b, b_kept + c), max(c, c_kept + b))) <= game.houses


@jitable
def _hotels(a: Leg, b: Leg, c: Leg) -> int:
    return a[0].hotels[a[1]] + b[0].hotels[b[1]] + c[0].hotels[c[1]]


@jitable
def _is_stocked(game: Game, a: Leg, b: Leg, c: Leg) -> bool:
    """Whether the bank could supply them all, even if no hotel handed houses back."""
    return (_houses(a)[0] + _houses(b)[0] + _houses(c)[0] <= game.houses) & (_hotels(a, b, c) <= game.hotels)


@jitable
def _is_reachable(game: Game, a: Leg, b: Leg, c: Leg) -> bool:
    has_order = _can_lead(game, a, b, c) | _can_lead(game, b, c, a) | _can_lead(game, c, a, b)
    return has_order & (_hotels(a, b, c) <= game.hotels)


@jitable
def _best_split(game: Game, first: Run, second: Run, third: Run, budget: int) -> tuple[int, int, int]:
    """How far along each run to go. Costs and gains rise along a run, which rules most splits out unseen."""
    best, most = (0, 0, 0), 0.0
    ends = (first, first.count - 1), (second, second.count - 1), (third, third.count - 1)
    is_short = not _is_stocked(game, *ends)
    for i in range(first.count - 1, -1, -1):
        dearest = 0
        for j in range(second.count - 1, -1, -1):
            left, gain = budget - first.cost[i] - second.cost[j], first.gain[i] + second.gain[j]
            if gain + third.gain[third.count - 1] < most:
                break
            if left < 0:
                continue
            while dearest + 1 < third.count and third.cost[dearest + 1] <= left:
                dearest += 1
            k = dearest
            while is_short and k >= 0 and not _is_reachable(game, (first, i), (second, j), (third, k)):
                k = k - 1 if gain + third.gain[k] >= most else -1
            if (k >= 0) & (gain + third.gain[max(0, k)] >= most):
                best, most = (i, j, k), gain + third.gain[k]
    return best


@outlined
def first_purchase(game: Game, group: Group) -> tuple[int, int, int]:
    """The best earner of its mortgaged streets or, with none, of its least built."""
    order, best = _level_start(group), NOWHERE
    for index in range(order + group.count - 1, order - 1, -1):
        square = game.squares[game.build_steps[index].position]
        is_next = square.mortgaged | ((square.houses == group.level) & (group.mortgages == 0))
        best = game.build_steps[index].position if is_next else best
    if group.mortgages:
        return record.LIFT, best, lifting_cost(game, game.squares[best])
    return record.BUILD, best, game.squares[best].house_cost
