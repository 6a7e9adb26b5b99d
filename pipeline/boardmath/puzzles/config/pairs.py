"""A sheet with a row for each link or step (from, to and perhaps a figure), and the likely slips in one."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple
from unicodedata import normalize

from boardmath.core.words import is_one_slip, quoted
from boardmath.inputs.findings import Finding, Findings, Spot
from boardmath.inputs.sheets import cells
from boardmath.inputs.sheets.grid import Line, address
from boardmath.inputs.sheets.leftovers import Column, leave_out, rows_under, spare_columns
from boardmath.inputs.sheets.words import TOTALS, folded
from boardmath.puzzles.config.rows import HEADINGS, NUMBER, header_at, is_word, margin_of, roles_in

DIRECTIONS = {"directed": False, "true": False, "undirected": True, "mutual": True, "false": True}
"""Whether a link counts both ways, by its cell under `Type` or `Directed`."""
Places = list[int | None]


class Pair(NamedTuple):
    spot: Spot
    origin: str
    end: str
    figure: str
    direction: str


def has_odd_header(lines: list[Line]) -> bool:
    """Words that we don't know and that name no page below, over a column of numbers."""
    columns = [*zip(*(row for _, row in lines[:40]), strict=True)]
    below = {cell for _, *rest in columns for cell in rest if cell}
    is_over_figures = any(is_word(top) and all(map(NUMBER.fullmatch, rest)) for top, *rest in columns)
    return len(lines) > 2 and is_over_figures and below.isdisjoint(lines[0].cells)


def is_pairs(lines: list[Line]) -> bool:
    """Rows of two names and perhaps a number, where some name stands in both columns."""
    left = margin_of(lines)
    rows = [[*line.trimmed[left:], "", "", ""] for line in lines[has_odd_header(lines) :]]
    whole = [
        (a, b)
        for a, b, figure, *rest in rows
        if a and b and not any(rest) and NUMBER.fullmatch(figure or "1")
    ]
    # A few rows may have slips, which are then pointed at.
    if not whole or len(rows) - len(whole) > (2 if len(whole) > 2 else 0):
        return False
    return all((a + b).isdecimal() for a, b in whole) or bool({a for a, _ in whole} & {b for _, b in whole})


def pairs_in(lines: list[Line], findings: Findings) -> list[Pair]:
    at = header_at(lines)
    places, lines = _unheaded(lines, findings) if at is None else _headed(lines, at, findings)
    pairs = []
    for line in lines:
        pair = Pair(line.spot, *("" if place is None else line.at(place) for place in places))
        if cause := cells.failure(pair.origin) or cells.failure(pair.end):
            findings.tell(line.spot, cause)
        elif pair.origin and pair.end:
            pairs.append(pair)
        elif folded(pair.origin or pair.end) in TOTALS:
            leave_out([line], "a total", findings)
        else:
            findings.tell(line.spot, "this row needs both a 'from' and a 'to'")
    # pandas writes a column of whole numbers as 1.0 if it once had a gap.
    names = {name for pair in pairs for name in (pair.origin, pair.end)}
    if any("." in name for name in names) and all(re.fullmatch(r"-?\d+(\.0)?", name) for name in names):
        return [p._replace(origin=p.origin.removesuffix(".0"), end=p.end.removesuffix(".0")) for p in pairs]
    return pairs


def unknown_weight(lines: list[Line]) -> Iterator[Finding]:
    """Under a header that we don't know, a third column is only known by adding up to 1."""
    if header_at(lines) is None and has_odd_header(lines):
        heading = lines[0].at(margin_of(lines) + 2)
        if heading and HEADINGS.get(folded(heading)) not in ("weight", "value", "chance"):
            advice = "head the first two 'from' and 'to', and this one 'weight' if it is"
            message = f"the column {quoted(heading)} may or may not be the weight"
            yield Finding(lines[0].spot, f"{message}; {advice}")


def _headed(lines: list[Line], at: int, findings: Findings) -> tuple[Places, list[Line]]:
    header, body = lines[at], rows_under(lines, at, at + 1, findings)
    names = {cell for _, row in body[:100] for cell in row if is_word(cell)}
    for spot, row in lines[:at]:
        if names.intersection(row):
            findings.tell(spot, "this row stands above the header; move it below")
    if not header.cells[-1] and all(row[-1] and row[0] == str(n) for n, (_, row) in enumerate(body, 1)):
        header = Line(header.spot, ["", *header.cells[:-1]])  # R writes no heading over its row numbers
    roles = roles_in(header.cells)
    directions = [(spot, row[roles["direction"]]) for spot, row in body if "direction" in roles]
    direction = roles["direction"] if any(text.casefold() in DIRECTIONS for _, text in directions) else None
    for spot, text in directions if direction is not None else ():
        if text.casefold() not in ("", *DIRECTIONS):
            findings.tell(spot, f"expected directed or undirected, not {quoted(text)}")
    figure = next((roles[role] for role in ("chance", "weight", "value") if role in roles), None)
    places = [roles["origin"], roles["end"], figure, direction]
    for column in spare_columns(header, body, places, findings):
        findings += _doubts(column, header, body, roles)
    return places, body


