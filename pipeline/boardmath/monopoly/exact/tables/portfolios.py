"""Each portfolio and its frontier."""

from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from boardmath.core.columns import count, figure, text
from boardmath.core.rows import Rows
from boardmath.core.table import Column, Law, Lookup, Table, close, lookup
from boardmath.monopoly.board.config import HOTEL, Board
from boardmath.monopoly.exact.frontier import Frontier
from boardmath.monopoly.exact.income import expected_rents
from boardmath.monopoly.exact.layouts import Group, bank, color_groups
from boardmath.monopoly.exact.movement import turns
from boardmath.monopoly.exact.portfolios import Portfolio, solve_each
from boardmath.monopoly.exact.tables.boards import BOARDS
from boardmath.monopoly.exact.tables.common import BOARD, EPT, JAIL_POLICY, MONEY, PER_POLICY, money
from boardmath.monopoly.exact.tables.income import GROUP_EPT, IS_STREET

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
            (pl.col("frontier_points") > 0) == pl.col("unsolved_because").is_null()),
        Law("a portfolio is named after its groups",
            pl.col("portfolio") == pl.col("color_groups").list.join("+")),
    ],
    may_be_empty=True,
)  # fmt: skip


def of_portfolio(*columns: str) -> Lookup:
    return lookup(PORTFOLIOS, PER_PORTFOLIO, *columns)


def _whole_levels(group_ept: pl.LazyFrame) -> pl.LazyFrame:
    buildings = pl.col("cost") - pl.col("cost").min().over(*PER_POLICY, "color_group")
    levels = group_ept.filter(IS_STREET, pl.col("level") != "single")
    return levels.select(*PER_POLICY, portfolio="color_group", cost=buildings, level_ept="ept")


def rises(column: str) -> pl.Expr:
    """Whether a figure is above that of the portfolio's row before."""
    return (pl.col(column).diff().over(PER_PORTFOLIO) > 0).fill_null(True)


_LAYOUT = pl.col("layout")
_HOTELS = _LAYOUT.list.count_matches(HOTEL)
_FITS = (pl.col("hotels") >= _HOTELS) & (_LAYOUT.list.sum() - HOTEL * _HOTELS <= pl.col("houses"))

FRONTIER = Table(
    "monopoly.frontier",
    "The most EPT that each sum of money can build on a portfolio: every layout that no other beats.",
    key=[BOARD, JAIL_POLICY, PORTFOLIO, "cost"],
    columns=[
        money("cost", "The price of the buildings alone."),
        figure("ept", "The portfolio's expected rent from one turn of one opponent.", EPT),
        Column("layout", pl.List(pl.Int16), "The buildings on each street, in board order: 5 is a hotel.",
               unit="houses"),
    ],
    laws=[
        Law("a frontier rises in cost and in EPT", rises("cost") & rises("ept")),
        Law("a frontier starts unbuilt, and has all its points",
            close(pl.col("ept").first().over(PER_PORTFOLIO), pl.col("unbuilt_ept"))
            & (pl.len().over(PER_PORTFOLIO) == pl.col("frontier_points")),
            given=[of_portfolio("unbuilt_ept", "frontier_points")]),
        Law("a point costs what its layout costs",
            pl.col("cost") == (_LAYOUT * pl.col("house_costs")).list.sum(),
            given=[of_portfolio("house_costs")]),
        Law("a layout fits the bank's houses and hotels", pl.col("unlimited_houses") | _FITS,
            given=[lookup(BOARDS, ["board"], "houses", "hotels", "unlimited_houses")]),
        Law("one group at a whole level earns what monopoly.group_ept says",
            pl.col("level_ept").is_null() | (_LAYOUT.list.min() < _LAYOUT.list.max())
            | close(pl.col("ept"), pl.col("level_ept")),
            given=[Lookup(GROUP_EPT, [*PER_PORTFOLIO, "cost"], _whole_levels)]),
    ],
    caveats=[
        "Every layout can be reached from bare streets one legal purchase at a time, with the whole bank to "
        "draw on. If houses run short, build first on the groups that get the most hotels. Reaching the next "
        "point from this one can mean selling houses."
    ],
    may_be_empty=True,
    headline=True,
)  # fmt: skip


@dataclass(frozen=True)
class Solved:
    """A portfolio under one jail policy."""

    labels: dict[str, str]
    groups: Sequence[Group]
    frontier: Frontier | None


def add_portfolios(rows: dict[Table, Rows], board: Board, portfolios: Sequence[Portfolio]) -> list[Solved]:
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
            solved.append(Solved(labels, groups, found))
    return solved
