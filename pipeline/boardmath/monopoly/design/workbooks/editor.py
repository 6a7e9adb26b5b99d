"""Editing a workbook with openpyxl, and telling what that can't keep."""

import io
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping
from datetime import date, time, timedelta
from typing import Any
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import load_workbook
from openpyxl.comments import Comment
from openpyxl.styles import PatternFill
from openpyxl.utils.datetime import to_excel
from openpyxl.writer.excel import ExcelWriter

from boardmath.inputs.sheets.grid import Place
from boardmath.monopoly.design.workbooks.formulas import dependents, formulas_in

MARK = "FFE699"
_FORMULA = re.compile(r'<c r="([A-Z]+\d+)"([^>]*)>(<f\b[^>]*>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>')
_PARTS = {
    "vbaProject": "macros",
    "media/": "some pictures",
    "threadedComments/": "the threads of comments",
    "ctrlProps/": "buttons and other controls",
    "activeX/": "buttons and other controls",
    "embeddings/": "embedded objects",
    "slicers/": "slicers",
    "timelines/": "timelines",
    "diagrams/": "SmartArt",
    "connections": "data connections",
    "richData/": "pictures and linked data in cells",
    "featurePropertyBag/": "checkboxes",
    "customXml/": "custom XML",
    "printerSettings/": "the printer's own settings",
    "metadata": "the spilling of array formulas",
}
"""Of an .xlsx archive, by a piece of their names."""


class Editor:
    def __init__(self, contents: bytes) -> None:
        with warnings.catch_warnings(record=True) as self.complaints:
            warnings.simplefilter("always")
            self.book = load_workbook(io.BytesIO(contents), rich_text=True)
            self._shown = load_workbook(io.BytesIO(contents), data_only=True)
        self.formulas = formulas_in(self.book)
        self.marked: list[Place] = []

    def shown(self, place: Place) -> Any:
        """The cell's value, or its formula's saved result."""
        if place.worksheet not in self._shown:
            return None
        return _cell(self._shown, self.anchor(place)).value

    def anchor(self, place: Place) -> Place:
        """The first cell of a merged block holds its value."""
        for block in self.book[place.worksheet].merged_cells.ranges:
            if block.min_row <= place.row <= block.max_row and block.min_col <= place.column <= block.max_col:
                return place._replace(row=block.min_row, column=block.min_col)
        return place

    def change(self, place: Place, value: Any) -> None:
        """Marks the cell, and adds what it was to its comment."""
        if (place := self.anchor(place)) in self.marked:
            return
        cell, was = _cell(self.book, place), self.shown(place)
        note = f"Was {was:,}" if type(was) is int else f"Was {'blank' if was in (None, '') else was}"
        note += f", from the formula {self.formulas[place]}" if place in self.formulas else ""
        earlier, author = (f"{cell.comment.text}\n", cell.comment.author) if cell.comment else ("", "")
        write(cell, value)
        cell.fill, cell.comment = PatternFill("solid", fgColor=MARK), Comment(earlier + note, author)
        self.marked.append(place)

    def moved_by(self, changed: Iterable[Place]) -> set[Place]:
        return dependents(self.book, changed)

    def saved(self) -> bytes:
        """openpyxl drops the results of formulas, so those that still hold are put back."""
        stale = self.moved_by(self.marked)
        results: dict[str, dict[str, Any]] = {}
        for place in self.formulas.keys() - stale - {*self.marked}:
            if place.worksheet in self.book and (cell := _cell(self._shown, place)).value is not None:
                results.setdefault(place.worksheet, {})[cell.coordinate] = cell
        self.book.calculation.fullCalcOnLoad = True if stale else None
        plain, whole = io.BytesIO(), io.BytesIO()
        # Unlike `save`, this keeps the date by which an untouched export is known.
        ExcelWriter(self.book, ZipFile(plain, "w")).save()
        by_part = {self.book[title].path.lstrip("/"): cells for title, cells in results.items()}
        with ZipFile(plain) as parts, ZipFile(whole, "w", ZIP_DEFLATED) as archive:
            for name in parts.namelist():
                part = parts.read(name)
                archive.writestr(name, _with_results(part, by_part[name]) if name in by_part else part)
        return whole.getvalue()


def write(cell: Any, value: Any) -> None:
    cell.value = value
    if isinstance(value, str):  # never as a formula, whatever it starts with
        cell.data_type = "s"


def _cell(book: Any, place: Place) -> Any:
    return book[place.worksheet].cell(place.row, place.column)


def _with_results(part: bytes, cells: Mapping[str, Any]) -> bytes:
    def filled(found: re.Match[str]) -> str:
        address, look, formula = found.groups()
        if address not in cells:
            return found[0]
        value, kind = cells[address].value, cells[address].data_type
        if isinstance(value, date | time | timedelta):
            value, kind = to_excel(value, cells[address].parent.parent.epoch), "n"
        text = escape(str(int(value) if kind == "b" else value))
        look = re.sub(r' t="\w+"', "", look) + f' t="{"str" if kind == "s" else kind}"'
        return f'<c r="{address}"{look}>{formula}<v>{text}</v></c>'

    return _FORMULA.sub(filled, part.decode()).encode()


def unkept(contents: bytes) -> list[str]:
    """What an edited copy of this workbook would lack."""
    editor = Editor(contents)
    with ZipFile(io.BytesIO(contents)) as old, ZipFile(io.BytesIO(editor.saved())) as new:
        lost = [*_lost_parts(old, new)]
    for complaint in map(str, (each.message for each in editor.complaints)):
        if kind := re.match("(?!Unknown)(.*) extension is not supported", complaint):
            lost.append(f"Excel's newer kind of {kind[1].lower()}")
    return list(dict.fromkeys(lost))


def _lost_parts(old: ZipFile, new: ZipFile) -> Iterator[str]:
    def count(archive: ZipFile, piece: str) -> int:
        return sum(bool(re.search(piece, name)) and name[-1] != "/" for name in archive.namelist())

    yield from (what for piece, what in _PARTS.items() if count(new, piece) < count(old, piece))
    drawings = (old.read(name) for name in old.namelist() if re.search(r"drawings/[^/]*\.xml$", name))
    if any(re.search(rb"<(\w+:)?(sp|cxnSp|grpSp)[ >]", drawing) for drawing in drawings):
        yield "shapes and text boxes"
    charts, kept = (count(each, r"charts/chart\w+\.xml$") for each in (old, new))
    if charts:
        yield "some charts" if kept < charts else "the finer styling of charts"
