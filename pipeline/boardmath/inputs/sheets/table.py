"""Finding the table in a file: its separator or worksheet, its header, and its rows."""

import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice, zip_longest
from pathlib import Path
from typing import TypeVar

from boardmath.core.words import listed, quoted, suggestion
from boardmath.inputs.findings import Finding, Severity, Spot, UnreadableError
from boardmath.inputs.folders import OTHER_WORKBOOKS
from boardmath.inputs.sheets import cells
from boardmath.inputs.sheets.columns import Header, columns_of, find_header
from boardmath.inputs.sheets.grid import Grid, Line, separators, text_lines
from boardmath.inputs.sheets.headings import BOARD, EXCHANGE
from boardmath.inputs.sheets.words import KINDS, TOTALS, folded
from boardmath.inputs.sheets.workbook import OLD_OFFICE, SAVE_AS, ZIP, worksheets
from boardmath.inputs.text import decode, read_bytes

T = TypeVar("T")
HEADER_WITHIN = 40
_EXAMPLES = {
    BOARD: "a board has a row for each square, under headings such as name, position, group, price, "
    "house cost, rent, 1 house, 2 houses, 3 houses, 4 houses and hotel",
    EXCHANGE: "a commodity table has headings such as commodity, investment, total return and wins on",
}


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
    kind: str
    """The config type that the headings suggest."""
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


def read_table(path: Path, kind: str | None, worksheet: str | None, findings: list[Finding]) -> Table:
    """The table of the given config type, or of whichever type the headings fit."""
    kinds = [kind] if kind else list(_EXAMPLES)
    raw = read_bytes(path)
    if path.suffix.lower() in OTHER_WORKBOOKS and b"workbook.xml" not in raw:
        raise UnreadableError(Spot(path), f"{path.suffix} files can't be read; {SAVE_AS}")
    if raw.startswith((ZIP, OLD_OFFICE)):
        grid = _choose_worksheet(worksheets(raw, path), kinds, worksheet, path, findings)
    else:
        grid = _split_text(decode(raw, path, findings), kinds, path)
    header = find_header(grid.lines[:HEADER_WITHIN], kinds)
    if header is None:
        if not grid.lines:
            raise UnreadableError(Spot(path), "the sheet is empty")
        examples = "; ".join(_EXAMPLES[each] for each in kinds)
        raise UnreadableError(Spot(path, grid.lines[0].spot.line), f"found no header row: {examples}")
    lines = _data_lines(grid, header, findings)
    columns = columns_of(header, lines, findings)
    headings = {role: header.cells[index] for role, index in columns.items()}
    table = Table(header.kind, header.spot, headings, [], findings)
    table.rows = _rows(table, lines, columns)
    if not table.rows:
        raise UnreadableError(header.spot, "there are no rows under this header")
    return table


def _split_text(text: str, kinds: list[str], path: Path) -> Grid:
    def score(separator: str) -> int:
        top: list[Line] = []
        with suppress(UnreadableError):
            top.extend(islice(text_lines(text[:100_000], separator, path), HEADER_WITHIN))
        header = find_header(top, kinds)
        return header.score if header else 0

    separator = max(separators(text), key=score)
    return Grid(path, list(text_lines(text, separator, path)), separator=separator)


def _choose_worksheet(
    grids: list[Grid], kinds: list[str], wanted: str | None, path: Path, findings: list[Finding]
) -> Grid:
    titles = [grid.worksheet or "" for grid in grids]
    if wanted is not None:
        for grid, title in zip(grids, titles, strict=True):
            if title.casefold() == wanted.casefold():
                return grid
        hint = suggestion(wanted, titles) or f"; it has {listed(map(quoted, titles))}"
        raise UnreadableError(Spot(path), f"there is no worksheet {quoted(wanted)}{hint}")
    headers = [find_header(grid.lines[:HEADER_WITHIN], kinds) for grid in grids]
    best = max((header.score for header in headers if header), default=0)
    # A list of cards or players has a name column too, but few of the others.
    tables = [grid for grid, header in zip(grids, headers, strict=True) if header and header.score > best / 2]
    if len(tables) > 1:
        names = listed(quoted(grid.worksheet) for grid in tables)
        how = f"keep one, or name one in a YAML config, as in 'squares: {path.name}#{tables[0].worksheet}'"
        raise UnreadableError(Spot(path), f"the worksheets {names} each hold a table; {how}")
    if tables and len(grids) > 1:
        others = listed(quoted(title) for title in titles if title != tables[0].worksheet)
        findings.append(
            Finding(Spot(path), f"read worksheet '{tables[0].worksheet}', not {others}", "notice")
        )
    return next(iter(tables or grids), Grid(path, []))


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
        elif not rows and _holds_units(row):
            table.tell("this row is taken for the columns' units, and left out", "notice", row)
        elif len(filled) == 1 and not _names_a_square(name):
            table.tell(f"{quoted(filled[0])} is taken for a note or a heading, and left out", "warning", row)
        else:
            row.spot = spot._replace(label=f"{spot.label} ({name[:60]})" if name else spot.label)
            rows.append(row)
    return rows


def _holds_units(row: Row) -> bool:
    figures = [row.text(role) for role in row.cells if role not in ("name", "kind", "group", "deck")]
    no_figures = any(figures) and not any(c.isdigit() for text in figures for c in text)
    scaled = any(re.search(r"(?i)\bk\b|thous|mill|tsd|mio", text) for text in figures)
    return no_figures and not scaled and not _names_a_square(row.text("name"))


def _names_a_square(name: str) -> bool:
    return KINDS.get(folded(name)) in ("go", "jail", "go_to_jail", "free_parking", "chance", "chest", "tax")
