"""The evaluator and the two usual islands as plain values, for the site's own copy of the mathematics."""

from typing import Any

from boardmath.catan.board.components import box_for
from boardmath.catan.board.config import CatanBoard
from boardmath.catan.board.shape import path_between
from boardmath.catan.board.terrain import ANY, RESOURCES
from boardmath.catan.evaluator.weights import shipped_weights
from boardmath.catan.strategies.expert import draft


def portable(boards: list[CatanBoard]) -> dict[str, Any]:
    layers = shipped_weights().layers
    return {
        "weights": {name: [float(str(each)) for each in layer] for name, layer in layers.items()},
        "shortlists": [draft.FIRST_SITES, draft.SECOND_SITES, draft.PARTNER_SITES],
        "decks": [sum(box_for(seats).deck) for seats in range(7)],
        "boxes": [_box(board) for board in boards],
    }


def _box(board: CatanBoard) -> dict[str, Any]:
    island = board.island()
    shape, kinds = island.shape, [*RESOURCES, ANY]
    return {
        "hexes": [
            {"at": shape.hex_xy[h], "cell": shape.cells[h], "corners": shape.corners_of[h], "beside": beside}
            for h, beside in enumerate(shape.hexes_beside)
        ],
        "sites": [
            {"at": shape.intersection_xy[at], "name": shape.address(at), "hexes": shape.hexes_around[at]}
            | {"near": near, "ways": [shape.paths.index(path_between(at, other)) for other in near]}
            for at, near in enumerate(shape.next_to)
        ],
        "paths": [{"ends": path, "name": shape.path_address(path)} for path in shape.paths],
        "ports": [shape.paths.index(shape.side(each.hex, each.side)) for each in island.harbors],
        "terrains": [kinds.index(tile.terrain if tile.number else ANY) for tile in island.tiles],
        "numbers": [tile.number or 0 for tile in island.tiles],
        "harbors": [kinds.index(each.resource) for each in island.harbors],
    }
