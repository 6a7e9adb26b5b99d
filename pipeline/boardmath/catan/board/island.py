"""An island's hexes and what they produce. Production is counted in pips: cards in 36 rolls."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from boardmath.catan.board.harbors import Harbor
from boardmath.catan.board.shape import Shape, shape_of
from boardmath.catan.board.terrain import DESERT, PIPS, RESOURCES, SEA, Tile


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
