"""Finding the table in a file: its separator or worksheet, its header, and its rows."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice, zip_longest
from pathlib import Path
from typing import TypeVar

from boardmath.core.config import Severity
from boardmath.core.words import listed, quoted, suggestion
from boardmath.inputs.findings import Finding, Spot, UnreadableError
from boardmath.inputs.folders import DOCUMENTS, OTHER_WORKBOOKS, SHEETS
from boardmath.inputs.sheets import cells
from boardmath.inputs.sheets.columns import HEADER_WITHIN, Header, columns_of, find_header
from boardmath.inputs.sheets.grid import Grid, Line, separators, text_lines
from boardmath.inputs.sheets.headings import Headings
from boardmath.inputs.sheets.words import TOTALS, folded
from boardmath.inputs.sheets.workbook import WORKBOOK_MARKS, worksheets
from boardmath.inputs.text import decode, read_bytes

T = TypeVar("T")
_CONVINCING = 5
"""Roles in a header, after which no other type of sheet is tried."""


@dataclass
class Row:
    spot: Spot
    cells: dict[str, str]
    """By role."""
    failed: set[str] = field(default_factory=set)
    """The roles whose cells couldn't be read."""

    def text(self, role: str) -> str:
        text = self.cells.get(role, "")
        return "" if cells.is_blank(text) else text


@dataclass
class Table:
    read_as: Headings
    spot: Spot
    """The header row."""
    headings: dict[str, str]
    """By role."""
    rows: list[Row]
    findings: list[Finding]

    def tell(self, message: str, severity: Severity = "error", row: Row | None = None) -> None:
        spot = row.spot if row else self.spot if severity == "error" else Spot(self.spot.file)
        self.findings.append(Finding(spot, message, severity))

    def read(self, row: Row, role: str, reader: Callable[[str], T]) -> T | None:
        """The cell's value. If it can't be read, that is noted and the value is None."""
        try:
            return reader(row.cells.get(role, ""))
        except ValueError as error:
            row.failed.add(role)
            self.tell(f"column {quoted(self.headings[role])}: {error}", row=row)
            return None

    def currency(self, roles: tuple[str, ...]) -> str | None:
        signs = Counter(cells.currency_in(row.text(role)) for row in self.rows for role in roles)
        used = [sign for sign, _ in signs.most_common() if sign]
        if len({sign.casefold() for sign in used}) > 1:
            self.tell(f"the amounts are in {listed(used)}, and are read as one currency", "warning")
        return used[0] if used else None


def read_table(
    path: Path,
    choices: Iterable[Headings],
    findings: list[Finding],
    worksheet: str | None = None,
    encoding: str | None = None,
) -> Table:
    """The table under whichever headings fit best."""
    if path.suffix.lower() not in (*SHEETS, *OTHER_WORKBOOKS, ".txt", ".tab"):
        configs, sheets = listed(DOCUMENTS, "or"), listed((*SHEETS, ".xls", ".ods"), "or")
        raise UnreadableError(Spot(path), f"a config's name ends in {configs}, and a sheet's in {sheets}")
    raw = read_bytes(path)
    is_workbook = raw.startswith(WORKBOOK_MARKS) or path.suffix.lower() == ".numbers"
    text = "" if is_workbook else decode(raw, path, findings, encoding)
    grids = worksheets(raw, path) if is_workbook else [_top(text, each, path) for each in separators(text)]
    scores: dict[Headings, list[int]] = {}
    for headings in choices:
        scores[headings] = [header.score if (header := find_header(g.lines, headings)) else 0 for g in grids]
        if max(scores[headings], default=0) >= _CONVINCING:
            break
    headings = max(scores, key=lambda each: max(scores[each], default=0))
    if is_workbook:
        grid = _choose_worksheet(grids, scores[headings], worksheet, path, findings)
    else:
        separator = grids[scores[headings].index(max(scores[headings]))].separator or ","
        grid = Grid(list(text_lines(text, separator, path)), separator=separator)
    if not grid.lines:
        raise UnreadableError(Spot(path), "the sheet is empty")
    if (header := find_header(grid.lines, headings)) is None:
        examples = "; ".join(each.example for each in scores)
        raise UnreadableError(Spot(path, grid.lines[0].spot.line), f"found no header row: {examples}")
    lines = _data_lines(grid, header, findings)
    columns = columns_of(header, lines, headings, findings)
    table = Table(headings, header.spot, {role: header.cells[i] for role, i in columns.items()}, [], findings)
    table.rows = _rows(table, lines, columns)
    if not table.rows:
        raise UnreadableError(header.spot, "there are no rows under this header")
    return table


