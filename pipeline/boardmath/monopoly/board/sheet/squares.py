"""A sheet's rows as the squares of a board config."""

import re

from boardmath.core.words import listed, quoted
from boardmath.inputs.sheets import cells
from boardmath.inputs.sheets.table import Row, Table
from boardmath.inputs.sheets.words import folded
from boardmath.inputs.tree import Fields
from boardmath.monopoly.board.config import Board, CardSquare, Square, Street, Tax
from boardmath.monopoly.board.sheet.kinds import Entry, has, no_kind
from boardmath.monopoly.board.sheet.literal import STREET_HEADINGS
from boardmath.monopoly.board.sheet.placement import Placement
from boardmath.monopoly.board.sheet.words import (
    CORNERS,
    DECKS,
    MORTGAGE,
    RENTS,
    SETS,
    SHOWN_ON,
    SUMS,
    kind_in,
)

_COLUMNS = dict(zip(("group", "price", "house_cost", *RENTS), map(str.lower, STREET_HEADINGS), strict=True))
"""What each role of a street's is called in messages."""
_EVERY_ROW = ("name", "kind", "position", "counter", "group_rent", "hotel_cost")
_OWNED = [f"owned{n}" for n in range(1, 10)]
_SET = ("price", *RENTS, *_OWNED)
_USED = {"street": (*_COLUMNS,), "railroad": _SET, "utility": _SET, "tax": SUMS}


