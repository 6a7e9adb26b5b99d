"""Every kind of plan, replayed a purchase at a time through the engine's own building rules."""

import random
from dataclasses import replace
from itertools import product

import pytest

from boardmath.dataset.results import Results
from boardmath.monopoly.advice.advice import MonopolyAdvice
from boardmath.monopoly.advice.printing.phrases import changes_in_words
from boardmath.monopoly.advice.reach import building_group, is_exact
from boardmath.monopoly.advice.standing import building_stages, plan_of
from boardmath.monopoly.engine.rules.buildings import build, can_build, set_houses
from boardmath.monopoly.engine.rules.deeds import can_mortgage, set_mortgage
from boardmath.monopoly.engine.simulator import Simulator
from boardmath.monopoly.engine.state import GameState, PlayerState
from boardmath.monopoly.exact.building import Builder
from boardmath.monopoly.exact.frontier import board_frontier
from boardmath.monopoly.judge.case import MOVES
from boardmath.monopoly.studies.tables.growth import GROWTH_NPV
from boardmath.monopoly.studies.trades import projection
from boardmath.monopoly.studies.trades.paths import envelope, trade_paths
from boardmath.monopoly.studies.trades.trajectory import Projector
from tests.monopoly.advice.positions import LIGHT_BLUE, PINK, appraiser, player, position, with_rules

ORANGE = ["St. James", "Tennessee", "New York"]


def in_a_shortage(seed):
    """Three players hold most groups whole. Some are built on or mortgaged, and few houses are left."""
    rng, owners, buildings, mortgaged = random.Random(seed), [None] * 40, [0] * 40, set()
    for streets in with_rules().groups().values():
        owner, floor = rng.choice([0, 0, 0, 1, 2, None]), rng.choice([0, 0, 2, 3, 4])
        for at in streets:
            owners[at] = rng.randrange(3) if owner is None else owner
            if owner is not None and floor:
                buildings[at] = floor + (rng.random() < 0.3)
            elif rng.random() < 0.2:
                mortgaged.add(at)
    board = with_rules(
        houses=sum(count % 5 for count in buildings) + rng.randint(0, 12),
        hotels=buildings.count(5) + rng.randint(0, 8),
    )
    players = tuple(PlayerState(rng.choice([200, 1500, 4000])) for _ in range(3))
    state = GameState(players, tuple(owners), tuple(buildings), frozenset(mortgaged), 0)
    tools = appraiser(position(*[player(0)] * 3, board=board, max_rounds=5))
    tools.judge.put(state, 0.1)
    return tools, state


def in_the_engine(tools, state):
    return Simulator(tools.judge.board, tools.judge.strategies).set_out(state)


def buy(game, me, at):
    assert can_build(game, me, game.squares[at])
    build(game, at, 0)


def carry_out(tools, state, me, layout):
    """Within a stage, houses go up before any hotel: the order that is hardest on the bank."""
    game, groups = in_the_engine(tools, state), tools.economy.board.groups()
    levels = {at: level for at, level in layout.items() if level < 0 or level != state.buildings[at]}
    for at, level in layout.items():
        if (level < 0) != (at in state.mortgaged):
            assert level >= 0 or can_mortgage(game, me, game.squares[at])
            set_mortgage(game, at, level < 0)
    for stage in building_stages(tools.economy, state, levels):
        for level in range(1, 6):
            for at in (at for name in stage for at in groups[name]):
                if state.buildings[at] < level <= levels.get(at, 0):
                    buy(game, me, at)
    assert {at: game.squares[at].houses for at in layout} == {at: max(0, n) for at, n in layout.items()}


