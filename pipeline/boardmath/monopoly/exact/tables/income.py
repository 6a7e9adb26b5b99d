"""What each deed and each group earns, and how soon it pays for itself."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from boardmath.core.columns import count, figure, text
from boardmath.core.rows import Rows
from boardmath.core.table import Column, Law, Lookup, Table, close
from boardmath.monopoly.board.config import Board, Street
from boardmath.monopoly.exact.income import STREET_LEVELS, Income, deed_sets, street_rents
from boardmath.monopoly.exact.movement import JailPolicy
from boardmath.monopoly.exact.tables import common
from boardmath.monopoly.exact.tables.landing import LANDING

IS_STREET = pl.col("level").is_in(STREET_LEVELS)

_EARNINGS = [
    figure("income_per_roll", "Expected rent from one roll of one opponent.", "money per opponent's roll"),
    Column("ept", pl.Float64, "Expected rent from one turn of one opponent.", unit=common.EPT, at_least=0,
           caveat="Multiply by the number of opponents for a round."),
    figure("payback_turns", "Cost over EPT. Null with no income.", "opponents' turns", nullable=True),
]  # fmt: skip
_SQUARE = [*common.PER_POLICY, "position"]
_GROUP = [*common.PER_POLICY, "color_group", "level"]
STREET_ODDS = Lookup(
    LANDING, _SQUARE, lambda rows: rows.filter(in_jail=False).select(*_SQUARE, "per_turn", "per_roll")
)

PROPERTY_EPT = Table(
    "monopoly.property_ept",
    "Each deed's expected rent at each level.",
    key=[common.BOARD, common.JAIL_POLICY, common.POSITION, "level"],
    columns=[
        text("level", "For a street: `single`, `monopoly`, `1 house` to `4 houses`, or `hotel`. "
             "For a railroad or a utility: `1 owned`, `2 owned` and so on."),
        common.PROPERTY,
        common.DEED_SET,
        common.money("rent", "The usual rent. Null for a utility, where it depends on the dice.",
                     nullable=True),
        common.money("cost", "The deed and its buildings."),
        *_EARNINGS,
    ],
    laws=[
        Law("a street earns its rent times its landings",
            ~IS_STREET | (close(pl.col("ept"), pl.col("rent") * pl.col("per_turn"))
                          & close(pl.col("income_per_roll"), pl.col("rent") * pl.col("per_roll"))),
            given=[STREET_ODDS]),
    ],
    caveats=[
        common.EXACT_MODEL,
        "Railroads and utilities count the higher rents that cards charge, and a utility counts the dice "
        "total that really brings a token to it.",
    ],
    may_be_empty=True,
)  # fmt: skip

GROUP_EPT = Table(
    "monopoly.group_ept",
    "Each color group's expected rent with every street at the same level, and that of all the railroads "
    "and of all the utilities.",
    key=[common.BOARD, common.JAIL_POLICY, common.DEED_SET, "level"],
    columns=[
        text("level", "The level of each of its deeds.",
             caveat="`single` adds up the streets' rents as if each had a different owner."),
        common.money("cost", "Its deeds and buildings."),
        *_EARNINGS,
        count("ept_rank", "1 for the color group that earns most at this level. Ties share a rank.", "rank",
              at_least=1, nullable=True),
        count("payback_rank", "1 for the color group that pays back soonest at this level.", "rank",
              at_least=1, nullable=True),
    ],
    laws=[
        Law("a group is the sum of its deeds",
            close(pl.col("ept"), pl.col("deeds_ept")) & (pl.col("cost") == pl.col("deeds_cost"))
            & close(pl.col("income_per_roll"), pl.col("deeds_income")),
            given=[Lookup(PROPERTY_EPT, _GROUP, lambda rows: rows.group_by(_GROUP).agg(
                deeds_ept=pl.sum("ept"), deeds_cost=pl.sum("cost"),
                deeds_income=pl.sum("income_per_roll")))]),
        Law("a group pays back no sooner than its quickest deed, and no later than its slowest",
            pl.col("payback_turns")
            .is_between(pl.col("quickest") * (1 - 1e-9), pl.col("slowest") * (1 + 1e-9))
            .fill_null(pl.col("ept") < 1e-250),
            given=[Lookup(PROPERTY_EPT, _GROUP, lambda rows: rows.group_by(_GROUP).agg(
                quickest=pl.min("payback_turns"),
                slowest=pl.col("payback_turns").fill_null(float("inf")).max()))]),
        Law("the group ranked first earns the most",
            pl.col("ept_rank").ne_missing(1)
            | close(pl.col("ept"), pl.col("ept").max().over(*common.PER_POLICY, "level"))),
    ],
    caveats=[common.EXACT_MODEL, "A level is listed even if the bank has too few buildings for it."],
    may_be_empty=True,
    headline=True,
)  # fmt: skip


@dataclass(frozen=True)
class Deeds:
    """The parts of a board's rows that are the same under both jail policies."""

    board: str
    by_deed: dict[str, object]
    by_set: dict[str, object]
    set_row: NDArray[np.intp]
    """The row of `by_set` that each row of `by_deed` adds to. One past the last, for none."""
    set_rows: int


