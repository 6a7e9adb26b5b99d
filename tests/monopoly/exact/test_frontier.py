import random
from dataclasses import replace
from fractions import Fraction
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boardmath.games import CATALOG
from boardmath.monopoly.board.config import Rules
from boardmath.monopoly.exact.building import Builder, marginal_ranking
from boardmath.monopoly.exact.frontier import board_frontier, every_portfolio, frontier, solve_each
from boardmath.monopoly.exact.growth import growth_npv
from boardmath.monopoly.exact.income import deed_ept, street_rents
from boardmath.monopoly.exact.layouts import Group, TooManyLayouts, bank, color_groups, standing
from tests.monopoly.exact.purchases import legal_layouts
from tests.monopoly.random_boards import boards

# EPT is a whole number of tenths: exact for brute force, and full of ties that rounding would break.
TENTH = 0.1


def random_groups(seed, started=False):
    rng = random.Random(seed)
    sizes = rng.choice([[1], [4], [2, 2], [3, 1], [3, 2], [2, 3, 1], [2, 2, 2]])
    positions = rng.sample(range(20), sum(sizes))
    groups = []
    for size in sizes:
        costs = rng.choice([[50] * size, [rng.choice([10, 30, 50, 70]) for _ in range(size)]])
        tenths = [[rng.choice([0, 1, 2, 3, 6, 9, 20]) for _ in range(6)] for _ in range(size)]
        ept = [[TENTH * x for x in (each if rng.random() < 0.15 else sorted(each))] for each in tenths]
        floor = rng.randint(0, 4) if started else 0
        built = tuple(floor + (started and rng.random() < 0.4) for _ in range(size))
        groups.append(
            Group(f"g{len(groups)}", sorted(positions.pop() for _ in range(size)), costs, ept, built)
        )
    return sorted(groups, key=lambda group: group.positions[0])


seeds, houses, hotels = st.integers(0, 10**6), st.integers(0, 24), st.integers(0, 6)


def cost_of(group, layout):
    bought = zip(group.house_costs, layout, group.built, strict=True)
    return sum(cost * (count - before) for cost, count, before in bought)


def assert_is_the_frontier(found, groups, houses, hotels):
    costs, epts = cache(cost_of), cache(Group.ept_of)
    legal = {
        layouts: (sum(map(costs, groups, layouts)), sum(map(epts, groups, layouts)))
        for layouts in legal_layouts(tuple(group.built for group in groups), houses, hotels)
    }
    best = []
    for cost, ept in sorted(legal.values(), key=lambda point: (point[0], -point[1])):
        if not best or ept > best[-1][1] + 1e-9:
            best.append((cost, ept))
    assert found.cost.tolist() == [cost for cost, _ in best]
    assert found.ept == pytest.approx([ept for _, ept in best])
    for cost, ept in best:
        counts = found.layout_at(cost)
        layouts = tuple(tuple(counts[at] for at in group.positions) for group in groups)
        assert legal[layouts] == (cost, pytest.approx(ept))


@given(seeds, st.booleans(), houses, hotels)
@settings(max_examples=120)
def test_the_frontier_equals_brute_force(seed, started, houses, hotels):
    groups = random_groups(seed, started)
    assert_is_the_frontier(frontier(groups, houses, hotels), groups, houses, hotels)


def short_of_houses(seed):
    """Groups that are mostly well built, where hotels pay, and a bank with few houses."""
    rng, groups, at = random.Random(seed), [], 0
    for size in rng.choice([[2, 2, 2, 2], [3, 3, 2], [4, 2, 1], [4, 3], [1, 1, 2, 3]]):
        floor = rng.choice([0, 2, 3, 3, 4])
        built = tuple(floor + (rng.random() < 0.3) for _ in range(size))
        ept = [np.cumsum([*rng.choices([0, 1, 3], k=5), rng.choice([0, 2, 9, 30])]) for _ in range(size)]
        groups.append(Group("g", range(at, at + size), rng.choices([20, 50], k=size), ept, built))
        at += size
    return groups, rng.randint(0, 12), rng.randint(1, 8)


def test_the_frontier_equals_brute_force_when_the_order_of_the_groups_matters():
    for seed in range(80):
        assert_is_the_frontier(frontier(*short_of_houses(seed)), *short_of_houses(seed))


@given(boards.filter(lambda board: 0 < len(board.streets()) <= 5))
@settings(max_examples=40)
def test_the_frontier_of_a_random_board_equals_brute_force(board):
    groups = list(color_groups(board, deed_ept(board)).values())
    assert_is_the_frontier(board_frontier(board, board.groups()), groups, *bank(board))


def test_a_started_group_gets_only_the_houses_that_rivals_have_left():
    board = CATALOG.builtin("us-classic")
    started = replace(color_groups(board, deed_ept(board))["dark blue"], built=(0, 1))
    found = frontier([started], houses=1, hotels=12)
    assert found.layouts.tolist() == [[0, 1], [1, 1]]
    assert found.cost.tolist() == [0, 200]


