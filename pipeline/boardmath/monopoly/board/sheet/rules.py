"""A workbook's rules and goals. A setting has one value, and whatever else is in its row is named."""

import re
from contextlib import suppress
from itertools import takewhile
from operator import attrgetter
from typing import Any

from boardmath.core.config import Severity
from boardmath.core.words import listed, probably_meant, suggestion
from boardmath.inputs.findings import Finding, Spot
from boardmath.inputs.sheets import cells
from boardmath.inputs.sheets.grid import Grid, address
from boardmath.inputs.sheets.table import Table
from boardmath.inputs.sheets.words import folded
from boardmath.inputs.tree import grown
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.board.sheet.setting_rows import Cell, rows_in
from boardmath.monopoly.board.sheet.settings import CHOICES, GOALS, NAMED, RULES, Setting
from boardmath.monopoly.board.sheet.words import holds

_ON_THE_BOX = ("Players", "Minutes")
_SKIP = "start the row with '# ' to leave it out"
_SKIP_SHEET = "start the worksheet's name with # to leave it out"


def settings_in(table: Table, model: Board) -> dict[str, Any]:
    """The config keys that the worksheets of rules and goals give. Each value is a node, at its row."""
    reader = _Reader(table)
    visible = {holds(grid) for grid in table.other_worksheets() if not grid.is_hidden}
    for grid in table.other_worksheets():
        if holds(grid) == "report":
            table.companions.append(grid)
        elif holds(grid) in ("rules", "goals") and not (grid.is_hidden and holds(grid) in visible):
            reader.read(grid)
    for grid in table.grid, *table.other_worksheets():
        reader.refuse_settings_in(grid, model)
    keys: dict[str, Any] = {}
    for setting, (spot, value) in reader.found.items():
        part, _, key = setting.key.rpartition(".")
        (keys.setdefault(part, {}) if part else keys)[key] = grown(value, spot)
    return keys


class _Reader:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.found: dict[Setting, tuple[Spot, Any]] = {}
        self.names = {row.text(role) for row in table.rows for role in ("name", "group")} - {""}

    def read(self, grid: Grid) -> None:
        findings: list[Finding] = []
        rows = list(rows_in(grid.named_lines(), findings))
        if not any(self._bears(cell) for row in rows for cell in row):
            return
        if grid.is_hidden:
            self._tell(rows[0][0].spot, f"this worksheet is hidden; unhide it, or {_SKIP_SHEET}")
            return
        self.table.companions.append(grid)
        self.table.findings += findings
        values_from = None
        for row in rows:
            label = min(row, key=lambda cell: (cell.heading != "name", cell.setting is None))
            spot = label.spot._replace(label=f"{label.spot.label} ({label.text[:60]})")
            rest, setting = [cell for cell in row if cell is not label], label.setting
            if rest[1:] and row[0] is rest[0] and row[0].heading != "value" and row[0].text.isdecimal():
                self._tell(spot, f"left out, as the row's number: {rest.pop(0)}", "notice")
            if setting and setting.label in _ON_THE_BOX and holds(grid) == "rules":
                severity: Severity = "error" if any(cell.is_value for cell in rest) else "notice"
                self._tell(spot, f"this is read only on a worksheet 'Goals'; move it, or {_SKIP}", severity)
            elif setting:
                values_from = label.column + 1
                self._set(setting, spot, rest)
            elif rest or label.is_value or label.states_a_rule or label.column == values_from:
                hint = suggestion(label.text, [each.label for each in (*RULES, *GOALS)])
                advice = hint or f"; an exported workbook lists them all; {_SKIP}"
                self._tell(spot, cells.failure(label.text) or f"{label} is no setting's name{advice}")
            else:
                self._tell(label.spot, f"{label} is left out, as a title or a note", "notice")

    def refuse_settings_in(self, grid: Grid, model: Board) -> None:
        """For a worksheet that isn't read for them, if any would change the board."""
        is_table = grid is self.table.grid
        advice = f"put it on a visible worksheet 'Rules' or 'Goals', or {_SKIP if is_table else _SKIP_SHEET}"
        for row in rows_in(grid.lines if is_table else grid.named_lines(), []):
            for at, label in enumerate(row):
                setting, is_square = label.setting, len(row) > 2 and label.text in self.names
                if (
                    not setting
                    or not setting.is_unmistakable
                    or is_square
                    or (grid.is_hidden and setting in self.found)
                ):
                    continue
                played = self.found[setting][1] if setting in self.found else attrgetter(setting.key)(model)
                for cell in takewhile(lambda each: not each.setting, row[at + 1 : at + 3]):
                    with suppress(ValueError):
                        if cells.failure(cell.text) or setting.written(
                            setting.read(cell.text)
                        ) != setting.written(played):
                            self._tell(label.spot, f"{setting.label} is {cell}, which isn't read; {advice}")

    def _bears(self, cell: Cell) -> bool:
        """Whether a worksheet with this cell is more than notes."""
        is_named = cell.text in self.names or probably_meant(cell.text, NAMED) or folded(cell.text) in CHOICES
        return bool(cell.setting or cell.is_value or cell.states_a_rule or is_named)

    def _tell(self, spot: Spot, message: str, severity: Severity = "error") -> None:
        self.table.findings.append(Finding(spot, message, severity))

    def _set(self, setting: Setting, spot: Spot, rest: list[Cell]) -> None:
        rest = [cell for cell in rest if (cell.text, cell.heading or "note") != (setting.meaning, "note")]
        places = [cell for cell in rest if cell.heading == "value"] or [c for c in rest if not c.heading]
        given = [
            cell
            for cell in rest
            if cell in places[:1] or cell.heading == "value" or self._may_be_value(setting, cell)
        ]
        if remarks := [cell for cell in rest if cell not in given]:
            self._tell(spot, f"left out, as a remark: {listed(remarks)}", "notice")
        try:
            values = [_value(setting, cell) for cell in given]
        except ValueError as error:
            self._tell(spot, str(error))
            return
        if setting.is_list and values:
            values = [[item for value in values for item in value]]
        if any(value != values[0] for value in values) or (setting.key == "dice" and len(values) > 1):
            self._tell(spot, f"there is more than one value: {listed(given)}; keep the one to play")
            return
        if astray := [cell for cell in given if cell.heading not in (None, "value")]:
            self._tell(spot, f"read as its value: {listed(astray)}", "notice")
        if not values and setting.label == "May change":
            self._tell(spot, "this has no value; write none, all, or a list such as 'rents, prices'")
        elif not values and setting.key.startswith(("rules.", "dice")):
            self._tell(spot, "this has no value, so the usual rule is played", "warning")
        elif values and values[0] is not None:
            other, value = self.found.setdefault(setting, (spot, values[0]))
            if value != values[0]:
                self._tell(spot, f"{other.label} gives another value; keep one")

    def _may_be_value(self, setting: Setting, cell: Cell) -> bool:
        """Whether a further cell of the row is more than a remark."""
        is_note = cell.heading == "note"
        if cell.heading == "reference" or (is_note and setting.read is str):
            return False
        if cell.is_value or cells.failure(cell.text) or (cell.setting and not is_note):
            return True
        if setting.label == "Locked":
            return not is_note or any(
                probably_meant(part, self.names) for part in setting.read(cell.text)[:20]
            )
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
