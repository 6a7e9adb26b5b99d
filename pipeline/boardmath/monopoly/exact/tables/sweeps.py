"""A sweep's variants, a batch at a time, and how far each setting moves squares' odds and groups' ranks.

A setting's *main effect* is found by averaging over the variants that share each of its values. Its
*swing* is the highest of those averages less the lowest.
"""

from collections import Counter
from collections.abc import Sequence
from functools import partial

import polars as pl
from polars import col

from boardmath.core.columns import count, figure, probability, signed, text
from boardmath.core.recipe import Frames, Recipe
from boardmath.core.rows import Rows, as_frames
from boardmath.core.table import Law, Table, close
from boardmath.monopoly.exact.income import STREET_LEVELS
from boardmath.monopoly.exact.sweeps.config import Batch, Sweep, Variants, batches
from boardmath.monopoly.exact.sweeps.settings import label
from boardmath.monopoly.exact.tables.building import FRONTIER, PORTFOLIOS, add_portfolios
from boardmath.monopoly.exact.tables.common import (
    BOARD,
    COLOR_GROUP,
    EPT,
    IN_JAIL,
    JAIL_POLICY,
    POSITION,
    SQUARE,
)
from boardmath.monopoly.exact.tables.income import GROUP_EPT, IS_STREET
from boardmath.monopoly.exact.tables.landing import LANDING
from boardmath.monopoly.exact.tables.long_run import LONG_RUN_TABLES, long_run_counts, long_run_tables

SWEEP = text("sweep", "The sweep's config.")
SETTING = text("setting", "A setting that the sweep varies, as its config names it.")

SETTINGS = Table(
    "monopoly.settings",
    "The value that each variant gives to each setting of its sweep.",
    key=[BOARD, SETTING],
    columns=[
        SWEEP,
        text("value", "The value, as in the variant's name."),
        signed("number", "The value, if a number.", "the setting's own", nullable=True),
        count("value_index", "The value's place in the config's list, from 0.", "values"),
    ],
    laws=[
        Law("a variant is named after its sweep and its settings",
            col("board") == col("sweep") + "/"
            + (col("setting") + "=" + col("value")).str.join(",").over("board")),
    ],
)  # fmt: skip


def variants_long_run(batch: Batch) -> Frames:
    boards, variants, settings = batch.checked_boards(), Variants(batch.sweep), Rows(SETTINGS)
    for number, board in zip(batch.numbers, boards, strict=True):
        choice = variants.choice(number)
        chosen = variants.chosen(choice)
        settings.add(
            {"board": board.name, "sweep": batch.sweep.name},
            setting=list(chosen),
            value=[label(value) for value in chosen.values()],
            number=[float(value) if type(value) in (int, float) else None for value in chosen.values()],
            value_index=choice,
        )
    return {SETTINGS: settings.frame(), **long_run_tables(boards, batch.sweep.board)}


def variant_counts(batch: Batch) -> dict[Table, int]:
    counts = Counter({SETTINGS: len(batch.numbers) * len(batch.sweep.vary)})
    for board in batch.boards():
        counts.update(long_run_counts(board))
    return counts


def variants_portfolios(batch: Batch) -> Frames:
    rows = {table: Rows(table) for table in (PORTFOLIOS, FRONTIER)}
    for board in batch.checked_boards() if batch.sweep.portfolios != "none" else ():
        add_portfolios(rows, board, batch.sweep.portfolios_of(board))
    return as_frames(rows)


def portfolio_counts(batch: Batch) -> dict[Table, int]:
    return {PORTFOLIOS: 2 * sum(len(batch.sweep.portfolios_of(board)) for board in batch.boards())}


# Figures are added up as whole numbers of this unit, so that the order of the rows can't change a sum.
_UNIT = 2.0**-50
_CHUNK_ROWS = 250_000
_SQUARE = ["sweep", "jail_policy", "position", "in_jail"]
_GROUP = ["sweep", "jail_policy", "color_group", "level"]
_VALUE = ["setting", "value_index", "value"]
_SWING = col("swing")

_SETTING_RANK = count(
    "setting_rank", "1 for the widest swing. Null for no swing.", "rank", at_least=1, nullable=True
)
_MAIN_EFFECTS = "These are averages over the other settings: effects that cancel out on average don't show."


def _widest_first(key: Sequence[str]) -> Law:
    widest = close(_SWING, _SWING.max().over(key))
    return Law("the setting ranked first has the widest swing", col("setting_rank").ne_missing(1) | widest)


SQUARE_SENSITIVITY = Table(
    "monopoly.square_sensitivity",
    "How far each setting of a sweep moves each square's share of rolls.",
    key=[SWEEP, JAIL_POLICY, POSITION, IN_JAIL, SETTING],
    columns=[
        SQUARE,
        text("low_value", "The setting's value that gives the lowest odds."),
        text("high_value", "The one that gives the highest."),
        probability("low_per_roll", "The mean `per_roll` of the variants with the first."),
        probability("high_per_roll", "The mean `per_roll` of the variants with the second."),
        probability("swing", "The difference between the two."),
        _SETTING_RANK,
    ],
    laws=[
        Law("every setting's range takes in the sweep's mean",
            col("low_per_roll") <= col("high_per_roll").min().over(_SQUARE) + 1e-9),
        _widest_first(_SQUARE),
    ],
    caveats=[_MAIN_EFFECTS],
)  # fmt: skip