def some_layouts(found):
    return [found.layout_at(cost) for cost in found.cost[:: -max(1, len(found.cost) // 6)]]


@pytest.mark.parametrize("seed", range(12))
def test_frontiers_advice_and_build_orders_are_legal(seed):
    tools, state = in_a_shortage(seed)
    economy = tools.economy
    assert is_exact(tools.reach.of(state, 0))
    for layout in some_layouts(tools.reach.of(state, 0)):
        carry_out(tools, state, 0, layout)
    tools.judge.ask(MOVES, 0)
    for move in tools.judge.decision(0).moves:
        carry_out(tools, state, 0, plan_of(economy, state, 0, move.steps).changes)
    state = replace(state, mortgaged=frozenset())
    groups = [building_group(economy, each) for each in economy.holdings(state, 0) if economy.can_build(each)]
    for one_step in (False, True):
        game = in_the_engine(tools, state)
        for purchase in Builder(one_step=one_step).order(groups, *economy.stock(state)).purchases:
            buy(game, 0, purchase.position)


@pytest.mark.parametrize("seed", range(3))
def test_depth_frontiers_are_legal(seed):
    tools, state = in_a_shortage(seed)
    paths = trade_paths(tools, state, 1)
    costs, epts, sources = envelope(tools, state, 1, paths)
    for cost, ept, source in list(zip(costs, epts, sources, strict=True))[:: -max(1, len(costs) // 6)]:
        after = paths[source].state if source >= 0 else state
        found, cash = tools.reach.of(after, 1), cost - state.players[1].cash + after.players[1].cash
        assert found.ept_at(cash) == ept
        carry_out(tools, after, 1, found.layout_at(cash))


@pytest.mark.parametrize(("houses", "hotels"), [(5, 12), (8, 2), (11, 12), (16, 5), (32, 12)])
def test_a_boards_frontier_and_growth_npv_are_legal(houses, hotels):
    board = with_rules(houses=houses, hotels=hotels)
    tools = appraiser(position(player(0), player(0), board=board))
    owners = tuple(0 if at in board.streets() else None for at in range(40))
    state = GameState((PlayerState(0),) * 2, owners, (0,) * 40)
    for layout in board_frontier(board, board.groups()).layouts[::-5].tolist():
        # The order that the planner's page and the table's caveat give.
        game, levels = in_the_engine(tools, state), dict(zip(board.streets(), layout, strict=True))
        for streets in sorted(board.groups().values(), key=lambda each: -sum(levels[at] == 5 for at in each)):
            for level, at in product(range(1, 6), streets):
                if level <= levels[at]:
                    buy(game, 0, at)
    grown = Results(board).rows(GROWTH_NPV).group_by("color_group").max()
    for group, level in grown["color_group", "buildings"].rows():
        carry_out(tools, state, 0, dict.fromkeys(board.groups()[group], level))


def test_trajectories_build_legally_and_never_overdraw_the_bank(monkeypatch):
    hold, sell, purchases = projection._hold, projection._sell, []

    def holding(steps, s, stock, held):
        hold(steps, s, stock, held)
        if not steps[s, projection.IS_DEED]:
            streets = tools.economy.sets[int(steps[s, projection.SET])].positions
            at = (min if held else max)(streets, key=lambda at: game.squares[at].houses)
            if held:
                buy(game, state.owners[at], at)
                purchases.append(at)
            else:
                set_houses(game, game.squares[at], game.squares[at].houses - 1)

    def selling(*arguments):
        raised = sell(*arguments)
        assert game.houses >= 0
        return raised

    for name, plain in ("project", projection.project.py_func), ("_hold", holding), ("_sell", selling):
        monkeypatch.setattr(projection, name, plain)
    for seed in range(20):
        tools, state = in_a_shortage(seed)
        game = in_the_engine(tools, replace(state, mortgaged=frozenset()))
        Projector(tools.economy).trajectory(state, 15)
    assert len(purchases) > 100


def advice_for_the_first(*players):
    advice = MonopolyAdvice(position(*players, strategy="expert"), player=0, quick=True, searches=False)
    return changes_in_words(advice.economy, advice.state, advice.plan(0).changes)


def test_with_two_houses_left_the_advice_is_two_houses():
    advice = advice_for_the_first(
        player(3000, *ORANGE),
        player(500, houses=dict.fromkeys(LIGHT_BLUE, 4) | {"Med": 3, "Baltic": 3}),
        player(500, houses=dict.fromkeys(PINK, 4)),
    )
    assert advice == "build up to 1 house on Tennessee Avenue and New York Avenue"


def test_advice_puts_first_the_hotels_that_free_the_houses():
    game = position(
        player(3000, "Med", "Baltic", houses=dict.fromkeys(ORANGE, 4)),
        player(500, houses=dict.fromkeys(LIGHT_BLUE, 4) | {"Park Place": 4, "Boardwalk": 4}),
    )
    hotels = dict.fromkeys([1, 3, 16, 18, 19], 5)
    advice = changes_in_words(appraiser(game).economy, game.state(), hotels)
    assert (
        advice == "build up to a hotel on each orange street, then build up to a hotel on each brown street"
    )
