"""Building along the frontier: the layout with the most EPT that the player's money can reach."""

from boardmath.compiled import jitable, outlined
from boardmath.monopoly.game import layout
from boardmath.monopoly.game.layout import HOTEL, MAX_RUN, NEVER, NOWHERE, Game, Group, Run, Square
from boardmath.monopoly.game.rules.deeds import is_monopoly, lifting_cost, mortgage_value
from boardmath.monopoly.game.strategies.caution import least_reserve, reserve

MORTGAGE_MARGIN = 2.0
"""A deed is mortgaged to build only if houses earn this many times what it does, dollar for dollar."""


@outlined
def next_step(game: Game, me: int) -> tuple[int, int]:
    """The next thing to build, mortgage or lift. With DONE, the least cash that could change the answer."""
    player = game.players[me]
    if player.groups == 0 and player.mortgages == 0:
        return layout.DONE, NEVER
    free_cash = player.cash - reserve(game, me)
    group, entry_cost, next_entry_cost, full_cost, outlook = _survey(game, me)
    if group != NOWHERE and free_cash >= (entry_cost if next_entry_cost == NEVER else full_cost):
        action, position, _ = _first_purchase(game, game.groups[group])
        return action, position  # there is one group to build, or the cash to finish them all

    loans, to_mortgage, to_lift = _review_deeds(game, me, outlook / MORTGAGE_MARGIN)
    if free_cash + loans >= next_entry_cost:
        group = _group_to_build(game, me, free_cash + loans, group)
    if free_cash + loans >= entry_cost:
        action, position, cost = _first_purchase(game, game.groups[group])
        return (action, position) if cost <= free_cash else (layout.MORTGAGE, to_mortgage)
    needed = entry_cost - loans
    if to_lift != NOWHERE:
        cost = lifting_cost(game, game.squares[to_lift])
        if cost <= free_cash:
            return layout.LIFT, to_lift
        needed = min(needed, cost)
    return layout.DONE, needed + least_reserve(game, me)


@jitable
def _survey(game: Game, me: int) -> tuple[int, int, int, int, float]:
    """Of the groups that can be built on now: the cheapest to start on, what that costs, what the next
    cheapest costs, what finishing them all would, and the best EPT per dollar left in any."""
    cheapest, lowest, next_lowest, full_cost, outlook, streets = NOWHERE, NEVER, NEVER, 0, 0.0, 0
    for index in range(game.color_count if game.players[me].groups else 0):
        group = game.groups[index]
        cost = _entry_cost(game, group) if group.held[me] == group.count else NEVER
        if cost != NEVER:
            level = _level(group)
            cheapest = index if cost < lowest else cheapest
            lowest, next_lowest = min(lowest, cost), min(next_lowest, max(lowest, cost))
            full_cost += cost + group.level_cost * (HOTEL - level)
            outlook, streets = max(outlook, group.outlook[level]), streets + group.count
    is_short = game.houses < (HOTEL - 1) * streets or game.hotels < streets
    return cheapest, lowest, next_lowest, NEVER if is_short else full_cost, outlook


@jitable
def _level(group: Group) -> int:
    """The houses on its least built street. Counting is quicker than dividing."""
    level = 0
    for houses in range(1, HOTEL + 1):
        level += group.houses >= houses * group.count
    return level


@jitable
def _entry_cost(game: Game, group: Group) -> int:
    """Of lifting a full group's mortgages, or else of its next building. NEVER if there is none to buy."""
    level = _level(group)
    if level == HOTEL or group.outlook[level] <= 0:
        return NEVER
    if group.mortgages:
        return _lifting_all(game, group)[0]
    stock = game.hotels if level == HOTEL - 1 else game.houses
    return _first_purchase(game, group)[2] if stock else NEVER


@jitable
def _lifting_all(game: Game, group: Group) -> tuple[int, float]:
    cost, gain = 0, 0.0
    for index in range(group.first, group.first + group.count):
        square = game.squares[game.deeds[index]]
        if square.mortgaged:
            cost, gain = cost + lifting_cost(game, square), gain + square.ept
    return cost, gain


@jitable
def deed_yield(square: Square) -> float:
    """EPT per dollar that a mortgage would raise."""
    return square.ept * square.per_mortgage_dollar


