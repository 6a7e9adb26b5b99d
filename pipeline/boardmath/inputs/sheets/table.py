"""Finding the table in a file: its separator or worksheet, its header, and its rows."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import accumulate
from operator import add
from typing import TypeVar

from boardmath.core.amounts import parts_of
from boardmath.core.config import Severity
from boardmath.core.words import listed, quoted
from boardmath.inputs.findings import Findings, Spot, UnreadableError
from boardmath.inputs.limits import HEADER_WITHIN
from boardmath.inputs.sheets import cells
from boardmath.inputs.sheets.file import SheetFile
from boardmath.inputs.sheets.grid import Grid, Line
from boardmath.inputs.sheets.headings import UNIT, Headings, columns_of, find_header
from boardmath.inputs.sheets.leftovers import Column, rows_under, spare_columns
from boardmath.inputs.sheets.words import TOTALS, folded, is_switched_off

T = TypeVar("T")


@dataclass(eq=False)
class Row:
    table: "Table"
    spot: Spot
    cells: dict[str, str]
    """By role."""
    failed: set[str] = field(default_factory=set)
    """The roles whose cells couldn't be read."""
    lone: str = ""
    """Its only filled cell, if it has just one. Such a row may be a note or a heading."""
    spare: list[str] = field(default_factory=list)
    """The columns that nothing reads, in which this row has a figure."""

    def text(self, role: str) -> str:
        text = self.cells.get(role, "")
        return "" if cells.is_blank(text) else text

    def word(self, role: str) -> str:
        return folded(self.text(role))

    def figure(self, role: str) -> int | None:
        return cells.figure(self.text(role))

    def read(self, role: str, reader: Callable[[str], T]) -> T | None:
        """The cell's value. If it can't be read, that is noted and the value is None."""
        try:
            return None if role in self.failed else reader(self.cells.get(role, ""))
        except ValueError as error:
            self.refuse(role, str(error))
            return None

    def heading(self, role: str) -> str:
        return quoted(self.table.headings[role])

    def tell(self, message: str, severity: Severity = "error") -> None:
        self.table.findings.tell(self.spot, message, severity)

    def refuse(self, role: str, cause: str) -> None:
        self.failed.add(role)
        self.tell(f"column {self.heading(role)}: {cause}")

    def leave_out(self) -> None:
        self.tell(f"{quoted(self.lone)} is taken for a note or a heading, and left out", "warning")


@dataclass
class Table:
    read_as: Headings
    spot: Spot
    """The header row."""
    headings: dict[str, str]
    """By role."""
    columns: dict[str, int]
    """By role, from 0."""
    findings: Findings
    file: SheetFile
    grid: Grid
    rows: list[Row] = field(default_factory=list)
    companions: list[Grid] = field(default_factory=list)
    """The other worksheets that have been read."""

    def other_worksheets(self) -> list[Grid]:
        """Those not yet read, nor switched off."""
        read = (self.grid, *self.companions)
        return [g for g in self.file.worksheets if g not in read and not is_switched_off(g.worksheet)]

    def tell(self, message: str, severity: Severity = "error") -> None:
        self.findings.tell(self.spot if severity == "error" else Spot(self.spot.file), message, severity)

    def take_back(self, lines: Iterable[Line]) -> None:
        """For rows that are read after all. So far, a row has a notice only if it was left out."""
        spots = {line.spot for line in lines}
        self.findings[:] = [f for f in self.findings if f.severity != "notice" or f.spot not in spots]

    def currency(self, roles: tuple[str, ...]) -> str | None:
        signs = Counter(cells.currency_in(row.text(role)) for row in self.rows for role in roles)
        used = [sign for sign, _ in signs.most_common() if sign]
        if len({sign.casefold() for sign in used}) > 1:
            self.tell(f"the amounts are in {listed(used)}, and are read as one currency", "warning")
        return used[0] if used else None


def read_table(
    file: SheetFile, headings: Headings, worksheet: str | None = None, examples: str = ""
) -> Table:
    path, findings, grids = file.path, file.findings, file.grids
    scores = [header.score if (header := find_header(grid.lines, headings)) else 0 for grid in grids]
    if file.is_workbook:
        grid = file.named(worksheet) if worksheet else _choose_worksheet(file, scores, headings)
    else:
        grid = file.whole(_choose_separator(grids, scores))
    if not grid.lines:
        raise UnreadableError(Spot(path), "the sheet is empty")
    if (header := find_header(grid.lines, headings)) is None:
        where = f" in the first {HEADER_WITHIN}" if len(grid.lines) > HEADER_WITHIN else ""
        message = f"found no header row{where}: {examples or headings.example}"
        raise UnreadableError(Spot(path, grid.lines[0].spot.line), message)
    lines, top = rows_under(grid.lines, header.start, header.end, findings), Line(header.spot, header.cells)
    if grid.separator and lines:
        _check_widths(lines, len(header.cells), grid.separator, findings)
    columns = columns_of(header, lines, headings, findings)
    called = {role: header.cells[i] for role, i in columns.items()}
    table = Table(headings, header.spot, called, columns, findings, file, grid)
    table.rows = _rows(table, lines, columns, spare_columns(top, lines, columns.values(), findings))
    if all(row.lone for row in table.rows):
        raise UnreadableError(header.spot, "there are no rows under this header")
    _apply_units(table)
    return table


