"""The parts of written advice. Anything else in it is a paragraph."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Grid:
    columns: Sequence[str]
    rows: Sequence[Sequence[Any]]

    @classmethod
    def by_column(cls, cells: Mapping[str, Sequence[Any]]) -> "Grid":
        return cls(list(cells), list(zip(*cells.values(), strict=True)))


@dataclass(frozen=True)
class Drawing:
    lines: Sequence[str]


Part = Heading | Grid | Drawing | str
Parts = Iterator[Part]
