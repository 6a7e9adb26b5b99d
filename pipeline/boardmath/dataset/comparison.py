"""What changed between two published datasets."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import polars as pl

from boardmath.dataset.reading import Connection, open_dataset, sql_name

# These say how a dataset was made, and differ whenever anything else does.
_BOOKKEEPING = {"meta.build", "meta.checks"}


@dataclass(frozen=True)
class ChangedColumn:
    column: str
    rows: int
    examples: list[dict[str, Any]]
    """The largest changes: each has `key`, `old` and `new`."""


@dataclass
class ChangedTable:
    table: str
    status: str = "changed"
    rows_added: int = 0
    rows_removed: int = 0
    rows_changed: int = 0
    added_for: list[Any] = field(default_factory=list)
    removed_for: list[Any] = field(default_factory=list)
    """The values of the first key column, usually a config's name, that lost rows."""
    columns_added: list[str] = field(default_factory=list)
    columns_removed: list[str] = field(default_factory=list)
    figures: list[ChangedColumn] = field(default_factory=list)


def compare(old_file: Path, new_file: Path, tolerance: float, examples: int) -> list[ChangedTable]:
    """The tables that differ. Doubles differ if they are further apart than `tolerance`, relatively."""
    changes = []
    with open_dataset(old_file) as old, open_dataset(new_file) as new:
        old_keys, new_keys = _keys(old), _keys(new)
        for name in sorted((old_keys.keys() | new_keys.keys()) - _BOOKKEEPING):
            if name not in old_keys:
                changes.append(ChangedTable(name, "added", rows_added=_rows(new, name).height))
            elif name not in new_keys:
                changes.append(ChangedTable(name, "removed", rows_removed=_rows(old, name).height))
            else:
                key = [column for column in new_keys[name] if column in old_keys[name]]
                change = _compare_rows(name, _rows(old, name), _rows(new, name), key, tolerance, examples)
                if change != ChangedTable(name):
                    changes.append(change)
    return changes


def _keys(dataset: Connection) -> dict[str, list[str]]:
    present = "SELECT schema_name || '.' || table_name FROM duckdb_tables()"
    return dict(dataset.execute(f"SELECT name, key FROM meta.tables WHERE name IN ({present})").fetchall())


def _rows(dataset: Connection, name: str) -> pl.DataFrame:
    return pl.DataFrame(dataset.sql(f"FROM {sql_name(name)}"))


def _compare_rows(
    name: str, old: pl.DataFrame, new: pl.DataFrame, key: list[str], tolerance: float, examples: int
) -> ChangedTable:
    change = ChangedTable(name)
    change.columns_added = [column for column in new.columns if column not in old.columns]
    change.columns_removed = [column for column in old.columns if column not in new.columns]
    if old.equals(new):
        return change
    added = new.join(old, on=key, how="anti", nulls_equal=True)
    removed = old.join(new, on=key, how="anti", nulls_equal=True)
    change.rows_added, change.rows_removed = added.height, removed.height
    change.added_for = added[key[0]].unique().sort().to_list()
    change.removed_for = removed[key[0]].unique().sort().to_list()

    both = old.join(new, on=key, suffix=" now", nulls_equal=True, maintain_order="left")
    shared = [column for column in new.columns if column in old.columns and column not in key]
    differs = {column: _differs(column, new.schema[column], tolerance) for column in shared}
    change.rows_changed = both.filter(pl.any_horizontal(False, *differs.values())).height
    for column in shared:
        rows = both.filter(differs[column]).select(key=pl.struct(key), old=column, new=f"{column} now")
        if new.schema[column].is_numeric():
            gap = (pl.col("new").cast(pl.Float64) - pl.col("old").cast(pl.Float64)).abs()
            rows = rows.sort(gap, descending=True, maintain_order=True)
        if rows.height:
            change.figures.append(ChangedColumn(column, rows.height, rows.head(examples).to_dicts()))
    return change


def _differs(column: str, dtype: pl.DataType, tolerance: float) -> pl.Expr:
    old, new = pl.col(column), pl.col(f"{column} now")
    if not dtype.is_float():
        return old.ne_missing(new)
    apart = (old - new).abs() > tolerance * pl.max_horizontal(1, old.abs(), new.abs())
    return apart.fill_null(old.ne_missing(new))