def _apply_units(table: Table) -> None:
    """Moves a heading's unit into its cells: 600 under `Price (thousands)` is 600K."""
    units = {role: unit for role, heading in table.headings.items() if (unit := UNIT.search(heading))}
    texts = [(row, role, row.text(role)) for row in table.rows for role in units if not row.lone]
    # A bare M is a currency's sign, unless the figures have decimals.
    has_decimals = any(
        re.fullmatch(r"\D?\d+[.,]\d*", text) and cells.figure(text) is None for *_, text in texts
    )
    for row, role, text in texts:
        parts, unit = parts_of(text), units[role]
        if parts["unit"] or not re.search("[1-9]", text) or (unit[0][1:-1] == "M" and not has_decimals):
            continue
        if re.fullmatch(r"[\d.,' ]+", parts["digits"]):
            row.cells[role] = "{minus}{before}{digits}{0}{after}".format(unit.lastgroup, **parts)
        else:
            message = f"the unit of {row.heading(role)} can't be applied to {quoted(text)}"
            row.tell(f"{message}; write the sums in full, with no unit in the heading")


def _choose_separator(grids: list[Grid], scores: list[int]) -> Grid:
    # Splitting on spaces can find more headings than there are: "Listed price, Full name".
    def merit(pair: tuple[Grid, int]) -> tuple[bool, int]:
        return pair[1] >= 3 and pair[0].separator not in (" ", "  "), pair[1]

    return max(zip(grids, scores, strict=True), key=merit)[0]


def _choose_worksheet(file: SheetFile, scores: list[int], headings: Headings) -> Grid:
    best = max(scores, default=0)
    # A list of something else has a name column too, but few of the others. The table itself may have the
    # title of a companion.
    tables = [
        grid
        for grid, score in zip(file.grids, scores, strict=True)
        if score > best / 2 and (score == best or folded(grid.worksheet) not in headings.companions)
    ]
    return file.only([grid for grid in tables if not is_switched_off(grid.worksheet)])


def _check_widths(lines: list[Line], width: int, separator: str, findings: Findings) -> None:
    usual = Counter(len(line.cells) for line in lines).most_common(1)[0][0]
    reach = max(len(line.trimmed) for line in lines if len(line.cells) == usual)
    for line in lines:
        # The end of 2,000 can spill into a column that the other rows leave empty.
        (spot, row), used = line, line.trimmed
        spills = len(row) > max(width, usual) and len(used) > reach and re.fullmatch(r"\d{3}\D*", used[-1])
        if spills or len(used) > width:
            cause = f"a value with '{separator}' in it needs quotes"
            findings.tell(spot, f"this row has {len(row)} cells, but the header has {width}; {cause}")
        elif len(row) < usual and separator.strip(" ") == "" and sum(map(bool, row)) > 2:
            findings.tell(spot, "spaces don't show which cells of this row are blank; use commas")


def _rows(table: Table, lines: list[Line], columns: dict[str, int], spare: list[Column]) -> list[Row]:
    rows: list[Row] = []
    for at, line in enumerate(lines):
        row = Row(table, line.spot, {role: line.at(index) for role, index in columns.items()})
        filled = [text for text in line.cells if not cells.is_blank(text)]
        name = row.text("name")
        if not any(row.text(role) for role in columns):
            continue
        is_last = at == len(lines) - 1
        if {folded(filled[0]), folded(name)} & TOTALS.keys() and _is_total(row, rows, is_last):
            row.tell("this row is taken for a total, and left out", "notice")
        elif not rows and _holds_units(row, table.read_as):
            row.tell("this row is taken for the columns' units, and left out", "notice")
        else:
            row.lone = filled[0] if len(filled) == 1 and not table.read_as.stands_alone(name) else ""
            row.spot = row.spot.named(name) if name else row.spot
            row.spare = [column.called for column in spare if cells.figure(column.cells[at])]
            for role, text in row.cells.items():
                if role not in table.read_as.unused_roles and (cause := cells.failure(text)):
                    row.refuse(role, cause)
            rows.append(row)
    return rows


def _is_total(row: Row, above: list[Row], is_last: bool) -> bool:
    """Total is also an oil company. A row that says what it is stays, unless it adds up those above."""
    telling = row.table.read_as.telling_roles
    told = [text for role in telling if (text := row.text(role))]
    # The last row may total every column of numbers.
    if all(folded(text) in TOTALS or (is_last and re.fullmatch(r"[\d.,]+", text)) for text in told):
        return True
    roles = [r for r in row.cells if r not in telling and row.figure(r)]
    own, *others = ([each.figure(r) or 0 for r in roles] for each in (row, *above[:-51:-1]))
    sums = accumulate(filter(any, others), lambda total, each: list(map(add, total, each)))
    return own in list(sums)[1:]


def _holds_units(row: Row, headings: Headings) -> bool:
    figures = [row.text(role) for role in row.cells if role not in headings.text_roles]
    no_figures = any(figures) and not any(c.isdigit() for text in figures for c in text)
    scaled = any(re.search(r"(?i)\bk\b|thous|mill|tsd|mio", text) for text in figures)
    return no_figures and not scaled and not headings.stands_alone(row.text("name"))
