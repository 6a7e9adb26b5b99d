"""What a column's heading means.

A heading is split into known words, so `RentBuild1`, `rent_house_1` and `Miete mit 1 Haus` need no
entries of their own. A heading with an unknown word has no meaning: `monopoly_max_price` is no price.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from boardmath.inputs.sheets.words import HEADINGS, folded


class Role(NamedTuple):
    name: str
    doubt: int = 0
    """Among columns with one role, the least doubtful is taken."""


BOARD = "monopoly-board"
EXCHANGE = "exchange"
RENTS = tuple(f"rent{level}" for level in range(6))

_ROLES = {
    BOARD: {
        Role("name"): "name",
        Role("square"): "square, deed",  # a name, a kind or a position, by what the column holds
        Role("kind"): "kind",
        Role("group"): "group, color group, group name, color group name",
        Role("group", 1): "color, color name",
        Role("group", 2): "group number, color number, color group number",
        Role("position"): "position, position number",
        Role("position", 1): "square number",
        Role("counter"): "number, deed number",
        Role("price"): "cost, buy, buy cost",
        Role("price", 1): "bare cost",
        Role("value"): "value",
        Role("house_cost"): "house cost, build cost, build house cost, house hotel cost, buy house cost",
        Role("house_cost", 1): "build, house",
        Role("hotel_cost"): "hotel cost, build hotel cost",
        Role("rent0"): "rent, bare rent, bare house rent, number house rent, number house, bare house",
        Role("rent0", 1): "bare",
        Role("rent1", 1): "house rent",
        Role("rent5"): "hotel, hotel rent, build hotel rent",
        Role("group_rent"): "group rent, color group rent, full group rent, full color group rent, "
        "full rent, color rent",
        Role("amount"): "tax, amount, tax amount",
        Role("deck"): "deck",
    },
    EXCHANGE: {
        Role("name"): "commodity, commodity name, name",
        Role("investment"): "stake, stake amount, stake cost",
        Role("investment", 1): "cost",
        Role("total_return"): "total back, total back stake",
        Role("return"): "back, back stake, back win",
        Role("profit"): "profit, profit win, profit back",
        Role("wins_on"): "win rolls, profit rolls",
        Role("wins_on", 1): "win, rolls",
        Role("loses_on"): "lose rolls",
        Role("max_stake"): "most stake",
        Role("payoff_multiple"): "multiple, back multiple",
    },
}
_BY_WORDS = {
    kind: {frozenset(words.split()): role for role, forms in roles.items() for words in forms.split(",")}
    for kind, roles in _ROLES.items()
}


def role_of(heading: str, kind: str) -> Role | None:
    # M in brackets is the money sign.
    text = re.sub(r"[(\[]M[)\]]", "", heading.replace("#", " number ").replace("°", ""))
    meanings = _split(folded(text)) if len(text) < 80 else None
    if meanings is None:
        return None
    words = frozenset(meanings) - {"filler"}
    levels = [word for word in words if word.isdecimal()]
    if kind == BOARD and len(levels) == 1:
        return _rent_role(int(levels[0]), words - {levels[0], "deed"})
    roles = _BY_WORDS[kind]
    return roles.get(words) or roles.get(words - {"square", "deed"})


def _rent_role(level: int, words: frozenset[str]) -> Role | None:
    if "owned" in words and words <= {"owned", "rent"}:
        return Role(f"owned{level}")
    if "hotel" in words and words <= {"hotel", "rent"}:
        return Role("rent5") if level == 1 else None
    if level <= 6 and words <= {"rent", "house", "build", "level"}:
        return Role(f"rent{level}", doubt=0 if words else 2)
    return None


@lru_cache(maxsize=4096)
def _split(text: str) -> tuple[str, ...] | None:
    """The meanings of the known words that make up the text, longest word first."""
    if not text:
        return ()
    for size in range(min(len(text), 14), 0, -1):
        word = text[:size]
        meaning = word if re.fullmatch("[0-9]", word) else HEADINGS.get(word)
        if meaning and (rest := _split(text[size:])) is not None:
            return None if meaning.isdecimal() and rest[:1] and rest[0].isdecimal() else (meaning, *rest)
    return None