class SquareReader:
    """Reads each row. Where a cell has a mistake, a harmless value stands in so that checking can go on."""

    def __init__(self, table: Table, placement: Placement, model: Board, unscaled: Board) -> None:
        self.table, self.placement, self.model, self.unscaled = table, placement, model, unscaled
        self.lacking: set[str] = set()
        """The streets' columns that have been asked for."""
        self.assumed: dict[str, list[str]] = {}
        """What was taken from the model board, and for which squares."""
        self.kinds = [self._kind(entry, position) for position, entry in enumerate(placement.entries)]

    def squares(self) -> list[Fields]:
        squares = [self._square(entry, position) for position, entry in enumerate(self.placement.entries)]
        for what, names in self.assumed.items():
            self.table.tell(f"taken from {self.model.name}: {what} {listed(dict.fromkeys(names))}", "notice")
        return squares

    @property
    def borrowed_money(self) -> list[str]:
        """What was taken from the model that has money in it."""
        return [
            what[:-1] if what.endswith(":") else f"{what} {listed(dict.fromkeys(names), most=4)}"
            for what, names in self.assumed.items()
            if what not in ("the kind of", "the deck of") and set(names) != {"'group'"}
        ]

    def _twin(self, position: int, model: Board | None = None) -> Square | None:
        """The model's square in the same place, if the layout fits."""
        at = self.placement.twins.get(position)
        return None if at is None else (model or self.model).squares[at]

    def _no_twin(self, position: int) -> str:
        """Why the model can't supply a figure of this square."""
        twin = self._twin(position)
        return f"{self.model.name} has {twin.name} in its place" if twin else self.placement.misfit

    def _assume(self, what: str, row: Row) -> None:
        self.assumed.setdefault(what, []).append(row.text("name"))

    def _check_borrowing(self, row: Row, heading: str) -> None:
        """The sheet may have the figure after all, under a heading that we don't know."""
        spare = [called for called in row.spare if not MORTGAGE.search(called)]
        if spare and heading not in self.lacking:
            self.lacking.add(heading)
            message = f"there is no '{heading}' here, but the column {listed(spare, 'or')} may hold it"
            row.tell(f"{message}; rename it, or start its heading with # if it doesn't")

    def _kind(self, entry: Entry | None, position: int) -> str:
        twin = self._twin(position)
        if entry is None:
            assert twin is not None
            return twin.kind
        row = entry.row
        suits = twin and entry.suits(self.model, self.placement.twins[position])
        if entry.square_kind and not (twin and suits and twin.kind != entry.square_kind):
            if entry.is_guess and entry.kind in (*CORNERS, *DECKS) and not (suits or self.placement.failed):
                message = f"from its name alone, this is read as {quoted(entry.kind)}"
                row.tell(f"{message}; if not, give its 'kind'", "warning" if twin else "notice")
            return entry.square_kind
        if twin and suits and "kind" not in row.failed and not (entry.is_blank and _is_replaced(twin, row)):
            self._assume("the kind of", row)
            if entry.is_blank and twin.kind != "free_parking" and self._is_odd_one_out(twin, row):
                message = f"this could be a square like {twin.name}, or one where nothing happens"
                row.tell(f"{message}; say which in a column 'kind'")
            return twin.kind
        if entry.is_blank and "kind" not in row.failed:
            if kind_in(row, "kind") != "nothing":
                message = "this row has no figures, so it is a square where nothing happens"
                row.tell(message, "warning" if twin else "notice")
        elif not self.placement.failed:
            no_kind(row)
        return twin.kind if twin and suits and not entry.is_blank else "nothing"

    def _is_odd_one_out(self, twin: Square, row: Row) -> bool:
        """Whether the sheet's other squares of this sort say what they are, and this one doesn't."""
        sort = twin.deck if isinstance(twin, CardSquare) else twin.kind
        others = (entry for entry in self.placement.entries if entry and entry.kind == sort)
        return row.word("name") != folded(twin.name) and any(others)

    def _square(self, entry: Entry | None, position: int) -> Fields:
        kind, twin = self.kinds[position], self._twin(position)
        if entry is None:
            assert twin is not None
            self.assumed.setdefault("the squares that the sheet leaves out:", []).append(twin.name)
            return twin.model_dump()
        row = entry.row
        name = row.text("name") or (row.text("kind") if kind in (*CORNERS, "card", "tax") else "")
        if not name:
            row.tell("this row has no name")
        square = {"name": name or row.spot.label, "kind": kind}
        if kind == "street":
            return square | self._street(row, position, twin if isinstance(twin, Street) else None)
        if kind in SETS:
            return square | self._set_deed(row, position, twin if twin and twin.kind == kind else None)
        if kind == "tax":
            return square | self._tax(row, position, twin if isinstance(twin, Tax) else None)
        if kind == "card":
            return square | {"deck": self._deck(entry, twin if isinstance(twin, CardSquare) else None)}
        return square

    def _street(self, row: Row, position: int, twin: Street | None) -> Fields:
        rents = _rent_cells(row, "street")
        if len(rents) != len(RENTS):
            row.tell(f"a street has 6 rents, from bare to hotel, but this lists {len(rents)}")
            rents = [0] * len(RENTS)
        given: Fields = {
            "group": row.text("group") or None,
            "price": row.read("price", cells.whole),
            "house_cost": row.read("house_cost", cells.whole),
            **dict(zip(RENTS, rents, strict=True)),
        }
        self._complete(row, position, given, twin)
        if given["price"] == 0:
            row.tell("the price is 0, and is read as free, not as a blank", "warning")
        if given["rent0"] == 0:
            row.tell("the bare rent is 0, and is read as no rent, not as a blank", "warning")
        ladder: list[int] = []
        for role in RENTS:
            ladder.append(given[role] if given[role] is not None else max(ladder, default=0))
        cost = 1 if given["house_cost"] is None else given["house_cost"]
        return {"group": given["group"], "price": given["price"] or 0, "house_cost": cost, "rents": ladder}

    def _complete(self, row: Row, position: int, given: Fields, twin: Street | None) -> None:
        """Fills in the columns that the sheet lacks, if the rest of the row is the same as its twin's."""
        usual = twin.model_dump() | dict(zip(RENTS, twin.rents, strict=True)) if twin else {}
        odd = [role for role in given if role != "group" and given[role] not in (None, usual.get(role))]
        for role in [role for role, value in given.items() if value is None and role not in row.failed]:
            if role in row.cells:
                row.tell(f"column {row.heading(role)} is blank")
            elif twin and (not odd or role == "group"):
                if role != "group":
                    self._check_borrowing(row, _COLUMNS[role])
                given[role] = usual[role]
                self.assumed.setdefault("the streets' columns", []).append(quoted(_COLUMNS[role]))
            elif not row.failed and role not in self.lacking:
                self.lacking.add(role)
                why = self._no_twin(position)
                if twin:
                    why = f"its '{_COLUMNS[odd[0]]}' is {given[odd[0]]:,}, not {usual[odd[0]]:,}"
                why = why and f", which {self.model.name} can't supply for {row.text('name')}, as {why}"
                advice = "add it, or rename the one meant"
                self.table.tell(f"the streets need a column '{_COLUMNS[role]}'{why}; {advice}")

    def _set_deed(self, row: Row, position: int, twin: Square | None) -> Fields:
        """A railroad or a utility."""
        kind = self.kinds[position]
        key = "rents" if kind == "railroad" else "dice_multipliers"
        count = self.kinds.count(kind)
        owned = [row.read(role, cells.whole) for role in _OWNED]
        rents = _run(row, _rent_cells(row, kind))
        if any(owned):
            by_rents, rents = rents, _run(row, owned if owned[0] else [*rents[:1], *owned[1:]])
            if by_rents != rents[: len(by_rents)]:
                row.tell(f"the rents are given as {listed(by_rents)}, and as {listed(rents)}; keep one")
        if len(rents) == count + 1 > 2 and rents[0] >= rents[1]:
            message = f"there are {count + 1} rents for 1 to {count} owned"
            if rents[0] == rents[1]:
                row.tell(f"{message}; the first repeats the second", "notice")
            else:
                row.tell(f"{message}; clear one")
            rents = rents[1:]
        usual, plain = (
            list(getattr(self._twin(position, m), key, ())) * bool(twin) for m in (self.model, self.unscaled)
        )
        is_plain = rents == plain[: len(rents)]
        if rents and usual != plain and (is_plain or not usual[0] / 5 < rents[0] < usual[0] * 5):
            message = f"the streets' money would suit {listed(usual)} here, but {listed(rents)} is kept"
            row.tell(message, "warning")
            usual = plain if is_plain else usual
        if len(rents) < count <= len(usual) and rents == usual[: len(rents)]:
            if not rents:
                self._check_borrowing(row, "rent")
            self._assume("the rents of", row)
            rents = usual
        elif len(rents) < count or not rents:
            what = "rent" if kind == "railroad" else "multiple of the dice"
            if not row.failed and not self.placement.failed:
                message = f"the rent columns need the {what} for each number owned, from 1 to {count}"
                why = f"{self.model.name} has {listed(usual)}" if twin else self._no_twin(position)
                row.tell(f"{message}, but give {listed(rents) or 'none'}; none is borrowed, as {why}")
            rents = [1] * count
        price = row.read("price", cells.whole)
        if not price and "price" not in row.failed:
            if twin:
                self._check_borrowing(row, "price")
                self._assume("the price of", row)
            elif not self.placement.failed:
                row.tell(f"this deed has no price; none is borrowed, as {self._no_twin(position)}")
        return {"price": price or getattr(twin, "price", 0), key: rents}

    def _tax(self, row: Row, position: int, twin: Tax | None) -> Fields:
        """No landing odds or rent depends on a tax, so a doubt about one withholds only the games."""
        fields: Fields = {}
        amounts: dict[str, int] = {}
        doubts = []
        for role in SUMS:
            text = row.text(role)
            if percent := re.search(r"(?<![\d.,])(\d{1,3})(?:[.,]0+)? ?%(?: of [a-z' ]+?(?= or\b|$))?", text):
                fields["or_percent"] = int(percent[1])
                text = text.replace(percent[0], "")
            text = re.sub(r"(?i)\b(pay|or|oder|ou)\b|/|\((?:or)? *\)", "", text).strip(" ,")
            try:
                if amount := cells.whole(text):
                    amounts[role] = abs(amount)  # some sheets show what is paid as negative
            except ValueError:
                doubts.append(f"column {row.heading(role)} has {quoted(row.text(role))}")
        if len(set(amounts.values())) > 1:
            both = listed((f"{n} ({row.heading(role)})" for role, n in amounts.items()), "or")
            doubts.append(f"the tax could be {both}")
        if not amounts and not doubts:
            if twin and not fields:
                self._check_borrowing(row, "amount")
                self._assume("the amount of", row)
                return {"amount": twin.amount, "or_percent": twin.or_percent}
            why = "" if fields else f" (none is borrowed, as {self._no_twin(position)})"
            doubts.append(f"this tax has no amount{why}")
        if doubts and not self.placement.failed and not row.failed:
            advice = "give one amount, as '200' or '10% or 200', in a column 'amount' or 'price'"
            row.tell(f"{listed(doubts)}, so games can't be simulated; {advice}", "warning")
        return {"amount": next(iter(amounts.values()), 0), "is_unknown": bool(doubts)} | fields

    def _deck(self, entry: Entry, twin: CardSquare | None) -> str:
        if entry.kind in DECKS:
            return str(entry.kind)
        if deck := entry.row.text("deck"):
            word = folded(deck)
            return "chest" if word == "communitychest" else deck.lower() if word in DECKS else deck
        if twin:
            self._assume("the deck of", entry.row)
            return twin.deck
        return entry.row.text("name")


