"""Finding the cards on a workbook's worksheets: a row each, under a header."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from boardmath.core.words import quoted
from boardmath.inputs.findings import Finding, Findings, Spot
from boardmath.inputs.sheets import cells
from boardmath.inputs.sheets.grid import Grid, Line
from boardmath.inputs.sheets.leftovers import Column, leave_out, rows_under, spare_columns
from boardmath.inputs.sheets.words import TOTALS, columns_in, folded, meanings
from boardmath.monopoly.board.cards.reader import CardReader
from boardmath.monopoly.board.sheet.words import holds

HEADINGS = ("Deck", "Text", "Copies", "Effect")
_COLUMNS = meanings(
    deck="deck deckname pile",
    type="type cardtype",
    text="text cardtext wording says description instruction instructions",
    card="card cards",
    copies="copies count quantity qty howmany numberofcopies numberofcards",
    number="number",
    effect="effect",
    action="action does whatitdoes",
    amount="amount value sum money cash",
)
_COUNT = re.compile(r"[x×]? ?[\d.,/]+ ?[x×%]?")
_SERIAL = ("", "no", "nr", "num", "id", "index", "ref", "cardno", "cardid", "unnamed0")
_SKIP = "or start the worksheet's name with #"


class CardRow(NamedTuple):
    spot: Spot
    deck: str
    text: str = ""
    card: str = ""
    """Its text, or only its title."""
    effect: str = ""
    action: str = ""
    """An effect, or only a description of one."""
    copies: str = ""
    amount: str = ""


def unread_cards(grid: Grid, reader: CardReader) -> Iterator[Finding]:
    """On a worksheet that is hidden, or has another title."""
    lines = grid.named_lines()[:100]
    found = [spot for spot, row in lines if any(" " in cell and reader.tried(cell) for cell in row[:10])]
    is_headed = any(columns_in(row, _COLUMNS).keys() & {"text", "card"} for _, row in lines[:10])
    if len(found) >= (1 if is_headed or holds(grid) == "cards" else 2):
        how = "unhide it" if grid.is_hidden else "call it 'Cards'"
        yield Finding(found[0], f"this worksheet has cards; {how} to have it read, {_SKIP}")


def card_rows(grid: Grid, deck: str, reader: CardReader, findings: Findings) -> list[CardRow]:
    """`deck` is that of the rows that name none."""
    lines = grid.named_lines()
    start = max(range(len(lines[:10])), key=lambda at: len(columns_in(lines[at].cells, _COLUMNS)))
    header = lines[start]
    if not columns_in(header.cells, _COLUMNS).keys() & {"text", "card", "effect", "action"}:
        spots = [spot for spot, row in lines for cell in row if re.search(r"\d", cell) or reader.tried(cell)]
        if spots:
            findings.tell(spots[0], f"put the headings 'Deck' and 'Text' above the cards, {_SKIP}")
        return []
    for spot, row in lines[:start]:
        if any(map(reader.tried, row)):
            findings.tell(spot, "this card stands above the headings; move it below them")
    lines = rows_under(lines, start, start + 1, findings)
    leave_out([*filter(_is_total, lines)], "a total", findings)
    lines = [line for line in lines if not _is_total(line)]
    columns = _columns(header, lines)
    for column in spare_columns(header, lines, columns.values(), findings):
        findings += islice(_doubts(column, lines, columns, reader), 1)
    rows = []
    for line in lines:
        texts = {role: line.at(index) for role, index in columns.items()}
        # A deck's name is often written only on its first row.
        deck = texts.pop("deck", "") or deck
        failed = {header.at(at): cause for at in columns.values() if (cause := cells.failure(line.at(at)))}
        if failed:
            for name, cause in failed.items():
                findings.tell(line.spot, f"column {quoted(name)}: {cause}")
        elif not deck or reader.tried(deck):
            findings.tell(line.spot, "this card has no deck; name it in a column 'Deck'")
        else:
            rows.append(CardRow(line.spot, deck, **texts))
    return rows


def _is_total(line: Line) -> bool:
    words = {folded(cell) for cell in line.cells if cell and cells.figure(cell) is None and cell[0] != "="}
    return bool(words) and words <= TOTALS.keys()


def _columns(header: Line, lines: list[Line]) -> dict[str, int]:
    columns = columns_in(header.cells, _COLUMNS)
    if "type" in columns:
        columns.setdefault("deck", columns.pop("type"))
    if (number := columns.pop("number", None)) is not None and _repeats(number, lines, columns):
        columns.setdefault("copies", number)
    return columns


def _repeats(column: int, lines: list[Line], columns: dict[str, int]) -> bool:
    """Whether a number stands twice in one deck. If none does, they may be the cards' own."""
    deck, numbers = "", []
    for line in lines:
        deck = line.at(columns["deck"]) or deck if "deck" in columns else ""
        numbers += [(deck, line.at(column))] * bool(line.at(column))
    return len({*numbers}) < len(numbers)


def _doubts(
    column: Column, lines: list[Line], columns: dict[str, int], reader: CardReader
) -> Iterator[Finding]:
    """About a column that isn't read."""
    heading = folded(column.heading)
    may_be_serial = heading in _SERIAL and (column.heading or column.place == 0)
    is_serial = may_be_serial and not _repeats(column.place, lines, columns)
    for line, text in zip(lines, column.cells, strict=True):
        has_copies = "copies" in columns and line.at(columns["copies"])
        if text and _COLUMNS.get(heading) in ("deck", "copies", "effect"):
            cause = "means the same as another; remove one"
        elif folded(text) in ("no", "false") or (not has_copies and not is_serial and _COUNT.fullmatch(text)):
            cause = "could be how many there are of a card; put that in a column 'Copies'"
        elif reader.tried(text):
            cause = "has another instruction; clear it"
        else:
            continue
        yield Finding(line.spot, f"the column {column.called} {cause}, or start its heading with #")
