"""Each portfolio's frontier, the order in which to build, and what building greedily costs."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from polars import col

from boardmath.core.columns import count, figure, flag, rises, signed, text
from boardmath.core.recipe import Frames, Recipe
from boardmath.core.rows import Rows, as_frames
from boardmath.core.table import Column, Law, Lookup, Table, close, lookup
from boardmath.monopoly.board.config import HOTEL, Board, Street
from boardmath.monopoly.exact.building import Builder, Order, marginal_ranking
from boardmath.monopoly.exact.frontier import Frontier, Portfolio, every_portfolio, solve_each
from boardmath.monopoly.exact.income import expected_rents
from boardmath.monopoly.exact.layouts import Group, bank, color_groups
from boardmath.monopoly.exact.movement import turns
from boardmath.monopoly.exact.tables.boards import BOARDS
from boardmath.monopoly.exact.tables.common import (
    BOARD,
    BUILT_LEVELS,
    COLOR_GROUP,
    EPT,
    JAIL_POLICY,
    MONEY,
    PER_POLICY,
    POSITION,
    PROPERTY,
    frontier_rises,
    money,
)
from boardmath.monopoly.exact.tables.income import GROUP_EPT, IS_STREET, PROPERTY_EPT

PORTFOLIO = text(
    "portfolio",
    "Full color groups in one hand: in board order, joined by `+`.",
    links_to="monopoly.portfolios",
)
PER_PORTFOLIO = [*PER_POLICY, "portfolio"]

PORTFOLIOS = Table(
    "monopoly.portfolios",
    "The sets of color groups whose frontiers were sought.",
    key=[BOARD, JAIL_POLICY, PORTFOLIO],
    columns=[
        Column("color_groups", pl.List(pl.String), "Its groups, in board order.", unit="names"),
        Column("positions", pl.List(pl.Int16), "Its streets, in the order of a layout.", unit="squares"),
        Column("house_costs", pl.List(pl.Int64), "The price of a building on each of them.", unit=MONEY),
        money("deed_cost", "The price of its deeds."),
        figure("unbuilt_ept", "Its EPT with no buildings.", EPT),
        count("frontier_points", "Its rows in `monopoly.frontier`.", "points"),
        text("unsolved_because", "Why it has no frontier, if it has none.", nullable=True,
             caveat="A frontier that is too large to find exactly is left out, and never approximated."),
    ],
    laws=[
        Law("a portfolio has a frontier, or the reason for having none",
            (col("frontier_points") > 0) == col("unsolved_because").is_null()),
        Law("a portfolio is named after its groups", col("portfolio") == col("color_groups").list.join("+")),
    ],
    may_be_empty=True,
)  # fmt: skip


def _of_portfolio(*columns: str) -> Lookup:
    return lookup(PORTFOLIOS, PER_PORTFOLIO, *columns)


def _whole_levels(group_ept: pl.LazyFrame) -> pl.LazyFrame:
    buildings = col("cost") - col("cost").min().over(*PER_POLICY, "color_group")
    levels = group_ept.filter(IS_STREET, col("level") != "single")
    return levels.select(*PER_POLICY, portfolio="color_group", cost=buildings, level_ept="ept")


_LAYOUT = col("layout")
_HOTELS = _LAYOUT.list.count_matches(HOTEL)
_FITS = (col("hotels") >= _HOTELS) & (_LAYOUT.list.sum() - HOTEL * _HOTELS <= col("houses"))

FRONTIER = Table(
    "monopoly.frontier",
    "The most EPT that each sum of money can build on a portfolio: every layout that no other beats.",
    key=[BOARD, JAIL_POLICY, PORTFOLIO, money("cost", "The price of the buildings alone.")],
    columns=[
        figure("ept", "The portfolio's expected rent from one turn of one opponent.", EPT),
        Column("layout", pl.List(pl.Int16), "The buildings on each street, in board order: 5 is a hotel.",
               unit="houses"),
    ],
    laws=[
        frontier_rises(*PER_PORTFOLIO),
        Law("a frontier starts unbuilt, and has all its points",
            close(col("ept").first().over(PER_PORTFOLIO), col("unbuilt_ept"))
            & (pl.len().over(PER_PORTFOLIO) == col("frontier_points")),
            given=[_of_portfolio("unbuilt_ept", "frontier_points")]),
        Law("a point costs what its layout costs",
            col("cost") == (_LAYOUT * col("house_costs")).list.sum(),
            given=[_of_portfolio("house_costs")]),
        Law("a layout fits the bank's houses and hotels", col("unlimited_houses") | _FITS,
            given=[lookup(BOARDS, ["board"], "houses", "hotels", "unlimited_houses")]),
        Law("one group at a whole level earns what monopoly.group_ept says",
            col("level_ept").is_null() | (_LAYOUT.list.min() < _LAYOUT.list.max())
            | close(col("ept"), col("level_ept")),
            given=[Lookup(GROUP_EPT, [*PER_PORTFOLIO, "cost"], _whole_levels)]),
    ],
    caveats=[
        "Every layout can be reached from bare streets one legal purchase at a time, with the whole bank to "
        "draw on. If houses run short, build first on the groups that get the most hotels. Reaching the next "
        "point from this one can mean selling houses."
    ],
    may_be_empty=True,
    question="What should I build with my cash?",
)  # fmt: skip


_Solved = tuple[dict[str, str], list[Group], Frontier | None]
"""A portfolio under one jail policy: its labels, its groups and its frontier."""


def add_portfolios(rows: dict[Table, Rows], board: Board, portfolios: Sequence[Portfolio]) -> list[_Solved]:
    streets, solved = board.streets(), []
    for policy, turn in turns(board).items():
        by_name = color_groups(board, expected_rents(turn, turn.long_run().turn_starts))
        held = [[by_name[name] for name in names] for names in portfolios]
        for names, groups, result in zip(portfolios, held, solve_each(held, *bank(board)), strict=True):
            labels = {"board": board.name, "jail_policy": policy, "portfolio": "+".join(names)}
            found = result if isinstance(result, Frontier) else None
            positions = sorted(at for group in groups for at in group.positions)
            summary = {
                "color_groups": names,
                "positions": positions,
                "house_costs": [streets[at].house_cost for at in positions],
                "deed_cost": sum(streets[at].price for at in positions),
                "unbuilt_ept": sum(group.ept_of(group.built) for group in groups),
                "frontier_points": len(found.cost) if found else 0,
                "unsolved_because": None if found else str(result),
            }
            rows[PORTFOLIOS].add(labels | summary)
            if found:
                rows[FRONTIER].add(labels, cost=found.cost, ept=found.ept, layout=found.layouts)
            solved.append((labels, groups, found))
    return solved


_NOISE = 1e-11
_NAMED_ONLY = "A sweep's variants have no rows here."
_LEVEL = text("level", "The level reached.", one_of=BUILT_LEVELS)
_GAIN = signed("ept_gain", "The EPT that this step adds.", EPT,
               caveat="It is negative where a building lowers the rent.")  # fmt: skip
_COUNT = pl.int_range(1, pl.len() + 1)
_STREET_LEVEL = [*PER_POLICY, "position", "level"]
_EPT_SO_FAR = col("unbuilt_ept") + col("ept_gain").cum_sum().over(PER_PORTFOLIO)
# Gains can be negative, and a difference of large figures is only as accurate as they are.
_LARGEST_EPT = pl.max_horizontal("unbuilt_ept", col("total_ept").max().over(PER_PORTFOLIO))


def _street_gains(property_ept: pl.LazyFrame) -> pl.LazyFrame:
    gain = col("ept").diff().over(*PER_POLICY, "position")
    return property_ept.select(*_STREET_LEVEL, street_gain=gain)


BUILD_ORDER = Table(
    "monopoly.build_order",
    "A legal order of building: always the run within one group that gains the most EPT for its cost.",
    key=[BOARD, JAIL_POLICY, PORTFOLIO, "step"],
    columns=[
        count("step", "One building is bought at each step.", "steps", at_least=1),
        PROPERTY,
        _LEVEL,
        money("cost", "The price of this building."),
        _GAIN,
        money("total_cost", "The price of the buildings so far."),
        figure("total_ept", "The portfolio's whole EPT after this step, unbuilt streets included.", EPT),
        POSITION,
        COLOR_GROUP,
        count("run", "Steps that were chosen together share a run.", "runs", at_least=1),
    ],
    laws=[
        Law("steps count from 1", col("step") == _COUNT.over(PER_PORTFOLIO)),
        Law("the totals add up the steps",
            (col("total_cost") == col("cost").cum_sum().over(PER_PORTFOLIO))
            & ((col("total_ept") - _EPT_SO_FAR).abs() <= 1e-9 * (1 + _LARGEST_EPT)),
            given=[_of_portfolio("unbuilt_ept")]),
        Law("building is even: a group's levels never fall from step to step",
            (col("level").replace_strict(BUILT_LEVELS, range(5), default=None).diff()
             .over(*PER_PORTFOLIO, "color_group")).fill_null(0).is_between(0, 1)),
        Law("a step gains what monopoly.property_ept says", close(col("ept_gain"), col("street_gain")),
            given=[Lookup(PROPERTY_EPT, _STREET_LEVEL, _street_gains)]),
    ],
    caveats=["It never sells, so it can fall behind the frontier when the bank runs short.", _NAMED_ONLY],
    may_be_empty=True,
)  # fmt: skip

_RATE = col("ept_per_cost")

MARGINAL_RANKING = Table(
    "monopoly.marginal_ranking",
    "A portfolio's whole-group steps, by EPT gained for each unit of money.",
    key=[BOARD, JAIL_POLICY, PORTFOLIO, "rank"],
    columns=[
        count("rank", "1 for the best step. Ties: the cheaper, then board order.", "rank", at_least=1),
        COLOR_GROUP,
        _LEVEL,
        money("cost", "The price of one more building on each street of the group."),
        _GAIN,
        signed("ept_per_cost", "The gain over the cost.", "EPT per unit of money"),
        flag("in_playable_order", "Whether all of the group's lower levels rank above it."),
    ],
    laws=[
        Law("the rate never rises down the ranking",
            (_RATE.diff().over(PER_PORTFOLIO) <= 1e-9 * _RATE.abs()).fill_null(True)
            & (col("rank") == _COUNT.over(PER_PORTFOLIO))),
    ],
    caveats=["It can't be played as it stands: a hotel can rank above the first house.", _NAMED_ONLY],
    may_be_empty=True,
)  # fmt: skip

_BEST = col("frontier_ept")

EPT_GIVEN_UP = Table(
    "monopoly.ept_given_up",
    "The EPT that the build order and one-step greed give up against the frontier, at every sum of cash.",
    key=[BOARD, JAIL_POLICY, PORTFOLIO, money("cash", "The row holds from this cash until the next row's.")],
    columns=[
        money("next_cash", "Where the next row takes over. Null for the last.", nullable=True),
        figure("frontier_ept", "The most EPT that the cash can build.", EPT),
        figure("build_order_given_up", "How far below that the build order is.", EPT),
        figure("one_step_given_up", "How far below it a player is who always buys the single building that "
               "gains the most EPT for its cost.", EPT),
    ],
    laws=[
        Law("the rows cover every sum of cash from 0",
            (col("cash").first().over(PER_PORTFOLIO) == 0) & rises("cash", *PER_PORTFOLIO)
            & col("next_cash").eq_missing(col("cash").shift(-1).over(PER_PORTFOLIO))),
        Law("the frontier's EPT is that of its last point within the cash",
            col("point_ept").forward_fill().over(PER_PORTFOLIO) == _BEST,
            given=[Lookup(FRONTIER, [*PER_PORTFOLIO, "cash"],
                          lambda rows: rows.select(*PER_PORTFOLIO, cash="cost", point_ept="ept"))]),
        Law("nobody gives up more than there is",
            pl.max_horizontal("build_order_given_up", "one_step_given_up") <= _BEST),
    ],
    caveats=["Both follow their order, and stop at the first building they can't afford.", _NAMED_ONLY],
    may_be_empty=True,
)  # fmt: skip

_TABLES = [PORTFOLIOS, FRONTIER, BUILD_ORDER, MARGINAL_RANKING, EPT_GIVEN_UP]


def board_building(board: Board) -> Frames:
    rows, streets = {table: Rows(table) for table in _TABLES}, board.streets()
    by_runs, by_steps, stock = Builder(), Builder(one_step=True), bank(board)
    for labels, groups, frontier in add_portfolios(rows, board, every_portfolio(list(board.groups()))):
        order = by_runs.order(groups, *stock)
        _add_order(rows[BUILD_ORDER], labels, order, streets)
        _add_ranking(rows[MARGINAL_RANKING], labels, groups)
        if frontier:
            _add_given_up(rows[EPT_GIVEN_UP], labels, frontier, order, by_steps.order(groups, *stock))
    return as_frames(rows)


def building_counts(board: Board) -> dict[Table, int]:
    portfolios = every_portfolio(list(board.groups()))
    steps = len(BUILT_LEVELS) * sum(map(len, portfolios))
    return {PORTFOLIOS: 2 * len(portfolios), MARGINAL_RANKING: 2 * steps}


def _add_order(rows: Rows, labels: dict[str, str], order: Order, streets: dict[int, Street]) -> None:
    if not order.purchases:
        return
    positions, buildings, costs, gains = zip(*order.purchases, strict=True)
    rows.add(
        labels,
        step=np.arange(1, len(positions) + 1),
        position=positions,
        property=[streets[at].name for at in positions],
        color_group=[streets[at].group for at in positions],
        level=[BUILT_LEVELS[built - 1] for built in buildings],
        cost=costs,
        ept_gain=gains,
        total_cost=order.total_cost[1:],
        total_ept=order.total_ept[1:],
        run=order.runs,
    )


def _add_ranking(rows: Rows, labels: dict[str, str], groups: Sequence[Group]) -> None:
    steps = marginal_ranking(groups)
    rank = {(step.group, step.buildings): index for index, step in enumerate(steps)}
    rows.add(
        labels,
        rank=np.arange(1, len(steps) + 1),
        color_group=[step.group for step in steps],
        level=[BUILT_LEVELS[step.buildings - 1] for step in steps],
        cost=[step.cost for step in steps],
        ept_gain=[step.gain for step in steps],
        ept_per_cost=[step.gain / step.cost for step in steps],
        in_playable_order=[
            all(rank[group, lower] < index for lower in range(1, built))
            for (group, built), index in rank.items()
        ],
    )


def _add_given_up(rows: Rows, labels: dict[str, str], best: Frontier, order: Order, greed: Order) -> None:
    cash = np.unique(np.concatenate([best.cost, order.total_cost, greed.total_cost]))
    most = best.ept[np.searchsorted(best.cost, cash, side="right") - 1]
    gaps = most - np.array([order.ept_at(cash), greed.ept_at(cash)])
    # Only rounding is cleared: an order that really beat the frontier would fail the table's range check.
    gaps[np.abs(gaps) <= _NOISE * most] = 0
    given_up = {"build_order_given_up": gaps[0], "one_step_given_up": gaps[1]}
    rows.add(labels, cash=cash, next_cash=[*cash[1:].tolist(), None], frontier_ept=most, **given_up)


RECIPE = Recipe(Board, _TABLES, board_building, row_counts=building_counts)
