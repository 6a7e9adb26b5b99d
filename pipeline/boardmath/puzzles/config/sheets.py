"""Telling whether a sheet holds a chain or links, and reading them."""

import re
from collections import defaultdict
from fractions import Fraction
from itertools import islice, takewhile
from weakref import WeakKeyDictionary

from boardmath.core.words import quoted
from boardmath.inputs.findings import Findings, Spot, UnreadableError
from boardmath.inputs.sheets import cells
from boardmath.inputs.sheets.grid import Grid, Line
from boardmath.inputs.sheets.sheet_type import Fit
from boardmath.inputs.tree import Fields, Node
from boardmath.puzzles.config.chain import BY_COLUMNS, MAX_STATES, is_by_columns
from boardmath.puzzles.config.links import MAX_LINKS
from boardmath.puzzles.config.matrices import TOP, holds_matrix, is_adjacency, read_matrix
from boardmath.puzzles.config.pairs import (
    DIRECTIONS,
    Pair,
    doubtful_names,
    doubtful_weights,
    has_odd_header,
    is_pairs,
    pairs_in,
    unknown_weight,
)
from boardmath.puzzles.config.rows import figure_in, header_at, margin_of, roles_in, rows_of, weight_in

CHAIN_EXAMPLE = "a chain is a square matrix of chances, or has the columns from, to and probability"
LINKS_EXAMPLE = "links are a row each, with the page that has the link, the page it points to and any weight"


_FITS: WeakKeyDictionary[Grid, tuple[Fit, Fit]] = WeakKeyDictionary()
"""Both types are asked about each grid, and the answer may take a pass over all of its rows."""
_MOST_NAMED = 20
_UNDIRECTED = re.compile(
    r"^(?!.*\bdirected\b).*(?<!not )\bundirected\b(?!\W+(?:false|no|0)\b)|^% ?sym\b", re.IGNORECASE
)
"""As the SNAP and KONECT collections say it, in a comment."""


def chain_fit(grid: Grid) -> Fit:
    return _fits(grid)[0]


def links_fit(grid: Grid) -> Fit:
    return _fits(grid)[1]


def _fits(grid: Grid) -> tuple[Fit, Fit]:
    if grid not in _FITS:
        _FITS[grid] = _judged(grid)
    return _FITS[grid]


def _judged(grid: Grid) -> tuple[Fit, Fit]:
    lines = rows_of(Grid(grid.lines[: 2 * TOP], separator=grid.separator), Findings())[:TOP]
    if holds_matrix(lines):
        sure, is_chain = Fit.SURE, not (is_adjacency(lines) and is_adjacency(rows_of(grid, Findings())))
    elif (at := header_at(lines)) is not None:
        roles = roles_in(lines[at].cells)
        body, figure = lines[at + 1 :], roles.get("weight", roles.get("value"))
        if "chance" in roles or figure is None:
            sure, is_chain = Fit.SURE, "chance" in roles
        elif "weight" in roles:
            sure, is_chain = Fit.LIKELY if _shares_out(grid, body, figure) else Fit.SURE, False
        else:
            sure, is_chain = Fit.LIKELY, _shares_out(grid, body, figure, or_nearly=True)
    elif is_pairs(lines):
        sure, is_chain = Fit.LIKELY, _shares_out(grid, lines[has_odd_header(lines) :], margin_of(lines) + 2)
    else:
        return Fit.NONE, Fit.NONE
    return (sure, Fit.POSSIBLE) if is_chain else (Fit.POSSIBLE, sure)


def _shares_out(grid: Grid, top: list[Line], column: int, or_nearly: bool = False) -> bool:
    """Whether the figures from most states add up to 1. One may have a slip.

    Nearly: they all add up to 100, or those to each state to 1. That is a chain with a mistake, and no links.
    """
    figures = [weight_in(line.at(column)) or 0 for line in top]
    plausible = sum(0 <= figure <= (100 if or_nearly else 1) for figure in figures)
    if 2 * plausible <= len(top) or not any(figures):
        return False
    pairs = [(pair, weight_in(pair.figure) or 0) for pair in pairs_in(rows_of(grid, Findings()), Findings())]
    out: dict[str, float] = defaultdict(float)
    into: dict[str, float] = defaultdict(float)
    for pair, figure in pairs:
        out[pair.origin] += figure
        into[pair.end] += figure
    leaving, arriving = ([total for total in totals.values() if total] for totals in (out, into))
    if any(0 < figure < 1 for _, figure in pairs):
        is_turned = or_nearly and len(arriving) > 1 and all(abs(total - 1) < 0.02 for total in arriving)
        return is_turned or 2 * sum(abs(total - 1) < 0.02 for total in leaving) >= len(leaving)
    return or_nearly and len(pairs) > len(leaving) > 1 and {*leaving} == {100}


