"""Whether a board's color groups are equally good buys, and the rents that would make them so."""

import math
from collections.abc import Sequence

import polars as pl
from polars import col

from boardmath.core.columns import figure, flag, text
from boardmath.core.config import MAX_MONEY
from boardmath.core.recipe import Recipe
from boardmath.core.table import Law, Table, lookup
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.exact.income import FAR_FETCHED, STREET_LEVELS
from boardmath.monopoly.exact.tables.common import (
    BOARD,
    COLOR_GROUP,
    JAIL_POLICY,
    PER_GROUP,
    PER_POLICY,
    POSITION,
    PROPERTY,
    TURNS,
    money,
    ratio,
)
from boardmath.monopoly.exact.tables.income import GROUP_EPT, PROPERTY_EPT, STREET_ODDS

LEVELS = STREET_LEVELS[1:]
_LEVEL = text("level", "The level of every street in the group.", one_of=LEVELS)
_PEERS = [*PER_POLICY, "level"]
_PAYBACK, _MEDIAN, _SCALE = col("payback_turns"), col("median_payback_turns"), col("rent_scale")

BALANCE = Table(
    "monopoly.balance",
    "Each color group's payback against the median of the board's groups at the same level.",
    key=[BOARD, JAIL_POLICY, COLOR_GROUP, _LEVEL],
    columns=[
        figure("payback_turns", "Cost over EPT. Null with no income.", TURNS, nullable=True),
        figure("median_payback_turns", "The median of the groups that pay back.", TURNS, nullable=True),
        figure("payback_ratio", "The group's payback over the median.", "ratio", nullable=True),
        flag("is_outlier", "True if it never pays back, or is further from the median than the "
             "board's `balance.outlier_ratio`: by default, 1.25 times either way."),
        figure("target_payback_turns", "The board's `balance.target_payback`, or else the median.", TURNS,
               nullable=True),
        figure("rent_scale", "Multiply its rents at this level by this to meet the target. Null if "
               "`balance.may_change` or `balance.locked` forbids that.", "ratio", nullable=True),
    ],
    laws=[
        Law("no more than half of the groups pay back sooner than the median, or later",
            (2 * pl.max_horizontal(_PAYBACK.lt(_MEDIAN).sum(), _PAYBACK.gt(_MEDIAN).sum())
             <= _PAYBACK.count()).over(_PEERS)),
        Law("a group on the median is no outlier",
            ~(col("is_outlier") & _PAYBACK.eq(_MEDIAN).fill_null(False))),
    ],
    may_be_empty=True,
)  # fmt: skip

_EARNED = (col("balanced_rent") * col("per_turn")).sum().over(PER_GROUP)
_NEEDED = col("cost") / col("target_payback_turns")

BALANCED_RENTS = Table(
    "monopoly.balanced_rents",
    "The rents that would bring each color group to the board's target payback, level by level.",
    key=[BOARD, JAIL_POLICY, POSITION, _LEVEL],
    columns=[
        PROPERTY,
        COLOR_GROUP,
        money("rent", "The rent now. At `monopoly` it is a multiple of the printed one."),
        money("balanced_rent", "The rent that meets the target, rounded. Null if none can or may.",
              nullable=True),
        flag("is_far_fetched", f"True if that is over {FAR_FETCHED} times the rent now, or under that part "
             "of it: no real game would print it."),
    ],
    laws=[
        Law("at the landing odds, a group's balanced rents repay its cost in about the target time",
            ((_EARNED - _NEEDED).abs() <= 0.501 * col("per_turn").sum().over(PER_GROUP) + 1e-9 * _NEEDED)
            | col("balanced_rent").is_null().any().over(PER_GROUP),
            given=[lookup(BALANCE, PER_GROUP, "target_payback_turns"), lookup(GROUP_EPT, PER_GROUP, "cost"),
                   STREET_ODDS]),
    ],
    caveats=[
        "Equal payback is not an equal chance of winning. `boardmath balance` finds a board to print.",
        "Variants have no rows here. The macro `monopoly.rents_for_payback` serves any board and target.",
    ],
    may_be_empty=True,
)  # fmt: skip


def balance(boards: Sequence[Board], group_ept: pl.DataFrame) -> pl.DataFrame:
    settings = pl.DataFrame(
        [(b.name, b.balance.target_payback, b.balance.outlier_ratio, _fixed_rents(b)) for b in boards],
        schema={"board": pl.String, "target": pl.Float64, "limit": pl.Float64, "fixed": pl.List(pl.String)},
        orient="row",
    )
    apart = pl.max_horizontal(_PAYBACK, _MEDIAN) > col("limit") * pl.min_horizontal(_PAYBACK, _MEDIAN)
    target, may_change = pl.coalesce("target", _MEDIAN), ~col("color_group").is_in("fixed")
    return (
        group_ept.filter(col("level").is_in(LEVELS))
        .join(settings, on="board", maintain_order="left")
        .with_columns(median_payback_turns=_PAYBACK.median().over(_PEERS))
        .with_columns(
            payback_ratio=ratio(_PAYBACK, _MEDIAN),
            is_outlier=_PAYBACK.is_null() | apart,
            target_payback_turns=target,
            rent_scale=pl.when((_PAYBACK > 0) & may_change).then(ratio(_PAYBACK, target)),
        )
    )


def _fixed_rents(board: Board) -> list[str]:
    """The groups in which the designer has forbidden a change to any street's rents."""
    if "rents" not in board.balance.may_change:
        return list(board.groups())
    return [each.group for each in board.streets().values() if board.balance.locks(each)]


def balanced_rents(board: Board, property_ept: pl.LazyFrame, balances: pl.LazyFrame) -> pl.DataFrame:
    scaled, is_wild = (col("rent") * _SCALE).round(), _SCALE.log().abs() > math.log(FAR_FETCHED)
    rows = property_ept.join(balances.select(*PER_GROUP, _SCALE), on=PER_GROUP, maintain_order="left")
    return rows.collect().with_columns(
        balanced_rent=pl.when(scaled <= MAX_MONEY).then(scaled),
        is_far_fetched=is_wild.fill_null(~col("color_group").is_in(_fixed_rents(board))),
    )


def rent_counts(board: Board) -> dict[Table, int]:
    return {BALANCED_RENTS: 2 * len(LEVELS) * len(board.streets())}


RECIPE = Recipe(
    Board, [BALANCED_RENTS], balanced_rents, reads=[PROPERTY_EPT, BALANCE], row_counts=rent_counts
)
