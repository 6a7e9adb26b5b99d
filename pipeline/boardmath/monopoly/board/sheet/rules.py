"""A workbook's rules and goals, which may run down a worksheet or across it.

A setting has one value, and whatever else is in its row is named.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile
from operator import attrgetter
from typing import Any, NamedTuple

from boardmath.core.words import listed, probably_meant, quoted, suggestion
from boardmath.inputs.findings import Findings, Spot
from boardmath.inputs.sheets import cells
from boardmath.inputs.sheets.grid import Grid, Line, Place, address
from boardmath.inputs.sheets.headings import UNIT
from boardmath.inputs.sheets.leftovers import uncommented
from boardmath.inputs.sheets.table import Table
from boardmath.inputs.sheets.words import folded, is_switched_off, meanings, words_in
from boardmath.inputs.tree import Fields, grown
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.board.sheet.settings import CHOICES, GOALS, NAMED, RULES, TRUTH, Setting
from boardmath.monopoly.board.sheet.words import holds

_HEADINGS = meanings(
    name="rule rules houserule goal goals setting settings name key option parameter regel regle regla",
    value="value values amount wert valeur valor",
    note="whatitmeans meaning note notes comment comments description why remarks explanation unit",
    reference="default classic standard original",
)
_UNITS = ("none", "never", "k", "thousand", "thousands", "million", "millions", "hour", "hours")
_ON_THE_BOX = ("Players", "Minutes")
_SKIP = "start the row with '# ' to leave it out"
_SKIP_SHEET = "start the worksheet's name with # to leave it out"


class Cell(NamedTuple):
    spot: Spot
    column: int
    text: str
    heading: str | None = None
    """`name`, `value`, `note`, `reference` or nothing, by the header above it. None if there is no header."""

    def __str__(self) -> str:
        return f"{quoted(self.text)} in {address(self.spot, self.column)}"

    @property
    def setting(self) -> Setting | None:
        return NAMED.get(folded(self.text))

    @property
    def as_heading(self) -> str:
        return "reference" if is_switched_off(self.text) else _HEADINGS.get(folded(self.text), "")

    @property
    def is_value(self) -> bool:
        """Or a part of one, as `million` is."""
        return cells.figure(self.text) is not None or folded(self.text) in (*TRUTH, *_UNITS)

    @property
    def states_a_rule(self) -> bool:
        """As `No auctions` and `Collect $400 on Go` do."""
        words = words_in(self.text)
        phrases = {"".join(words[at : at + size]) for at in range(len(words)) for size in (1, 2, 3, 4)}
        if any(NAMED[each].is_unmistakable for each in phrases & NAMED.keys()):
            return any(word in TRUTH or word[:1].isdigit() for word in words)
        return bool(re.search(r"[$£€¥] ?\d|\d ?[€£]", self.text))


def _rows_in(lines: list[Line], findings: Findings) -> Iterator[list[Cell]]:
    """The filled cells of each row, or of each column. Headers and comments are left out."""
    lines = uncommented(lines, findings)
    headings: dict[int, str] = {}
    for at, (spot, texts) in enumerate(lines):
        row = [Cell(spot, i, t, headings.get(i, "") if headings else None) for i, t in enumerate(texts) if t]
        pair = re.fullmatch(r"([^:=]+)[:=] ?(.+)", row[0].text)
        halves = [row[0]._replace(text=text.strip(), heading=None) for text in pair.groups()] if pair else []
        if _runs_across(row, lines[at + 1 : at + 2]):
            yield from _columns(lines[at:])
            return
        is_header = len(row) > 1 and any(cell.as_heading in ("name", "value") for cell in row)
        if is_header and not row[0].setting and not any(cell.is_value for cell in row):
            headings = _headings(row, findings)
        elif len(row) == 1 and halves and (halves[0].setting or halves[1].is_value):
            yield halves
        else:
            yield row


def _headings(row: list[Cell], findings: Findings) -> dict[int, str]:
    meant = {cell.column: cell.as_heading for cell in row}
    for cell in row:
        if UNIT.search(cell.text):
            findings.tell(cell.spot, f"{cell} has a unit; take it out, and write the values in full")
    if unknown := [cell for cell in row if not cell.as_heading]:
        findings.tell(row[0].spot, f"taken for headings: {listed(unknown)}", "notice")
    if "value" in meant.values():
        return meant
    # Beside `Value`, `Classic` is for reference. Beside `Ours`, it is one of two values.
    others = [c.column for c in row if c.as_heading in ("", "reference") and not is_switched_off(c.text)]
    return meant | dict.fromkeys(others, "value")


def _runs_across(row: list[Cell], below: list[Line]) -> bool:
    names = sum(cell.setting is not None for cell in row)
    has_values = any(not any(folded(text) in NAMED for text in line.cells) for line in below)
    return names > 1 and 2 * names > len(row) and has_values


def _columns(lines: list[Line]) -> list[list[Cell]]:
    columns = defaultdict(list)
    for spot, texts in lines:
        for at, text in enumerate(texts):
            if text:
                columns[at].append(Cell(spot, at, text))
    return [*columns.values()]


def setting_cells(table: Table) -> dict[Setting, list[tuple[Place, str]]]:
    """Where each setting's value stands, with any words that come before it in that cell."""
    return dict(_read(table).cells)


