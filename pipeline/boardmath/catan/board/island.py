"""An island's harbors and hexes, and what those produce. Production is in pips: cards in 36 rolls."""

import math
from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from boardmath.catan.board.components import BANK_RATE, HARBOR_RATE, SPECIAL_RATE
from boardmath.catan.board.shape import SIDES, Cell, Shape, shape_of
from boardmath.catan.board.terrain import ANY, DESERT, PIPS, RESOURCES, SEA, Tile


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


@dataclass(frozen=True)
class Island:
    shape: Shape
    tiles: tuple[Tile, ...]
    """One for each land hex."""
    harbors: tuple[Harbor, ...] = ()

    @cached_property
    def harbor_at(self) -> dict[int, str]:
        """By intersection."""
        return {end: each.resource for each in self.harbors for end in self.shape.side(each.hex, each.side)}

    @cached_property
    def hex_pips(self) -> list[int]:
        return [PIPS[tile.number] for tile in self.tiles]

    @cached_property
    def site_pips(self) -> list[int]:
        """What a settlement would produce on each intersection."""
        pips = self.hex_pips
        return [sum([pips[h] for h in hexes]) for hexes in self.shape.hexes_around]

    @cached_property
    def site_yields(self) -> list[dict[str, int]]:
        """The same by resource, leaving out those that the intersection lacks."""
        yields: list[dict[str, int]] = [{} for _ in self.shape.intersections]
        for (terrain, number), corners in zip(self.tiles, self.shape.corners_of, strict=True):
            for corner in corners if terrain != DESERT else ():
                yields[corner][terrain] = yields[corner].get(terrain, 0) + PIPS[number]
        return yields

    @cached_property
    def hex_counts(self) -> Counter[str]:
        return Counter(tile.terrain for tile in self.tiles)

    @cached_property
    def supply(self) -> dict[str, int]:
        """The pips of each resource that the island has."""
        pips = {r: sum(PIPS[tile.number] for tile in self.tiles if tile.terrain == r) for r in RESOURCES}
        return {resource: total for resource, total in pips.items() if total}

    @cached_property
    def rarity(self) -> dict[str, float]:
        """The average resource's supply over each one's own: above 1 for those that are rolled less."""
        total = sum(self.supply.values())
        return {resource: total / (len(self.supply) * pips) for resource, pips in self.supply.items()}

    @property
    def first_desert(self) -> int | None:
        return next((h for h, tile in enumerate(self.tiles) if tile.terrain == DESERT), None)

    def describe(self, intersection: int) -> str:
        return ", ".join([str(self.tiles[h]) for h in self.shape.hexes_around[intersection]])


def shape_of_rows(rows: Sequence[Sequence[Tile]]) -> Shape:
    return shape_of(tuple(tuple(tile.terrain != SEA for tile in row) for row in rows))


def lay_island(rows: Sequence[Sequence[Tile]], spiral: Sequence[int] = ()) -> Island:
    """The island in these rows, with any `spiral` tokens laid from the coast inward, skipping deserts."""
    shape = shape_of_rows(rows)
    tiles = [rows[r - 1][c - 1] for r, c in shape.cells]
    if spiral:
        producing = [h for h in shape.spiral() if tiles[h].terrain != DESERT]
        for h, number in zip(producing, spiral, strict=True):
            tiles[h] = Tile(tiles[h].terrain, number)
    return Island(shape, tuple(tiles))


def harbor_name(resource: str) -> str:
    return "3:1" if resource == ANY else resource


def rates_with(harbors: Container[str | None]) -> list[int]:
    """What the bank asks for each resource, of a player who has these harbors."""
    usual = HARBOR_RATE if ANY in harbors else BANK_RATE
    return [SPECIAL_RATE if each in harbors else usual for each in RESOURCES]
