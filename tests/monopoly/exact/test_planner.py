"""The site's planner, against the exact frontier and against building each plan a house at a time."""

import random
from dataclasses import replace

import pytest

from boardmath.core.records import blank, dtype_of
from boardmath.monopoly.exact import planner
from boardmath.monopoly.exact.frontier import frontier
from boardmath.monopoly.exact.income import deed_ept
from boardmath.monopoly.exact.layouts import color_groups
from tests.monopoly.engine.boards import builtin


def put(groups, houses, hotels):
    records = blank(dtype_of(planner.Planner))
    built = [count for group in groups for count in group.built]
    records["group_count"] = len(groups)
    records["houses"], records["hotels"] = houses + sum(n % 5 for n in built), hotels + built.count(5)
    for record, group in zip(records[0]["groups"], groups, strict=False):
        record["count"] = len(group.built)
        record["streets"][: len(group.built)] = [
            (*each, 0) for each in zip(group.house_costs, group.ept, group.built, strict=True)
        ]
    return records


def built_on(group, dice):
    level, costs = (
        dice.choice([0, 0, 0, 2, 3, 4]),
        [cost + 10 * dice.choice([0, 0, 1]) for cost in group.house_costs],
    )
    return replace(group, built=tuple(level + (dice.random() < 0.3) for _ in group.built), house_costs=costs)


@pytest.mark.parametrize("seed", range(40))
def test_it_finds_the_exact_frontier_and_an_order_that_the_bank_allows(seed):
    dice = random.Random(seed)
    board = builtin(dice.choice(["us-classic", "made-up-metropolis"]))
    groups = dice.sample(list(color_groups(board, deed_ept(board)).values()), dice.randint(1, 5))
    groups, houses, hotels = (
        [built_on(each, dice) for each in groups],
        dice.randint(0, 32),
        dice.randint(0, 12),
    )
    records, exact = put(groups, houses, hotels), frontier(groups, houses, hotels)
    count, found = planner.plan(records, planner.SOLVE, 0, 0, 0), records[0]
    points = found["plans"][found["first"] : found["end"]]
    assert points["cost"].tolist() == exact.cost.tolist()
    assert points["ept"] == pytest.approx(exact.ept)
    for point in dice.choices(range(count), k=10):
        planner.plan(records, planner.TRACE, point, 0, 0)
        left = houses
        for group in sorted(found["groups"][: len(groups)], key=lambda each: each["urgency"]):
            streets = group["streets"][: group["count"]]
            left -= (streets["planned"].clip(max=4) - streets["built"].clip(max=4)).sum()
            assert left >= 0
            left += 4 * ((streets["planned"] == 5) & (streets["built"] < 5)).sum()


def test_a_whole_board_of_groups_is_within_its_limits():
    for name in "us-classic", "made-up-metropolis":
        board = builtin(name)
        groups, stock = (
            list(color_groups(board, deed_ept(board)).values()),
            (board.rules.houses, board.rules.hotels),
        )
        assert planner.plan(put(groups, *stock), planner.SOLVE, 0, 0, 0) == len(frontier(groups, *stock).cost)
