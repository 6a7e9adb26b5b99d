"""An Excel workbook's worksheets as rows of cells."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from boardmath.inputs.findings import Spot, UnreadableError
from boardmath.inputs.limits import MAX_COLUMNS, MAX_ROWS, MAX_UNZIPPED_BYTES, MAX_WORKSHEETS, MAX_XML_TAGS
from boardmath.inputs.sheets.grid import Grid, line_of

ZIP = b"PK\x03\x04"
OLD_OFFICE = b"\xd0\xcf\x11\xe0"
SAVE_AS = "open it and save a copy as .xlsx or CSV"

_MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]{1,3})(\d{1,7}):([A-Z]{1,3})(\d{1,7})"')
_FORMULA = re.compile(rb"<(?:\w+:)?f[ >/]")

Cells = dict[int, list[str]]


def worksheets(raw: bytes, path: Path) -> list[Grid]:
    """The visible worksheets that hold anything."""
    if raw.startswith(OLD_OFFICE):
        raise UnreadableError(
            Spot(path), f"this workbook is in the old .xls format or has a password; {SAVE_AS}"
        )
    try:
        _refuse_unsafe(raw, path)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which we don't read
            return [grid for grid in _grids(raw, path) if grid.lines]
    except UnreadableError:
        raise
    except Exception as error:  # a damaged archive can fail in any way
        cause = f"{type(error).__name__}: {error}"[:100]
        raise UnreadableError(Spot(path), f"this workbook is damaged ({cause}); {SAVE_AS}") from None


def _refuse_unsafe(raw: bytes, path: Path) -> None:
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        # zipfile yields no more than a member's declared size, so the total can be trusted.
        size = sum(member.file_size for member in archive.infolist())
        if size > MAX_UNZIPPED_BYTES:
            message = f"the workbook unzips to {size:,} bytes; the limit is {MAX_UNZIPPED_BYTES:,}"
            raise UnreadableError(Spot(path), message)
        if not any(name.endswith("workbook.xml") for name in archive.namelist()):
            raise UnreadableError(Spot(path), f"this is not an .xlsx workbook; {SAVE_AS}")
        tags = 0
        for member in archive.infolist():
            with archive.open(member) as part:
                xml = part.read(member.file_size).replace(b"\0", b"")
            tags += xml.count(b"<")
            if b"<!DOCTYPE" in xml:
                raise UnreadableError(Spot(path), f"this workbook defines XML entities; {SAVE_AS}")
            if tags > MAX_XML_TAGS:
                message = f"the workbook passes the limit of {MAX_XML_TAGS:,} XML tags (about 150,000 cells)"
                raise UnreadableError(Spot(path), f"{message}; copy the table to a new one")


def _grids(raw: bytes, path: Path) -> Iterator[Grid]:
    from openpyxl import load_workbook

    book = load_workbook(io.BytesIO(raw), read_only=True, data_only=True, keep_links=False)
    if len(book.worksheets) > MAX_WORKSHEETS:
        raise UnreadableError(Spot(path), f"a workbook may have up to {MAX_WORKSHEETS} worksheets")
    formulas = None
    sheet: Any
    for sheet in book.worksheets:
        if sheet.sheet_state != "visible":
            continue
        cells = _cells(sheet, path)
        # Streaming, which keeps memory bounded, tells nothing of merged cells.
        with sheet._get_source() as source:
            xml = source.read()
        if _FORMULA.search(xml):
            formulas = formulas or load_workbook(io.BytesIO(raw), read_only=True, keep_links=False)
            _show_unsaved_formulas(cells, _cells(formulas[sheet.title], path))
        _fill_merged(cells, xml)
        lines = (line_of(Spot(path, number, f"row {number}"), row) for number, row in sorted(cells.items()))
        yield Grid(path, [line for line in lines if line], sheet.title)


def _cells(sheet: Any, path: Path) -> Cells:
    sheet.reset_dimensions()  # the size that a file declares is often wrong
    cells = {}
    for number, row in enumerate(sheet.iter_rows(max_col=MAX_COLUMNS, max_row=MAX_ROWS + 1), 1):
        if any(cell.value is not None or cell.data_type == "str" for cell in row):
            cells[number] = [_text(cell) for cell in row]
    if MAX_ROWS + 1 in cells:
        raise UnreadableError(Spot(path), f"worksheet '{sheet.title}' has more than {MAX_ROWS:,} rows")
    return cells


def _text(cell: Any) -> str:
    value = cell.value
    if value is None:
        # A formula whose saved result is empty text is a blank, not an unsaved formula.
        return " " if cell.data_type == "str" else ""
    if isinstance(value, float):
        text = f"{value:.14g}"
        # The number 1.125 must not pass for the text 1.125, which is over a thousand.
        return f"{text}0" if re.search(r"\.\d{3}$", text) else text
    return str(value).removesuffix(" 00:00:00")


def _show_unsaved_formulas(cells: Cells, formulas: Cells) -> None:
    """Leaves a formula's text where the file has no result for it, so that it can't pass for a blank."""
    for number, row in formulas.items():
        saved = cells.get(number, [""] * len(row))
        cells[number] = [value or formula for value, formula in zip(saved, row, strict=True)]


def _fill_merged(cells: Cells, xml: bytes) -> None:
    """Repeats a value down the rows that its cell was merged across, as a color group's often is."""
    from openpyxl.utils import column_index_from_string

    for left, top, _, bottom in _MERGED.findall(xml)[:MAX_ROWS]:
        column, first = column_index_from_string(left.decode()) - 1, int(top)
        if first in cells and column < MAX_COLUMNS:
            for number in range(first + 1, min(int(bottom), first + 100) + 1):
                if number in cells:
                    cells[number][column] = cells[first][column]