def _rent_cells(row: Row, kind: str) -> list[int | None]:
    """The rents by column, or as listed in one cell."""
    if kind == "street" and "rent1" in row.cells:
        return [row.read(role, cells.whole) for role in RENTS]
    reader = _multipliers if kind == "utility" else cells.wholes
    columns = [row.read(role, reader) or [None] for role in RENTS]
    if len(columns[0]) == 1:
        return [rent for column in columns for rent in column]
    for role, column in zip(RENTS[1:], columns[1:], strict=True):
        if any(column):
            row.refuse(role, "the first column of rents already lists them all; clear one")
    return columns[0]


def _run(row: Row, rents: list[int | None]) -> list[int]:
    """For 1 owned, 2 owned and so on. They may start in any column."""
    filled = [at for at, rent in enumerate(rents) if rent]
    if filled and filled[-1] - filled[0] >= len(filled) and not row.failed:
        row.failed.add("rent0")
        row.tell("there is a gap among the rents for 1 owned, 2 owned and so on; close it")
    return [rent for rent in rents if rent]


def _is_replaced(twin: Square, row: Row) -> bool:
    """Whether a row with no figures is something else than the model's square in its place."""
    if kind_in(row, "kind") == "nothing":
        return twin.kind not in CORNERS
    return twin.kind == "street" and "price" in row.cells and row.word("name") != folded(twin.name)


