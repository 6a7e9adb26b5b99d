"""A small chain as a state diagram, in SVG. The states stand on a circle."""

import cmath
import math
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from markupsafe import Markup

MOST_STATES = 8
_RADIUS, _INK = 33, "#3d4650"


def state_diagram(steps: Sequence[Mapping[str, Any]]) -> Markup:
    """Each row has a `from_state`, a `to_state` and a `probability` above 0."""
    names = list(dict.fromkeys(step["from_state"] for step in steps))
    ring = max(78, 24 * len(names) + 20)
    # Two states stand side by side, and more start from the top.
    first = math.pi if len(names) <= 2 else -math.pi / 2
    places = {name: cmath.rect(ring, first + math.tau * n / len(names)) for n, name in enumerate(names)}
    moves = [(step["from_state"], step["to_state"], step["probability"]) for step in steps]
    arrows = [_arrow(places[start], places[end], chance) for start, end, chance in moves]
    parts = [
        *(line for line, _, _ in arrows),
        *(part for name, at in places.items() for part in _state(name, at, (name, name, 1) in moves)),
        *(label for _, label, _ in arrows),
    ]
    reach = [(at, _RADIUS + 3) for at in places.values()] + [(at, 22) for *_, at in arrows]
    left, top = (min(getattr(at, axis) - by for at, by in reach) for axis in ("real", "imag"))
    right, bottom = (max(getattr(at, axis) + by for at, by in reach) for axis in ("real", "imag"))
    return Markup(
        '<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="A state diagram of {} states" '
        'viewBox="{:.0f} {:.0f} {:.0f} {:.0f}" style="width: 100%; max-width: {:.0f}px" font-size="13" '
        'font-family="system-ui, sans-serif" text-anchor="middle">{}</svg>'
    ).format(len(names), left, top, right - left, bottom - top, 1.15 * (right - left), Markup().join(parts))


def _xy(point: complex) -> str:
    return f"{point.real:.1f} {point.imag:.1f}"


def _arrow(start: complex, end: complex, chance: float) -> tuple[Markup, Markup, complex]:
    """Its line with a head, its label, and where that stands. It bends, to clear the one that comes back."""
    if start == end:
        out = start / abs(start)
        bends = [start + out * cmath.rect(2.6 * _RADIUS, turn) for turn in (-0.45, 0.45)]
    else:
        aside = (end - start) / abs(end - start) * -20j
        bends = [start + (end - start) * share + aside for share in (0.35, 0.65)]
    tail, tip = (
        at + (bend - at) / abs(bend - at) * _RADIUS for at, bend in zip((start, end), bends, strict=True)
    )
    back = (bends[1] - tip) / abs(bends[1] - tip)
    head = " L ".join(
        _xy(tip + back * cmath.rect(length, turn)) for length, turn in ((0, 0), (10, 0.4), (10, -0.4))
    )
    middle = (tail + 3 * bends[0] + 3 * bends[1] + tip) / 8
    at = middle + (start / abs(start) * 16 if start == end else aside * 0.45)
    line = Markup(
        '<path d="M {} C {} {} {}" fill="none" stroke="{}" stroke-width="{:.1f}"/>'
        '<path d="M {} Z" fill="{}"/>'
    ).format(_xy(tail), *map(_xy, bends), _xy(tip + 6 * back), _INK, 0.8 + 1.6 * chance, head, _INK)
    label = Markup(
        '<text x="{:.1f}" y="{:.1f}" fill="#14181d" stroke="white" stroke-width="4" '
        'paint-order="stroke">{}</text>'
    ).format(at.real, at.imag + 4, f"{chance:.3g}")
    return line, label, at


def _state(name: str, at: complex, absorbs: bool) -> Iterator[Markup]:
    yield Markup(
        '<circle cx="{:.1f}" cy="{:.1f}" r="{}" fill="{}" stroke="#0057a8"><title>{}</title></circle>'
    ).format(at.real, at.imag, _RADIUS, "#0057a8" if absorbs else "#deebf7", name)
    lines = textwrap.wrap(name, 9, max_lines=3, placeholder="…")
    for index, line in enumerate(lines):
        y, ink = at.imag + 4 + 14 * (index - (len(lines) - 1) / 2), "white" if absorbs else "#14181d"
        yield Markup('<text x="{:.1f}" y="{:.1f}" fill="{}">{}</text>').format(at.real, y, ink, line)
