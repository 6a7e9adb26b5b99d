"""Finding the square or the player that someone means by a name."""

import re
from collections.abc import Mapping, Sequence

from boardmath.core.words import bare_words, quoted, suggestion
from boardmath.errors import InputError
from boardmath.monopoly.board.config import Board, Square
from boardmath.monopoly.board.sheet.words import CORNERS, KINDS

_UNSAID = {"and", "the"}
_SAID_AS = {"saint": "st", "street": "st", "x": "cross"} | dict.fromkeys(
    ("rr", "railway", "station", "stn"), "railroad"
)


def find_deed(board: Board, name: str) -> int:
    """The position of a deed, by its name in any case or by a short form that fits only one."""
    return _find(name, board.deeds(), "deed")


def find_square(board: Board, place: int | str) -> int:
    if isinstance(place, str):
        return _find(place, dict(enumerate(board.squares)), "square")
    if not 0 <= place < len(board.squares):
        raise InputError(f"there is no position {place}; they run from 0 to {len(board.squares) - 1}")
    return place


def find_player(names: Sequence[str], name: str) -> int:
    folded = [each.casefold() for each in names]
    if name.casefold() not in folded:
        hint = suggestion(name, names) or f"; the players are {', '.join(names)}"
        raise InputError(f"there is no player {quoted(name)}{hint}")
    return folded.index(name.casefold())


def _find(name: str, squares: Mapping[int, Square], what: str) -> int:
    names = {position: square.name for position, square in squares.items()}
    found = [at for at, full in names.items() if full.casefold() == name.casefold()] or _near(name, squares)
    if not found:
        raise InputError(f"there is no {what} {quoted(name)}{suggestion(name, names.values())}")
    if len(found) > 1:
        choices = ", ".join(f"{names[position]} (position {position})" for position in found[:6])
        remedy = "write its position, as a number" if what == "square" else "write its full name"
        raise InputError(f"{quoted(name)} could be more than one {what}: {choices}; {remedy}")
    return found[0]


def _near(name: str, squares: Mapping[int, Square]) -> list[int]:
    """The squares that a name fits in the closest way that it fits any."""
    typed, words = bare_words(name), {at: bare_words(square.name) for at, square in squares.items()}
    joined = "".join(typed)
    if not typed:
        return []
    if same := [at for at in squares if "".join(words[at]) == joined]:
        return same
    # Just Visiting is the jail, whatever the board calls it. Park may be Park Place.
    kind = None if joined in ("park", "parc") else KINDS.get(joined)
    if kind in CORNERS and (corners := [at for at, square in squares.items() if square.kind == kind]):
        return corners
    begun = [at for at in squares if _begins(typed, words[at])]
    # Two capitals are as likely a code as a word's start: PA Ave is no sure name for Pacific Avenue.
    if begun and not re.search(r"\b[A-Z]{2}\b", name):
        return begun
    said = _spoken(typed)
    return [at for at in squares if at in begun or _is_short_for(said, _spoken(words[at]), squares[at].kind)]


def _begins(typed: Sequence[str], full: Sequence[str]) -> bool:
    """Whether the typed words begin consecutive words of the name: "st james", "penn rail"."""
    return any(
        all(word.startswith(start) for start, word in zip(typed, full[skip:], strict=False))
        for skip in range(len(full) - len(typed) + 1)
    )


def _spoken(words: Sequence[str]) -> list[str]:
    joined = re.sub(r"\br r\b|\brail road\b", "rr", " ".join(words))
    return [_SAID_AS.get(word, word) for word in joined.split() if word not in _UNSAID]


def _is_short_for(typed: list[str], full: list[str], kind: str) -> bool:
    if not typed:
        return False
    # People add the kind: Short Line RR.
    full = full if kind in full or kind == "street" or len(typed) == 1 else [*full, kind]
    return any(_spells(typed, full[skip : skip + 12]) for skip in range(len(full)))


def _spells(typed: list[str], full: list[str]) -> bool:
    """Whether each typed word is the start, a contraction or the initials of the name's next words."""
    if not typed or not full:
        return not typed
    word, rest = typed[0], typed[1:]
    if (full[0].startswith(word) or _contracts(word, full[0])) and _spells(rest, full[1:]):
        return True
    is_initials = len(word) > 1 and word == "".join(each[0] for each in full[: len(word)])
    is_joined = len(full) > 1 and word == full[0] + full[1]
    return (is_initials or is_joined) and _spells(rest, full[2 if is_joined else len(word) :])


def _contracts(short: str, word: str) -> bool:
    """Rd for Road, Gdns for Gardens, VA for Virginia."""
    letters = iter(word)
    has_ends = len(short) > 1 and (short[0], short[-1]) == (word[0], word[-1])
    return has_ends and not set(short[1:-1]) & set("aeiou") and all(letter in letters for letter in short)
