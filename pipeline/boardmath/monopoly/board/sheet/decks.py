"""A workbook's rows of cards as decks. All the cells of a row must tell one story."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime

from pydantic import TypeAdapter, ValidationError

from boardmath.core.words import quoted, suggestion
from boardmath.inputs.findings import Finding, Findings
from boardmath.inputs.sheets import cells
from boardmath.inputs.sheets.grid import Grid
from boardmath.inputs.sheets.table import Table
from boardmath.inputs.sheets.words import folded
from boardmath.inputs.tree import Fields, Node, grown
from boardmath.monopoly.board.cards.phrases import tokens
from boardmath.monopoly.board.cards.reader import CardReader, Reading, wording
from boardmath.monopoly.board.config import Card, Rules
from boardmath.monopoly.board.sheet.card_rows import CardRow, card_rows, unread_cards
from boardmath.monopoly.board.sheet.words import DECKS, KINDS, holds

INSTEAD = "Instead: "
"""Starts an effect that overrules what the text plainly says."""
EXPORTED_AT = datetime(2000, 1, 1)
"""With a fixed date, equal boards give equal files. Saving one in a spreadsheet changes it."""
_ADVICE = "end it in a sentence such as 'Pay $50' or 'Go back 3 spaces', or put one in a column 'Effect'"
_CARD: TypeAdapter[Card] = TypeAdapter(Card)


class Decks:
    """Under the names that the board's squares use."""

    def __init__(self, table: Table, squares: Sequence[Fields]) -> None:
        self.table = table
        self.drawn = list(dict.fromkeys(square["deck"] for square in squares if square["kind"] == "card"))
        self.rows: dict[str, list[CardRow]] = {}
        names = [square["name"] for square in squares]
        self.reader = CardReader(names, lambda name: deck_among(name, [*self.rows, *self.drawn]))
        # These count only once the decks are read.
        self.findings = Findings()
        self.worksheets: list[Grid] = []
        self.named_alone: set[str] = set()
        self.is_as_exported = table.grid.saved == f"{EXPORTED_AT:%Y-%m-%dT%H:%M:%SZ}"
        """Then each card does what its row says, whatever else its text may seem to say."""
        for grid in sorted(table.other_worksheets(), key=lambda each: each.is_hidden):
            own_deck = deck_among(grid.worksheet, [*self.drawn, *DECKS])
            if not grid.is_hidden and (own_deck or holds(grid) == "cards"):
                self._gather(grid, own_deck or (self.drawn[0] if len(self.drawn) == 1 else ""))
            elif self.drawn and not (grid.is_hidden and self.rows.keys() >= {*self.drawn}):
                self.findings += unread_cards(grid, self.reader)

    def _gather(self, grid: Grid, deck: str) -> None:
        rows = card_rows(grid, deck, self.reader, self.findings)
        self.worksheets += [grid] * bool(rows)
        for row in rows:
            name = deck_among(row.deck, [*self.drawn, *self.rows]) or row.deck
            held = self.rows.setdefault(name, [])
            if row == CardRow(row.spot, row.deck):
                self.named_alone.add(name)
            else:
                held.append(row._replace(text=row.text or row.card))

    def read(self, skipped: set[str], currency: str | None, salary: object) -> dict[str, list[Node]]:
        decks: dict[str, list[Node]] = {deck: [] for deck in self.rows if deck not in skipped}
        for deck, cards in decks.items():
            for row in self.rows[deck]:
                try:
                    cards.append(grown(self._card(row, currency, salary), row.spot))
                except ValueError as error:
                    self.findings.tell(row.spot, str(error))
        self.table.findings += [*self.findings, *self._undrawn(decks, skipped)]
        self.table.companions += self.worksheets
        return decks

    def _undrawn(self, decks: dict[str, list[Node]], skipped: set[str]) -> Iterator[Finding]:
        """An error if their cards may be missing from the decks that are drawn."""
        used = {*self.drawn, *(card.plain().get("deck") for cards in decks.values() for card in cards)}
        is_lacking = not {*self.drawn} <= {*self.rows, *skipped}
        lacking = "; give its cards the deck that a square names" if is_lacking else ""
        for deck in (deck for deck in decks if deck not in used):
            is_heading = deck in self.named_alone and self.rows[deck]
            advice = suggestion(deck, self.drawn) or (
                "; start a heading with '# '" if is_heading else lacking
            )
            spot = self.rows[deck][0].spot if self.rows[deck] else self.table.spot
            message = f"no square draws from {quoted(deck)}{advice}"
            yield Finding(spot, message, "error" if advice else "warning")

    def _card(self, row: CardRow, currency: str | None, salary: object) -> Fields:
        """Raises ValueError with the cause."""
        reading, effect = self._meaning(row, currency)
        self._check_sums(row, reading, salary)
        if (copies := cells.figure(row.copies.strip("x× ") or "1")) is None:
            raise ValueError(f"expected a number of copies, not {quoted(row.copies)}")
        said, sign = row.text or effect, re.search("[$£€¥]", effect or row.text)
        meant = _plainly(reading.fields, sign[0] if sign else currency)
        shown = meant if meant == said else f"{quoted(said)} means: {meant}"
        self.findings.tell(row.spot, shown + f" ({copies} copies)" * (copies != 1), "reading")
        is_own = row.text and (effect or row.text != _plainly(reading.fields, currency))
        return reading.fields | {"copies": copies, "text": str(row.text) if is_own else None}

    def _meaning(self, row: CardRow, currency: str | None) -> tuple[Reading, str]:
        """Also gives the effect that it comes from, if not from the text."""
        effect = row.effect
        if row.action and not effect and (not self.reader.tried(row.text) or self.reader.tried(row.action)):
            effect = row.action
        elif row.action:
            self.findings.tell(row.spot, f"its action, {quoted(row.action)}, is not read", "notice")
        overruling = re.match(r"(?i)instead\W+", effect)
        if not (said := effect[overruling.end() if overruling else 0 :] or row.text):
            raise ValueError("this card has no text")
        read = self.reader.read_exported if self.is_as_exported else self.reader.read
        try:
            reading = self.reader.tried(said) or read(said)
        except ValueError as error:
            advice = "" if "there is no" in str(error) else f"; {_ADVICE}"
            raise ValueError(f"can't tell what {quoted(said)} does: {error}{advice}") from None
        for text in () if overruling or self.is_as_exported else {row.text, row.card} - {said}:
            self._compare(row, text, said, reading, currency)
        return reading, effect

    def _compare(self, row: CardRow, text: str, effect: str, reading: Reading, currency: str | None) -> None:
        by_text = self.reader.tried(text)
        if by_text and self.reader.differ(by_text.fields, reading.fields):
            meant = _plainly(by_text.fields, currency)
            both = f"the text says {quoted(meant)}, and the effect {quoted(effect)}"
            if reading.fields != {"action": "collect", "amount": 0}:
                raise ValueError(f"{both}; clear the effect, or start it with {quoted(INSTEAD.strip())}")
            self.findings.tell(row.spot, f"{both}, which is played; clear it to play the text", "warning")
        elif not by_text and "amount" in reading.fields and _sums_in(text) - {reading.fields["amount"]}:
            self.findings.tell(
                row.spot, f"the text has another sum than {quoted(effect)}, which is played", "warning"
            )

    def _check_sums(self, row: CardRow, reading: Reading, salary: object) -> None:
        fields = reading.fields
        known: set[object] = {0, *(n for n in fields.values() if isinstance(n, int))}
        known |= {reading.salary, salary} - {None} if "to" in fields else set()
        known |= {-fields["amount"]} if fields["action"].startswith("pay") else set()
        stated = 0 if cells.is_blank(row.amount) else cells.figure(row.amount)
        if not {stated, *_sums_in(row.action)} <= known:
            other = row.action if stated in known else row.amount
            raise ValueError(f"the sum in {quoted(other)} isn't this card's; make them agree")
        if isinstance(salary, int) and reading.salary not in (None, salary):
            message = f"this card pays the salary, which is {salary:,} and not {reading.salary:,}"
            # The printed cards' own phrase only names the salary, and `balance` may have changed that.
            is_ours = self.is_as_exported or "report" in map(holds, self.table.file.worksheets)
            if reading.salary != Rules().salary and not is_ours:
                raise ValueError(f"{message}; change the rule, or write 'collect your salary'")
            self.findings.tell(row.spot, message, "warning")


def _sums_in(text: str) -> set[int]:
    return {*map(int, re.findall(r"\$(\d+)", tokens(text)))}


def _plainly(fields: Fields, currency: str | None) -> str:
    try:
        return wording(_CARD.validate_python(fields), currency)
    except ValidationError:  # the mistake is reported with the board's others
        return str(fields["action"])


def deck_among(name: str, decks: Sequence[str]) -> str | None:
    def classic(deck: str) -> str:
        return kind if (kind := KINDS.get(folded(deck))) in DECKS and kind else folded(deck) or deck

    return next(
        (deck for key in (str, folded, classic) for deck in decks if key(deck) == key(name) != ""), None
    )
