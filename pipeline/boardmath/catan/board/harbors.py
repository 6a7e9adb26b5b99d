"""Where harbors lie when a config doesn't say, and shuffling them."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from boardmath.catan.board.shape import SIDES, Cell, Shape
from boardmath.catan.board.terrain import ANY


class Harbor(NamedTuple):
    hex: Cell
    side: str
    resource: str


_BEGINNERS = (
    ((1, 1), "NW", ANY), ((1, 2), "NE", "grain"), ((2, 4), "NE", "ore"), ((3, 5), "E", ANY),
    ((4, 4), "SE", "wool"), ((5, 2), "SE", ANY), ((5, 1), "SW", ANY), ((4, 1), "W", "brick"),
    ((2, 1), "W", "lumber"),
)  # fmt: skip
_OF_THE_LARGE_ISLAND = (ANY, "wool", ANY, "grain", "ore", ANY, "wool", ANY, "brick", "lumber", ANY)


def is_coast(shape: Shape, cell: Cell, side: str) -> bool:
    first, second = (set(shape.hexes_around[end]) for end in shape.side(cell, side))
    return len(first & second) == 1


@lru_cache(maxsize=32)
def usual_harbors(shape: Shape) -> tuple[Harbor, ...]:
    """The beginners' on an island of that shape, 11 spread evenly on the 5 to 6 player one, or none."""
    rows = [[cell for cell in shape.cells if cell[0] == row] for row in sorted({r for r, _ in shape.cells})]
    outline = [len(row) for row in rows], len(shape.intersections)
    if outline == ([3, 4, 5, 4, 3], 54):
        return tuple(Harbor(rows[r - 1][c - 1], side, resource) for (r, c), side, resource in _BEGINNERS)
    if outline != ([3, 4, 5, 6, 5, 4, 3], 80):
        return ()
    middle = np.mean(shape.hex_xy, axis=0)

    def bearing(place: tuple[Cell, str]) -> float:
        x, y = np.mean([shape.intersection_xy[end] for end in shape.side(*place)], axis=0) - middle
        return math.atan2(round(x, 9), y)

    coast = sorted(((c, s) for c in shape.cells for s in SIDES if is_coast(shape, c, s)), key=bearing)
    kinds = _OF_THE_LARGE_ISLAND
    return tuple(Harbor(*coast[i * len(coast) // len(kinds)], kind) for i, kind in enumerate(kinds))


def shuffled_harbors(harbors: Sequence[Harbor], seed: int, index: int) -> tuple[Harbor, ...]:
    """The places stay. The random numbers are apart from those that deal the hexes."""
    kinds = sorted(each.resource for each in harbors)
    order = np.argsort(np.random.PCG64([index, seed, 0, 0, 1]).random_raw(len(kinds)))
    return tuple(each._replace(resource=kinds[i]) for each, i in zip(harbors, order, strict=True))
