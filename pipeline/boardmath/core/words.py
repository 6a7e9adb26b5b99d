"""Lists, counts and money as they are written in messages, advice and reports."""

import difflib
from collections.abc import Iterable


def listed(words: Iterable[object], last: str = "and", most: int = 12) -> str:
    """The words as a phrase: "a, b and c"."""
    each = [str(word) for word in words]
    if len(each) > most:
        each = [*each[: most - 1], f"{len(each) - most + 1:,} more"]
    return f"{', '.join(each[:-1])} {last} {each[-1]}" if len(each) > 1 else "".join(each)


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def quoted(text: object) -> str:
    shown = str(text)
    return f"'{shown}'" if len(shown) <= 60 else f"'{shown[:57]}...'"


def money(amount: float, currency: str | None, decimals: int = 0) -> str:
    """A sign goes before the figure, and a word after it: $1,500 or 1,500 kr."""
    sign, figure = "−" if round(amount, decimals) < 0 else "", f"{abs(amount):,.{decimals}f}"
    return (
        f"{sign}{figure} {currency}" if currency and currency.isalpha() else f"{sign}{currency or ''}{figure}"
    )


def suggestion(word: str, known: Iterable[str]) -> str:
    """The end of an error message that offers the nearest known word, or nothing if none is near."""
    by_fold = {name.casefold(): name for name in known}
    nearest = difflib.get_close_matches(word.casefold(), by_fold, n=1, cutoff=0.5)
    return f"; did you mean '{by_fold[nearest[0]]}'?" if nearest else ""
