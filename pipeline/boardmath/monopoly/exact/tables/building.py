"""In what order to build, and what building greedily costs."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from boardmath.core.columns import count, figure, flag, text
from boardmath.core.rows import Rows
from boardmath.core.table import Column, Law, Lookup, Table, close
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.exact.building import Builder, Order, marginal_ranking
from boardmath.monopoly.exact.frontier import Frontier
from boardmath.monopoly.exact.layouts import Group, bank
from boardmath.monopoly.exact.portfolios import every_portfolio
from boardmath.monopoly.exact.tables import common
from boardmath.monopoly.exact.tables import portfolios as frontiers
from boardmath.monopoly.exact.tables.income import PROPERTY_EPT

_NOISE = 1e-11
_NAMED_ONLY = "A sweep's variants have no rows here."
_LEVEL = text("level", "The level reached.", one_of=common.BUILT_LEVELS)
_GAIN = Column("ept_gain", pl.Float64, "The EPT that this step adds.", unit=common.EPT,
               caveat="It is negative where a building lowers the rent.")  # fmt: skip
_COUNT = pl.int_range(1, pl.len() + 1)
_STREET_LEVEL = [*common.PER_POLICY, "position", "level"]
_EPT_SO_FAR = pl.col("unbuilt_ept") + pl.col("ept_gain").cum_sum().over(frontiers.PER_PORTFOLIO)
# Gains can be negative, and a difference of large figures is only as accurate as they are.
_LARGEST_EPT = pl.max_horizontal("unbuilt_ept", pl.col("total_ept").max().over(frontiers.PER_PORTFOLIO))


def _street_gains(property_ept: pl.LazyFrame) -> pl.LazyFrame:
    gain = pl.col("ept").diff().over(*common.PER_POLICY, "position")
    return property_ept.select(*_STREET_LEVEL, street_gain=gain)


BUILD_ORDER = Table(
    "monopoly.build_order",
    "A legal order of building: always the run within one group that gains the most EPT for its cost.",
    key=[common.BOARD, common.JAIL_POLICY, frontiers.PORTFOLIO, "step"],
    columns=[
        count("step", "One building is bought at each step.", "steps", at_least=1),
        common.PROPERTY,
        _LEVEL,
        common.money("cost", "The price of this building."),
        _GAIN,
        common.money("total_cost", "The price of the buildings so far."),
        figure("total_ept", "The portfolio's whole EPT after this step, unbuilt streets included.",
               common.EPT),
        common.POSITION,
        common.COLOR_GROUP,
        count("run", "Steps that were chosen together share a run.", "runs", at_least=1),
    ],
    laws=[
        Law("steps count from 1", pl.col("step") == _COUNT.over(frontiers.PER_PORTFOLIO)),
        Law("the totals add up the steps",
            (pl.col("total_cost") == pl.col("cost").cum_sum().over(frontiers.PER_PORTFOLIO))
            & ((pl.col("total_ept") - _EPT_SO_FAR).abs() <= 1e-9 * (1 + _LARGEST_EPT)),
            given=[frontiers.of_portfolio("unbuilt_ept")]),
        Law("building is even: a group's levels never fall from step to step",
            (pl.col("level").replace_strict(common.BUILT_LEVELS, range(5), default=None).diff()
             .over(*frontiers.PER_PORTFOLIO, "color_group")).fill_null(0).is_between(0, 1)),
        Law("a step gains what monopoly.property_ept says", close(pl.col("ept_gain"), pl.col("street_gain")),
            given=[Lookup(PROPERTY_EPT, _STREET_LEVEL, _street_gains)]),
    ],
    caveats=["It never sells, so it can fall behind the frontier when the bank runs short.", _NAMED_ONLY],
    may_be_empty=True,
)  # fmt: skip

_RATE = pl.col("ept_per_cost")

MARGINAL_RANKING = Table(
    "monopoly.marginal_ranking",
    "A portfolio's whole-group steps, by EPT gained for each unit of money.",
    key=[common.BOARD, common.JAIL_POLICY, frontiers.PORTFOLIO, "rank"],
    columns=[
        count("rank", "1 for the best step. Ties: the cheaper, then board order.", "rank", at_least=1),
        common.COLOR_GROUP,
        _LEVEL,
        common.money("cost", "The price of one more building on each street of the group."),
        _GAIN,
        Column("ept_per_cost", pl.Float64, "The gain over the cost.", unit="EPT per unit of money"),
        flag("in_playable_order", "Whether all of the group's lower levels rank above it."),
    ],
    laws=[
        Law("the rate never rises down the ranking",
            (_RATE.diff().over(frontiers.PER_PORTFOLIO) <= 1e-9 * _RATE.abs()).fill_null(True)
            & (pl.col("rank") == _COUNT.over(frontiers.PER_PORTFOLIO))),
    ],
    caveats=["It can't be played as it stands: a hotel can rank above the first house.", _NAMED_ONLY],
    may_be_empty=True,
)  # fmt: skip

_BEST = pl.col("frontier_ept")

EPT_GIVEN_UP = Table(
    "monopoly.ept_given_up",
    "The EPT that the build order and one-step greed give up against the frontier, at every sum of cash.",
    key=[common.BOARD, common.JAIL_POLICY, frontiers.PORTFOLIO, "cash"],
    columns=[
        common.money("cash", "The row holds from this cash until the next row's."),
        common.money("next_cash", "Where the next row takes over. Null for the last.", nullable=True),
        figure("frontier_ept", "The most EPT that the cash can build.", common.EPT),
        figure("build_order_given_up", "How far below that the build order is.", common.EPT),
        figure("one_step_given_up", "How far below it a player is who always buys the single building that "
               "gains the most EPT for its cost.", common.EPT),
    ],
    laws=[
        Law("the rows cover every sum of cash from 0",
            (pl.col("cash").first().over(frontiers.PER_PORTFOLIO) == 0) & frontiers.rises("cash")
            & pl.col("next_cash").eq_missing(pl.col("cash").shift(-1).over(frontiers.PER_PORTFOLIO))),
        Law("the frontier's EPT is that of its last point within the cash",
            pl.col("point_ept").forward_fill().over(frontiers.PER_PORTFOLIO) == _BEST,
            given=[Lookup(frontiers.FRONTIER, [*frontiers.PER_PORTFOLIO, "cash"],
                          lambda rows: rows.select(*frontiers.PER_PORTFOLIO, cash="cost", point_ept="ept"))]),
        Law("nobody gives up more than there is",
            pl.max_horizontal("build_order_given_up", "one_step_given_up") <= _BEST),
    ],
    caveats=["Both follow their order, and stop at the first building they can't afford.", _NAMED_ONLY],
    may_be_empty=True,
)  # fmt: skip

BUILDING_TABLES = [
    frontiers.PORTFOLIOS,
    frontiers.FRONTIER,
    BUILD_ORDER,
    MARGINAL_RANKING,
    EPT_GIVEN_UP,
]


def board_building(board: Board) -> dict[Table, pl.DataFrame]:
    rows = {table: Rows(table) for table in BUILDING_TABLES}
    by_runs, by_steps, stock = Builder(), Builder(one_step=True), bank(board)
    for each in frontiers.add_portfolios(rows, board, every_portfolio(list(board.groups()))):
        order = by_runs.order(each.groups, *stock)
        _add_order(rows[BUILD_ORDER], each.labels, order)
        _add_ranking(rows[MARGINAL_RANKING], each.labels, each.groups)
        if each.frontier:
            greed = by_steps.order(each.groups, *stock)
            _add_given_up(rows[EPT_GIVEN_UP], each.labels, each.frontier, order, greed)
    frames = {table: gathered.frame() for table, gathered in rows.items()}
    streets = board.streets()
    frames[BUILD_ORDER] = frames[BUILD_ORDER].with_columns(
        property=pl.col("position").replace_strict({at: street.name for at, street in streets.items()}),
        color_group=pl.col("position").replace_strict({at: street.group for at, street in streets.items()}),
    )
    next_cash = pl.col("cash").shift(-1).over(frontiers.PER_PORTFOLIO)
    return frames | {EPT_GIVEN_UP: frames[EPT_GIVEN_UP].with_columns(next_cash=next_cash)}


def building_counts(board: Board) -> dict[Table, int]:
    portfolios = every_portfolio(list(board.groups()))
    steps = len(common.BUILT_LEVELS) * sum(map(len, portfolios))
    return {frontiers.PORTFOLIOS: 2 * len(portfolios), MARGINAL_RANKING: 2 * steps}


def _add_order(rows: Rows, labels: dict[str, str], order: Order) -> None:
    if not order.purchases:
        return
    positions, buildings, costs, gains = zip(*order.purchases, strict=True)
    rows.add(
        labels,
        step=np.arange(1, len(positions) + 1),
        position=positions,
        level=[common.BUILT_LEVELS[built - 1] for built in buildings],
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
        level=[common.BUILT_LEVELS[step.buildings - 1] for step in steps],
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
    rows.add(labels, cash=cash, frontier_ept=most, build_order_given_up=gaps[0], one_step_given_up=gaps[1])
