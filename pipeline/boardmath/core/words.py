"""Lists, counts and money as they are written in messages, advice and reports."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from rapidfuzz.distance import OSA

# Not the joiners, which Persian and emoji need.
_CONTROLS = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def as_typed(text: str) -> str:
    """Users' text as we keep it: a space for whatever could move the cursor, and accents in one form."""
    return unicodedata.normalize("NFC", _CONTROLS.sub(" ", text))


def listed(words: Iterable[object], last: str = "and", most: int = 12) -> str:
    """The words as a phrase: "a, b and c"."""
    each = [str(word) for word in words]
    if len(each) > most:
        each = [*each[: most - 1], f"{len(each) - most + 1:,} more"]
    return f"{', '.join(each[:-1])} {last} {each[-1]}" if len(each) > 1 else "".join(each)


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def quoted(text: object) -> str:
    shown = as_typed(str(text))
    return f"'{shown}'" if len(shown) <= 60 else f"'{shown[:57]}...'"


def money(amount: float, currency: str | None, decimals: int = 0) -> str:
    """A sign goes before the figure, and a word after it: $1,500 or 1,500 kr."""
    sign, figure = "−" if round(amount, decimals) < 0 else "", f"{abs(amount):,.{decimals}f}"
    currency = currency or ""
    return f"{sign}{figure} {currency}" if currency.isalpha() else f"{sign}{currency}{figure}"


@lru_cache(maxsize=4096)
def bare_words(name: str) -> tuple[str, ...]:
    """Without case, accents or punctuation."""
    letters = (c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c))
    return tuple(re.findall(r"[^\W_]+", re.sub("['’]", "", "".join(letters))))


def suggestion(word: str, known: Iterable[str]) -> str:
    """The end of an error message that offers what was probably meant, or nothing."""
    return f"; did you mean '{meant}'?" if (meant := probably_meant(word, known)) else ""


def probably_meant(word: str, known: Iterable[str]) -> str | None:
    """The known name that this misspells, or the only one that it is the start or the last key of."""
    typed, names = bare_words(word[:200]), {name: bare_words(name) for name in known}
    slips = {name: count for name, words in names.items() if (count := _slips(typed, words)) is not None}
    if slips:
        return min(slips, key=lambda name: slips[name])
    longer = [
        name
        for name, words in names.items()
        if name.endswith(f".{word}") or _slips(typed, words[: len(typed)]) is not None
    ]
    return longer[0] if len(longer) == 1 else None


def is_one_slip(one: str, other: str) -> bool:
    """Whether two names differ only in case or punctuation, or by one typing slip."""
    return _slips(bare_words(one), bare_words(other)) in (0, 1)


def _slips(typed: tuple[str, ...], meant: tuple[str, ...]) -> int | None:
    """The typing slips between two names. None if a word has more than one, or a long word more than two."""
    if "".join(typed) == "".join(meant):
        return 0 if typed else None
    if len(typed) != len(meant):
        return None
    total = 0
    for one, other in zip(typed, meant, strict=True):
        size = max(len(one), len(other))
        # Player B, the UK and 2021 are not misspellings of player A, the US and 2020.
        allowed = 0 if size < 3 or one[-1].isdigit() else 1 if size < 8 else 2
        if (count := OSA.distance(one, other, score_cutoff=allowed)) > allowed:
            return None
        total += count
    return total
