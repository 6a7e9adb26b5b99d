"""Building along the frontier: the layout with the most EPT that the player's money can reach."""

from boardmath.compiled import jitable, outlined
from boardmath.monopoly.game import layout
from boardmath.monopoly.game.layout import HOTEL, MAX_RUN, NEVER, NOWHERE, Game, Group, Run, Square
from boardmath.monopoly.game.rules.buildings import in_stock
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
    street = _obvious_house(game, me, free_cash)
    if street != NOWHERE:
        return layout.BUILD, street
    first, second, third = _best_runs(game, me)
    hurdle = max(0.0, first.best_yield, second.best_yield, third.best_yield) / MORTGAGE_MARGIN
    loans, to_mortgage, to_lift = _review_deeds(game, me, hurdle)

    group = _group_to_build(game, first, second, third, free_cash + loans)
    if group != NOWHERE:
        action, position, cost = _first_purchase(game, game.groups[group])
        return (action, position) if cost <= free_cash else (layout.MORTGAGE, to_mortgage)
    needed = min(_entry_cost(first), _entry_cost(second), _entry_cost(third)) - loans
    if to_lift != NOWHERE:
        cost = lifting_cost(game, game.squares[to_lift])
        if cost <= free_cash:
            return layout.LIFT, to_lift
        needed = min(needed, cost)
    return layout.DONE, needed + least_reserve(game, me)


@jitable
def _obvious_house(game: Game, me: int, free_cash: int) -> int:
    """There is nothing to plan with only one group left to build, or with the means to finish them all."""
    best, unfinished, cost, streets = NOWHERE, 0, 0, 0
    for rank in range(game.color_count if game.players[me].groups else 0):
        group = game.groups[game.ranked[rank]]
        if group.held[me] == group.count and group.houses < HOTEL * group.count:
            best = best if unfinished else game.ranked[rank]
            unfinished, streets = unfinished + 1, streets + group.count
            cost += group.level_cost * (HOTEL - group.houses // group.count) + group.mortgages * group.price
    if unfinished == 0 or (unfinished > 1 and (cost > free_cash or streets > min(game.hotels, game.houses))):
        return NOWHERE
    action, street, cost = _first_purchase(game, game.groups[best])
    square = game.squares[street]
    if action != layout.BUILD or cost > free_cash or in_stock(game, square) == 0:
        return NOWHERE
    return street if game.epts[square.scale + square.houses + 2] > square.ept else NOWHERE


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
                if square.mortgaged and earns >= hurdle and earns > highest:
                    to_lift, highest = position, earns
                elif may_borrow and not square.mortgaged and earns < hurdle:
                    loans += mortgage_value(square)
                    if earns < lowest:
                        to_mortgage, lowest = position, earns
    return loans, to_mortgage, to_lift


@jitable
def _best_runs(game: Game, me: int) -> tuple[Run, Run, Run]:
    """The runs of the three groups with the best return left in them. Missing ones are empty."""
    for slot in range(4):
        _start_run(game.runs[slot], NOWHERE)
    spare = 0
    for index in range(game.color_count if game.players[me].groups else 0):
        group = game.groups[index]
        if group.held[me] == group.count and group.houses < HOTEL * group.count:
            _start_run(game.runs[spare], index)
            _extend_run(game, group, game.runs[spare])
            for slot in range(4):
                if game.runs[slot].best_yield < game.runs[spare].best_yield:
                    spare = slot
    return game.runs[(spare + 1) % 4], game.runs[(spare + 2) % 4], game.runs[(spare + 3) % 4]


@jitable
def _start_run(run: Run, group: int) -> None:
    run.group, run.count, run.best_yield = group, 1, -1.0
    run.cost[0], run.gain[0], run.houses[0] = 0, 0.0, 0


@jitable
def _extend_run(game: Game, group: Group, run: Run) -> None:
    """Lifts the group's mortgages, then builds evenly for as long as the bank's supply lasts."""
    cost, gain, houses, hotels = 0, 0.0, 0, 0
    if group.mortgages:
        for index in range(group.first, group.first + group.count):
            square = game.squares[game.deeds[index]]
            if square.mortgaged:
                cost, gain = cost + lifting_cost(game, square), gain + square.ept
        _add_point(run, cost, gain, houses)
    for level in range(group.houses // group.count, HOTEL):
        for index in range(group.count):
            square = game.squares[game.build_order[HOTEL * group.first + level * group.count + index]]
            if square.houses <= level:
                houses, hotels = (houses - 4, hotels + 1) if level == HOTEL - 1 else (houses + 1, hotels)
                if houses > game.houses or hotels > game.hotels or run.count == MAX_RUN:
                    return
                cost += square.house_cost
                gain += game.epts[square.scale + level + 2] - game.epts[square.scale + level + 1]
                _add_point(run, cost, gain, houses)


@jitable
def _add_point(run: Run, cost: int, gain: float, houses: int) -> None:
    count = run.count
    if gain > run.gain[count - 1]:
        run.cost[count], run.gain[count], run.houses[count] = cost, gain, houses
        run.count, run.best_yield = count + 1, max(run.best_yield, gain / max(1, cost))


@jitable
def _entry_cost(run: Run) -> int:
    return run.cost[1] if run.count > 1 else NEVER


@jitable
def _group_to_build(game: Game, first: Run, second: Run, third: Run, budget: int) -> int:
    """Tries every split of the budget among the runs, and starts on the best split's best earner."""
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
    group, best_yield = NOWHERE, 0.0
    for run, point in ((first, best[0]), (second, best[1]), (third, best[2])):
        if point and run.gain[point] / max(1, run.cost[point]) > best_yield:
            group, best_yield = run.group, run.gain[point] / max(1, run.cost[point])
    return group


@jitable
def _first_purchase(game: Game, group: Group) -> tuple[int, int, int]:
    level = group.houses // group.count
    for index in range(group.count):
        position = game.build_order[HOTEL * group.first + level * group.count + index]
        square = game.squares[position]
        if square.mortgaged:
            return layout.LIFT, position, lifting_cost(game, square)
        if square.houses == level and group.mortgages == 0:
            return layout.BUILD, position, square.house_cost
    return layout.DONE, 0, 0
