"""The site's colors. A thing named for a color is painted in it, and keeps one color down a page."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import cycle

from pydantic.color import COLORS_BY_NAME

from boardmath.core.words import bare_words

# Okabe and Ito's palette, for readers with color blindness, but with a true red. Then some of Paul Tol's.
_OURS = {
    "darkblue": "#0057a8",
    "orange": "#f0921e",
    "green": "#009e73",
    "pink": "#cc79a7",
    "lightblue": "#56b4e9",
    "red": "#d0182b",
    "brown": "#5c3a1e",
    "yellow": "#e3d21c",
}
SERIES = [*_OURS.values(), "#7b3f98", "#999933", "#44aa99", "#882255", "#332288", "#ddcc77", "#117733"]
_NAMED = {name: f"#{bytes(parts).hex()}" for name, parts in COLORS_BY_NAME.items()} | _OURS
_NAMED.update(blue="#0072b2", purple="#7b3f98", white="#c3c9d0", railroad="#56616c", utility="#9aa5b0")
_NAMED.update(inline="#0072b2", outofline="#d55e00", atie="#8f9aa5", nothing="#d9dde1", outofreach="#f0f2f4")

# Light to dark in one hue (ColorBrewer's Blues), so that order survives without color.
SHADES = ["#f7fbff", "#deebf7", "#c6dbef", "#9ecae1", "#6baed6", "#4292c6", "#2171b5", "#08519c", "#08306b"]

_pinned = ContextVar[dict[object, str]]("pinned")


@contextmanager
def one_page() -> Iterator[None]:
    token = _pinned.set({})
    try:
        yield
    finally:
        _pinned.reset(token)


def pin(names: Iterable[object]) -> None:
    """These keep their colors in every later picture on the page, whatever else it shows."""
    _pinned.get().update(colors_for(names))


def colors_for(names: Iterable[object]) -> dict[object, str]:
    pinned = _pinned.get({})
    own = {name: pinned.get(name) or _named(str(name)) for name in names}
    spare = cycle([color for color in SERIES if color not in own.values()] or SERIES)
    return {name: color or next(spare) for name, color in own.items()}


def _named(name: str) -> str | None:
    """By CSS's names: `Sky Blue`, `teal group` and `#0a7` all have a color."""
    if re.fullmatch(r"#([0-9a-fA-F]{3}){1,2}", name):
        return name if len(name) == 7 else "#" + "".join(2 * digit for digit in name[1:])
    words = [word for word in bare_words(name) if word not in ("the", "group", "set")]
    whole = "".join(words)
    if color := _NAMED.get(whole) or _NAMED.get(whole.removesuffix("s")):
        return color
    toward = {"light": 255, "pale": 255, "dark": 0, "deep": 0}.get(words[0]) if words else None
    if toward is not None and (base := _NAMED.get("".join(words[1:]))):
        return "#" + bytes(round(0.55 * part + 0.45 * toward) for part in bytes.fromhex(base[1:])).hex()
    return None


def ink_on(color: str) -> str:
    """A text color that shows on it."""
    red, green, blue = ((part / 255) ** 2.2 for part in bytes.fromhex(color[1:]))
    return "#ffffff" if 0.2126 * red + 0.7152 * green + 0.0722 * blue < 0.19 else "#14181d"


def shade(value: float | None, low: float, high: float) -> tuple[str, str]:
    """A background for a value between two bounds, and its text color."""
    share = 0 if value is None or high <= low else min(1, max(0, (value - low) / (high - low)))
    paper = SHADES[round(share * (len(SHADES) - 1))]
    return paper, ink_on(paper)
