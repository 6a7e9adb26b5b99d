"""A workbook's worksheets as rows of cells."""

import io
import re
from collections.abc import Iterator
from itertools import compress
from pathlib import Path
from string import digits
from typing import Any
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from boardmath.core.words import quoted
from boardmath.inputs.findings import Spot, UnreadableError
from boardmath.inputs.limits import MAX_COLUMNS, MAX_ROWS, MAX_UNZIPPED_BYTES, MAX_WORKSHEETS, MAX_XML_TAGS
from boardmath.inputs.sheets.grid import Grid, Uncalculated, line_of

_Cell = tuple[int, int]
"""A row and a column, from 0."""
_ZIP = b"PK\x03\x04"
WORKBOOK_MARKS = (_ZIP, b"\xd0\xcf\x11\xe0")
_SAVE_AS = "open it and save a copy as .xlsx or CSV"


def worksheets(raw: bytes, path: Path) -> list[Grid]:
    """The worksheets that hold anything."""
    try:
        return [grid for grid in _grids(raw, path) if grid.lines]
    except UnreadableError:
        raise
    except Exception as error:  # a damaged archive can fail in any way
        message = f"this workbook is damaged, has a password or is of another kind ({str(error)[:100]})"
        raise UnreadableError(Spot(path), f"{message}; {_SAVE_AS}") from None


def _grids(raw: bytes, path: Path) -> Iterator[Grid]:
    from python_calamine import SheetTypeEnum, SheetVisibleEnum, load_workbook

    parts = _unzipped(raw, path) if raw.startswith(_ZIP) else {}
    book = load_workbook(io.BytesIO(_showing_errors(parts) if "content.xml" in parts else raw))
    # XlsxWriter saves 0 for every formula, and asks whoever opens the file to calculate them.
    is_stale = re.search(rb'fullCalcOnLoad="(1|true)"', parts.get("xl/workbook.xml", b"")) is not None
    dates = re.findall(rb"modified[^>]*>([-\w:]+)<", parts.get("docProps/core.xml", b""))
    if len(book.sheet_names) > MAX_WORKSHEETS:
        raise UnreadableError(Spot(path), f"a workbook may have up to {MAX_WORKSHEETS} worksheets")
    for about in book.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        filled = dict(_xlsx_cells(parts, about.name))
        _refuse_far_cells(list(filled), about.name, path)  # calamine sets memory aside up to the last one
        sheet = book.get_sheet_by_name(about.name)
        _refuse_far_cells([sheet.end or (0, 0)], about.name, path)
        rows = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]
        failures = {place: _failure_in(cell, is_stale) for place, cell in filled.items()}
        for (row, column), failure in (failures if parts else _xls_errors(raw, about.name)).items():
            if failure:
                rows += [[] for _ in range(row + 1 - len(rows))]
                rows[row] += [""] * (column + 1 - len(rows[row]))
                rows[row][column] = failure
        _fill_merged(rows, sheet.merged_cell_ranges or [], path)
        lines = (line_of(Spot(path, n, f"row {n}"), row) for n, row in enumerate(rows, 1) if any(row))
        is_hidden = about.visible != SheetVisibleEnum.Visible
        yield Grid([*filter(None, lines)], about.name, None, is_hidden, b"".join(dates).decode())


def _unzipped(raw: bytes, path: Path) -> dict[str, bytes]:
    with ZipFile(io.BytesIO(raw)) as archive:
        # zipfile yields no more than a member's declared size, so the total can be trusted.
        if (size := sum(member.file_size for member in archive.infolist())) > MAX_UNZIPPED_BYTES:
            message = f"the workbook unzips to {size:,} bytes; the limit is {MAX_UNZIPPED_BYTES:,}"
            raise UnreadableError(Spot(path), message)
        parts = {each.filename: archive.open(each).read(each.file_size) for each in archive.infolist()}
    xml = b"".join(part for name, part in parts.items() if "manifest" not in name).replace(b"\0", b"")
    if b"<!DOCTYPE" in xml:
        raise UnreadableError(Spot(path), f"this workbook defines XML entities; {_SAVE_AS}")
    if xml.count(b"<") > MAX_XML_TAGS:
        message = f"the workbook passes the limit of {MAX_XML_TAGS:,} XML tags (about 150,000 cells)"
        raise UnreadableError(Spot(path), f"{message}; copy the table to a new one")
    return parts


