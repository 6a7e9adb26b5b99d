"""Printing tables as aligned text, CSV or JSON."""

import csv
import itertools
import json
import math
import shutil
import sys
import textwrap
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any

import click

from boardmath.cli.encodings import is_utf8, write_utf8
from boardmath.core.parts import Drawing, Grid, Heading, Part
from boardmath.core.spreadsheets import spreadsheet_cell

format_option = click.option(
    "--format", "style", type=click.Choice(["table", "csv", "json"]), default="table", show_default=True
)

Rows = Iterable[Sequence[Any]]


def notice(message: str) -> None:
    click.echo(message, err=True)


def print_rows(columns: Sequence[str], rows: Rows, style: str = "table") -> None:
    if style == "csv":
        write_utf8()
        csv.writer(_Lines()).writerows(map(spreadsheet_cell, row) for row in itertools.chain([columns], rows))
    elif style == "json":
        keys = _distinct(columns)
        print_json([dict(zip(keys, row, strict=True)) for row in rows])
    else:
        click.echo(aligned(columns, rows))


class _Lines:
    """Ends rows as the system does. Told to do that itself, `csv` would leave a cell's \\r unquoted."""

    def write(self, row: str) -> None:
        sys.stdout.write(row.removesuffix("\r\n") + "\n")


def print_parts(parts: Iterable[Part]) -> None:
    width = min(110, max(60, shutil.get_terminal_size((110, 24)).columns))
    for index, part in enumerate(list(parts)):
        if isinstance(part, Heading):
            click.secho(("\n" if index else "") + part.text, bold=True)
        elif isinstance(part, Grid):
            click.echo(textwrap.indent(aligned(part.columns, part.rows), "  "))
        elif isinstance(part, Drawing):
            click.echo("\n".join(part.lines))
        else:
            click.echo(textwrap.fill(part, width, subsequent_indent="  ", break_on_hyphens=False))


def print_json(value: object) -> None:
    click.echo(json.dumps(_plain(value), indent=2, ensure_ascii=not is_utf8(sys.stdout), default=str))


def aligned(columns: Sequence[str], rows: Rows) -> str:
    """Columns of text, with numbers to the right and every digit of an integer."""
    import tabulate

    tabulate.MIN_PADDING = 0
    by_column = list(zip(*rows, strict=True))
    cells = zip(*map(_cells, by_column), strict=True)
    sides = ["right" if any(map(_is_number, values)) else "left" for values in by_column]
    return tabulate.tabulate(cells, columns, colalign=sides or None, disable_numparse=True)


def _distinct(names: Sequence[str]) -> list[str]:
    """A repeated name gets a number, as a JSON object would keep only one of them."""
    keys: list[str] = []
    for name in names:
        numbered = (f"{name}_{n}" for n in itertools.count(1))
        keys.append(next(k for k in numbered if k not in (*keys, *names)) if name in keys else name)
    return keys


def _is_number(value: object) -> bool:
    return isinstance(value, int | float | Decimal) and not isinstance(value, bool)


def _cells(values: Sequence[Any]) -> list[str]:
    decimals = _decimals([v for v in values if isinstance(v, float) and math.isfinite(v)])
    return [_cell(value, decimals) for value in values]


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
    return str(value)


def _plain(value: Any) -> Any:
    """JSON has no NaN, infinity or decimal type."""
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, Decimal):
        return float(value)
    return None if isinstance(value, float) and not math.isfinite(value) else value
