"""A spreadsheet or a delimited text file, before anything is known of what it holds."""

from collections.abc import Sequence
from pathlib import Path

from boardmath.core.words import listed, quoted, suggestion
from boardmath.inputs.findings import Findings, Spot, UnreadableError
from boardmath.inputs.folders import DOCUMENTS, OTHER_WORKBOOKS, SHEETS
from boardmath.inputs.limits import SHEET, Extent
from boardmath.inputs.sheets.grid import Grid, separators, text_lines, top_lines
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
            grids = [Grid(top_lines(text, each, path), separator=each) for each in separators(text)]
        self.grids = grids
        """Each visible worksheet, or the top of the text as each likely separator would part it."""

    def whole(self, grid: Grid, extent: Extent = SHEET) -> Grid:
        if grid.separator is None:
            return grid
        return Grid(list(text_lines(self._text, grid.separator, self.path, extent)), separator=grid.separator)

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
