"""The rows and cells of a sheet, whatever kind of file they came from."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from boardmath.core.words import as_typed, quoted
from boardmath.inputs.findings import Spot, UnreadableError
from boardmath.inputs.limits import MAX_CELL_CHARACTERS, MAX_COLUMNS

_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\xad"))
TOO_LONG = f"a cell may have up to {MAX_CELL_CHARACTERS:,} characters"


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


class Place(NamedTuple):
    """A cell of a workbook. Rows and columns count from 1."""

    worksheet: str
    row: int
    column: int

    @property
    def address(self) -> str:
        return address(Spot(Path(), self.row), self.column - 1)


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
    from xlsxwriter.utility import xl_col_to_name

    return f"{xl_col_to_name(column)}{spot.line or ''}"


def line_of(spot: Spot, cells: list[str], columns: int = MAX_COLUMNS) -> Line | None:
    """A row with its spaces tidied, or None if it is blank or only a ruled line."""
    if any(cell.strip() for cell in cells[columns:]):
        raise UnreadableError(spot, f"a sheet may have up to {columns:,} columns")
    if max(map(len, cells), default=0) > MAX_CELL_CHARACTERS:
        raise UnreadableError(spot, TOO_LONG)
    tidy = [_tidy(cell) if cell else "" for cell in cells[:columns]]
    return Line(spot, tidy) if any(cell.strip("-=:+_ ") for cell in tidy) else None


def _tidy(cell: str) -> str:
    text = " ".join(as_typed(cell).translate(_INVISIBLE).split())
    if type(cell) is str and "\n" in cell:
        text = Multiline(text)
        text.typed = cell
    return Uncalculated(text) if isinstance(cell, Uncalculated) else text
