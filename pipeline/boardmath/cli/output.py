"""Printing tables as aligned text, CSV or JSON."""

import csv
import itertools
import json
import math
import sys
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any

import click
from rich.cells import cell_len

format_option = click.option(
    "--format", "style", type=click.Choice(["table", "csv", "json"]), default="table", show_default=True
)

Rows = Iterable[Sequence[Any]]


def notice(message: str) -> None:
    click.echo(message, err=True)


def print_rows(columns: Sequence[str], rows: Rows, style: str = "table") -> None:
    if style == "csv":
        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerow(columns)
        writer.writerows(rows)
    elif style == "json":
        keys = _distinct(columns)
        print_json([dict(zip(keys, row, strict=True)) for row in rows])
    else:
        click.echo(aligned(columns, rows))


def print_json(value: object) -> None:
    click.echo(json.dumps(_plain(value), indent=2, ensure_ascii=False, default=str))


def aligned(columns: Sequence[str], rows: Rows) -> str:
    """Columns of text, with numbers to the right and every digit of an integer."""
    by_column = list(zip(*rows, strict=True)) or [() for _ in columns]
    lines = zip(
        *(_column(name, values) for name, values in zip(columns, by_column, strict=True)), strict=True
    )
    return "\n".join("  ".join(line).rstrip() for line in lines)


def _distinct(names: Sequence[str]) -> list[str]:
    """A repeated name gets a number, as a JSON object would keep only one of them."""
    keys: list[str] = []
    for name in names:
        numbered = (f"{name}_{n}" for n in itertools.count(1))
        keys.append(next(k for k in numbered if k not in (*keys, *names)) if name in keys else name)
    return keys


def _column(name: str, values: Sequence[Any]) -> list[str]:
    numeric = any(isinstance(v, int | float | Decimal) and not isinstance(v, bool) for v in values)
    decimals = _decimals([v for v in values if isinstance(v, float) and math.isfinite(v)])
    cells = [_cell(value, decimals) for value in values]
    width = max(map(cell_len, [name, *cells]))
    padded = [(" " * (width - cell_len(cell)), cell) for cell in [name, "-" * width, *cells]]
    return [gap + cell if numeric else cell + gap for gap, cell in padded]


def _decimals(figures: Sequence[float]) -> int:
    """The fewest decimals that show the column whole, up to about six significant digits."""
    largest = max(map(abs, figures), default=0)
    most = 6 if largest < 1 else 4 if largest < 1000 else 2
    return next((n for n in range(most) if all(round(x, n) == x for x in figures)), most)


def _cell(value: Any, decimals: int) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        readable = value == 0 or 10.0**-decimals / 2 <= abs(value) < 1e15
        return f"{value:.{decimals}f}" if readable else f"{value:.3g}"
    # A name must not be able to move the cursor or break a row.
    return "".join(c if c.isprintable() else " " for c in str(value))


def _plain(value: Any) -> Any:
    """JSON has no NaN, infinity or decimal type."""
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, Decimal):
        return float(value)
    return None if isinstance(value, float) and not math.isfinite(value) else value
