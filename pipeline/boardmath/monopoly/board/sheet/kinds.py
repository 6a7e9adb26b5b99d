"""What kind of square each row is. Its kind, group and figures count for more than its name."""

from collections import Counter
from dataclasses import dataclass

from boardmath.core.words import quoted, suggestion
from boardmath.inputs.sheets import cells
from boardmath.inputs.sheets.table import Row, Table
from boardmath.inputs.sheets.words import folded, meanings, words_in
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.board.sheet.words import CORNERS, DECKS, DEEDS, KINDS, SETS, kind_in

_STREET_WORDS = meanings(
    last="road rd street st avenue ave lane place drive way boulevard gardens terrace hill row",
    first="rue calle avenida via viale rua",
)
"""A name that ends or starts so is a street's: Station Road, Rue de la Gare."""
_ENDINGS = {"bahnhof": "railroad", "werk": "utility", "steuer": "tax", "belasting": "tax"}
_PRICED = (*SETS, "tax")
_OPEN = (None, "deed", "card", "other", "nothing")
_ADVICE = "street, railroad, utility, tax, chance, chest, go, jail, go to jail, free parking or nothing"


@dataclass
class Entry:
    row: Row
    kind: str | None
    """A square's `kind`, or a classic deck's name for a card square. None if the row doesn't say."""
    is_guess: bool = False
    """Whether only a word within its name gave the kind."""
    number: int | None = None
    """Its position as the sheet gives it."""

    @property
    def square_kind(self) -> str | None:
        return "card" if self.kind in DECKS else self.kind

    @property
    def is_blank(self) -> bool:
        """Whether nothing but its place could make it more than a square where nothing happens."""
        is_open = kind_in(self.row, "kind") in (None, "other", "nothing")
        return self.kind is None and is_open and not has(self.row, "price") and not has(self.row, "rent0")

    @property
    def may_be_street(self) -> bool:
        """Whether the sheet lacks every column that would show a guess to be wrong."""
        has_proof = self.row.cells.keys() & {"group", "house_cost", "rent5"}
        return self.is_guess and has(self.row, "price") and not has_proof

    def suits(self, model: Board, position: int) -> bool:
        if not 0 <= position < len(model.squares):
            return False
        there = model.squares[position].kind
        if self.kind:
            return self.square_kind == there or (there == "street" and self.may_be_street)
        return there in (*DEEDS, "tax", "go") or not has(self.row, "price")


def entries_of(table: Table) -> list[Entry]:
    by_group = _group_kinds(table)
    entries = [_entry(row, by_group.get(row.word("group"))) for row in table.rows]
    # With a Go on the board, Go Karts is not another.
    taken = {entry.kind for entry in entries if not entry.is_guess} & {"go", "jail"}
    return [Entry(entry.row, None) if entry.is_guess and entry.kind in taken else entry for entry in entries]


def no_kind(row: Row) -> None:
    if "kind" not in row.failed:
        row.tell(f"can't tell what this square is; in a column 'kind', write {_ADVICE}")


def has(row: Row, role: str) -> bool:
    try:
        return bool(cells.whole(row.text(role)))
    except ValueError:
        return True


def _entry(row: Row, group_kind: str | None) -> Entry:
    word, name = row.text("kind"), row.text("name")
    stated, grouped = kind_in(row, "kind"), kind_in(row, "group")
    named = KINDS.get(folded(name).rstrip("0123456789"))
    if has(row, "deck") and stated in (*_OPEN, *DECKS):
        return Entry(row, "card")
    if stated == "jail" and named == "go_to_jail":
        return Entry(row, named)
    if stated in (*_OPEN, "street") and grouped in SETS and not _has_houses(row):
        return Entry(row, grouped)
    if stated not in _OPEN:
        return Entry(row, stated)
    if _has_houses(row) or (group_kind == "street" and stated in (None, "deed") and _is_for_sale(row)):
        return Entry(row, "street")
    if stated == "card":
        return Entry(row, next((k for k in (grouped, named, _kind_within(name)) if k in DECKS), "card"))
    is_priced = _earns_rent(row) or (stated == "deed" and has(row, "price"))
    possible = _PRICED if is_priced else (*_PRICED, *CORNERS, *DECKS)
    for kind in (grouped, named, _kind_within(word)):
        if kind in possible:
            return Entry(row, kind)
    if (kind := _kind_within(name)) in possible:
        return Entry(row, kind, is_guess=True)
    if "rent5" not in row.cells and has(row, "group") and has(row, "price"):
        return Entry(row, group_kind or "street")
    if stated is None and word and not word.isdecimal() and not row.lone:
        hint = suggestion(word, _ADVICE.replace(" or ", ", ").split(", "))
        row.tell(f"unknown kind {quoted(word)}{hint or f'; expected {_ADVICE}'}")
        row.failed.add("kind")
    return Entry(row, None)


def _group_kinds(table: Table) -> dict[str, str]:
    """With no hotels to show the streets, a group is of streets unless most of its names say otherwise."""
    if "rent5" in table.headings:
        return {}
    named: dict[str, list[str | None]] = {}
    for row in table.rows:
        group = row.word("group")
        if has(row, "group") and has(row, "price") and KINDS.get(group) in (None, *CORNERS, *DECKS):
            named.setdefault(group, []).append(_kind_within(row.text("name")))
    kinds = {}
    for group, each in named.items():
        others = Counter(kind for kind in each if kind in _PRICED)
        kinds[group] = str(others.most_common(1)[0][0]) if others.total() > len(each) / 2 else "street"
    return kinds


def _earns_rent(row: Row) -> bool:
    # Go's 200 or the jail's 50 may stand in both columns.
    price, rent = row.figure("price"), row.figure("rent0")
    return bool(price and rent and price != rent)


def _is_for_sale(row: Row) -> bool:
    return _earns_rent(row) or (has(row, "price") and not kind_in(row, "name"))


def _has_houses(row: Row) -> bool:
    # A railroad's four rents may start in either of the first two columns, so only a hotel is proof.
    is_set = kind_in(row, "group") in SETS
    is_grouped = has(row, "group") or not row.cells.keys() & {"group", "rent5"}
    return has(row, "rent5") or (has(row, "house_cost") and is_grouped and not is_set)


def _kind_within(text: str) -> str | None:
    """The kind that a word of a name gives away: "Kings Cross Station", "Jail (visiting)"."""
    words = words_in(text)
    whole = "".join(words)
    if any(kind == "go_to_jail" and phrase in whole for phrase, kind in KINDS.items()):
        return "go_to_jail"
    is_street = words and (_STREET_WORDS.get(words[-1]) == "last" or _STREET_WORDS.get(words[0]) == "first")
    for word in words:
        kind = KINDS.get(word) or next((k for end, k in _ENDINGS.items() if word.endswith(end)), None)
        if kind not in (*_OPEN, "street") and word not in ("park", "parc", "los", "service"):
            return None if is_street and not whole.endswith("railroad") else kind
    return None
