"""What the Dagster UI shows about a table."""

import re
from collections.abc import Sequence
from typing import Any

import dagster as dg

from boardmath.core.table import Table
from boardmath.dataset.staging import Staged

PREVIEW_ROWS = 10
_LONGEST_CELL = 80


def column_schema(table: Table) -> dg.TableSchema:
    return dg.TableSchema(
        [
            dg.TableColumn(
                column.name,
                str(column.dtype),
                description=f"{column.description} Unit: {column.unit_label}.",
                constraints=dg.TableColumnConstraints(nullable=column.nullable),
            )
            for column in table.columns
        ]
    )


def preview(staged: Staged) -> str:
    return markdown_table(staged.scan().head(PREVIEW_ROWS).collect().to_dicts())


def markdown_table(rows: Sequence[dict[str, Any]]) -> str:
    if not rows:
        return "No rows."
    columns = list(dict.fromkeys(name for row in rows for name in row))
    lines = [
        map(_cell, columns),
        ["---"] * len(columns),
        *([_cell(row.get(c)) for c in columns] for row in rows),
    ]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _cell(value: object) -> str:
    text = "" if value is None else f"{value:.6g}" if isinstance(value, float) else str(value)
    text = " ".join(text.split())
    if len(text) > _LONGEST_CELL:
        text = text[: _LONGEST_CELL - 1] + "…"
    return as_text(text)


def as_text(text: str) -> str:
    """Markdown that shows users' words as they were typed."""
    return re.sub(r"([\\`*_\[\]<>|&!~$#])", r"\\\1", text).replace("\n", "\n\n")
