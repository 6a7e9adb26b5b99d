"""What a program hands to `analyze` in place of a file: a dict, an array or a data frame."""

import math
import os
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import count
from numbers import Real
from typing import Any

from boardmath.core.words import as_typed, quoted
from boardmath.inputs.findings import Spot, UnreadableError
from boardmath.inputs.limits import BARE_SHEET, MAX_DEPTH
from boardmath.inputs.sheets.grid import Grid, Line
from boardmath.inputs.tree import Node

_MOST_VALUES = 1_100_000
"""Room for a matrix of 1,000 rows."""


def is_nested_table(given: Mapping[Any, Any]) -> bool:
    """As in `{row: {column: 0.1, …}, …}`. A config has a `type` or `extends`, which is no mapping."""
    return bool(given) and all(
        isinstance(row, Mapping) and all(isinstance(cell, Real | str) for cell in row.values())
        for row in given.values()
    )


def tree_of(given: Mapping[Any, Any], spot: Spot) -> Node:
    return _grown(given, spot, MAX_DEPTH, count())


def _grown(value: Any, spot: Spot, depth: int, seen: Iterator[int]) -> Node:
    if not depth or next(seen) > _MOST_VALUES:
        raise UnreadableError(spot, f"the limit is {_MOST_VALUES:,} values, nested {MAX_DEPTH} deep")
    if isinstance(value, Mapping):
        return Node({as_typed(str(k)): _grown(v, spot, depth - 1, seen) for k, v in value.items()}, spot)
    if hasattr(value, "columns"):
        return Node(grid_of(value, spot), spot)
    if hasattr(value, "tolist"):
        value = value.tolist() if value.size <= _MOST_VALUES else range(_MOST_VALUES + 1)
    if isinstance(value, list | tuple | range):
        return Node([_grown(each, spot, depth - 1, seen) for each in value], spot)
    is_text = isinstance(value, str | os.PathLike | Fraction)
    return Node(as_typed(str(value)) if is_text else value, spot)


def grid_of(given: Any, spot: Spot) -> Grid:
    """As it would be saved: with its labels, or for an array the numbers of its rows and columns."""
    if isinstance(given, Mapping):
        cells = ([origin, end, figure] for origin, row in given.items() for end, figure in row.items())
        lines = (Line(spot._replace(label=quoted(row[0])), [*map(_text, row)]) for row in cells)
        return Grid([Line(spot, ["from", "to", "probability"]), *lines])
    height, width = _shape(given, spot)
    if height > BARE_SHEET.rows or width > BARE_SHEET.columns or height * width > _MOST_VALUES:
        raise UnreadableError(spot, f"it has {height:,} rows and {width:,} columns, which is over the limit")
    rows: list[Any]
    if not hasattr(given, "columns"):
        array = given.tolist() if hasattr(given, "tolist") else given
        rows = [["", *range(width)], *([n, *row] for n, row in enumerate(array))]
    elif hasattr(given, "iter_rows"):
        rows = [given.columns, *given.iter_rows()]
    else:  # pandas, whose index is a column unless it only counts the rows
        counts = given.index.name is None and list(given.index) == list(range(height))
        is_kept = not counts or list(given.columns) == list(given.index)
        rows = [[given.index.name or ""] * is_kept + list(given.columns), *given.itertuples(index=is_kept)]
    labels = ["the labels", *(f"row {n}" for n in range(height))]
    labelled = zip(labels, rows, strict=True)
    return Grid([Line(spot._replace(label=at), [*map(_text, row)]) for at, row in labelled])


def _shape(given: Any, spot: Spot) -> tuple[int, int]:
    if isinstance(given, list | tuple) and all(isinstance(row, list | tuple) for row in given):
        return len(given), max(map(len, given), default=0)
    shape = getattr(given, "shape", None)
    if shape and len(shape) == 2 and (hasattr(given, "columns") or hasattr(given, "tolist")):
        return shape[0], shape[1]
    kind = type(given).__name__ + (f" of shape {shape}" if shape else "")
    raise UnreadableError(
        spot, f"expected a file, a name, a dict, a square array or a data frame, not {kind}"
    )


def _text(value: object) -> str:
    is_missing = value is None or (isinstance(value, float) and math.isnan(value))
    return "" if is_missing else as_typed(str(value)).strip()
