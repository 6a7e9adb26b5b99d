"""Finding the settings on a worksheet, whether they run down the page or across it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from boardmath.core.words import listed, quoted
from boardmath.inputs.findings import Finding, Spot
from boardmath.inputs.sheets import cells
from boardmath.inputs.sheets.grid import Line, address
from boardmath.inputs.sheets.headings import UNIT
from boardmath.inputs.sheets.leftovers import is_comment, leave_out
from boardmath.inputs.sheets.words import folded, meanings, words_in
from boardmath.monopoly.board.sheet.settings import NAMED, TRUTH, Setting

_HEADINGS = meanings(
    name="rule rules houserule goal goals setting settings name key option parameter regel regle regla",
    value="value values amount wert valeur valor",
    note="whatitmeans meaning note notes comment comments description why remarks explanation unit",
    reference="default classic standard original",
)


_UNITS = ("none", "never", "k", "thousand", "thousands", "million", "millions", "hour", "hours")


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


def rows_in(lines: list[Line], findings: list[Finding]) -> Iterator[list[Cell]]:
    """The filled cells of each row, or of each column. Headers and comments are left out."""
    leave_out([line for line in lines if is_comment(line)], "a comment", findings)
    lines = [line for line in lines if not is_comment(line)]
    headings: dict[int, str] = {}
    for at, (spot, texts) in enumerate(lines):
        row = [Cell(spot, i, t, headings.get(i, "") if headings else None) for i, t in enumerate(texts) if t]
        meant = {
            c.column: "reference" if c.text[0] == "#" else _HEADINGS.get(folded(c.text), "") for c in row
        }
        pair = re.fullmatch(r"([^:=]+)[:=] ?(.+)", row[0].text)
        halves = [row[0]._replace(text=text.strip(), heading=None) for text in pair.groups()] if pair else []
        if _runs_across(row, lines[at + 1 : at + 2]):
            yield from _columns(lines[at:])
            return
        if (
            len(row) > 1
            and {"name", "value"} & {*meant.values()}
            and not row[0].setting
            and not any(c.is_value for c in row)
        ):
            headings = _headings(row, meant, findings)
        elif len(row) == 1 and halves and (halves[0].setting or halves[1].is_value):
            yield halves
        else:
            yield row


def _headings(row: list[Cell], meant: dict[int, str], findings: list[Finding]) -> dict[int, str]:
    for cell in row:
        if UNIT.search(cell.text):
            findings.append(
                Finding(cell.spot, f"{cell} has a unit; take it out, and write the values in full")
            )
    if unknown := [cell for cell in row if not meant[cell.column]]:
        findings.append(Finding(row[0].spot, f"taken for headings: {listed(unknown)}", "notice"))
    if "value" in meant.values():
        return meant
    # Beside `Value`, `Classic` is for reference. Beside `Ours`, it is one of two values.
    others = [cell.column for cell in row if meant[cell.column] in ("", "reference") and cell.text[0] != "#"]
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
