"""A quick way to gather a table's rows."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import polars as pl

from boardmath.core.table import Table


class Rows:
    """Gathers a table a block at a time, which is far quicker than joining many small frames."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._heights: list[int] = []
        self._labels: dict[str, list[Any]] = {}
        self._blocks: dict[str, list[Any]] = {}

    def add(self, labels: dict[str, Any], /, **columns: Any) -> None:
        """Adds rows that share some labels. Each column is a sequence or an array: 2-D, for lists."""
        self._heights.append(len(next(iter(columns.values()))) if columns else 1)
        for name, label in labels.items():
            self._labels.setdefault(name, []).append(label)
        for name, values in columns.items():
            self._blocks.setdefault(name, []).append(values)

    def frame(self) -> pl.DataFrame:
        """The columns that were given, or all of the table's if there are no rows."""
        if not any(self._heights):
            return self.table.empty()
        schema = self.table.schema
        block_of_row = np.repeat(np.arange(len(self._heights)), self._heights)
        labels = [_series(name, [each], schema[name])[block_of_row] for name, each in self._labels.items()]
        return pl.DataFrame(
            labels + [_series(name, each, schema[name]) for name, each in self._blocks.items()]
        )


Gathered = pl.DataFrame | Rows | list[dict[str, Any]] | dict[str, Any]
"""A table's rows: as a frame, as blocks, as a list of rows, or as a mapping of columns."""


def as_frames(gathered: Mapping[Table, Gathered], **labels: str) -> dict[Table, pl.DataFrame]:
    """Every row also gets the labels, such as its config's name."""

    def frame(table: Table, rows: Gathered) -> pl.DataFrame:
        if isinstance(rows, Rows):
            return rows.frame()
        return table.from_rows(rows) if isinstance(rows, list) else pl.DataFrame(rows)

    literals = {name: pl.lit(label) for name, label in labels.items()}
    return {table: frame(table, rows).with_columns(**literals) for table, rows in gathered.items()}


_FEW_LISTS = 500


def _series(name: str, blocks: Sequence[Any], dtype: pl.DataType) -> pl.Series:
    are_arrays = isinstance(blocks[0], np.ndarray)
    if not are_arrays:
        values = [value for block in blocks for value in block]
        if dtype != pl.List or len(values) < _FEW_LISTS:
            return pl.Series(name, values, dtype)
    elif blocks[0].ndim == 1:
        return pl.Series(name, np.concatenate(blocks)).cast(dtype)
    # polars makes a Series of each list that it is given. Arrow takes them all at once, but is slow to load.
    import pyarrow as pa

    if not are_arrays:
        return pl.Series(name, pa.array(values)).cast(dtype)
    flat = np.concatenate([block.ravel() for block in blocks])
    widths = np.repeat([block.shape[1] for block in blocks], [len(block) for block in blocks])
    return pl.Series(name, pa.LargeListArray.from_arrays(np.append(0, widths.cumsum()), flat)).cast(dtype)
