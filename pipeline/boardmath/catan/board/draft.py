"""An opening placement by snake draft: first seat to last and back, each taking the best free site."""

from boardmath.catan.board.island import Island
from boardmath.catan.board.position import Player
from boardmath.catan.board.shape import Path, path_between

SEATS = ("red", "blue", "white", "orange", "green", "brown")


def draft_order(seats: int) -> list[int]:
    return [*range(seats), *reversed(range(seats))]


def snake_draft(island: Island, seats: int) -> tuple[Player, ...]:
    """Two settlements and two roads each. The island must have room: see `Shape.seats`."""
    free = set(island.shape.intersections)
    settlements: list[list[int]] = [[] for _ in range(seats)]
    roads: list[list[Path]] = [[] for _ in range(seats)]
    for seat in draft_order(seats):
        site = _best_site(island, free, settlements[seat])
        free -= {site, *island.shape.next_to[site]}
        settlements[seat].append(site)
        roads[seat].append(_best_road(island, free, site))
    return tuple(Player(SEATS[s], tuple(settlements[s]), roads=tuple(roads[s])) for s in range(seats))


def _best_site(island: Island, free: set[int], owned: list[int]) -> int:
    """The most pips, then the most resources that are new to the player, then reading order."""
    pips, yields = island.site_pips, island.site_yields
    most = max([pips[site] for site in free])
    held = {resource for site in owned for resource in yields[site]}
    richest = [site for site in free if pips[site] == most]
    return min(richest, key=lambda site: (-len(yields[site].keys() - held), site))


def _best_road(island: Island, free: set[int], site: int) -> Path:
    """Toward the best free site that is two paths away."""
    next_to = island.shape.next_to

    def prospect(step: int) -> int:
        return max([island.site_pips[beyond] for beyond in next_to[step] if beyond in free], default=-1)

    return path_between(site, max(next_to[site], key=prospect))
