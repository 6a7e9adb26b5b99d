"""The rows of a sheet that holds a chain or links, and the figures in them."""

import re
from fractions import Fraction
from statistics import mode

from boardmath.core.words import quoted
from boardmath.inputs.findings import Findings
from boardmath.inputs.sheets import cells
from boardmath.inputs.sheets.grid import Grid, Line
from boardmath.inputs.sheets.leftovers import is_comment, leave_out
from boardmath.inputs.sheets.words import columns_in, meanings
from boardmath.puzzles.config.fractions import exact

HEADINGS = meanings(
    origin="from source src origin fromstate frompage fromnode fromnodeid current currentstate state "
    "node1 var1 sourceid fromid",
    end="to target dst dest destination tostate topage tonode tonodeid next nextstate "
    "node2 var2 targetid toid",
    chance="probability probabilities prob p pr chance transitionprobability",
    weight="weight weights w count",
    value="value freq frequency",
    direction="type edgetype direction directed",
)
_NETWORKX = re.compile(r"\{(?:'weight': (\S+))?\}")
NUMBER = re.compile(r"-?(\d[\d.,]*|[.,]\d+)(e[-+]?\d+)? ?%?|\d+ ?/ ?\d+", re.IGNORECASE)


def figure_in(text: str) -> Fraction:
    """Raises ValueError with the cause."""
    if text.casefold() in ("", "-", "–", ".", "false", "true"):
        return Fraction(text.casefold() == "true")
    typed = cells.normal(text).replace(",", ".")
    try:
        figure = exact(typed.removesuffix("%")) / (100 if typed.endswith("%") else 1)
        float(figure)  # too large a one overflows here, and not later
    except (ValueError, OverflowError):
        message = f"expected a chance such as 0.25, 1/4 or 25%, not {quoted(text)}"
        raise ValueError(cells.failure(text) or message) from None
    return figure


def weight_in(text: str) -> float | None:
    try:
        return float(text) if re.fullmatch(r"[0-9]+(\.[0-9]*)?", text) else float(figure_in(text))
    except ValueError:
        return None


def is_chance(text: str) -> bool:
    try:
        return figure_in(text) <= 1
    except ValueError:
        return False


def is_word(text: str) -> bool:
    return not (NUMBER.fullmatch(text) or is_chance(text) or cells.failure(text))


def roles_in(header: list[str]) -> dict[str, int]:
    found = columns_in(header, HEADINGS)
    return found if {"origin", "end"} <= found.keys() else {}


def header_at(lines: list[Line]) -> int | None:
    return next((index for index, line in enumerate(lines[:10]) if roles_in(line.cells)), None)


def rows_of(grid: Grid, findings: Findings) -> list[Line]:
    """All of one length, without titles and comments. A header may be written as a comment."""
    lines: list[Line] = []
    usual = mode([len(line.cells) for line in grid.lines[99::-1]] or [0])
    for line in grid.lines:
        first, *rest = line.cells
        is_marked = first.startswith(("#", "%"))
        # With spaces between the cells, only its length tells `#my notes` from a link.
        is_prose = len(line.cells) != usual if grid.separator == " " else " " in first and not lines
        if is_marked and not lines and roles_in(bare := [*filter(None, (first.lstrip("#% "), *rest))]):
            lines.append(Line(line.spot, bare))
        elif is_comment(line) or (is_marked and is_prose) or (not lines and sum(map(bool, line.cells)) < 2):
            leave_out([line], "a title or a comment", findings)
        elif len(rest) > 1 and (extra := _NETWORKX.fullmatch(" ".join(rest[1:]))):
            lines.append(Line(line.spot, [first, rest[0], extra[1] or "1"]))
        else:
            lines.append(line)
    if len(lines) > 2 and _is_default_header(lines):
        spot, top = lines[0]
        lines[0] = Line(spot, [""] * (not top[0]) + ["from", "to", "value"][: sum(map(bool, top))])
    width = max((len(line.trimmed) for line in lines), default=0)
    return [Line(spot, (row + [""] * (width - len(row)))[:width]) for spot, row in lines]


def _is_default_header(lines: list[Line]) -> bool:
    """As pandas and R head a list of pairs whose columns have no names, and a matrix too."""
    top, left = lines[0].trimmed, int(not lines[0].cells[0])
    if " ".join(top[left:]) not in ("0 1", "0 1 2", "V1 V2", "V1 V2 V3"):
        return False
    names = [line.at(left + at) for line in lines[1:20] for at in (0, 1)]
    are_numbered = all(map(str.isdecimal, names)) and len(lines) - 1 != len(top) - left
    return all(map(is_word, names)) or (are_numbered and top[0] != "0")


def margin_of(lines: list[Line]) -> int:
    """The empty columns at the left."""
    return min((next(at for at, cell in enumerate(row) if cell) for _, row in lines if any(row)), default=0)