def _xlsx_cells(parts: dict[str, bytes], title: str) -> Iterator[tuple[_Cell, Element]]:
    """The filled cells of an .xlsx worksheet. None for other formats."""
    if "xl/workbook.xml" not in parts:
        return
    sheets = fromstring(parts["xl/workbook.xml"]).iterfind(".//{*}sheet")
    (sheet,) = (each for each in sheets if each.get("name") == title)
    (link,) = (value for key, value in sheet.items() if key.endswith("}id"))
    links = fromstring(parts["xl/_rels/workbook.xml.rels"])
    targets = {each.get("Id"): each.attrib["Target"] for each in links}
    for cell in fromstring(parts["xl/" + targets[link].removeprefix("/xl/")]).iterfind(".//{*}c[@r]"):
        if len(cell):
            # XlsxWriter's `xl_cell_to_rowcol` takes an address that it can't read for A1.
            letters = cell.attrib["r"].rstrip(digits)
            column = sum((int(letter, 36) - 9) * 26**power for power, letter in enumerate(letters[::-1]))
            yield (int(cell.attrib["r"][len(letters) :]) - 1, column - 1), cell


def _failure_in(cell: Element, is_stale: bool) -> str:
    """An error such as #REF!, or a formula with no saved result. calamine passes both off as blanks."""
    formula, saved = cell.findtext("{*}f"), cell.findtext("{*}v", "")
    if cell.get("t") == "e":
        return saved
    is_missing = saved in ("", "0") if is_stale else not saved and cell.get("t") != "str"
    return Uncalculated(f"={formula}") if formula is not None and is_missing else ""


def _xls_errors(raw: bytes, title: str) -> dict[_Cell, str]:
    """calamine passes these off as blanks too."""
    from xlrd import XL_CELL_ERROR, error_text_from_code, open_workbook

    book = open_workbook(file_contents=raw, logfile=io.StringIO(), on_demand=True, ragged_rows=True)
    return {
        (row, column): error_text_from_code[cell.value]
        for row, cells in enumerate(book.sheet_by_name(title).get_rows())
        for column, cell in enumerate(cells)
        if cell.ctype == XL_CELL_ERROR
    }


def _showing_errors(parts: dict[str, bytes]) -> bytes:
    """An .ods file keeps an error's text behind an empty value, which calamine would read."""
    file = io.BytesIO()
    with ZipFile(file, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, re.sub(rb'office:string-value="" calcext:value-type="error"', b"", part))
    return file.getvalue()


def _refuse_far_cells(cells: list[_Cell], title: str, path: Path) -> None:
    for row, column in cells:
        if row >= MAX_ROWS or column >= MAX_COLUMNS:
            message = f"worksheet {quoted(title)} reaches row {row + 1:,}, column {column + 1:,}"
            limit = f"the limit is {MAX_ROWS:,} rows and {MAX_COLUMNS} columns"
            raise UnreadableError(Spot(path), f"{message}; {limit}")


def _text(value: Any) -> str:
    if isinstance(value, float):
        text = f"{value:.14g}"
        # The number 1.125 must not pass for the text 1.125, which is over a thousand.
        return f"{text}0" if re.search(r"\.\d{3}$", text) else text
    return str(value).removesuffix(" 00:00:00")


def _fill_merged(rows: list[list[str]], ranges: list[tuple[_Cell, _Cell]], path: Path) -> None:
    """Repeats a merged cell's value down its rows. calamine gives it only in the first."""
    spanned = sum(min(bottom, len(rows)) - min(top, len(rows)) for (top, _), (bottom, _) in ranges)
    if spanned > MAX_ROWS * MAX_COLUMNS:
        raise UnreadableError(Spot(path), f"this workbook's merged cells overlap; {_SAVE_AS}")
    filled = [any(row) for row in rows]
    for (top, column), (bottom, _) in ranges:
        for row in compress(rows[top + 1 : bottom + 1], filled[top + 1 : bottom + 1]):
            if column < min(len(row), len(rows[top])):
                row[column] = rows[top][column]
