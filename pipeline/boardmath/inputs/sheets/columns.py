"""Finding a table's header, and which column plays each role."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import zip_longest

from boardmath.core.words import listed, quoted
from boardmath.inputs.findings import Finding, Spot, UnreadableError
from boardmath.inputs.sheets import cells
from boardmath.inputs.sheets.grid import Line
from boardmath.inputs.sheets.headings import BOARD, Role, role_of
from boardmath.inputs.sheets.words import KINDS, folded


@dataclass(frozen=True)
class Header:
    kind: str
    spot: Spot
    start: int
    end: int
    """The header is lines[start:end]."""
    cells: list[str]
    roles: list[Role | None]

    @property
    def score(self) -> int:
        return len({role.name for role in self.roles if role})


def find_header(lines: list[Line], kinds: list[str]) -> Header | None:
    """The row, or pair of rows, that names the most roles."""
    headers = [
        Header(kind, lines[start].spot, start, end, texts, _roles(texts, kind))
        for start, end, texts in _candidates(lines)
        for kind in kinds
    ]
    named = [h for h in headers if h.score >= 3 or any(r and r.name in ("name", "square") for r in h.roles)]
    best = max(named, key=lambda header: (header.score, header.start - header.end), default=None)
    return best if best and best.score >= 2 else None


def _candidates(lines: list[Line]) -> Iterator[tuple[int, int, list[str]]]:
    for start, line in enumerate(lines):
        if sum(map(bool, line.cells)) < 2:
            continue
        yield start, start + 1, [line.cells[0].removeprefix("# "), *line.cells[1:]]
        # "Rent" may stand over "1 house", "2 houses" and so on.
        if start + 1 < len(lines):
            pairs = list(zip_longest(line.cells, lines[start + 1].cells, fillvalue=""))
            if any(below and not above for above, below in pairs):
                yield start, start + 2, [" ".join(filter(None, dict.fromkeys(pair))) for pair in pairs]


def _roles(texts: list[str], kind: str) -> list[Role | None]:
    roles = [role_of(text, kind) if text else None for text in texts]
    # Bare numbers are headings only as a run; otherwise this is a row of data.
    if not {"1", "2", "3", "4"} <= set(texts):
        return [None if folded(text).isdecimal() else role for text, role in zip(texts, roles, strict=True)]
    return roles


def columns_of(header: Header, lines: list[Line], findings: list[Finding]) -> dict[str, int]:
    """The index of the column for each role. The columns left over are named in a notice."""
    width = max((len(line.cells) for line in lines), default=0)
    values = [[line.cells[i] if i < len(line.cells) else "" for line in lines] for i in range(width)]
    values += [[""] * len(lines)] * (len(header.cells) - width)
    roles = {index: role for index, role in enumerate(header.roles) if role}
    if header.kind == BOARD:
        roles = _by_content(roles, values)
    columns: dict[str, int] = {}
    for index, role in sorted(roles.items(), key=lambda item: item[1].doubt):
        first = columns.setdefault(role.name, index)
        if roles[first] == role and values[first] != values[index]:
            both = f"{quoted(header.cells[first])} and {quoted(header.cells[index])}"
            findings.append(Finding(header.spot, f"the columns {both} mean the same; rename or remove one"))
    if "name" not in columns and lines:
        raise UnreadableError(header.spot, "no column holds the names; head one 'name'")
    ignored = [
        quoted(heading) if heading else f"number {index + 1}, which has no heading"
        for index, (heading, column) in enumerate(zip_longest(header.cells, values))
        if index not in columns.values() and any(column)
    ]
    if ignored:
        message = f"ignored the column{'s' * (len(ignored) > 1)} {listed(ignored)}"
        findings.append(Finding(Spot(header.spot.file), message, "notice"))
    return columns


def _by_content(roles: dict[int, Role], values: list[list[str]]) -> dict[int, Role]:
    """Settles the headings that mean different things in different sheets."""
    given = {role.name for role in roles.values()}
    settled = {}
    for index, role in roles.items():
        filled = [text for text in values[index] if not cells.is_blank(text)]
        numbers = _numbers(filled)
        numeric = len(numbers) > len(filled) / 2
        kinds = sum(folded(text) in KINDS for text in filled) > len(filled) * 0.6
        if role.name == "square":
            role = Role("position", 1) if numeric else Role("kind", 1) if kinds else Role("name", 1)
        elif role.name == "counter":
            if not numeric or len(set(numbers)) < len(filled) * 0.8:
                continue
            # Of two counters, one that only numbers the rows is the less likely to give positions.
            role = Role("counter", int(numbers == list(range(numbers[0], numbers[0] + len(numbers)))))
            role = role._replace(doubt=role.doubt * 1000 + index)
        elif role.name == "value":
            role = Role("amount" if "price" in given else "price", 2)
        elif role.name == "kind" and "group" not in given and not kinds and not numeric:
            role = Role("group", 2)
        elif role.name.startswith("rent") and "rent6" in given and "rent0" not in given:
            role = Role(f"rent{int(role.name[4:]) - 1}", role.doubt)  # rent1 to rent6
        settled[index] = role
    if any(role.name == "position" for role in settled.values()):
        settled = {index: role for index, role in settled.items() if role.name != "counter"}
    return {index: role for index, role in settled.items() if role.name != "rent6"}


def _numbers(texts: list[str]) -> list[int]:
    numbers = []
    for text in texts:
        with suppress(ValueError):
            numbers.append(cells.whole(text) or 0)
    return numbers
