"""Rows with one filled cell, which may be squares, headings or notes."""

import re

from boardmath.core.words import quoted
from boardmath.inputs.sheets.table import Table
from boardmath.inputs.sheets.words import folded, words_in
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.board.sheet.kinds import DEEDS, Entry
from boardmath.monopoly.board.sheet.words import COLORS, NOTE_WORDS


def leave_out(entries: list[Entry], table: Table) -> None:
    for entry in entries:
        if entry.row.lone:
            table.leave_out(entry.row)


def among_numbered(entries: list[Entry], table: Table) -> list[Entry]:
    """Stated positions leave no room for a lone row, unless it stands in a gap of a whole board."""
    if any(entry.kind not in (*DEEDS, None) for entry in entries if not entry.row.lone):
        for before, entry, after in zip(entries, entries[1:], entries[2:], strict=False):
            is_gap = before.number is not None and after.number == before.number + 2
            if is_gap and entry.row.lone and not _reads_as_note(entry, table):
                entry.number = (before.number or 0) + 1
    left = [entry for entry in entries if entry.row.lone and entry.number is None]
    leave_out(left, table)
    return [entry for entry in entries if not entry.row.lone or entry.number is not None]


def within_board(entries: list[Entry]) -> list[Entry]:
    """Without the lone rows before Go, and after the last row that is plainly a square."""
    full = [at for at, entry in enumerate(entries) if not entry.row.lone]
    start = full[0] if entries[full[0]].kind == "go" else 0
    return entries[start : full[-1] + 1]


def as_squares(entries: list[Entry], inside: list[Entry], table: Table, model: Board) -> list[Entry]:
    """The squares of a whole board in order of play. Leaving one out would shift all that follow."""
    start = entries.index(inside[0])
    is_classic = len(inside) == len(model.squares) and all(e.suits(model, p) for p, e in enumerate(inside))
    squares = []
    for at, entry in enumerate(entries):
        row, is_inside = entry.row, start <= at < start + len(inside)
        is_note = bool(row.lone) and _reads_as_note(entry, table)
        if not row.lone or (is_inside and is_classic) or (not is_note and (is_inside or entry.kind)):
            squares.append(entry)
        elif at < start or (is_note and not is_inside) or not (row.text("name") or row.text("kind")):
            table.leave_out(row)
        else:
            table.tell(
                f"{quoted(row.lone)} could be a square, or a heading or note; for a square write 'nothing' "
                "in a column 'kind', or else start the row with '# '",
                row=row,
            )
    return squares


def _reads_as_note(entry: Entry, table: Table) -> bool:
    if not (text := entry.row.text("name")):
        return entry.kind is None or not entry.row.text("kind")
    words = words_in(text)
    others = [row for row in table.rows if not row.lone]
    return bool(
        len(words) > 5
        or re.search(r"^\W|:|\d{4}|[-=*.]$", text)
        or NOTE_WORDS.keys() & words
        or COLORS.fullmatch(folded(text).removesuffix("s"))
        or any(folded(row.text("group")) == folded(text) for row in others)
        or (text.isupper() and not all(row.text("name").isupper() for row in others))
    )
