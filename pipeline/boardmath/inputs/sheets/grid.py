"""A delimited text file as rows of cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from boardmath.core.words import as_typed, quoted
from boardmath.inputs.findings import Spot, UnreadableError
from boardmath.inputs.limits import HEADER_WITHIN, MAX_CELL_CHARACTERS, MAX_COLUMNS, MAX_ROWS, Extent

_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\xad"))
_TOO_LONG = f"a cell may have up to {MAX_CELL_CHARACTERS:,} characters"


class Line(NamedTuple):
    spot: Spot
    cells: list[str]

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def trimmed(self) -> list[str]:
        """Up to the last cell that is filled."""
        cells = self.cells.copy()
        while cells and not cells[-1]:
            cells.pop()
        return cells


class Uncalculated(str):
    """A workbook's formula that has no result. Text that only looks like a formula is plain `str`."""


class Multiline(str):
    """A cell whose line breaks have become spaces."""

    typed: str


@dataclass(frozen=True, eq=False)
class Grid:
    """The rows of a file or a worksheet that aren't blank."""

    lines: list[Line]
    worksheet: str = ""
    separator: str | None = None
    is_hidden: bool = False
    saved: str = ""
    """When its workbook says that it was last saved."""

    def named_lines(self) -> list[Line]:
        """For messages about a worksheet that isn't the main one."""
        title = f"worksheet {quoted(self.worksheet)}"
        return [Line(spot._replace(label=f"{title}, {spot.label}"), row) for spot, row in self.lines]


def address(spot: Spot, column: int) -> str:
    """As a spreadsheet shows it: `C5`. A data frame has only its columns."""
    letters, column = "", column + 1
    while column:
        column, last = divmod(column - 1, 26)
        letters = chr(ord("A") + last) + letters
    return f"{letters}{spot.line or ''}"


def line_of(spot: Spot, cells: list[str], columns: int = MAX_COLUMNS) -> Line | None:
    """A row with its spaces tidied, or None if it is blank or only a ruled line."""
    if any(cell.strip() for cell in cells[columns:]):
        raise UnreadableError(spot, f"a sheet may have up to {columns:,} columns")
    if max(map(len, cells), default=0) > MAX_CELL_CHARACTERS:
        raise UnreadableError(spot, _TOO_LONG)
    tidy = [_tidy(cell) if cell else "" for cell in cells[:columns]]
    return Line(spot, tidy) if any(cell.strip("-=:+_ ") for cell in tidy) else None


def _tidy(cell: str) -> str:
    text = " ".join(as_typed(cell).translate(_INVISIBLE).split())
    if type(cell) is str and "\n" in cell:
        text = Multiline(text)
        text.typed = cell
    return Uncalculated(text) if isinstance(cell, Uncalculated) else text


def separators(text: str) -> list[str]:
    """What might part the cells, likeliest first. The right one is the one that gives a header."""
    signs = Counter(re.findall(r"""[^\w\n "'.$€£]""", text[:20_000]))
    return list(dict.fromkeys([*",;\t|", *(sign for sign, _ in signs.most_common(3)), "  ", " "]))


def top_lines(text: str, separator: str, path: Path) -> list[Line]:
    """The rows that may hold the header. Limits wait until the separator is known."""
    lines: list[Line] = []
    with suppress(UnreadableError):
        for number, cells in islice(_records(text, separator, path), MAX_ROWS):
            cut = [cell[:MAX_CELL_CHARACTERS] for cell in cells[:MAX_COLUMNS]]
            if line := line_of(Spot(path, number), cut):
                lines.append(line)
            if len(lines) == HEADER_WITHIN:
                break
    return lines


def text_lines(text: str, separator: str, path: Path, extent: Extent) -> Iterator[Line]:
    for number, (line, cells) in enumerate(_records(text, separator, path), 1):
        spot = Spot(path, line, f"row {number}")
        if number > extent.rows and "".join(cells).strip():
            raise UnreadableError(spot, f"a sheet may have up to {extent.rows:,} rows")
        if any(cells) and (tidy := line_of(spot, cells, extent.columns)):
            yield tidy


def _records(text: str, separator: str, path: Path) -> Iterator[tuple[int, list[str]]]:
    if separator == "  ":
        yield from enumerate((re.split(r" {2,}", line.strip()) for line in io.StringIO(text)), 1)
        return
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if any(cell.count("\n") and cell.count(separator) > 2 * cell.count("\n") for cell in cells):
                raise csv.Error
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        is_one_cell = "field limit" in str(error) and reader.line_num == line
        cause = _TOO_LONG if is_one_cell else 'a quote (") opens on this line and is not closed'
        raise UnreadableError(Spot(path, line), cause) from None
