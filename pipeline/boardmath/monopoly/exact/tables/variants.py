"""A sweep's variants, a batch at a time."""

from collections import Counter

import polars as pl

from boardmath.core.columns import count, text
from boardmath.core.rows import Rows
from boardmath.core.table import Column, Law, Table
from boardmath.monopoly.exact.sweeps.config import Batch, Variants
from boardmath.monopoly.exact.sweeps.settings import label
from boardmath.monopoly.exact.tables.common import BOARD
from boardmath.monopoly.exact.tables.long_run import LONG_RUN_TABLES, long_run_counts, long_run_tables
from boardmath.monopoly.exact.tables.portfolios import FRONTIER, PORTFOLIOS, add_portfolios

SWEEP = text("sweep", "The sweep's config.")
SETTING = text("setting", "A setting that the sweep varies, as its config names it.")

SETTINGS = Table(
    "monopoly.settings",
    "The value that each variant gives to each setting of its sweep.",
    key=[BOARD, SETTING],
    columns=[
        SWEEP,
        text("value", "The value, as in the variant's name."),
        Column("number", pl.Float64, "The value, if a number.", unit="the setting's own", nullable=True),
        count("value_index", "The value's place in the config's list, from 0.", "values"),
    ],
    laws=[
        Law("a variant is named after its sweep and its settings",
            pl.col("board") == pl.col("sweep") + "/"
            + (pl.col("setting") + "=" + pl.col("value")).str.join(",").over("board")),
    ],
)  # fmt: skip

VARIANT_TABLES = [SETTINGS, *LONG_RUN_TABLES]


def variants_long_run(batch: Batch) -> dict[Table, pl.DataFrame]:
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
    return long_run_tables(boards, batch.sweep.board) | {SETTINGS: settings.frame()}


def variant_counts(batch: Batch) -> dict[Table, int]:
    counts = Counter({SETTINGS: len(batch.numbers) * len(batch.sweep.vary)})
    for board in batch.boards():
        counts.update(long_run_counts(board))
    return counts


def variants_portfolios(batch: Batch) -> dict[Table, pl.DataFrame]:
    rows = {table: Rows(table) for table in (PORTFOLIOS, FRONTIER)}
    for board in batch.checked_boards() if batch.sweep.portfolios != "none" else ():
        add_portfolios(rows, board, batch.sweep.portfolios_of(board))
    return {table: each.frame() for table, each in rows.items()}


def portfolio_counts(batch: Batch) -> dict[Table, int]:
    return {PORTFOLIOS: 2 * sum(len(batch.sweep.portfolios_of(board)) for board in batch.boards())}
