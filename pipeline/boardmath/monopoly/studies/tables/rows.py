"""Gathering the rows of several tables at once, and reading them back."""

from collections.abc import Iterable, Iterator
from typing import Any

import polars as pl

from boardmath.core.recipe import Frames
from boardmath.core.table import Table

Row = dict[str, Any]
TableRows = Iterator[tuple[Table, Row]]


def frames_of(tables: Iterable[Table], *parts: Iterable[tuple[Table, Row]], **labels: object) -> Frames:
    """Each row also gets those of the labels that its table has."""
    rows: dict[Table, list[Row]] = {table: [] for table in tables}
    for part in parts:
        for table, row in part:
            rows[table].append(labels | row)
    return {table: table.from_rows(own) for table, own in rows.items()}


def row_with(rows: pl.LazyFrame, **values: object) -> Row:
    return rows.filter(**values).collect().row(0, named=True)
