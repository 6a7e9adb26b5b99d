"""A board as a workbook: its squares, cards, rules and goals."""

import io
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from operator import attrgetter
from typing import Any

from xlsxwriter import Workbook

from boardmath.monopoly.board.cards.reader import CardReader, wording
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.board.sheet import card_rows, decks, literal, settings

Rows = list[Sequence[Any]]
Look = dict[str, Any]

HEADER_FILL, WIDEST, LINE = "#12304f", 60, 15
_HEADER: Look = {"bold": True, "font_color": "white", "bg_color": HEADER_FILL}


def workbook(board: Board, colors: Mapping[str, tuple[str, str]]) -> bytes:
    """`colors` has each group's fill and ink."""
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        book.set_properties({"title": board.title or "", "created": decks.EXPORTED_AT})
        writer = _Writer(book)
        for title, rows in sheets_of(board).items():
            writer.table(title, rows, colors)
    return file.getvalue()


def sheets_of(board: Board) -> dict[str, Rows]:
    def listing(heading: str, listed: Sequence[settings.Setting]) -> Rows:
        rows = ([each.label, each.written(attrgetter(each.key)(board)), each.meaning] for each in listed)
        return [(heading, "Value", "What it means"), *rows]

    return {
        "Squares": [literal.HEADINGS, *map(literal.square_row, board.squares)],
        "Cards": [card_rows.HEADINGS, *_card_rows(board)],
        "Rules": listing("Rule", settings.RULES),
        "Goals": listing("Goal", settings.GOALS),
    }


def _card_rows(board: Board) -> Iterator[Sequence[Any]]:
    names = [square.name for square in board.squares]
    reader = CardReader(names, lambda name: decks.deck_among(name, [*board.decks]))
    for deck, held in board.decks.items():
        if not held:
            yield [deck]
        for card in held:
            plain = wording(card, board.currency)
            effect = plain if card.text else None
            by_text, meant = reader.tried(card.text or ""), reader.tried(plain)
            if by_text and meant and reader.differ(by_text.fields, meant.fields):
                effect = decks.INSTEAD + plain
            yield [deck, card.text or plain, card.copies, effect]


class _Writer:
    def __init__(self, book: Any) -> None:
        self.book = book
        self._format = cache(lambda look: book.add_format(dict(look)))

    def table(self, title: str, rows: Rows, colors: Mapping[str, tuple[str, str]]) -> None:
        sheet, headings = self._sheet(title, rows), rows[0]
        sheet.freeze_panes(1, 1)
        sheet.repeat_rows(0)
        for row, values in enumerate(rows):
            # LibreOffice doesn't grow a row to fit its text.
            if (lines := 1 + max(len(_as_shown(value)) for value in values) // (WIDEST - 3)) > 1:
                sheet.set_row(row, LINE * min(lines, 25))
            for column, value in enumerate(values):
                look: Look = {"align": "left"} if headings[column] == "Value" else {}
                if row == 0:
                    is_figures = any(isinstance(n, int) for each in rows for n in each[column : column + 1])
                    look = {"align": "right" if is_figures else "left"} | look | _HEADER
                elif headings[column] == "Group" and value in colors:
                    look = dict(zip(("bg_color", "font_color"), colors[value], strict=True))
                elif headings[column] == "What it means":
                    look = {"font_color": "#56616c"}
                self._write(sheet, row, column, value, look)
        if "Kind" in headings:
            kinds = {"validate": "list", "source": literal.KINDS, "error_type": "information"}
            sheet.data_validation(1, headings.index("Kind"), len(rows) + 50, headings.index("Kind"), kinds)

    def _sheet(self, title: str, rows: Sequence[Sequence[Any]]) -> Any:
        sheet = self.book.add_worksheet(title)
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)
        for column in range(max(map(len, rows))):
            longest = max(len(_as_shown(row[column])) for row in rows if column < len(row))
            sheet.set_column(column, column, min(WIDEST, longest + 4))
        return sheet

    def _write(self, sheet: Any, row: int, column: int, value: Any, look: Look) -> None:
        look = {"valign": "top", "align": "left" if isinstance(value, str) else "right", "indent": 1} | look
        if isinstance(value, str):  # never as a formula or a link, whatever it starts with
            sheet.write_string(row, column, value, self._format((*look.items(), ("text_wrap", True))))
        elif value is not None:
            digits = "#,##0" if isinstance(value, int) else "General"
            sheet.write_number(row, column, value, self._format((*look.items(), ("num_format", digits))))


def _as_shown(value: Any) -> str:
    return f"{value:,}" if isinstance(value, int) else str(value or "")
