"""The one place where a sheet's rows and columns are left out. Each is named to the user."""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import NamedTuple

from boardmath.core.words import listed, quoted
from boardmath.inputs.findings import Findings
from boardmath.inputs.sheets.grid import Line, address
from boardmath.inputs.sheets.words import is_switched_off

_COMMENT = re.compile(r"(?:#+|%+)(?: |$)|//|##|%%")


class Column(NamedTuple):
    place: int
    heading: str
    called: str
    """In messages."""
    cells: list[str]


def is_comment(line: Line) -> bool:
    """`# note` is one. `#python` is a name, if the row has more to it."""
    first = line.cells[0]
    return first.startswith(("#", "%", "/")) and (not any(line.cells[1:]) or bool(_COMMENT.match(first)))


def leave_out(lines: Sequence[Line], what: str, findings: Findings) -> None:
    for line in lines:
        text = " ".join(filter(None, line.cells))
        findings.tell(line.spot, f"{quoted(text)} is left out, as {what}", "notice")


def uncommented(lines: Sequence[Line], findings: Findings) -> list[Line]:
    leave_out([*filter(is_comment, lines)], "a comment", findings)
    return [line for line in lines if not is_comment(line)]


def rows_under(lines: Sequence[Line], start: int, end: int, findings: Findings) -> list[Line]:
    """Under the header, which is `lines[start:end]`, and without comments and repeats of it."""
    leave_out(lines[:start], "it stands above the table", findings)
    header = [line.trimmed for line in lines[start:end]]
    return [line for line in uncommented(lines[end:], findings) if line.trimmed not in header]


def spare_columns(
    header: Line, lines: Sequence[Line], used: Collection[int | None], findings: Findings
) -> list[Column]:
    """Names those that nothing reads. Returns them, but for a count of the rows and any headed with a `#`."""
    spare = []
    for at in sorted({*range(max(len(line.cells) for line in (header, *lines)))}.difference(used)):
        heading, cells = header.at(at), [line.at(at) for line in lines]
        if heading or any(cells):
            filled = (address(line.spot, at) for line in lines if line.at(at))
            called = quoted(heading) if heading else f"with no heading ({listed(filled, most=4)})"
            spare.append(Column(at, heading, called, cells))
    if spare:
        names = listed((column.called for column in spare), most=len(spare))
        findings.tell(header.spot, f"ignored the column{'s' * (len(spare) > 1)} {names}", "notice")
    return [each for each in spare if not is_switched_off(each.heading) and not _counts_rows(each.cells)]


def _counts_rows(column: Sequence[str]) -> bool:
    """As in 1, 2, 3, which may start again."""
    if len(column) < 3 or not all(cell.isdecimal() and len(cell) < 9 for cell in column):
        return False
    numbers = list(map(int, column))
    steps = [after - before for before, after in pairwise(numbers) if after > 1 or before < 3]
    return len(steps) > 1 and set(steps) == {1}
