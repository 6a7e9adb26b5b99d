"""The hexes, harbors and pieces of a saved game. Catanatron gives each hex three coordinates."""

from collections.abc import Mapping
from typing import Any

from boardmath.catan.board.shape import CORNERS, DOWN_AND_ACROSS, SIDES
from boardmath.catan.board.terrain import ANY, RESOURCES
from boardmath.core.words import quoted

Values = dict[str, Any]
Point = tuple[int, int]

OUR_RESOURCES = dict(zip(("WOOD", "BRICK", "SHEEP", "WHEAT", "ORE"), RESOURCES, strict=True))
_WIDEST = 20


class OddSaveError(ValueError):
    """Its words follow "this looks like a game that Catanatron saved, but"."""


def _centre(cube: Any) -> Point:
    x, _, z = map(int, cube)
    if max(abs(x), abs(z)) > _WIDEST:
        raise ValueError(cube)
    return 3 * z, 2 * x + z


def _corner(cube: Any, corner: int) -> Point:
    (y, x), (down, across) = _centre(cube), DOWN_AND_ACROSS[corner % 6]
    return y + down, x + across


def _side(cube: Any, side: int) -> frozenset[Point]:
    return frozenset([_corner(cube, side), _corner(cube, side + 1)])


def _short(direction: str) -> str:
    return direction.replace("NORTH", "N").replace("SOUTH", "S").replace("EAST", "E").replace("WEST", "W")


class Places:
    """Our addresses for a save's hexes, corners and sides."""

    def __init__(self, saved: Mapping[str, Any]) -> None:
        self.land = land = {
            _centre(each["coordinate"]): each
            for each in saved["tiles"]
            if each["tile"]["type"] not in ("PORT", "WATER")
        }
        self.rows: list[list[str]] = []
        self.cells: dict[Point, list[int]] = {}
        self._corners, self._sides = {}, {}
        for y in range(min(land)[0], max(land)[0] + 1, 3):
            half = max((abs(x) for row, x in land if row == y), default=y // 3 % 2)
            self.rows.append([])
            for x in range(-half, half + 1, 2):
                self.rows[-1].append(_tile(land[y, x]["tile"]) if (y, x) in land else "sea")
                cell = self.cells[y, x] = [len(self.rows), len(self.rows[-1])]
                for i in range(6 if (y, x) in land else 0):
                    self._corners[_corner(land[y, x]["coordinate"], i)] = {"hex": cell, "corner": CORNERS[i]}
                    self._sides[_side(land[y, x]["coordinate"], i)] = {"hex": cell, "side": SIDES[i]}

    def hex(self, cube: Any) -> list[int]:
        return self.cells[_centre(cube)]

    def is_on_land(self, node: Values) -> bool:
        return _node(node) in self._corners

    def corner(self, node: Values) -> Values:
        return self._corners[_node(node)]

    def has_side(self, cube: Any, direction: str) -> bool:
        return _side(cube, SIDES.index(_short(direction))) in self._sides

    def side(self, cube: Any, direction: str) -> Values:
        return self._sides[_side(cube, SIDES.index(_short(direction)))]


def _node(node: Values) -> Point:
    return _corner(node["tile_coordinate"], CORNERS.index(_short(node["direction"])))


def island_of(saved: Mapping[str, Any]) -> Values:
    places = Places(saved)
    robber, playable = _centre(saved["robber_coordinate"]), saved["current_playable_actions"]
    allowed = {_centre(what[0]) for _, kind, what in playable if kind == "MOVE_ROBBER"}
    barred = [places.cells[at] for at in places.land if allowed and at not in {robber, *allowed}]
    return {
        "rows": places.rows,
        "harbors": [
            places.side(each["coordinate"], each["tile"]["direction"])
            | {"resource": ANY if each["tile"]["resource"] is None else _resource(each["tile"])}
            for each in saved["tiles"]
            if each["tile"]["type"] == "PORT"
        ],
        "buildings": [
            {"player": each["color"].lower(), "kind": each["building"].lower()} | places.corner(each)
            for each in saved["nodes"].values()
            if each["building"]
        ],
        "roads": [
            {"player": each["color"].lower()} | places.side(each["tile_coordinate"], each["direction"])
            for each in saved["edges"]
            if each["color"]
        ],
        # A friendly robber isn't saved as such. It shows only when it is kept off a hex.
        "robber": {"hex": places.cells[robber], "friendly": bool(barred)},
        "catanatron": {"barred_hexes": barred},
    }


def _resource(tile: Values) -> str:
    if tile["resource"] not in OUR_RESOURCES:
        raise OddSaveError(f"it has a resource {quoted(tile['resource'])}, which isn't modelled")
    return OUR_RESOURCES[tile["resource"]]


def _tile(tile: Values) -> str:
    if tile["type"] not in ("DESERT", "RESOURCE_TILE"):
        raise OddSaveError(f"it has a tile of type {quoted(tile['type'])}, which isn't modelled")
    return "desert" if tile["type"] == "DESERT" else f"{_resource(tile)} {tile['number']}"