@jitable
def _review_deeds(game: Game, me: int, hurdle: float) -> tuple[int, int, int]:
    """What mortgaging the deeds below the hurdle would raise, the worst of them, and the best one to lift."""
    loans, to_mortgage, to_lift, lowest, highest = 0, NOWHERE, NOWHERE, hurdle, -1.0
    may_borrow = game.players[me].style.mortgage_to_build
    for group_index in range(game.group_count):
        group = game.groups[group_index]
        if group.held[me] == 0 or (is_monopoly(group, me) and (hurdle > 0 or group.mortgages == 0)):
            continue
        for index in range(group.first, group.first + group.count):
            position = game.deeds[index]
            square = game.squares[position]
            if square.owner == me:
                earns = deed_yield(square)
                is_spare = may_borrow & (not square.mortgaged) & (earns < hurdle)
                loans += is_spare * mortgage_value(square)
                if is_spare & (earns < lowest):
                    to_mortgage, lowest = position, earns
                if square.mortgaged & (earns >= hurdle) & (earns > highest):
                    to_lift, highest = position, earns
    return loans, to_mortgage, to_lift


@jitable
def _best_runs(game: Game, me: int, budget: int) -> tuple[Run, Run, Run]:
    """The runs of the three groups with the best return within the budget. Missing ones are empty."""
    for slot in range(4):
        _start_run(game.runs[slot], NOWHERE)
    spare = 0
    for index in range(game.color_count):
        group = game.groups[index]
        if group.held[me] == group.count and group.houses < HOTEL * group.count:
            _start_run(game.runs[spare], index)
            _extend_run(game, group, budget, game.runs[spare])
            for slot in range(4):
                if game.runs[slot].best_yield < game.runs[spare].best_yield:
                    spare = slot
    return game.runs[(spare + 1) % 4], game.runs[(spare + 2) % 4], game.runs[(spare + 3) % 4]


@jitable
def _start_run(run: Run, group: int) -> None:
    run.group, run.count, run.best_yield = group, 1, -1.0
    run.cost[0], run.gain[0], run.houses[0] = 0, 0.0, 0


@jitable
def _extend_run(game: Game, group: Group, budget: int, run: Run) -> None:
    """Lifts the group's mortgages, then builds evenly while the budget and the bank's supply last."""
    cost, gain, houses, hotels = 0, 0.0, 0, 0
    if group.mortgages:
        cost, gain = _lifting_all(game, group)
        if cost <= budget:
            _add_point(run, cost, gain, houses)
    for level in range(_level(group), HOTEL):
        for index in range(group.count):
            square = game.squares[game.build_order[HOTEL * group.first + level * group.count + index]]
            if square.houses <= level:
                houses, hotels = (houses - 4, hotels + 1) if level == HOTEL - 1 else (houses + 1, hotels)
                cost += square.house_cost
                if cost > budget or houses > game.houses or hotels > game.hotels or run.count == MAX_RUN:
                    return
                gain += game.epts[square.scale + level + 2] - game.epts[square.scale + level + 1]
                _add_point(run, cost, gain, houses)


@jitable
def _add_point(run: Run, cost: int, gain: float, houses: int) -> None:
    count = run.count
    if gain > run.gain[count - 1]:
        run.cost[count], run.gain[count], run.houses[count] = cost, gain, houses
        run.count, run.best_yield = count + 1, max(run.best_yield, gain / max(1, cost))


@jitable
def _group_to_build(game: Game, me: int, budget: int, otherwise: int) -> int:
    """Tries every split of the budget among the runs, and starts on the best split's best earner."""
    first, second, third = _best_runs(game, me, budget)
    best, most = (0, 0, 0), 0.0
    for i in range(first.count):
        for j in range(second.count):
            left = budget - first.cost[i] - second.cost[j]
            if left < 0:
                break
            for k in range(third.count):
                if third.cost[k] > left:
                    break
                gain = first.gain[i] + second.gain[j] + third.gain[k]
                if gain > most and first.houses[i] + second.houses[j] + third.houses[k] <= game.houses:
                    best, most = (i, j, k), gain
    group, best_yield = otherwise, 0.0
    for run, point in ((first, best[0]), (second, best[1]), (third, best[2])):
        if point and run.gain[point] / max(1, run.cost[point]) > best_yield:
            group, best_yield = run.group, run.gain[point] / max(1, run.cost[point])
    return group


@jitable
def _first_purchase(game: Game, group: Group) -> tuple[int, int, int]:
    level = _level(group)
    for index in range(group.count):
        position = game.build_order[HOTEL * group.first + level * group.count + index]
        square = game.squares[position]
        if square.mortgaged:
            return layout.LIFT, position, lifting_cost(game, square)
        if square.houses == level and group.mortgages == 0:
            return layout.BUILD, position, square.house_cost
    return layout.DONE, 0, 0
