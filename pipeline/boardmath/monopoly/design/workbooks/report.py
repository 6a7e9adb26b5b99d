"""The worksheet that compares a balanced board with the original."""

from collections.abc import Sequence
from typing import Any

from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter

from boardmath.core.parts import Grid, Heading, Part
from boardmath.monopoly.design.workbooks.editor import write
from boardmath.monopoly.design.workbooks.exporting import HEADER_FILL, LINE, WIDEST

_COLUMNS = 5


def add_report(sheet: Any, parts: Sequence[Part]) -> None:
    grids = [row for part in parts if isinstance(part, Grid) for row in (part.columns, *part.rows)]
    widths = [min(WIDEST, 4 + max(len(str(r[at])) for r in grids if at < len(r))) for at in range(3)]
    widths += [widths[-1]] * (_COLUMNS - len(widths))
    for at, width in enumerate(widths, 1):
        sheet.column_dimensions[get_column_letter(at)].width = max(width, 26)
    sheet.page_setup.orientation, sheet.page_setup.fitToHeight = "landscape", 0
    sheet.sheet_properties.pageSetUpPr.fitToPage = True

    def put(row: int, column: int, text: str) -> Any:
        write(cell := sheet.cell(row, column), text or None)
        cell.alignment = Alignment(horizontal="left", vertical="top", wrap_text=True, indent=1)
        return cell

    row = 1
    for part in parts:
        if isinstance(part, Heading):
            put(row, 1, part.text).font = Font(name="Calibri", bold=True, size=13)
        elif isinstance(part, Grid):
            for values in part.columns, *part.rows:
                for cell in [put(row, column, value) for column, value in enumerate(values, 1)]:
                    if values is part.columns:
                        cell.font = Font(name="Calibri", bold=True, color="FFFFFF", size=11)
                        cell.fill = PatternFill("solid", fgColor=HEADER_FILL[1:])
                row += 1
        elif isinstance(part, str):
            sheet.merge_cells(start_row=row, end_row=row, start_column=1, end_column=_COLUMNS)
            # LibreOffice doesn't grow a row to fit its text.
            sheet.row_dimensions[row].height = LINE * (1.5 + len(part) // 125)
            put(row, 1, part)
        row += 1