def _top(text: str, separator: str, path: Path) -> Grid:
    """The rows that may hold the header, if this is the separator."""
    lines: list[Line] = []
    with suppress(UnreadableError):
        lines.extend(islice(text_lines(text[:100_000], separator, path), HEADER_WITHIN))
    return Grid(lines, separator=separator)


def _choose_worksheet(
    grids: list[Grid], scores: list[int], wanted: str | None, path: Path, findings: list[Finding]
) -> Grid:
    titles = [grid.worksheet or "" for grid in grids]
    if wanted is not None:
        for grid, title in zip(grids, titles, strict=True):
            if title.casefold() == wanted.casefold():
                return grid
        hint = suggestion(wanted, titles) or f"; it has {listed(map(quoted, titles))}"
        raise UnreadableError(Spot(path), f"there is no worksheet {quoted(wanted)}{hint}")
    # A list of cards or players has a name column too, but few of the others.
    tables = [grid for grid, score in zip(grids, scores, strict=True) if score > max(scores) / 2]
    if len(tables) > 1:
        names = listed(quoted(grid.worksheet) for grid in tables)
        how = f"keep one, or name one in a YAML config, as '{path.name}#{tables[0].worksheet}'"
        raise UnreadableError(Spot(path), f"the worksheets {names} each hold a table; {how}")
    if tables and len(grids) > 1:
        others = listed(quoted(title) for title in titles if title != tables[0].worksheet)
        findings.append(
            Finding(Spot(path), f"read worksheet '{tables[0].worksheet}', not {others}", "notice")
        )
    return next(iter(tables or grids), Grid([]))


def _data_lines(grid: Grid, header: Header, findings: list[Finding]) -> list[Line]:
    """The lines below the header, without repeats of it and comments."""
    top = {tuple(line.cells) for line in grid.lines[header.start : header.end]}
    lines = [
        line
        for line in grid.lines[header.end :]
        if tuple(line.cells) not in top and not line.cells[0].startswith(("# ", "//"))
    ]
    if grid.separator is None or not lines:
        return lines
    usual = Counter(len(line.cells) for line in lines).most_common(1)[0][0]
    width = len(header.cells)
    for spot, row in lines:
        if len(row) > width and (len(row) > usual or any(row[width:])):
            cause = f"a value with '{grid.separator}' in it needs quotes"
            findings.append(
                Finding(spot, f"this row has {len(row)} cells, but the header has {width}; {cause}")
            )
        elif len(row) < usual and grid.separator.strip(" ") == "" and sum(map(bool, row)) > 2:
            findings.append(Finding(spot, "spaces don't show which cells of this row are blank; use commas"))
    return lines


def _rows(table: Table, lines: list[Line], columns: dict[str, int]) -> list[Row]:
    rows: list[Row] = []
    for spot, texts in lines:
        by_index = dict(zip_longest(range(max(columns.values()) + 1), texts, fillvalue=""))
        row = Row(spot, {role: by_index[index] for role, index in columns.items()})
        filled = [text for text in texts if not cells.is_blank(text)]
        name = row.text("name")
        if not any(row.text(role) for role in columns):
            continue
        if folded(filled[0]) in TOTALS or folded(name) in TOTALS:
            table.tell("this row is taken for a total, and left out", "notice", row)
        elif not rows and _holds_units(row, table.read_as):
            table.tell("this row is taken for the columns' units, and left out", "notice", row)
        elif len(filled) == 1 and not table.read_as.stands_alone(name):
            table.tell(f"{quoted(filled[0])} is taken for a note or a heading, and left out", "warning", row)
        else:
            row.spot = spot._replace(label=f"{spot.label} ({name[:60]})" if name else spot.label)
            rows.append(row)
    return rows


def _holds_units(row: Row, headings: Headings) -> bool:
    figures = [row.text(role) for role in row.cells if role not in headings.text_roles]
    no_figures = any(figures) and not any(c.isdigit() for text in figures for c in text)
    scaled = any(re.search(r"(?i)\bk\b|thous|mill|tsd|mio", text) for text in figures)
    return no_figures and not scaled and not headings.stands_alone(row.text("name"))