def deeds_of(board: Board) -> Deeds:
    sets = deed_sets(board)
    set_of = {position: each for each in sets for position in each.positions}
    set_keys = [
        (each.name, level)
        for each in sets
        for level in (STREET_LEVELS if each.kind == "street" else [f"{len(each.positions)} owned"])
    ]
    rows: list[tuple[object, ...]] = []
    for position, deed in board.deeds().items():
        group, size = set_of[position].name, len(set_of[position].positions)
        if isinstance(deed, Street):
            costs = [deed.price + deed.house_cost * built for built in (0, 0, 1, 2, 3, 4, 5)]
            levels = zip(STREET_LEVELS, street_rents(deed, board.rules), costs, strict=True)
            rows += [(position, deed.name, group, *level) for level in levels]
        else:
            rents = deed.rents[:size] if deed.kind == "railroad" else [None] * size
            rows += [
                (position, deed.name, group, f"{n} owned", r, deed.price) for n, r in enumerate(rents, 1)
            ]
    names = ["position", "property", "color_group", "level", "rent", "cost"]
    by_deed: dict[str, object] = dict(zip(names, zip(*rows, strict=True), strict=False))
    index = {key: row for row, key in enumerate(set_keys)}
    set_row = np.array([index.get(row[2:4], len(index)) for row in rows], dtype=np.intp)  # type: ignore[arg-type]
    cost = np.zeros(len(index) + 1, dtype=np.int64)
    np.add.at(cost, set_row, np.array([row[5] for row in rows], dtype=np.int64))
    by_set: dict[str, object] = dict(zip(names[2:4], zip(*set_keys, strict=True), strict=False))
    return Deeds(board.name, by_deed, by_set | {"cost": cost[:-1]}, set_row, len(index))


def add_income(
    properties: Rows, groups: Rows, deeds: Deeds, policy: JailPolicy, ept: Income, per_roll: Income
) -> None:
    if not ept:
        return
    labels = {"board": deeds.board, "jail_policy": policy}
    figures = {
        name: np.array([value for levels in income.values() for value in levels])
        for name, income in (("ept", ept), ("income_per_roll", per_roll))
    }
    properties.add(labels, **deeds.by_deed, **figures)
    sums = {name: np.bincount(deeds.set_row, each)[: deeds.set_rows] for name, each in figures.items()}
    groups.add(labels, **deeds.by_set, **sums)


def with_payback(rows: pl.DataFrame) -> pl.DataFrame:
    return rows.with_columns(payback_turns=common.ratio(pl.col("cost"), pl.col("ept")))


def with_ranks(groups: pl.DataFrame) -> pl.DataFrame:
    """A group that never pays back ranks last."""

    def rank(figure: pl.Expr) -> pl.Expr:
        return pl.when(IS_STREET).then(figure.rank("min").over(*common.PER_POLICY, "level"))

    # Rounded, so that groups which differ only by rounding error tie.
    return groups.with_columns(
        ept_rank=rank(-pl.col("ept").round_sig_figs(11)),
        payback_rank=rank(pl.col("payback_turns").round_sig_figs(11).fill_null(float("inf"))),
    )


def income_row_counts(board: Board) -> dict[Table, int]:
    owned = [len(board.positions_of(kind)) for kind in ("railroad", "utility")]
    levels = len(STREET_LEVELS)
    return {
        PROPERTY_EPT: 2 * (levels * len(board.streets()) + sum(count**2 for count in owned)),
        GROUP_EPT: 2 * (levels * len(board.groups()) + sum(count > 0 for count in owned)),
    }
