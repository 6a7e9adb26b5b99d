"""What each deed and each group earns, and how soon it pays for itself."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import chain
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray
from polars import col

from boardmath.core.columns import count, figure, text
from boardmath.core.rows import Rows
from boardmath.core.table import Law, Lookup, Table, close, totals
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.exact.income import STREET_LEVELS, DeedSet, deed_sets, expected_rents, street_rents
from boardmath.monopoly.exact.movement import JailPolicy, Landing, Turn
from boardmath.monopoly.exact.tables.common import (
    BOARD,
    DEED_SET,
    EPT,
    EXACT_MODEL,
    JAIL_POLICY,
    PER_GROUP,
    PER_POLICY,
    POSITION,
    PROPERTY,
    TURNS,
    money,
    ratio,
)
from boardmath.monopoly.exact.tables.landing import LANDING

IS_STREET = col("level").is_in(STREET_LEVELS)
_PAYBACK = col("payback_turns")

_EARNINGS = [
    figure("income_per_roll", "Expected rent from one roll of one opponent.", "money per opponent's roll"),
    figure("ept", "Expected rent from one turn of one opponent.", EPT,
           caveat="Multiply by the number of opponents for a round."),
    figure("payback_turns", "Cost over EPT. Null with no income.", TURNS, nullable=True),
]  # fmt: skip
_SQUARE = [*PER_POLICY, "position"]
STREET_ODDS = Lookup(
    LANDING, _SQUARE, lambda rows: rows.filter(in_jail=False).select(*_SQUARE, "per_turn", "per_roll")
)

PROPERTY_EPT = Table(
    "monopoly.property_ept",
    "Each deed's expected rent at each level.",
    key=[BOARD, JAIL_POLICY, POSITION, "level"],
    columns=[
        text("level", "For a street: `single`, `monopoly`, `1 house` to `4 houses`, or `hotel`. "
             "For a railroad or a utility: `1 owned`, `2 owned` and so on."),
        PROPERTY,
        DEED_SET,
        money("rent", "The usual rent. Null for a utility, where it depends on the dice.", nullable=True),
        money("cost", "The deed and its buildings."),
        *_EARNINGS,
    ],
    laws=[
        Law("a street earns its rent times its landings",
            ~IS_STREET | (close(col("ept"), col("rent") * col("per_turn"))
                          & close(col("income_per_roll"), col("rent") * col("per_roll"))),
            given=[STREET_ODDS]),
    ],
    caveats=[
        EXACT_MODEL,
        "Railroads and utilities count the higher rents that cards charge, and a utility counts the dice "
        "total that really brings a token to it.",
    ],
    may_be_empty=True,
)  # fmt: skip


_of_deeds = partial(totals, PROPERTY_EPT, PER_GROUP)


GROUP_EPT = Table(
    "monopoly.group_ept",
    "Each color group's expected rent with every street at the same level, and that of all the railroads "
    "and of all the utilities.",
    key=[BOARD, JAIL_POLICY, DEED_SET, "level"],
    columns=[
        text("level", "The level of each of its deeds.",
             caveat="`single` adds up the streets' rents as if each had a different owner."),
        money("cost", "Its deeds and buildings."),
        *_EARNINGS,
        count("ept_rank", "1 for the color group that earns most at this level. Ties share a rank.", "rank",
              at_least=1, nullable=True),
        count("payback_rank", "1 for the color group that pays back soonest at this level.", "rank",
              at_least=1, nullable=True),
    ],
    laws=[
        Law("a group is the sum of its deeds",
            close(col("ept"), col("deeds_ept")) & (col("cost") == col("deeds_cost"))
            & close(col("income_per_roll"), col("deeds_income")),
            given=[_of_deeds(deeds_ept=pl.sum("ept"), deeds_cost=pl.sum("cost"),
                             deeds_income=pl.sum("income_per_roll"))]),
        Law("a group pays back no sooner than its quickest deed, and no later than its slowest",
            _PAYBACK.is_between(col("quickest") * (1 - 1e-9), col("slowest") * (1 + 1e-9))
            .fill_null(col("ept") < 1e-250),
            given=[_of_deeds(quickest=_PAYBACK.min(), slowest=_PAYBACK.fill_null(np.inf).max())]),
        Law("the group ranked first earns the most",
            col("ept_rank").ne_missing(1)
            | close(col("ept"), col("ept").max().over(*PER_POLICY, "level"))),
    ],
    caveats=[EXACT_MODEL, "A level is listed even if the bank has too few buildings for it."],
    may_be_empty=True,
    question="Which color group pays back soonest?",
)  # fmt: skip


def _deed_rows(board: Board, sets: Sequence[DeedSet]) -> Iterator[tuple[Any, ...]]:
    """Each deed at each level: its position, name, group, level, rent and cost."""
    set_of = {position: each for each in sets for position in each.positions}
    for position, deed in board.deeds().items():
        named, size = (position, deed.name, set_of[position].name), len(set_of[position].positions)
        if deed.kind == "street":
            costs = [deed.price + deed.house_cost * built for built in (0, 0, 1, 2, 3, 4, 5)]
            for level in zip(STREET_LEVELS, street_rents(deed, board.rules), costs, strict=True):
                yield *named, *level
        else:
            for owned, rent in enumerate(deed.rents[:size] if deed.kind == "railroad" else [None] * size, 1):
                yield *named, f"{owned} owned", rent, deed.price


def add_income(
    properties: Rows, groups: Rows, board: Board, solved: Mapping[JailPolicy, tuple[Turn, Landing]]
) -> None:
    if not (sets := deed_sets(board)):
        return
    columns = zip(*_deed_rows(board, sets), strict=True)
    deeds = dict(zip(["position", "property", "color_group", "level", "rent", "cost"], columns, strict=True))
    keys = [
        (each.name, level)
        for each in sets
        for level in (STREET_LEVELS if each.kind == "street" else [f"{len(each.positions)} owned"])
    ]
    index, (names, levels) = {key: row for row, key in enumerate(keys)}, zip(*keys, strict=True)
    # A row for only some of the railroads or utilities adds to a spare total, which is dropped.
    adds_to = np.array([index.get(key, -1) for key in zip(deeds["color_group"], deeds["level"], strict=True)])

    def by_set(values: NDArray[Any]) -> NDArray[Any]:
        totals = np.zeros(len(keys) + 1, values.dtype)
        np.add.at(totals, adds_to, values)
        return totals[:-1]

    cost = by_set(np.array(deeds["cost"], np.int64))
    for policy, (turn, odds) in solved.items():
        labels = {"board": board.name, "jail_policy": policy}
        figures = {
            name: np.array([*chain(*expected_rents(turn, starts).values())])
            for name, starts in (("ept", odds.turn_starts), ("income_per_roll", odds.roll_weights))
        }
        properties.add(labels, **deeds, **figures)
        sums = {name: by_set(values) for name, values in figures.items()}
        groups.add(labels, color_group=names, level=levels, cost=cost, **sums)


def with_payback(rows: pl.DataFrame) -> pl.DataFrame:
    return rows.with_columns(payback_turns=ratio(col("cost"), col("ept")))


def with_ranks(groups: pl.DataFrame) -> pl.DataFrame:
    """A group that never pays back ranks last."""

    def rank(figure: pl.Expr) -> pl.Expr:
        return pl.when(IS_STREET).then(figure.rank("min").over(*PER_POLICY, "level"))

    # Rounded, so that groups which differ only by rounding error tie.
    return groups.with_columns(
        ept_rank=rank(-col("ept").round_sig_figs(11)),
        payback_rank=rank(_PAYBACK.round_sig_figs(11).fill_null(np.inf)),
    )
