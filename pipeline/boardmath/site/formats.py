"""How figures and lists are written in the reports' sentences and tables."""

import hashlib
import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from jinja2.filters import do_filesizeformat

from boardmath.core.words import counted, listed, money

# Names that Quarto or a web server treats specially.
_NOT_PAGES = ("index", "readme")
_HUNDREDTHS = ("penny", "pence", "cent", "centime")


def formatted(value: Any, spec: str | None = None) -> str:
    if value is None:
        return "–"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(formatted(item, spec) for item in value)
    if isinstance(value, str) or spec is None:
        return str(value)
    text = format(round(value), spec) if spec.endswith("d") else format(float(value), spec)
    # A figure that rounds to nothing has no sign.
    return text.replace("-", "−") if re.search("[1-9]", text) else text.lstrip("+-")


def number(value: float | None, decimals: int = 0) -> str:
    return formatted(value, f",.{decimals}f")


def digits(whole: str) -> str:
    """A whole number that is stored as text, with thousands separators."""
    return re.sub(r"(?<=\d)(?=(?:\d{3})+$)", ",", whole)


def significant(value: float) -> str:
    """Five significant digits, or all of a larger whole number."""
    return formatted(value, ",.0f" if abs(value) >= 1e4 else ",.5g")


def percent(value: float | None, decimals: int = 1) -> str:
    return formatted(value, f".{decimals}%")


def points(value: float, decimals: int = 1) -> str:
    """A change in a chance, in percentage points."""
    return formatted(100 * value, f"+.{decimals}f")


def in_money(title: str, currency: str | None, per: str = "") -> str:
    """An axis or column title with its unit."""
    return f"{title} ({currency or 'money'}{f' {per}' if per else ''})"


def file_size(size: int) -> str:
    return do_filesizeformat(size).replace("Bytes", "B").replace(" ", "\N{NO-BREAK SPACE}")


def sampled(row: Mapping[str, Any]) -> str:
    """What every simulated figure must say about itself."""
    return f"95% intervals from {row['games']:,} games each, seed {row['seed']}."


def leader(
    rows: Sequence[Mapping[str, Any]], name: str, figure: str, does: str = "wins most", spec: str = ".1%"
) -> str:
    """A sentence on which row's figure is highest. Where intervals overlap, it is too close to tell."""

    def named(row: Mapping[str, Any]) -> str:
        return f"{row[name]} ({formatted(row[figure], spec)})"

    first, *rest = sorted(rows, key=lambda row: -row[figure])
    close = [r for r in rest if None in (r["ci_high"], first["ci_low"]) or r["ci_high"] >= first["ci_low"]]
    if close:
        return f"It is too close to tell which {does}: {listed(map(named, [first, *close]), 'or', 6)}."
    return f"The one that {does} is {named(first)}{f', clearly ahead of {named(rest[0])}' if rest else ''}."


def level(name: str) -> str:
    """A street's level, as it reads in a sentence."""
    return {"hotel": "hotels", "monopoly": "no houses", "single": "no houses"}.get(name, name)


def units(unit: str | None) -> str:
    """The plural of a currency's smallest unit."""
    if unit is None:
        return "smallest units"
    return re.sub("penny$", "pence", unit) if unit.endswith(("penny", "pence", "yen", "s")) else f"{unit}s"


def in_coins(amount: int, coin_set: Mapping[str, Any]) -> str:
    """£2, 50 pence, or just a figure for coins that have no unit."""
    unit, currency = coin_set["unit"], coin_set["currency"]
    if decimals := coin_set.get("decimals"):
        return money(amount / 10**decimals, currency, decimals)
    if currency and unit in _HUNDREDTHS and amount >= 100:
        return money(amount / 100, currency, 2 if amount % 100 else 0)
    return f"{amount:,} {unit if amount == 1 else units(unit)}" if unit else f"{amount:,}"


def purse(coin_set: Mapping[str, Any]) -> str:
    """A sentence on the coins there are to pay with."""
    coins, supplies = (in_coins(each, coin_set) for each in coin_set["coins"]), coin_set["supplies"]
    if not supplies:
        return f"There is no end of coins of {listed(coins, most=20)}."
    held = (f"{'any number' if n is None else n} of {coin}" for n, coin in zip(supplies, coins, strict=True))
    return f"The coins at hand are {listed(held, most=20)}."


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


def slug(name: str) -> str:
    """A file name for a config's page: the name itself if it is plain, and unique in any case."""
    ascii_name = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    plain = re.sub(r"[^a-z0-9]+", "-", ascii_name).strip("-")[:60].strip("-")
    if plain == name and name not in _NOT_PAGES:
        return plain
    return f"{plain or 'board'}--{hashlib.sha256(name.encode()).hexdigest()[:8]}"


_OF_FIGURES = (formatted, number, digits, significant, percent, points, money, in_money, file_size)
_OF_WORDS = (sampled, leader, counted, level, sentence_case, slug, units, in_coins, purse)
FILTERS = {each.__name__: each for each in (*_OF_FIGURES, *_OF_WORDS)} | {"listed": partial(listed, most=8)}
