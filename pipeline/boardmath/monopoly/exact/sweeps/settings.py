"""Naming a setting of a board, such as `squares.Boardwalk.price`, and changing it."""

import hashlib
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from boardmath.core.config import Place
from boardmath.core.words import suggestion
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.exact.income import deed_sets

RENT_PERCENT = "rent_percent"
_TOP_LEVEL = ("dice", "rules", "squares", "groups", "decks", "balance")
_LONGEST_LABEL = 80


class SettingError(ValueError):
    """A setting that the board doesn't have, or a value that it can't take."""


@dataclass(frozen=True)
class Setting:
    name: str
    places: Sequence[Place]
    """The values that it changes, as paths into the board's data."""
    scales: bool = False
    """Its values are percentages of the rents that are there."""

    def overlaps(self, other: "Setting") -> bool:
        mine, theirs = set(self.places), set(other.places)
        return bool(_with_parents(mine) & theirs or _with_parents(theirs) & mine)


def _with_parents(places: Iterable[Place]) -> set[Place]:
    return {place[:depth] for place in places for depth in range(1, len(place) + 1)}


def find_setting(board: Board, data: Mapping[str, Any], name: str) -> Setting:
    """`data` is the board's `model_dump()`. Square brackets may stand for dots: `squares[39].rents[5]`."""
    if name in data["rules"]:
        raise SettingError(f"there is no setting '{name}'; did you mean 'rules.{name}'?")
    top, rest = _step(re.sub(r"\[(\d+)\]", r".\1", name), _TOP_LEVEL, "setting")
    places: list[Place] = [(top,)]
    if top == "groups":
        groups = {each.name: each.positions for each in deed_sets(board)}
        group, rest = _step(rest, groups, "group")
        if not rest:
            raise SettingError(f"name one of the group's keys too, as in 'groups.{group}.house_cost'")
        places = [("squares", position) for position in groups[group]]
    elif top == "squares" and rest:
        positions, rest = _pick(rest, [square.name for square in board.squares], "square")
        places = [("squares", position) for position in positions]
    elif top == "decks" and rest:
        deck, rest = _step(rest, board.decks, "deck")
        places = [("decks", deck)]
        if rest:
            cards, rest = _pick(rest, [card.action for card in board.decks[deck]], "card")
            places = [("decks", deck, card) for card in cards]
    if rest == RENT_PERCENT and top in ("squares", "groups"):
        return Setting(name, [_rents_of(data, place) for place in places], scales=True)
    return Setting(name, [_descend(data, place, rest) for place in places])


def _step(path: str, known: Iterable[str], what: str) -> tuple[str, str]:
    """The longest known name that starts the path, and the rest. Names can hold dots: St. James Place."""
    known = list(known)
    for fold in (str, str.lower):
        if found := [name for name in known if fold(f"{path}.").startswith(fold(f"{name}."))]:
            name = max(found, key=len)
            return name, path[len(name) + 1 :]
    word = path.partition(".")[0]
    hint = suggestion(word, known) or suggestion(path, known)
    choices = f"; there are {', '.join(dict.fromkeys(known))}" if 0 < len(set(known)) <= 16 else ""
    raise SettingError(f"there is no {what} '{word}'{hint or choices}")


def _pick(path: str, names: Sequence[str], what: str) -> tuple[list[int], str]:
    """One item by its index, or every item with a name."""
    index, _, rest = path.partition(".")
    if index.isdecimal():
        return [_index(index, len(names), what)], rest
    name, rest = _step(path, names, what)
    return [index for index, each in enumerate(names) if each == name], rest


def _index(word: str, size: int, what: str) -> int:
    if not word.isdecimal() or int(word) >= size:
        raise SettingError(f"there is no {what} {word}; there are {size}, counted from 0")
    return int(word)


def _descend(data: Any, place: Place, path: str) -> Place:
    value = _at(data, place)
    while path:
        step: str | int
        if isinstance(value, dict):
            extra = [RENT_PERCENT] if "price" in value else []
            step, path = _step(path, [*value, *extra], "key")
            if step not in value:
                raise SettingError(f"write '{RENT_PERCENT}' in lower case, with nothing after it")
        elif isinstance(value, tuple):
            word, _, path = path.partition(".")
            step = _index(word, len(value), "item")
        else:
            raise SettingError(f"'{place[-1]}' is a single value, with no '{path}' inside it")
        place, value = (*place, step), _at(value, (step,))
    return place


def _rents_of(data: Any, place: Place) -> Place:
    square = _at(data, place)
    if "price" not in square:
        raise SettingError(f"{square['name']} is not a deed, so it has no rents")
    return (*place, "rents" if "rents" in square else "dice_multipliers")


def _at(data: Any, place: Place) -> Any:
    for step in place:
        data = data[step]
    return data


def changed(data: Any, setting: Setting, value: Any) -> Any:
    """A board's data with one setting changed. The original is untouched, and shares the rest."""
    if setting.scales and (type(value) not in (int, float) or not 0 <= value <= 10**6):
        raise SettingError("expected a percentage from 0 to 1,000,000")
    for place in setting.places:
        scaled = [int(rent * value / 100 + 0.5) for rent in _at(data, place)] if setting.scales else value
        data = _replaced(data, place, scaled)
    return data


def _replaced(data: Any, place: Place, value: Any) -> Any:
    if not place:
        # As with `extends`, a mapping of rules or of decks changes only the keys that it gives.
        merges = isinstance(data, dict) and isinstance(value, dict) and not data.keys() & {"kind", "action"}
        return data | value if merges else value
    copy: Any = dict(data) if isinstance(data, dict) else list(data)
    copy[place[0]] = _replaced(data[place[0]], place[1:], value)
    return copy


def label(value: Any) -> str:
    """A value as it appears in a variant's name. A long one is cut, and ends with a hash of the whole."""
    text = _spelled(value)
    if len(text) <= _LONGEST_LABEL:
        return text
    return f"{text[: _LONGEST_LABEL - 9]}~{hashlib.sha256(text.encode()).hexdigest()[:8]}"


def _spelled(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ";".join(f"{key}:{_spelled(value[key])}" for key in sorted(value)) + "}"
    if isinstance(value, list):
        if value and all(type(each) is int for each in value):
            return "x".join(map(str, value))
        return "[" + ";".join(map(_spelled, value)) + "]"
    return value.replace("%", "%25").replace(",", "%2C") if isinstance(value, str) else json.dumps(value)