def _multipliers(text: str) -> list[int | None]:
    """A utility's `4`, `4x`, `40K times the dice` or `4x / 10x`."""
    number = r"(\d+(?:[.,]\d{3}\b|\.\d+)*[km]?)"
    marked = re.findall(rf"{number} ?(?:[x×*]|times|fois|mal|-?fach)|[x×*] ?\W?{number}", text, re.IGNORECASE)
    if text.startswith("=") or not marked:
        return cells.wholes(text)
    return [cells.whole(before or after) for before, after in marked]


def check_unused(row: Row, square: Fields, rules: Fields) -> None:
    """Cells that this kind of square has no use for. A figure there was meant for something."""
    if (kind := square["kind"]) == "street":
        _check_implied(row, square, cells.figure(str(rules["full_group_multiplier"])) or 0)
    stated, rule, shown = row.text("kind"), SHOWN_ON.get(kind), quoted(kind.replace("_", " "))
    if stated and not kind_in(row, "kind"):
        row.tell(f"the kind {quoted(stated)} is unknown, so this is read as {shown}", "notice")
    used = {*_EVERY_ROW, *_USED.get(kind, ()), *["deck"] * (kind == "card")}
    grouped = kind_in(row, "group")
    if grouped and (not stated or (grouped == kind and kind in SETS)):
        used.add("group")
    for role in (role for role in row.cells if role not in used and has(row, role)):
        text = row.text(role)
        cause = f"a square of kind {shown} has no use for {quoted(text)}"
        if role == "group" or not any(map(str.isdigit, text)):
            row.tell(f"column {row.heading(role)}: {cause}", "notice")
        elif not rule or role not in SUMS:
            row.refuse(role, f"{cause}; clear it, or change the kind")
        elif abs(row.figure(role) or 0) != cells.figure(str(rules[rule])):
            cause = f"the {rule.replace('_', ' ')} is {rules[rule]}, and not {quoted(text)}"
            row.refuse(role, f"{cause}; clear the cell, or change that rule")


def _check_implied(row: Row, street: Fields, multiplier: int) -> None:
    """The figures that follow from a street's others. A hotel's cost may count its four houses."""
    rent, cost = street["rents"][0], street["house_cost"]
    for role, right, rule in (
        ("group_rent", [multiplier * rent], f"the rule 'Full group multiplier' is {multiplier}"),
        ("hotel_cost", [cost, 5 * cost], "a hotel costs one more house"),
    ):
        if (given := row.figure(role)) and given not in right:
            advice = "correct it, or start the heading with # to play without the column"
            row.refuse(role, f"{rule}, so {given} can't be played; {advice}")
