"""A square matrix in a sheet, with labels as people, pandas and R write them."""

import re
from collections import Counter
from typing import NamedTuple

from boardmath.core.words import counted, listed, quoted
from boardmath.inputs.findings import Findings, UnreadableError
from boardmath.inputs.sheets import cells
from boardmath.inputs.sheets.grid import Line, address
from boardmath.inputs.sheets.leftovers import leave_out, spare_columns
from boardmath.inputs.sheets.words import TOTALS, folded
from boardmath.puzzles.config.pairs import Pair
from boardmath.puzzles.config.rows import NUMBER, header_at, is_chance, is_word, margin_of, weight_in

TOP = 40
"""The rows that tell a sheet's shape."""
_DIRECTION = re.compile(r"(?i)^(?:from|to)[ _.:-]+(?=.)")


class Matrix(NamedTuple):
    """Labels may stand above it, beside it, both or neither. They may be numbers."""

    header: Line | None
    body: list[Line]
    side: int | None
    """The column of labels."""
    columns: list[int]
    """Those of figures."""

    @property
    def across(self) -> list[str] | None:
        return [self.header.at(at) for at in self.columns] if self.header else None

    @property
    def down(self) -> list[str] | None:
        return None if self.side is None else [row[self.side] for _, row in self.body]

    def texts(self) -> list[list[str]]:
        return [[row[at] for at in self.columns] for _, row in self.body]


def _key(label: str) -> str:
    """One for `From_Dry` and `To_dry`, for `1`, `1.0`, `X1`, `V1` and `[,1]`, and for `a b` and `a.b`."""
    name = _DIRECTION.sub("", label)
    number = re.fullmatch(r"[XV]?\[?,?(\d+)(?:\.0+)?,?\]?", name)
    return number[1] if number else re.sub(r"[ ._-]", ".", name.casefold())


def _mirror(across: list[str], down: list[str]) -> bool:
    """Whether they are the same labels, as far as both go: only the top of a file may have been read."""
    size = min(len(across), len(down))
    keys = [*map(_key, across[:size])]
    return keys == [*map(_key, down[:size])] and len({*across[:size]}) == size > (down == ["1"])


def _matrix_in(lines: list[Line]) -> Matrix:
    """First looks for a row and a column that name the same states. Notes may stand above and beside them."""
    for at, header in enumerate(lines[: min(10, len(lines) - 2)]):
        places, rows = {_key(cell): i for i, cell in enumerate(header.cells) if cell}, lines[at + 1 :]
        if len(rows[0].trimmed) == 1 and _key(rows[0].cells[0]) not in places:
            rows = rows[1:]  # pandas may give the name of the index a row of its own
        for side in range(len(header.cells)):
            named = {places.get(_key(row[side]), side) for _, row in rows[:2] if is_word(row[side])}
            if len(named) == 2 and not any(is_word(rows[0].cells[i]) for i in named):
                labels = {_key(row[side]) for _, row in rows}
                columns = [
                    i
                    for i, cell in enumerate(header.cells)
                    if cell and (_key(cell) in labels or any(NUMBER.fullmatch(row[i]) for _, row in rows))
                ]
                return Matrix(header, rows, side, [i for i in columns if i != side])
    return _plain(lines)


def _plain(lines: list[Line]) -> Matrix:
    left = margin_of(lines)
    header, firsts = lines[0], [row[left] for _, row in lines[1:]]
    top = header.cells[left:]
    if not top[-1] and _mirror(top[:-1], firsts) and (not is_chance(firsts[-1]) or is_word(top[0])):
        top = ["", *top[:-1]]  # R writes no cell for the corner
        header = Line(header.spot, [""] * left + top)
    has_both = not NUMBER.fullmatch(top[0]) and _mirror(top[1:], firsts)
    counts = [[str(n + first) for n in range(len(top))] for first in (0, 1)]
    is_numbered = top in counts and (len(lines) == len(top) + 1 or len(top) > 3)
    has_across = has_both or is_numbered or 2 * sum(map(is_word, top)) > sum(map(bool, top))
    body = lines[has_across:]
    has_down = (
        has_both or (has_across and not top[0]) or 2 * sum(is_word(row[left]) for _, row in body) > len(body)
    )
    columns = [*range(left + has_down, left + len(top))]
    return Matrix(header if has_across else None, body, left if has_down else None, columns)


