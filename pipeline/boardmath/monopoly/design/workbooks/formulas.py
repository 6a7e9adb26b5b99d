"""Which of a workbook's formulas draw on some of its cells, directly or through others."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from openpyxl.formula.tokenizer import Token, Tokenizer, TokenizerError
from openpyxl.utils.cell import range_boundaries

from boardmath.inputs.sheets.grid import Place

Block = tuple[str, int, int, int, int]
"""A worksheet's title in lower case, its first column and row, and its last."""

_FAR = 2**31
_ROVING = ("INDIRECT(", "OFFSET(")


def formulas_in(book: Any) -> dict[Place, str]:
    # Going by rows would make a cell of every gap.
    return {
        Place(sheet.title, cell.row, cell.column): str(getattr(cell.value, "text", cell.value))
        for sheet in book.worksheets
        for cell in sheet._cells.values()
        if cell.data_type == "f"
    }


def dependents(book: Any, changed: Iterable[Place]) -> set[Place]:
    """With every formula whose sources can't be told."""
    waiting, found = list(changed), set[Place]()
    of_cell: dict[tuple[str, int, int], list[Place]] = defaultdict(list)
    of_block: dict[Block, list[Place]] = defaultdict(list)
    for place, formula in formulas_in(book).items() if waiting else ():
        try:
            for block in list(_blocks(book, place.worksheet, formula)):
                is_cell = block[1:3] == block[3:]
                (of_cell[block[:3]] if is_cell else of_block[block]).append(place)
        except (ValueError, TokenizerError, RecursionError):
            found.add(place)
    waiting += found
    blocks = list(of_block)
    titles, corners = np.array([b[0] for b in blocks], str), np.array([b[1:] for b in blocks]).reshape(-1, 4)
    while waiting:
        title, row, column = waiting.pop()
        users = of_cell.pop((title.casefold(), column, row), [])
        inside = ((corners[:, :2] <= (column, row)) & (corners[:, 2:] >= (column, row))).all(axis=1)
        for index in np.flatnonzero(inside & (titles == title.casefold())):
            users += of_block.pop(blocks[index], [])
        waiting += (new := set(users) - found)
        found |= new
    return found


def _blocks(book: Any, title: str, formula: str) -> Iterator[Block]:
    for token in Tokenizer(formula).items:
        if token.type == Token.FUNC and token.value.upper() in _ROVING:
            raise ValueError(formula)
        if token.subtype != Token.RANGE:
            continue
        sheet, _, cells = token.value.rpartition("!")
        sheet = sheet.strip("'").replace("''", "'") or title
        if named := book[title].defined_names.get(cells) or book.defined_names.get(cells):
            yield from _blocks(book, title, f"={named.value}")
        elif ":" in sheet:
            raise ValueError(formula)
        else:
            left, top, right, bottom = range_boundaries(cells)
            yield sheet.casefold(), left or 1, top or 1, right or _FAR, bottom or _FAR
