"""The best pairs of settlements for each seat, if the others draft as experts."""

from typing import NamedTuple

from boardmath.catan.engine import moves
from boardmath.catan.engine.setups import Setup, members
from boardmath.catan.engine.state import BEFORE_ROLL, FIRST_ROADS, FIRST_SETTLEMENTS
from boardmath.catan.engine.umpire import Umpire

SHOWN, WEIGHED = 3, 5


class Opening(NamedTuple):
    seat: int
    rank: int
    move: int
    picks: list[tuple[int, int | None]]
    """Each settlement's site and its road's path, with any that are placed already."""
    chance: float
    end: Setup


def best_openings(start: Setup, only: int | None = None) -> list[Opening]:
    """Each seat's next pick, once those before it have taken their best."""
    table, found = Umpire(start), list[Opening]()
    while table.now["phase"] <= FIRST_ROADS:
        seat, here = int(table.now["actor"]), table.snapshot()
        best = table.choose()
        is_last_road = here.state["phase"] == FIRST_ROADS and here.state["placed"] > here.seats
        is_pick = here.state["phase"] == FIRST_SETTLEMENTS or is_last_road or not found
        if is_pick and only in (None, seat) and all(each.seat != seat for each in found):
            ends = [_finished(here, seat, move) for move, _ in table.options()[:WEIGHED]]
            ends.sort(key=lambda each: -each.chance)
            # The same pair can be reached from either of its sites.
            pairs = {frozenset(each.picks): each for each in reversed(ends)}
            ends = [each for each in ends if pairs[frozenset(each.picks)] is each]
            found += [each._replace(rank=rank) for rank, each in enumerate(ends[:SHOWN], 1)]
            best = ends[0].move
        table.make(best)
    return sorted(found, key=lambda each: each.seat)


def _finished(start: Setup, seat: int, first: int) -> Opening:
    table, shape, move = Umpire(start), start.island.shape, first
    sites = members(start.state["players"][seat]["built"])
    sites.sort(key=lambda site: site == start.state["last_site"])
    while table.now["phase"] != BEFORE_ROLL:
        if table.now["actor"] == seat and moves.kind_of(move) == moves.SETTLEMENT:
            sites.append(moves.what_of(move))
        table.make(move)
        move = table.choose()
    roads = members(table.now["players"][seat]["roads"])
    picks = [(site, next((road for road in roads if site in shape.paths[road]), None)) for site in sites]
    return Opening(seat, 0, first, picks, float(table.chances_now()[seat]), table.snapshot())