def holds_matrix(lines: list[Line]) -> bool:
    if len(lines) < 2 or header_at(lines) is not None:
        return False
    matrix = _matrix_in(lines[:TOP])
    texts, across, down = matrix.texts(), matrix.across, matrix.down
    figures, width = [cell for row in texts for cell in row if cell], len(matrix.columns)
    if 3 * sum(map(is_word, figures)) >= len(figures):
        return False
    if across and down and {*map(_key, across[:2])} <= {*map(_key, down)}:
        return True
    # An edge list seldom has a row for each of its columns, or ends in a weight of 0.
    is_square = len(texts) == width or width >= TOP - 1
    has_no_loops = is_square and width == 3 and not any(weight_in(texts[n][n]) for n in range(3))
    if is_square and not any(map(is_word, figures)) and (width > 3 or has_no_loops):
        return True
    if width < 2 or sum(map(is_chance, figures)) <= 0.7 * len(figures):
        return False
    # Pages may be numbered 0 and 1, but never with fractions.
    return width > 3 or len(texts) == width or any(not row[0].isdecimal() for row in texts)


def is_adjacency(lines: list[Line]) -> bool:
    """Whether it counts links: all 0 or 1, or whole numbers with none on the diagonal and no percentages."""
    rows = [[weight_in(cell) or 0.0 for cell in row] for row in _matrix_in(lines).texts()]
    if not all(cell.is_integer() for row in rows for cell in row):
        return False
    if all(cell <= 1 for row in rows for cell in row):
        return any(sum(row) > 1 for row in rows)
    has_loops = any(row[at] for at, row in enumerate(rows) if at < len(row))
    return not has_loops and not any(abs(sum(each) - 100) < 2 for each in (*rows, *zip(*rows, strict=True)))


def read_matrix(lines: list[Line], findings: Findings) -> list[Pair]:
    """Every cell, a row at a time."""
    matrix = _matrix_in(lines)
    if matrix.across and folded(matrix.across[-1]) in TOTALS:
        matrix.columns.pop()
    if matrix.down and folded(matrix.down[-1]) in TOTALS:
        matrix.body.pop()
    read = {line.spot for line in (matrix.header, *matrix.body) if line}
    leave_out([line for line in lines if line.spot not in read], "no row of the matrix", findings)
    if header := matrix.header:
        for column in spare_columns(header, matrix.body, [*matrix.columns, matrix.side], findings):
            for spot, row in [header] if column.heading else matrix.body:
                if NUMBER.fullmatch(row[column.place]):
                    message = f"the figure in {address(spot, column.place)} is outside the matrix"
                    findings.tell(spot, f"{message}; move it, or clear it")
    _refuse_oblong(matrix)
    down, across = _names(matrix)
    rows = zip(matrix.body, down, matrix.texts(), strict=True)
    pairs = [
        Pair(line.spot, a, b, text, "") for line, a, row in rows for b, text in zip(across, row, strict=True)
    ]
    corner = header.at(matrix.side) if header and matrix.side is not None else ""
    only_across = {*(matrix.across or [])} - {*(matrix.down or [])}
    if folded(corner) == "tofrom" or all(re.match(r"(?i)from[ _.:-]", name) for name in only_across or [""]):
        return [pair._replace(origin=pair.end, end=pair.origin) for pair in pairs]
    return pairs


def _refuse_oblong(matrix: Matrix) -> None:
    if len(matrix.body) != len(matrix.columns):
        # A lone cell in the last column is the likeliest slip.
        last = [spot for spot, row in matrix.body if matrix.columns and row[matrix.columns[-1]]]
        size = f"{counted(len(matrix.body), 'row')} and {counted(len(matrix.columns), 'column')} of figures"
        message = (
            f"the matrix must be square, but has {size}; a state that is never left needs a row of zeros"
        )
        raise UnreadableError(last[0] if len(last) == 1 else matrix.body[-1].spot, message)


def _names(matrix: Matrix) -> tuple[list[str], list[str]]:
    down = matrix.down or matrix.across or [str(n + 1) for n in range(len(matrix.columns))]
    across = matrix.across or down
    if {*down} != {*across} and all(_DIRECTION.match(name) or name.endswith(",]") for name in down):
        down = [_DIRECTION.sub("", name).strip("[,]") for name in down]
    spelled = {_key(name): name for name in down} | {name: name for name in down}
    across = [spelled.get(name) or spelled.get(_key(name), name) for name in across]
    counts = Counter(down), Counter(across)
    odd = sorted(n for n in {*down, *across} if any(each[n] != 1 for each in counts) or cells.failure(n))
    if odd or "" in down:
        spots = [line.spot for line, name in zip(matrix.body, down, strict=True) if name in odd]
        where = listed(map(quoted, odd)) + (
            f", here and in {matrix.header.spot.label}" if matrix.header else ""
        )
        message = f"the rows and the columns must each name every state once; look at {where}"
        raise UnreadableError(spots[0] if spots else matrix.body[0].spot, message)
    return down, across
