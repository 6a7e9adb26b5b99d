"""What Catan's pages load: the engine, and the shape and contents of the two boxes."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from boardmath.catan.advice import judge
from boardmath.catan.board import components
from boardmath.catan.board.catanatron.playable import WORDS
from boardmath.catan.board.config import CatanBoard
from boardmath.catan.board.island import is_coast
from boardmath.catan.board.settings import Pieces
from boardmath.catan.board.shape import SIDES, Shape
from boardmath.catan.board.terrain import PIPS
from boardmath.catan.clerk import ledger
from boardmath.catan.engine import arranging, entry, moves, sheet, state, umpire
from boardmath.catan.engine.from_board import cleared, harbors_of, tiles_of
from boardmath.catan.judge import case
from boardmath.catan.steward import match
from boardmath.catan.steward.vocabulary import Move
from boardmath.catan.strategies import NAMES
from boardmath.games import CATALOG
from boardmath.play.judge.reasons import PHRASES
from boardmath.site.engines import SHARED_MODULES, write_engine, write_image

_BOXES = {"catan-beginner": [2, 3, 4], "catan-5-6": [5, 6]}


def write_engines(assets: Path, notify: Callable[[str], None]) -> None:
    boxes = []
    for name, seats in _BOXES.items():
        board: Any = CATALOG.builtin(name)
        sitting = judge.CatanJudge(cleared(board, components.MAX_SEATS), ways=judge.WAYS)
        table = sitting.new_table()
        write_image(assets / "tables" / f"{name}.js", table, sitting.cases)
        boxes.append({"file": f"tables/{name}", "seats": seats} | _box(board))
    write_engine(
        assets / "engines" / "catan.js",
        entry.attend,
        {"game": table, "case": sitting.cases, "task": 0, "seed": 0, "first": 0, "count": 0}
        | {"outcome": umpire.NO_OUTCOMES, "steps": 0},
        {"entry": entry, "moves": moves, "state": state, "sheet": sheet, "ledger": ledger, "umpire": umpire}
        | {"components": components, "arranging": arranging, "case": case, "judge": judge, "match": match}
        | SHARED_MODULES,
        notify,
        phrases=PHRASES,
        ways=list(judge.WAYS_IN_WORDS.values()),
        strategies=NAMES,
        needs=Move.needs,
        mayHave=Move.may_have,
        catanatronsActions=WORDS,
        boxes=boxes,
        pieces=dict(Pieces()),
        pips={number: pips for number, pips in PIPS.items() if number},
    )


def fits_a_box(board: CatanBoard) -> bool:
    boxes: list[Any] = [
        CATALOG.builtin(name) for name, seats in _BOXES.items() if len(board.names_in_play) in seats
    ]
    return any(each.island().shape is board.island().shape for each in boxes) and not board.turn.accepted_by


def _box(board: CatanBoard) -> dict[str, Any]:
    island = board.island()
    shape = island.shape
    return {
        "hexes": [
            {"at": np.round(xy, 3).tolist(), "cell": cell, "corners": corners, "sides": _sides(shape, cell)}
            for xy, cell, corners in zip(shape.hex_xy, shape.cells, shape.corners_of, strict=True)
        ],
        "sites": [
            {"at": np.round(xy, 3).tolist(), "name": shape.address(at), "hexes": shape.hexes_around[at]}
            for at, xy in enumerate(shape.intersection_xy)
        ],
        "paths": [{"ends": path, "name": shape.path_address(path)} for path in shape.paths],
        "coast": _coast(shape),
        "tiles": [{"terrain": terrain, "number": number} for terrain, number in tiles_of(island)],
        "harbors": [{"path": path, "kind": kind} for path, kind in harbors_of(island)],
    }


def _sides(shape: Shape, cell: tuple[int, int]) -> list[int]:
    return [shape.paths.index(shape.side(cell, side)) for side in SIDES]


def _coast(shape: Shape) -> list[int]:
    """Its paths, clockwise."""

    def bearing(path: int) -> float:
        return float(np.arctan2(*np.sum([shape.intersection_xy[end] for end in shape.paths[path]], axis=0)))

    return sorted(
        (at for at, path in enumerate(shape.paths) if is_coast(shape, *shape.path_address(path))), key=bearing
    )