def _doubts(column: Column, header: Line, body: list[Line], roles: dict[str, int]) -> Iterator[Finding]:
    """About a column that isn't read."""
    name, filled = folded(column.heading), [cell for cell in column.cells if cell]
    figure = "chance" if "chance" in roles else "weight"
    has_figures = 2 * sum(map(is_word, filled)) < len(filled) and name not in ("", "unnamed0", "index", "id")
    if not column.heading and column.place > roles["origin"]:
        for spot in (line.spot for line in body if line.cells[column.place]):
            advice = f"clear {address(spot, column.place)}, or put a number with a comma in quotes"
            yield Finding(spot, f"this row has more cells than the header; {advice}")
    elif name in ("from", "to", "source", "target") or HEADINGS.get(name) == figure:
        yield Finding(header.spot, f"the column {column.called} means the same as another; remove one")
    elif has_figures and roles.keys().isdisjoint({"chance", "weight", "value"}):
        advice = "head it 'weight' or 'probability' if so, or start its heading with #"
        yield Finding(header.spot, f"the column {column.called} may say how likely each row is; {advice}")


def _unheaded(lines: list[Line], findings: Findings) -> tuple[Places, list[Line]]:
    left = margin_of(lines)
    first, others = lines[0].cells[left : left + 2], (cell for _, row in lines[1:] for cell in row)
    is_alone = len(lines) > 2 and {*first}.isdisjoint(others)
    is_size = len(lines) > 2 and lines[0].trimmed[left:] == [first[0], first[0], str(len(lines) - 1)]
    if has_odd_header(lines):
        leave_out(lines[:1], "a header", findings)
        lines = lines[1:]
    elif (is_alone and all(map(is_word, first))) or (is_size and first[0].isdecimal()):
        what = "a link, or the graph's size; delete it, or" if is_size else "a header or a pair;"
        findings.tell(lines[0].spot, f"this row could be {what} head the columns 'from' and 'to'")
    elif first == ["0", "1"] and not any("0" in row[left : left + 2] for _, row in lines[1:]):
        message = "this row is read as a pair; if it is a header, as pandas writes one, delete it"
        findings.tell(lines[0].spot, message, "notice")
    for line in (line for line in lines if any(line.cells[left + 3 :])):
        message = f"{address(line.spot, len(line.trimmed) - 1)} is past from, to and a figure"
        findings.tell(line.spot, f"{message}; clear it, or head the columns")
    return [left, left + 1, left + 2, None], lines


def doubtful_names(pairs: list[Pair], most_dead_ends: int, remedy: str) -> Iterator[Finding]:
    """Where there are more dead ends than `most_dead_ends`, being one is no sign of a slip."""
    spots: dict[str, Spot] = {}
    for pair in pairs:
        spots.setdefault(pair.origin, pair.spot)
        spots.setdefault(pair.end, pair.spot)
    origins, mentions = {pair.origin for pair in pairs}, Counter(pair.end for pair in pairs)
    dead_ends = [name for name in spots if name not in origins]
    for name in dead_ends if len(dead_ends) <= most_dead_ends else ():
        surer = (other for other in spots if other in origins or mentions[other] > mentions[name])
        if meant := next((other for other in surer if is_one_slip(name, other)), None):
            message = f"nothing leads on from {quoted(name)}; did you mean {quoted(meant)}?"
            yield Finding(spots[name], f"{message} If not, give it {remedy}")
    for name in {"NA", "NaN", "nan"}.intersection(dead_ends):
        message = f"{quoted(name)} may mark a missing name"
        yield Finding(spots[name], f"{message}; delete the row, or give it {remedy}")
    # These aren't merged: in genetics, AA and Aa are two states.
    spellings: dict[str, str] = {}
    for name, spot in spots.items():
        other = spellings.setdefault(normalize("NFKC", name).casefold().removesuffix("."), name)
        if other != name:
            yield Finding(spot, f"{quoted(other)} and {quoted(name)} are read as two names", "warning")


def doubtful_weights(pairs: list[Pair], separator: str | None) -> Iterator[Finding]:
    """`1,200` may be 1.2 or 1200. So may `1.200`, where a comma is or could be the decimal mark."""
    figures = {pair.figure for pair in pairs}
    grouped = {text for text in figures if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", text)}
    has_points, has_commas = (any(mark in text for text in figures - grouped) for mark in ".,")
    is_round = any(map(str.isdecimal, figures)) and all(text.endswith("0") for text in grouped)
    doubts_point = has_commas or (not has_points and (separator == ";" or is_round))
    for pair in pairs:
        if pair.figure in grouped and ("," in pair.figure or doubts_point):
            message = f"{quoted(pair.figure)} may have decimals or a thousands separator"
            yield Finding(pair.spot, f"{message}; write it with digits only, or with four decimals")
        elif not pair.figure and len(figures) > 1:
            yield Finding(pair.spot, "this link has no weight, so it counts as 1", "warning")
