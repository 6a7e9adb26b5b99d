"""The sheet that a board came from, as a workbook that can be edited and handed back."""

import io
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from xlsxwriter import Workbook

from boardmath.core.parts import Part
from boardmath.core.words import listed
from boardmath.errors import InputError
from boardmath.games import CATALOG
from boardmath.inputs.findings import Findings, UnreadableError
from boardmath.inputs.sheets.file import SheetFile
from boardmath.inputs.sheets.table import read_table
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.board.sheet.headings import BOARD_HEADINGS
from boardmath.monopoly.design.workbooks.editor import unkept
from boardmath.monopoly.design.workbooks.marking import marked

_PLAYED = ("squares", "decks", "rules", "dice", "balance", "currency")


class Original:
    """It is read at once, since the designer may go on editing the file during a search."""

    def __init__(self, board: Board, sheet: Path | None, export: Callable[[Board], bytes]) -> None:
        self.board, self.sheet, self._export = board, sheet, export
        self.notes: list[str] = []
        """What the result will lack."""
        self._contents = self._read(sheet) if sheet else None

    def _read(self, sheet: Path) -> bytes | None:
        try:
            if sheet.suffix.lower() in (".xlsx", ".xlsm"):
                lost = unkept(contents := sheet.read_bytes())
            else:
                contents = _values_of(file := SheetFile(sheet, Findings()))
                lost = ["formulas, comments and formatting, unless it is saved as .xlsx"] * file.is_workbook
        except Exception as error:  # openpyxl has no common base for its errors
            self.notes.append(self._left_out(f"it can't be edited ({str(error)[:100]})"))
            return None
        self.notes += [f"The new workbook can't keep these of {sheet.name}: {listed(lost)}."] * bool(lost)
        return contents

    def changed_to(self, after: Board, report: Sequence[Part]) -> tuple[bytes, list[str]]:
        """The new workbook, and what the designer should know of it."""
        notes = self.notes
        with TemporaryDirectory() as folder:
            path = Path(folder, "board.xlsx")
            if self._contents:
                try:
                    path.write_bytes(self._contents)
                    contents, told = marked(path, _board_in(path), after, report, notes)
                    path.write_bytes(contents)
                    again = _board_in(path)
                    if all(getattr(again, key) == getattr(after, key) for key in _PLAYED):
                        return contents, told
                    notes = [self._left_out("its own cells can't hold the whole of the new board")]
                except (InputError, UnreadableError, ValueError):
                    notes = [self._left_out("it can't be read on its own with the new figures in it")]
            path.write_bytes(self._export(self.board))
            return marked(path, self.board, after, report, notes)

    def _left_out(self, cause: str) -> str:
        return (
            f"The new board is written in the layout of `boardmath export`, and not in that of "
            f"{self.sheet and self.sheet.name}, because {cause}. Your own columns, formulas, comments and "
            "worksheets are not in it."
        )


def _board_in(path: Path) -> Board:
    board = CATALOG.load(path, notify=lambda message: None)
    if not isinstance(board, Board):
        raise ValueError(path)
    return board


def _values_of(file: SheetFile) -> bytes:
    """Of a text file, or of a workbook of another kind."""
    contents = io.BytesIO()
    number = r"0|-?[1-9]\d{0,14}" + r"|-?\d+\.\d+" * file.is_workbook
    with Workbook(contents, {"in_memory": True}) as book:
        for grid in file.worksheets or [read_table(file, BOARD_HEADINGS).grid]:
            sheet = book.add_worksheet(grid.worksheet or "Squares")
            for spot, texts in grid.lines:
                for column, text in enumerate(texts):
                    if re.fullmatch(number, text):
                        sheet.write_number(spot.line - 1, column, float(text))
                    elif text:
                        sheet.write_string(spot.line - 1, column, text)
            sheet.autofit(300)
            if grid.is_hidden:
                sheet.hide()
    return contents.getvalue()
