"""Finding the square or the player that someone means by a name."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache

from boardmath.core.words import suggestion
from boardmath.errors import InputError
from boardmath.monopoly.board.config.board import Board


def find_deed(board: Board, name: str) -> int:
    """The position of a deed, by its name in any case or by a short form that fits only one."""
    return _find(name, {position: deed.name for position, deed in board.deeds().items()}, "deed")


def find_square(board: Board, place: int | str) -> int:
    if isinstance(place, str):
        return _find(
            place, {position: square.name for position, square in enumerate(board.squares)}, "square"
        )
    if not 0 <= place < len(board.squares):
        raise InputError(f"there is no position {place}; they run from 0 to {len(board.squares) - 1}")
    return place


def find_player(names: Sequence[str], name: str) -> int:
    folded = [each.casefold() for each in names]
    if name.casefold() not in folded:
        hint = suggestion(name, names) or f"; the players are {', '.join(names)}"
        raise InputError(f"there is no player '{name}'{hint}")
    return folded.index(name.casefold())


def _find(name: str, names: Mapping[int, str], what: str) -> int:
    typed = _words(name)
    found = (
        [position for position, full in names.items() if full.casefold() == name.casefold()]
        or [position for position, full in names.items() if typed and _words(full) == typed]
        or [position for position, full in names.items() if _abbreviates(typed, _words(full))]
    )
    if not found:
        raise InputError(f"there is no {what} '{name}'{suggestion(name, names.values())}")
    if len(found) > 1:
        choices = ", ".join(f"{names[position]} (position {position})" for position in found[:6])
        raise InputError(f"'{name}' could be more than one {what}: {choices}")
    return found[0]


@lru_cache(maxsize=4096)
def _words(name: str) -> tuple[str, ...]:
    """Without case, accents or punctuation."""
    letters = (c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c))
    return tuple(re.findall(r"\w+", re.sub("['’]", "", "".join(letters))))


def _abbreviates(typed: Sequence[str], full: Sequence[str]) -> bool:
    """Whether the typed words begin consecutive words of the name: "st james", "penn rail"."""
    return bool(typed) and any(
        all(word.startswith(start) for start, word in zip(typed, full[skip:], strict=False))
        for skip in range(len(full) - len(typed) + 1)
    )