def test_a_frontier_that_would_take_too_long_is_refused_and_the_rest_go_on(monkeypatch):
    board = CATALOG.builtin("us-classic")
    groups = list(color_groups(board, deed_ept(board)).values())
    monkeypatch.setattr("boardmath.monopoly.exact.frontier.MOST_WORK", 20_000)
    small, large, again = solve_each([groups[:1], groups, groups[:1]], 32, 12)
    assert isinstance(large, TooManyLayouts)
    assert small.cost.tolist() == again.cost.tolist() == list(range(0, 550, 50))


@pytest.mark.parametrize(("groups", "count"), [(0, 0), (1, 1), (8, 255), (10, 1023), (11, 67), (201, 202)])
def test_how_many_portfolios_a_board_gets(groups, count):
    assert len(set(every_portfolio([str(n) for n in range(groups)]))) == count


def reachable(group, layout, houses, hotels, steps):
    """Every layout that up to this many legal purchases lead to."""
    found, newest = set(), {layout}
    while newest and steps:
        steps -= 1
        bought = {
            (*x[:i], x[i] + 1, *x[i + 1 :]) for x in newest for i in range(len(x)) if x[i] == min(x) < 5
        }
        before = standing(layout)
        newest = {
            x for x in bought if standing(x)[0] <= houses + before[0] and standing(x)[1] <= hotels + before[1]
        }
        found |= newest
    return found


def rate_and_cost(group, before, after):
    cost = cost_of(group, after) - cost_of(group, before)
    return Fraction(round((group.ept_of(after) - group.ept_of(before)) / TENTH), cost), -cost


@given(seeds, st.booleans(), houses, hotels, st.booleans())
@settings(max_examples=250)
def test_each_run_is_the_best_of_all_legal_runs(seed, started, houses, hotels, one_step):
    groups = random_groups(seed, started)
    order = Builder(one_step=one_step).order(groups, houses, hotels)
    layouts = {group: group.built for group in groups}

    def legal_runs():
        for group, layout in layouts.items():
            for after in reachable(group, layout, houses, hotels, 1 if one_step else 99):
                yield rate_and_cost(group, layout, after), group

    for run in sorted(set(order.runs)):
        score, group = max(legal_runs(), key=lambda each: each[0])
        before = layouts[group]
        for purchase in (each for each, r in zip(order.purchases, order.runs, strict=True) if r == run):
            old, street = layouts[group], group.positions.index(purchase.position)
            new = layouts[group] = (*old[:street], purchase.buildings, *old[street + 1 :])
            assert new in reachable(group, old, houses, hotels, 1)
            houses -= standing(new)[0] - standing(old)[0]
            hotels -= standing(new)[1] - standing(old)[1]
        assert rate_and_cost(group, before, layouts[group]) == score
    assert not list(legal_runs())
    assert order.total_ept[-1] == pytest.approx(sum(g.ept_of(x) for g, x in layouts.items()), abs=1e-9)


def test_with_one_house_short_a_run_can_end_on_the_street_with_the_worse_rate():
    # After a worthless first level, a large gain lifts the run's rate more than a cheap small one.
    group = Group("g", [1, 2], [10, 100], [[0, 0, 5, 5, 5, 5], [0, 0, 40, 40, 40, 40]], (0, 0))
    assert Builder().order([group], 3, 0).purchases[-1].position == 2


def test_the_marginal_ranking_puts_a_third_house_first_and_breaks_ties_by_board_order():
    ept = [[0, 1, 2, 9, 12, 14]]
    steps = marginal_ranking([Group(name, [at], [50], ept, (0,)) for at, name in enumerate("ab")])
    assert " ".join(f"{step.group}{step.buildings}" for step in steps) == "a3 b3 a4 b4 a5 b5 a1 a2 b1 b2"


def test_the_light_blue_steps_that_the_trade_article_leaves_out():
    board = CATALOG.builtin("us-classic")
    income = {
        at: [2 * 0.024 * rent for rent in street_rents(each, board.rules)]
        for at, each in board.streets().items()
    }
    steps = marginal_ranking([color_groups(board, income)["light blue"]])
    rates = {step.buildings: step.gain / step.cost for step in steps}
    assert [rates[1], rates[2], rates[3]] == pytest.approx([0.019, 0.058, 0.179], abs=5e-4)


def test_growth_npv_by_hand():
    boardwalk = CATALOG.builtin("us-classic").squares[39]
    # Round 1 earns 10 and buys a house; round 2 earns 20.
    found = growth_npv([boardwalk], [0.05], 2, 195, Rules(), horizon=2, discount_rate=1)
    assert (found.npv, found.buildings) == (pytest.approx((10 - 200) / 2 + 20 / 4), 1)
