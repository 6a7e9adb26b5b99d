"""Colors that readers with any common kind of color blindness can tell apart."""

from collections.abc import Iterable
from itertools import cycle

# Okabe and Ito's palette. It happens to hold a fair match for each of Monopoly's groups.
GROUP_COLORS = {
    "dark blue": "#0072b2",
    "orange": "#e69f00",
    "green": "#009e73",
    "pink": "#cc79a7",
    "light blue": "#56b4e9",
    "red": "#d55e00",
    "brown": "#5c3a1e",
    "yellow": "#e3d21c",
}
SERIES = list(GROUP_COLORS.values())
_OTHER_NAMES = {
    "blue": "#0072b2",
    "purple": "#7b3f98",
    "in line": "#0072b2",
    "out of line": "#d55e00",
    "nothing": "#d9dde1",
    "out of reach": "#f0f2f4",
}

# Light to dark in one hue (ColorBrewer's Blues), so that order survives without color.
SHADES = ["#f7fbff", "#deebf7", "#c6dbef", "#9ecae1", "#6baed6", "#4292c6", "#2171b5", "#08519c", "#08306b"]
_FIRST_DARK_SHADE = 6


def colors_for(names: Iterable[object]) -> dict[object, str]:
    """A color for each name. A color group gets its own, and the others get those that are left."""
    known = GROUP_COLORS | _OTHER_NAMES
    own = {name: known.get(str(name).lower()) for name in names}
    spare = cycle([color for color in SERIES if color not in own.values()] or SERIES)
    return {name: color or next(spare) for name, color in own.items()}


def shade(value: float | None, low: float, high: float) -> tuple[str, str]:
    """A background for a value between two bounds, and a text color that shows on it."""
    share = 0 if value is None or high <= low else min(1, max(0, (value - low) / (high - low)))
    step = round(share * (len(SHADES) - 1))
    return SHADES[step], "#ffffff" if step >= _FIRST_DARK_SHADE else "#14181d"