GROUP_SENSITIVITY = Table(
    "monopoly.group_sensitivity",
    "How far each setting of a sweep moves each color group's rank, by EPT and by payback.",
    key=[SWEEP, JAIL_POLICY, COLOR_GROUP, "level", "ranked_by", "setting"],
    columns=[
        text("level", "The level at which groups are ranked.", one_of=STREET_LEVELS),
        text("ranked_by", "What groups are ranked by.", one_of=["ept", "payback"]),
        SETTING,
        text("best_value", "The setting's value that ranks the group best."),
        text("worst_value", "The one that ranks it worst."),
        figure("best_rank", "Its mean rank with the first.", "rank", at_least=1),
        figure("worst_rank", "Its mean rank with the second.", "rank", at_least=1),
        figure("swing", "The difference between the two.", "ranks"),
        _SETTING_RANK,
        figure("ept_swing", "The setting's swing in the group's mean EPT.", EPT),
    ],
    laws=[
        Law("every setting's range takes in the sweep's mean",
            col("best_rank") <= col("worst_rank").min().over(*_GROUP, "ranked_by") + 1e-9),
        _widest_first([*_GROUP, "ranked_by"]),
    ],
    caveats=[_MAIN_EFFECTS],
    may_be_empty=True,
)  # fmt: skip


def sensitivity(
    sweep: Sweep, settings: pl.LazyFrame, landing: pl.LazyFrame, group_ept: pl.LazyFrame
) -> Frames:
    """Reads a chunk of rows at a time, so that memory doesn't grow with the sweep."""
    totals = Totals()
    for add, rows in ((totals.add_landing, landing), (totals.add_groups, group_ept)):
        for chunk in rows.collect_batches(chunk_size=_CHUNK_ROWS):
            add(settings.filter(col("board").is_in(chunk["board"].unique().implode())).collect(), chunk)
    return {SQUARE_SENSITIVITY: totals.square_swings(), GROUP_SENSITIVITY: totals.group_swings()}


class Totals:
    """Running sums, for each square or group and each value of each setting."""

    def __init__(self) -> None:
        self._squares = self._groups = pl.DataFrame()
        self.add_landing(SETTINGS.empty(), LANDING.empty())
        self.add_groups(SETTINGS.empty(), GROUP_EPT.empty())

    def add_landing(self, settings: pl.DataFrame, landing: pl.DataFrame) -> None:
        self._squares = _added(self._squares, settings, landing, [*_SQUARE, "square"], ["per_roll"])

    def add_groups(self, settings: pl.DataFrame, group_ept: pl.DataFrame) -> None:
        figures = ["ept", "ept_rank", "payback_rank"]
        self._groups = _added(self._groups, settings, group_ept.filter(IS_STREET), _GROUP, figures)

    def square_swings(self) -> pl.DataFrame:
        # A sweep can rename a square, and then it goes by the first of its names.
        means = _means(self._squares, _SQUARE, pl.min("square"))
        swings = _swings(means, _SQUARE, "per_roll", pl.min("square"))
        return SQUARE_SENSITIVITY.conform(swings.rename({"low": "low_per_roll", "high": "high_per_roll"}))

    def group_swings(self) -> pl.DataFrame:
        means = _means(self._groups, _GROUP)
        ept_swing = (pl.max("ept") - pl.min("ept")).alias("ept_swing")
        swings = pl.concat(
            _swings(means, _GROUP, f"{measure}_rank", ept_swing).with_columns(ranked_by=pl.lit(measure))
            for measure in ("ept", "payback")
        )
        names = {"low": "best_rank", "high": "worst_rank"}
        names |= {"low_value": "best_value", "high_value": "worst_value"}
        return GROUP_SENSITIVITY.conform(swings.rename(names))


def _added(
    totals: pl.DataFrame, settings: pl.DataFrame, rows: pl.DataFrame, key: list[str], figures: list[str]
) -> pl.DataFrame:
    more = (
        rows.lazy()
        .with_columns((col(figures) / _UNIT).round().cast(pl.Int128), variants=pl.lit(1, pl.Int64))
        .join(settings.lazy(), on="board")
        .select(*key, *_VALUE, *figures, "variants")
    )
    both = pl.concat([totals.lazy(), more]) if totals.height else more
    return both.group_by(*key, *_VALUE).sum().collect(engine="streaming")


def _means(totals: pl.DataFrame, key: list[str], *extra: pl.Expr) -> pl.DataFrame:
    sums = col(pl.Int128).sum().cast(pl.Float64)
    return totals.group_by(*key, *_VALUE).agg(sums * _UNIT / pl.sum("variants"), *extra).sort(*key, *_VALUE)


def _swings(means: pl.DataFrame, key: list[str], figure: str, *extra: pl.Expr) -> pl.DataFrame:
    mean = col(figure).round(13)
    rank = pl.when(_SWING > 0).then(_SWING.round(12).rank("min", descending=True).over(key))
    return (
        means.group_by(*key, "setting", maintain_order=True)
        .agg(
            *extra,
            low=mean.min(),
            high=mean.max(),
            low_value=col("value").filter(mean == mean.min()).first(),
            high_value=col("value").filter(mean == mean.max()).first(),
        )
        .with_columns(swing=col("high") - col("low"))
        .with_columns(setting_rank=rank)
    )


_in_batches = partial(Recipe, Sweep, split=batches, seconds=lambda sweep: sweep.size / 200)

RECIPES = [
    _in_batches([SETTINGS, *LONG_RUN_TABLES], variants_long_run, row_counts=variant_counts),
    _in_batches([PORTFOLIOS, FRONTIER], variants_portfolios, row_counts=portfolio_counts),
    Recipe(Sweep, [SQUARE_SENSITIVITY, GROUP_SENSITIVITY], sensitivity, reads=[SETTINGS, LANDING, GROUP_EPT]),
]
