"""Notices of where an island isn't what comes in the box, and of the harbors that we supply."""

from collections import Counter
from collections.abc import Iterator

from boardmath.catan.board.config import CatanBoard
from boardmath.catan.board.island import Island, harbor_name, usual_harbors
from boardmath.catan.board.terrain import LETTERED_TOKENS
from boardmath.core.config import Problem
from boardmath.core.words import listed

_HEXES = {
    "base": Counter(lumber=4, brick=3, wool=4, grain=4, ore=3, desert=1),
    "5-6": Counter(lumber=6, brick=5, wool=6, grain=6, ore=5, desert=2),
}


def box_notices(board: CatanBoard) -> Iterator[Problem]:
    """The pieces must be right."""
    island = board.island()
    yield from (Problem(("rows",), each, "notice") for each in _odd_tiles(island))
    if "harbors" not in board.model_fields_set:
        how = f"list yours in `harbors`, or write `harbors: {'usual' if island.harbors else '[]'}`"
        yield Problem((), f"no harbors are given, so {supplied_harbors(island)}; {how}", "notice")
    elif island.harbors and (usual := usual_harbors(island.shape)):
        ours = Counter(harbor_name(each.resource) for each in island.harbors)
        if ours != (boxed := Counter(harbor_name(each.resource) for each in usual)):
            yield Problem(("harbors",), f"these aren't the box's: {_gaps(ours, boxed)}", "notice")


def supplied_harbors(island: Island) -> str:
    """What a board that lists none is played with."""
    if not island.harbors:
        return "the island has none"
    if len(island.tiles) == _HEXES["base"].total():
        return "the beginners' nine are used"
    return f"{len(island.harbors)} are put in made-up places"


def _odd_tiles(island: Island) -> Iterator[str]:
    sizes = {hexes.total(): name for name, hexes in _HEXES.items()}
    if (box := sizes.get(len(island.tiles))) is None:
        small, large = sizes
        yield f"the island has {len(island.tiles)} hexes; the box has {small}, or {large} for 5 to 6 players"
        return
    if island.hex_counts != _HEXES[box]:
        yield f"the hexes aren't the box's: {_gaps(island.hex_counts, _HEXES[box])}"
    ours = Counter(f"number {n}" for n in sorted(tile.number for tile in island.tiles if tile.number))
    if ours != (boxed := Counter(f"number {n}" for n in LETTERED_TOKENS[box])):
        yield f"the tokens aren't the box's: {_gaps(ours, boxed)}"


def _gaps(ours: Counter[str], boxed: Counter[str]) -> str:
    kinds = [kind for kind in {**ours, **boxed} if ours[kind] != boxed[kind]]
    return listed(f"{ours[kind]} of {kind} (the box has {boxed[kind]})" for kind in kinds)
