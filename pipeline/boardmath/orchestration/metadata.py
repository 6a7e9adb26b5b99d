"""What the Dagster UI shows about a table."""

from collections.abc import Sequence
from typing import Any

import dagster as dg

from boardmath.core.table import Column

_LONGEST_CELL = 80


def described(column: Column) -> dg.TableColumn:
    about = f"{column.description} Unit: {column.unit_label}."
    return dg.TableColumn(column.name, str(column.dtype), about, dg.TableColumnConstraints(column.nullable))


def as_table(rows: Sequence[dict[str, Any]]) -> dg.TableMetadataValue | str:
    """Unlike Markdown, Dagster's own tables show users' words as they were typed."""
    columns = dict.fromkeys(name for row in rows for name in row)
    records = [dg.TableRecord({name: _cell(row.get(name)) for name in columns}) for row in rows]
    return dg.MetadataValue.table(records) if rows else "No rows."


def _cell(value: object) -> str:
    text = "" if value is None else f"{value:.6g}" if isinstance(value, float) else str(value)
    return text if len(text) <= _LONGEST_CELL else text[: _LONGEST_CELL - 1] + "…"
