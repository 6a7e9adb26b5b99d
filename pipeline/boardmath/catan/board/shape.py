"""An island's geometry: pointy-top hexes in centred rows, and the intersections and paths between them.

Points lie on an integer lattice, so shared corners match exactly. One step across is half a hex's
width, and one step down is half a side. Hexes and intersections are indexed in reading order.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations

Cell = tuple[int, int]  # row and column, from 1
Path = tuple[int, int]  # the intersections at its ends, the lower first

CORNERS = ("N", "NE", "SE", "S", "SW", "NW")
SIDES = ("NE", "E", "SE", "SW", "W", "NW")  # side i runs from corner i to the next
DOWN_AND_ACROSS = ((-2, 0), (-1, 1), (1, 1), (2, 0), (1, -1), (-1, -1))


def path_between(a: int, b: int) -> Path:
    return (a, b) if a < b else (b, a)


class Shape:
    """The land in some rows, which are given as True for land and False for sea."""

    def __init__(self, land: Sequence[Sequence[bool]]) -> None:
        self.cells: list[Cell] = [
            (r, c) for r, row in enumerate(land, 1) for c, is_land in enumerate(row, 1) if is_land
        ]
        self.widths = [len(row) for row in land]
        self.hex_at = {cell: index for index, cell in enumerate(self.cells)}
        centres = [(3 * r, 2 * c - len(land[r - 1]) - 1) for r, c in self.cells]
        rings = [[(y + down, x + across) for down, across in DOWN_AND_ACROSS] for y, x in centres]
        points = sorted({point for ring in rings for point in ring})
        index = {point: i for i, point in enumerate(points)}

        middle = 3 * (len(land) + 1) / 2
        self.hex_xy = [(x * math.sqrt(3) / 2, (middle - y) / 2) for y, x in centres]
        self.intersection_xy = [(x * math.sqrt(3) / 2, (middle - y) / 2) for y, x in points]
        self.corners_of = [tuple(index[point] for point in ring) for ring in rings]
        self.intersections = range(len(points))

        self.hexes_around: list[list[int]] = [[] for _ in points]
        for hex_index, corners in enumerate(self.corners_of):
            for corner in corners:
                self.hexes_around[corner].append(hex_index)
        self.paths = sorted({self.side(cell, side) for cell in self.cells for side in SIDES})
        self.next_to = _neighbours(len(points), self.paths)
        self.touching = sorted({pair for hexes in self.hexes_around for pair in combinations(hexes, 2)})
        self.hexes_beside = _neighbours(len(self.cells), self.touching)

    def corner(self, cell: Cell, corner: str) -> int:
        return self.corners_of[self.hex_at[cell]][CORNERS.index(corner)]

    def side(self, cell: Cell, side: str) -> Path:
        corners, i = self.corners_of[self.hex_at[cell]], SIDES.index(side)
        return path_between(corners[i], corners[(i + 1) % 6])

    def address(self, intersection: int) -> tuple[Cell, str]:
        """How a config could name an intersection: as a corner of the first hex that touches it."""
        first = self.hexes_around[intersection][0]
        return self.cells[first], CORNERS[self.corners_of[first].index(intersection)]

    def path_address(self, path: Path) -> tuple[Cell, str]:
        first = min(set(self.hexes_around[path[0]]).intersection(self.hexes_around[path[1]]))
        return self.cells[first], next(side for side in SIDES if self.side(self.cells[first], side) == path)

    @property
    def seats(self) -> int:
        """How many players are sure to find two sites each. A settlement uses up at most four."""
        return math.ceil(len(self.intersections) / 4) // 2

    def spiral(self) -> list[int]:
        """The hexes ring by ring from the coast, each ring anticlockwise from its top left hex."""
        order: list[int] = []
        while left := set(range(len(self.cells))).difference(order):
            ring = sorted(h for h in left if len(left.intersection(self.hexes_beside[h])) < 6)
            order += self._anticlockwise(ring)
        return order

    def _anticlockwise(self, ring: list[int]) -> list[int]:
        points = [complex(*self.hex_xy[h]) for h in ring]
        offsets = [point - sum(points) / len(points) for point in points]
        angles = [math.degrees(math.atan2(round(z.imag, 9), round(z.real, 9))) for z in offsets]
        turns = [round(angle - angles[0], 6) % 360 for angle in angles]
        return [h for _, h in sorted(zip(turns, ring, strict=True))]


@lru_cache(maxsize=32)
def shape_of(land: tuple[tuple[bool, ...], ...]) -> Shape:
    return Shape(land)


def _neighbours(count: int, pairs: Sequence[tuple[int, int]]) -> list[list[int]]:
    neighbours: list[list[int]] = [[] for _ in range(count)]
    for a, b in pairs:
        neighbours[a].append(b)
        neighbours[b].append(a)
    return neighbours
