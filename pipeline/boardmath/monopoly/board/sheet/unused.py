"""Cells that their row's kind of square has no use for. A figure there was meant for something."""

from collections.abc import Mapping
from typing import Any

from boardmath.core.words import quoted
from boardmath.inputs.sheets import cells
from boardmath.inputs.sheets.table import Row, Table
from boardmath.inputs.sheets.words import folded
from boardmath.monopoly.board.sheet.headings import RENTS
from boardmath.monopoly.board.sheet.kinds import has
from boardmath.monopoly.board.sheet.words import KINDS

_EVERY_ROW = ("name", "kind", "position", "counter", "group_rent", "hotel_cost")
_SUMS = ("amount", "price", "rent0")
_SET = ("price", *RENTS, *(f"owned{n}" for n in range(1, 10)))
_USED = {"street": ("group", "price", "house_cost", *RENTS), "railroad": _SET, "utility": _SET, "tax": _SUMS}
_SHOWN_ON = {"go": "salary", "jail": "jail_fine"}
"""Some sheets show a rule on its square."""


def check_unused(table: Table, row: Row, square: Mapping[str, Any], rules: Mapping[str, object]) -> None:
    if (kind := square["kind"]) == "street":
        _check_implied(table, row, square, cells.figure(str(rules["full_group_multiplier"])) or 0)
    stated, rule, shown = row.text("kind"), _SHOWN_ON.get(kind), quoted(kind.replace("_", " "))
    if stated and folded(stated) not in KINDS:
        table.tell(f"the kind {quoted(stated)} is unknown, so this is read as {shown}", "notice", row)
    used = {*_EVERY_ROW, *_USED.get(kind, ()), *["deck"] * (kind == "card")}
    grouped = KINDS.get(folded(row.text("group")))
    if grouped and (not stated or grouped in {kind} & {"railroad", "utility"}):
        used.add("group")
    for role in (role for role in row.cells if role not in used and has(row, role)):
        text = row.text(role)
        cause = f"a square of kind {shown} has no use for {quoted(text)}"
        if role == "group" or not any(map(str.isdigit, text)):
            table.tell(f"column {quoted(table.headings[role])}: {cause}", "notice", row)
        elif not rule or role not in _SUMS:
            table.refuse(row, role, f"{cause}; clear it, or change the kind")
        elif abs(cells.figure(text) or 0) != cells.figure(str(rules[rule])):
            cause = f"the {rule.replace('_', ' ')} is {rules[rule]}, and not {quoted(text)}"
            table.refuse(row, role, f"{cause}; clear the cell, or change that rule")


def _check_implied(table: Table, row: Row, street: Mapping[str, Any], multiplier: int) -> None:
    """The figures that follow from a street's others. A hotel's cost may count its four houses."""
    rent, cost = street["rents"][0], street["house_cost"]
    for role, right, rule in (
        ("group_rent", [multiplier * rent], f"the rule 'Full group multiplier' is {multiplier}"),
        ("hotel_cost", [cost, 5 * cost], "a hotel costs one more house"),
    ):
        if (given := cells.figure(row.text(role))) and given not in right:
            advice = "correct it, or start the heading with # to play without the column"
            table.refuse(row, role, f"{rule}, so {given} can't be played; {advice}")
