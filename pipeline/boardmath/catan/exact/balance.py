"""How fair a board is. Each imbalance is a coefficient of variation: standard deviation over mean."""

import math
from collections.abc import Sequence
from typing import Any

from boardmath.catan.board.position import Position
from boardmath.catan.board.terrain import RED_NUMBERS


def balance(position: Position) -> dict[str, Any]:
    island, shape = position.island, position.island.shape
    resources = variation([pips / island.hex_counts[resource] for resource, pips in island.supply.items()])
    inland = [island.site_pips[site] for site in shape.intersections if len(shape.hexes_around[site]) == 3]
    sites = variation(inland) if inland else None
    production = [player.pips(island) for player in position.players]
    seats = variation(production) if len(production) > 1 else None
    parts = [part for part in (resources, sites, seats) if part is not None]
    pairs = [(island.tiles[a], island.tiles[b]) for a, b in shape.touching]
    return {
        "imbalance": math.fsum(parts) / len(parts),
        "resource_imbalance": resources,
        "site_imbalance": sites,
        "seat_imbalance": seats,
        "best_site_pips": max(island.site_pips),
        "adjacent_6_and_8": sum(a.number in RED_NUMBERS and b.number in RED_NUMBERS for a, b in pairs),
        "adjacent_like_numbers": sum(a.number is not None and a.number == b.number for a, b in pairs),
        "adjacent_like_terrain": sum(a.terrain == b.terrain for a, b in pairs),
    }


def variation(values: Sequence[float]) -> float:
    mean = math.fsum(values) / len(values)
    return math.sqrt(math.fsum([(x - mean) ** 2 for x in values]) / len(values)) / mean if mean else 0.0
