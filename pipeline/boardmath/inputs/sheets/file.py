"""A spreadsheet or a delimited text file, before anything is known of what it holds."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from boardmath.core.words import listed, quoted, suggestion
from boardmath.inputs.findings import Findings, Spot, UnreadableError
from boardmath.inputs.folders import DOCUMENTS, OTHER_WORKBOOKS, SHEETS
from boardmath.inputs.limits import HEADER_WITHIN, MAX_CELL_CHARACTERS, MAX_COLUMNS, SHEET, Extent
from boardmath.inputs.sheets.grid import TOO_LONG, Grid, line_of
from boardmath.inputs.sheets.matrix_market import entries, is_matrix_market
from boardmath.inputs.sheets.workbook import WORKBOOK_MARKS, worksheets
from boardmath.inputs.text import decode, read_bytes


class SheetFile:
    def __init__(self, path: Path, findings: Findings, encoding: str | None = None) -> None:
        if path.suffix.lower() not in (*SHEETS, *OTHER_WORKBOOKS, ".txt", ".tab"):
            configs, sheets = listed(DOCUMENTS, "or"), listed((*SHEETS, ".xls", ".ods"), "or")
            raise UnreadableError(Spot(path), f"a config's name ends in {configs}, and a sheet's in {sheets}")
        self.path, self.findings, raw = path, findings, read_bytes(path)
        self.is_workbook = raw.startswith(WORKBOOK_MARKS) or path.suffix.lower() == ".numbers"
        self._text = text = "" if self.is_workbook else decode(raw, path, findings, encoding)
        self.worksheets = worksheets(raw, path) if self.is_workbook else []
        """With the hidden ones."""
        if self.is_workbook:
            grids = [grid for grid in self.worksheets if not grid.is_hidden]
        elif is_matrix_market(text):
            grids = [entries(text, path)]
        else:
            grids = [self._top(separator) for separator in _separators(text)]
        self.grids = grids
        """Each visible worksheet, or the top of the text as each likely separator would part it."""

    def whole(self, grid: Grid, extent: Extent = SHEET) -> Grid:
        if grid.separator is None:
            return grid
        lines = []
        for number, (line, cells) in enumerate(self._records(grid.separator), 1):
            spot = Spot(self.path, line, f"row {number}")
            if number > extent.rows and "".join(cells).strip():
                raise UnreadableError(spot, f"a sheet may have up to {extent.rows:,} rows")
            if any(cells) and (tidy := line_of(spot, cells, extent.columns)):
                lines.append(tidy)
        return Grid(lines, separator=grid.separator)

    def named(self, worksheet: str) -> Grid:
        for grid in self.worksheets:
            if grid.worksheet.casefold() == worksheet.casefold():
                return grid
        titles = [grid.worksheet for grid in self.worksheets]
        hint = suggestion(worksheet, titles) or f"; it has {listed(map(quoted, titles))}"
        raise UnreadableError(Spot(self.path), f"there is no worksheet {quoted(worksheet)}{hint}")

    def only(self, tables: list[Grid]) -> Grid:
        """The one worksheet that holds a table."""
        if len(tables) > 1:
            names = listed(quoted(grid.worksheet) for grid in tables)
            how = f"keep one, or name one in a YAML config, as '{self.path.name}#{tables[0].worksheet}'"
            raise UnreadableError(Spot(self.path), f"the worksheets {names} each hold a table; {how}")
        return next(iter(tables or self.grids), Grid([]))

    def tell_of_unread(self, read: Sequence[Grid]) -> None:
        if others := [grid for grid in self.worksheets if grid not in read]:
            names = (quoted(grid.worksheet) + " (hidden)" * grid.is_hidden for grid in others)
            titles = listed(quoted(grid.worksheet) for grid in read)
            message = f"read worksheet{'s' * (len(read) > 1)} {titles}, not {listed(names, most=50)}"
            self.findings.tell(Spot(self.path), message, "notice")

    def _top(self, separator: str) -> Grid:
        """The rows that may hold the header. Limits wait until the separator is known."""
        lines = []
        with suppress(UnreadableError):
            for number, cells in islice(self._records(separator), SHEET.rows):
                cut = [cell[:MAX_CELL_CHARACTERS] for cell in cells[:MAX_COLUMNS]]
                if line := line_of(Spot(self.path, number), cut):
                    lines.append(line)
                if len(lines) == HEADER_WITHIN:
                    break
        return Grid(lines, separator=separator)

    def _records(self, separator: str) -> Iterator[tuple[int, list[str]]]:
        text = io.StringIO(self._text)
        if separator == "  ":  # `csv` takes only one character
            yield from enumerate((re.split(r" {2,}", line.strip()) for line in text), 1)
            return
        reader, line = csv.reader(text, delimiter=separator, skipinitialspace=True), 1
        try:
            for cells in reader:
                # `csv` lets an unclosed quote swallow the rows below it.
                if any(cell.count("\n") and cell.count(separator) > 2 * cell.count("\n") for cell in cells):
                    raise csv.Error
                yield line, cells
                line = reader.line_num + 1
        except csv.Error as error:
            is_one_cell = "field limit" in str(error) and reader.line_num == line
            cause = TOO_LONG if is_one_cell else 'a quote (") opens on this line and is not closed'
            raise UnreadableError(Spot(self.path, line), cause) from None


def _separators(text: str) -> list[str]:
    """Likeliest first. The right one gives a header: `csv.Sniffer` gives up on a table under a title."""
    signs = Counter(re.findall(r"""[^\w\n "'.$€£]""", text[:20_000]))
    return list(dict.fromkeys([*",;\t|", *(sign for sign, _ in signs.most_common(3)), "  ", " "]))