def _read(table: Table) -> "_Reader":
    reader = _Reader(table)
    visible = {holds(grid) for grid in table.other_worksheets() if not grid.is_hidden}
    for grid in table.other_worksheets():
        if holds(grid) == "report":
            table.companions.append(grid)
        elif holds(grid) in ("rules", "goals") and not (grid.is_hidden and holds(grid) in visible):
            reader.read(grid)
    return reader


def settings_in(table: Table, model: Board) -> Fields:
    """The config keys that the worksheets of rules and goals give. Each value is a node, at its row."""
    reader = _read(table)
    for grid in table.grid, *table.other_worksheets():
        reader.refuse_settings_in(grid, model)
    keys: Fields = {}
    for setting, (spot, value) in reader.found.items():
        part, _, key = setting.key.rpartition(".")
        (keys.setdefault(part, {}) if part else keys)[key] = grown(value, spot)
    return keys


class _Reader:
    def __init__(self, table: Table) -> None:
        self.table, self.tell = table, table.findings.tell
        self.found: dict[Setting, tuple[Spot, Any]] = {}
        self.cells: dict[Setting, list[tuple[Place, str]]] = defaultdict(list)
        self.names = {row.text(role) for row in table.rows for role in ("name", "group")} - {""}

    def read(self, grid: Grid) -> None:
        findings = Findings()
        rows = list(_rows_in(grid.named_lines(), findings))
        if not any(self._bears(cell) for row in rows for cell in row):
            return
        if grid.is_hidden:
            self.tell(rows[0][0].spot, f"this worksheet is hidden; unhide it, or {_SKIP_SHEET}")
            return
        self.table.companions.append(grid)
        self.table.findings += findings
        values_from = None
        for row in rows:
            label = min(row, key=lambda cell: (cell.heading != "name", cell.setting is None))
            spot = label.spot.named(label.text)
            rest, setting = [cell for cell in row if cell is not label], label.setting
            if rest[1:] and row[0] is rest[0] and row[0].heading != "value" and row[0].text.isdecimal():
                self.tell(spot, f"left out, as the row's number: {rest.pop(0)}", "notice")
            if setting and setting.label in _ON_THE_BOX and holds(grid) == "rules":
                message = f"this is read only on a worksheet 'Goals'; move it, or {_SKIP}"
                self.tell(spot, message, "error" if any(cell.is_value for cell in rest) else "notice")
            elif setting:
                values_from = label.column + 1
                self._set(setting, grid.worksheet, label, rest)
            elif rest or label.is_value or label.states_a_rule or label.column == values_from:
                hint = suggestion(label.text, [each.label for each in (*RULES, *GOALS)])
                advice = hint or f"; an exported workbook lists them all; {_SKIP}"
                self.tell(spot, cells.failure(label.text) or f"{label} is no setting's name{advice}")
            else:
                self.tell(label.spot, f"{label} is left out, as a title or a note", "notice")

    def refuse_settings_in(self, grid: Grid, model: Board) -> None:
        """For a worksheet that isn't read for them, if any would change the board."""
        is_table = grid is self.table.grid
        advice = f"put it on a visible worksheet 'Rules' or 'Goals', or {_SKIP if is_table else _SKIP_SHEET}"
        for row in _rows_in(grid.lines if is_table else grid.named_lines(), Findings()):
            for at, label in enumerate(row):
                setting, is_square = label.setting, len(row) > 2 and label.text in self.names
                is_read = setting in self.found
                if not setting or not setting.is_unmistakable or is_square or (grid.is_hidden and is_read):
                    continue
                played = setting.written(
                    self.found[setting][1] if is_read else attrgetter(setting.key)(model)
                )
                for cell in takewhile(lambda each: not each.setting, row[at + 1 : at + 3]):
                    with suppress(ValueError):
                        if cells.failure(cell.text) or setting.written(setting.read(cell.text)) != played:
                            self.tell(label.spot, f"{setting.label} is {cell}, which isn't read; {advice}")

    def _bears(self, cell: Cell) -> bool:
        """Whether a worksheet with this cell is more than notes."""
        is_named = cell.text in self.names or probably_meant(cell.text, NAMED) or folded(cell.text) in CHOICES
        return bool(cell.setting or cell.is_value or cell.states_a_rule or is_named)

    def _set(self, setting: Setting, worksheet: str, label: Cell, rest: list[Cell]) -> None:
        spot = label.spot.named(label.text)
        rest = [cell for cell in rest if (cell.text, cell.heading or "note") != (setting.meaning, "note")]
        places = [cell for cell in rest if cell.heading == "value"] or [c for c in rest if not c.heading]
        given = [c for c in rest if c in places[:1] or c.heading == "value" or self._may_be_value(setting, c)]
        self._note_cells(setting, worksheet, label, given)
        if remarks := [cell for cell in rest if cell not in given]:
            self.tell(spot, f"left out, as a remark: {listed(remarks)}", "notice")
        try:
            values = [_value(setting, cell) for cell in given]
        except ValueError as error:
            self.tell(spot, str(error))
            return
        if setting.is_list and values:
            values = [[item for value in values for item in value]]
        if any(value != values[0] for value in values) or (setting.key == "dice" and len(values) > 1):
            self.tell(spot, f"there is more than one value: {listed(given)}; keep the one to play")
            return
        if astray := [cell for cell in given if cell.heading not in (None, "value")]:
            self.tell(spot, f"read as its value: {listed(astray)}", "notice")
        if not values and setting.label == "May change":
            self.tell(spot, "this has no value; write none, all, or a list such as 'rents, prices'")
        elif not values and setting.is_rule:
            self.tell(spot, "this has no value, so the usual rule is played", "warning")
        elif values and values[0] is not None:
            other, value = self.found.setdefault(setting, (spot, values[0]))
            if value != values[0]:
                self.tell(spot, f"{other.label} gives another value; keep one")

    def _note_cells(self, setting: Setting, worksheet: str, label: Cell, given: list[Cell]) -> None:
        """A setting with no value has room for one if its row runs under a header."""
        if not given and label.heading == "name":
            given = [label._replace(column=label.column + 1, text="")]
        for cell in given:
            is_shared = (cell.spot.line, cell.column) == (label.spot.line, label.column)
            place = Place(worksheet, cell.spot.line, cell.column + 1)
            self.cells[setting].append((place, f"{label.text}: " * is_shared))

    def _may_be_value(self, setting: Setting, cell: Cell) -> bool:
        """Whether a further cell of the row is more than a remark."""
        is_note = cell.heading == "note"
        if cell.heading == "reference" or (is_note and setting.read is str):
            return False
        if cell.is_value or cells.failure(cell.text) or (cell.setting and not is_note):
            return True
        if setting.label == "Locked":
            parts = setting.read(cell.text)[:20]
            return not is_note or any(probably_meant(part, self.names) for part in parts)
        with suppress(ValueError):
            return setting.read is not str and setting.is_choice(setting.read(cell.text))
        return not is_note and bool(re.search(r"\d", cell.text))


def _value(setting: Setting, cell: Cell) -> Any:
    try:
        if cause := cells.failure(cell.text):
            raise ValueError(cause)
        return setting.read(cell.text)
    except ValueError as error:
        raise ValueError(f"{address(cell.spot, cell.column)}: {error}") from None
