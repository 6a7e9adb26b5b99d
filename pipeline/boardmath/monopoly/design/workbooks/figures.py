"""The cells of a designer's workbook that hold a board's figures, and what each must now say."""

import re
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

from boardmath.core.amounts import parts_of
from boardmath.inputs.findings import Findings
from boardmath.inputs.sheets import cells
from boardmath.inputs.sheets.file import SheetFile
from boardmath.inputs.sheets.grid import Line, Place
from boardmath.inputs.sheets.table import read_table
from boardmath.monopoly.board.config import Board, Street
from boardmath.monopoly.board.sheet.headings import BOARD_HEADINGS
from boardmath.monopoly.board.sheet.literal import STREET_HEADINGS
from boardmath.monopoly.board.sheet.rules import setting_cells
from boardmath.monopoly.board.sheet.words import MORTGAGE, RENTS, SHOWN_ON, SUMS
from boardmath.monopoly.design.levers import figures_of

ROLES = ("price", "house_cost", *RENTS)


class Figure(NamedTuple):
    place: Place
    old: list[int]
    """One figure, or a street's rents where a cell lists them."""
    new: list[int]

    def as_typed(self, was: Any) -> Any:
        """In the cell's own manner: `$60`, or 600 under a heading in thousands."""
        if len(self.new) > 1:
            return (re.findall(r"[;|/] ?", str(was)) or [", "])[0].join(map(str, self.new))
        shown = cells.figure(was) if isinstance(was, str) else was
        value = Fraction(self.new[0]) * (Fraction(str(shown)) / self.old[0] if shown and self.old[0] else 1)
        number = int(value) if value.denominator == 1 else float(value)
        if not isinstance(was, str):
            return number
        parts = parts_of(was)
        return f"{parts['before']}{number}{' ' * bool(parts['after'])}{parts['after']}"


class Layout:
    """Of the worksheet that lists the squares."""

    def __init__(self, path: Path) -> None:
        self.table = table = read_table(SheetFile(path, Findings()), BOARD_HEADINGS)
        self.settings = setting_cells(table)
        self.columns = dict(table.columns)
        lines = [line for line in table.grid.lines if line.spot.line > table.spot.line]
        read = {row.spot.line for row in table.rows}
        ranked = sorted(lines, key=lambda line: line.spot.line in read)
        self.lines = {line.at(self.columns["name"]).casefold(): line for line in ranked}
        self.lists_rents = "rent1" not in self.columns and any(
            len(re.findall(r"\d+", row.text("rent0"))) >= len(RENTS) for row in table.rows
        )

    def place(self, row: int, role: str) -> Place:
        return Place(self.table.grid.worksheet, row, self.columns[role] + 1)

    def add_columns(self, used: int) -> dict[Place, str]:
        """The headings of those that the classic board supplied, which it does only for its own figures."""
        roles = ROLES[:2] if self.lists_rents else ROLES
        lacking = [
            pair for pair in zip(roles, STREET_HEADINGS[1:], strict=False) if pair[0] not in self.columns
        ]
        self.columns |= {role: used + at for at, (role, _) in enumerate(lacking)}
        return {self.place(self.table.spot.line, role): heading for role, heading in lacking}

    def figures(self, before: Board, after: Board) -> Iterator[Figure]:
        for old, new in zip(before.squares, after.squares, strict=True):
            if not (line := self.lines.get(old.name.casefold())):
                continue
            if isinstance(old, Street) and isinstance(new, Street):
                yield from self._of_street(line, old, new)
            elif rule := SHOWN_ON.get(old.kind):
                was, now = getattr(before.rules, rule), getattr(after.rules, rule)
                for role in (role for role in SUMS if self._figure(line, role)):
                    yield Figure(self.place(line.spot.line, role), [was], [now])

    def _of_street(self, line: Line, old: Street, new: Street) -> Iterator[Figure]:
        row = line.spot.line
        for role, was, now in zip(ROLES, figures_of(old), figures_of(new), strict=True):
            if role == "rent0" and self.lists_rents:
                yield Figure(self.place(row, role), [*old.rents], [*new.rents])
                break
            if role in self.columns:
                yield Figure(self.place(row, role), [was], [now])

    def implied(self, before: Board, after: Board) -> Iterator[Figure]:
        """The figures that follow from a street's others, and that are checked against them."""
        for at, old in before.streets().items():
            line, new = self.lines.get(old.name.casefold()), after.streets()[at]
            pairs = {
                "group_rent": (old.rents[0], new.rents[0]),
                "hotel_cost": (old.house_cost, new.house_cost),
            }
            for role, (was, now) in pairs.items():
                if line and self._figure(line, role):
                    yield Figure(self.place(line.spot.line, role), [was], [now])

    def mortgages(self, before: Board, after: Board) -> Iterator[Place]:
        """The designer's own, of the streets whose prices change."""
        header = next(line for line in self.table.grid.lines if line.spot.line == self.table.spot.line)
        columns = [at for at, heading in enumerate(header.cells) if MORTGAGE.search(heading)]
        streets = after.streets()
        for at, old in before.streets().items():
            if old.price != streets[at].price and (line := self.lines.get(old.name.casefold())):
                filled = (column for column in columns if line.at(column))
                yield from (Place(self.table.grid.worksheet, line.spot.line, each + 1) for each in filled)

    def read(self) -> set[Place]:
        """Every cell whose saved value the board rests on."""
        roles = self.table.columns.keys() - BOARD_HEADINGS.unused_roles
        own = {self.place(row.spot.line, role) for row in self.table.rows for role in roles}
        return own | {place for places in self.settings.values() for place, _ in places}

    def _figure(self, line: Line, role: str) -> int | None:
        return cells.figure(line.at(self.columns[role])) if role in self.table.columns else None
