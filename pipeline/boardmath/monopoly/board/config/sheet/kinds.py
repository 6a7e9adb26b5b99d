"""What kind of square a row is, from its kind, its group, its name or its figures."""

from boardmath.core.words import quoted, suggestion
from boardmath.inputs.sheets import cells
from boardmath.inputs.sheets.table import Row, Table
from boardmath.inputs.sheets.words import folded, words_in
from boardmath.monopoly.board.config.sheet.words import KINDS, NAME_ENDINGS

DEEDS = ("street", "railroad", "utility")
DECKS = ("chance", "chest")
_OPEN = (None, "deed", "card", "other")
_ADVICE = "street, railroad, utility, tax, chance, chest, go, jail, go to jail or free parking"


def kind_of(row: Row, table: Table) -> str | None:
    """A square's `kind`, or a classic deck's name for a card square. None if the row doesn't say."""
    word, name = row.text("kind"), row.text("name")
    stated, grouped = KINDS.get(folded(word)), KINDS.get(folded(row.text("group")))
    named = KINDS.get(folded(name).rstrip("0123456789"))
    if has(row, "deck"):
        return "card"
    if stated == "jail" and named == "go_to_jail":
        return named
    if stated in (*_OPEN, "street") and grouped in ("railroad", "utility") and not _has_houses(row):
        return grouped
    if stated not in _OPEN:
        return stated
    if _has_houses(row):
        return "street"
    for kind in (grouped, named):
        if kind not in (*_OPEN, "street"):
            return kind
    if stated == "card":
        return _kind_within(name) if _kind_within(name) in DECKS else "card"
    kind = _kind_within(word) or _kind_within(name)
    if not kind and "rent5" not in table.headings and has(row, "group") and has(row, "price"):
        return "street"
    if kind is None and stated is None and word and not word.isdecimal():
        hint = suggestion(word, _ADVICE.replace(" or ", ", ").split(", "))
        table.tell(f"unknown kind {quoted(word)}{hint or f'; expected {_ADVICE}'}", row=row)
        row.failed.add("kind")
    return kind


def no_kind(row: Row, table: Table) -> None:
    if "kind" not in row.failed:
        table.tell(f"can't tell what this square is; in a column 'kind', write {_ADVICE}", row=row)


def has(row: Row, role: str) -> bool:
    try:
        return bool(cells.whole(row.text(role)))
    except ValueError:
        return True


def _has_houses(row: Row) -> bool:
    # A railroad's four rents may start in either of the first two columns, so only a hotel is proof.
    return has(row, "rent5") or (has(row, "house_cost") and has(row, "group") and not _is_set(row))


def _is_set(row: Row) -> bool:
    return KINDS.get(folded(row.text("group"))) in ("railroad", "utility")


def _kind_within(text: str) -> str | None:
    """The kind that a word of a name gives away: "Kings Cross Station", "Jail (visiting)"."""
    words = words_in(text)
    whole = "".join(words)
    if any(kind == "go_to_jail" and phrase in whole for phrase, kind in KINDS.items()):
        return "go_to_jail"
    for word in words:
        kind = KINDS.get(word) or next((k for end, k in NAME_ENDINGS.items() if word.endswith(end)), None)
        if kind not in (*_OPEN, "street") and word not in ("park", "parc", "los", "service"):
            return kind
    return None