def links_keys(grid: Grid, findings: Findings) -> Fields:
    lines = rows_of(grid, findings)
    if holds_matrix(lines):
        pairs = [pair._replace(figure=pair.figure or "0") for pair in read_matrix(lines, findings)]
        message = "read as an adjacency matrix, in which each row has the links from one page"
        findings.tell(Spot(lines[0].spot.file), message, "notice")
    else:
        pairs = pairs_in(lines, findings)
        findings += unknown_weight(lines)
    pages = [name for pair in pairs for name in (pair.origin, pair.end)]
    links = _links([pair for pair in pairs if pair.figure != "0" or pair.origin == pair.end], grid, findings)
    linked = {name for link in links for name in link.value[:2]}
    unlinked = [name for name in dict.fromkeys(pages) if name not in linked]
    return {"links": links} | ({"pages": unlinked} if unlinked else {})


def _links(pairs: list[Pair], grid: Grid, findings: Findings) -> list[Node]:
    above = takewhile(lambda line: pairs and line.spot != pairs[0].spot, grid.lines)
    said = [spot for spot, row in above if _UNDIRECTED.search(" ".join(row))]
    links, mirrored = [], []
    for spot, origin, end, figure, direction in pairs:
        if (weight := weight_in(figure or "1")) is None:
            cause = cells.failure(figure) or f"expected a weight that is not negative, not {quoted(figure)}"
            findings.tell(spot, cause)
        elif weight:
            links.append(Node((origin, end, weight), spot))
            if DIRECTIONS.get(direction.casefold()) or (said and not direction):
                mirrored.append(Node((end, origin, weight), spot))
    findings[:] = [each for each in findings if each.spot not in said]
    for spot in said:
        findings.tell(spot, "the graph is undirected, so each link is read both ways", "notice")
    findings += islice(doubtful_weights(pairs, grid.separator), _MOST_NAMED)
    remedy = "a link to itself, with a weight of 0"
    findings += islice(doubtful_names(pairs, 0 if mirrored else 3, remedy), _MOST_NAMED)
    # Some undirected lists give each link both ways already.
    given = {link.value for link in links}
    links += [link for link in mirrored if link.value not in given]
    if mirrored and len(links) > MAX_LINKS:
        message = f"read both ways, there are {len(links):,} links; the limit is {MAX_LINKS:,}"
        raise UnreadableError(Spot(pairs[0].spot.file), message)
    return links


def chain_keys(grid: Grid, findings: Findings) -> Fields:
    lines = rows_of(grid, findings)
    if holds_matrix(lines):
        return {"transitions": _from_matrix(lines, findings)}
    states: dict[str, Node] = {}
    pairs = pairs_in(lines, findings)
    for pair in pairs:
        spot, origin, end, chance, _ = pair
        row = states.setdefault(origin, Node({}, spot)).value
        if end in row:
            message = f"the chance from {quoted(origin)} to {quoted(end)} is also in {row[end].spot.label}"
            findings.tell(spot, message)
        if not chance:
            findings.tell(spot, "this row has no chance, so it counts as 0", "warning")
        row[end] = Node(_chance(pair, findings), spot)
    for pair in pairs:
        states.setdefault(pair.end, Node({}, pair.spot))
    most = MAX_STATES if len(states) <= MAX_STATES else 0
    findings += islice(doubtful_names(pairs, most, "a row to itself, with a chance of 1"), _MOST_NAMED)
    return {"transitions": states}


def _chance(pair: Pair, findings: Findings) -> Fraction:
    try:
        return Fraction(0) if pair.figure == "0" else figure_in(pair.figure)
    except ValueError as error:
        findings.tell(pair.spot, f"{error} (to {quoted(pair.end)})")
        return Fraction(0)


def _from_matrix(lines: list[Line], findings: Findings) -> dict[str, Node]:
    rows: dict[str, list[Pair]] = {}
    for pair in read_matrix(lines, findings):
        rows.setdefault(pair.origin, []).append(pair)
    down, spots = [*rows], [row[0].spot for row in rows.values()]
    file, across = spots[0].file, [pair.end for pair in rows[down[0]]]
    chances = [[_chance(pair, findings) for pair in row] for row in rows.values()]
    if all(abs(sum(map(float, row)) - 100) < 2 or not any(row) for row in chances) and any(map(any, chances)):
        findings.tell(Spot(file), "the rows add up to 100, so they are read as percentages", "notice")
        chances = [[each / 100 for each in row] for row in chances]
    if is_by_columns(chances):
        findings.tell(Spot(file), BY_COLUMNS, "notice")
        chances, down, across = [list(column) for column in zip(*chances, strict=True)], across, down
        spots = [Spot(file, 0, f"column {quoted(name)}") for name in down]
    return {
        state: Node({end: Node(each, at) for end, each in zip(across, row, strict=True) if each}, at)
        for state, row, at in zip(down, chances, spots, strict=True)
    }
