"""Finding a table's header, and which column plays each role.

A heading is split into known words, so `PriceList`, `list_price` and `the list price` need no entries of
their own. A heading with an unknown word has no meaning: `max_price` is no price.
"""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from boardmath.core.words import listed, quoted
from boardmath.inputs.findings import Findings, Spot, UnreadableError
from boardmath.inputs.limits import HEADER_WITHIN
from boardmath.inputs.sheets import cells
from boardmath.inputs.sheets.grid import Line
from boardmath.inputs.sheets.words import COMMON_HEADINGS, folded

UNIT = re.compile(
    r"(?:[(\[]|\bin )(?:in )?[$£€]? ?(?:(?P<K>k|thousands?|tsd|'?(?:1,?)?000'?s?)|(?P<M>m|mio|mn|millions?))"
    r"\.? ?[$£€]?(?:[)\]]|$)",
    re.IGNORECASE,
)
"""The end of `Price (thousands)` or `Price in $M`."""


class Role(NamedTuple):
    name: str
    doubt: int = 0
    """Among columns with one role, the least doubtful is taken."""


class Headings:
    """The headings of one type of sheet. A game whose columns need more thought overrides the methods."""

    naming_roles: tuple[str, ...] = ("name",)
    """The roles that a column of names may seem to have."""
    text_roles: tuple[str, ...] = ("name",)
    telling_roles: tuple[str, ...] = ()
    """Those that a row of totals would leave blank."""
    unused_roles: tuple[str, ...] = ()
    """Those that no result depends on."""
    companions: Collection[str] = ()
    """The folded titles of worksheets that go with the table, and are no rivals to it."""

    def __init__(self, words: dict[str, str], roles: dict[Role, str], example: str) -> None:
        """`words` has the meaning of each folded word, and `roles` the sets of meanings that make a role."""
        self.example = example
        self._words = COMMON_HEADINGS | words
        self._roles = {
            frozenset(each.split()): role for role, sets in roles.items() for each in sets.split(",")
        }
        self._split = lru_cache(maxsize=4096)(self._meanings_in)

    def roles_in(self, row: list[str]) -> list[Role | None]:
        texts = (UNIT.sub("", text).replace("#", " number ").replace("°", "") for text in row)
        # No heading has two digits in a row, and a matrix has thousands of cells that do.
        words = ("" if len(text) >= 80 or re.search(r"\d\d", text) else folded(text) for text in texts)
        found = map(self._split, words)
        return [self.role_for(frozenset(meanings) - {"filler"}) if meanings else None for meanings in found]

    def role_for(self, meanings: frozenset[str]) -> Role | None:
        return self._roles.get(meanings)

    def settled(self, roles: dict[int, Role], columns: list[list[str]]) -> dict[int, Role]:
        """Each column's role, now that its cells are known."""
        return roles

    def stands_alone(self, name: str) -> bool:
        """Whether a row with this name needs no figures."""
        return False

    def _meanings_in(self, text: str) -> tuple[str, ...] | None:
        """The meanings of the known words that make up the text, longest word first."""
        if not text:
            return ()
        for size in range(min(len(text), 14), 0, -1):
            word = text[:size]
            meaning = word if re.fullmatch("[0-9]", word) else self._words.get(word)
            if meaning and (rest := self._split(text[size:])) is not None:
                return None if meaning.isdecimal() and rest[:1] and rest[0].isdecimal() else (meaning, *rest)
        return None


class Header(NamedTuple):
    spot: Spot
    start: int
    end: int
    """The header is lines[start:end]."""
    cells: list[str]
    roles: list[Role | None]

    @property
    def score(self) -> int:
        return len({role.name for role in self.roles if role})

    def has_names(self, headings: Headings) -> bool:
        return any(role and role.name in headings.naming_roles for role in self.roles)


def find_header(lines: list[Line], headings: Headings) -> Header | None:
    """The row, or pair of rows, that names the most roles."""
    headers = [
        Header(lines[start].spot, start, end, texts, headings.roles_in(texts))
        for start, end, texts in _candidates(lines[:HEADER_WITHIN])
    ]
    named = [header for header in headers if header.score >= 3 or header.has_names(headings)]
    best = max(named, key=lambda header: (header.score, header.start - header.end), default=None)
    return best if best and best.score >= 2 else None


def _candidates(lines: list[Line]) -> Iterator[tuple[int, int, list[str]]]:
    for start, line in enumerate(lines):
        if sum(map(bool, line.cells)) < 2:
            continue
        yield start, start + 1, [line.cells[0].removeprefix("# "), *line.cells[1:]]
        # One heading may stand over several lesser ones.
        if start + 1 < len(lines):
            pairs = list(zip_longest(line.cells, lines[start + 1].cells, fillvalue=""))
            if any(below and not above for above, below in pairs):
                yield start, start + 2, [" ".join(filter(None, dict.fromkeys(pair))) for pair in pairs]


def columns_of(header: Header, lines: list[Line], headings: Headings, findings: Findings) -> dict[str, int]:
    """The index of the column for each role."""
    width = max([len(header.cells), *(len(line.cells) for line in lines)])
    values = [[line.at(i) for line in lines] for i in range(width)]
    roles = headings.settled({index: role for index, role in enumerate(header.roles) if role}, values)
    if lines and all(role.name != "name" for role in roles.values()):
        roles[_name_column(header, values, roles, headings, findings)] = Role("name")
    columns: dict[str, int] = {}
    for index, role in sorted(roles.items(), key=lambda item: item[1].doubt):
        first = columns.setdefault(role.name, index)
        if roles[first] == role and values[first] != values[index] and role.name not in headings.unused_roles:
            both = f"{quoted(header.cells[first])} and {quoted(header.cells[index])}"
            message = f"the columns {both} mean the same; rename or remove one: {headings.example}"
            findings.tell(header.spot, message)
    return columns


def _name_column(
    header: Header, values: list[list[str]], roles: dict[int, Role], headings: Headings, findings: Findings
) -> int:
    """With no heading to go by, the only column whose cells are nearly all different words."""
    words = [
        {cell for cell in column if re.search(r"[^\W\d]{2}", cell) and cells.figure(cell) is None}
        for column in values
    ]
    wordy = [index for index, column in enumerate(values) if len(words[index]) > 0.7 * len(column)]
    found = [i for i in wordy if i not in roles] or [i for i in wordy if roles[i].name in headings.text_roles]
    if len(found) != 1:
        choices = listed((_called(header, index) for index in found), "or")
        cause = f"the names could be in column {choices}" if found else "no column holds the names"
        raise UnreadableError(header.spot, f"{cause}; head one 'name'")
    message = f"the names are read from column {_called(header, found[0])}"
    findings.tell(Spot(header.spot.file), message, "notice")
    return found[0]


def _called(header: Header, index: int) -> str:
    heading = header.cells[index] if index < len(header.cells) else ""
    return quoted(heading) if heading else f"number {index + 1}, which has no heading"
