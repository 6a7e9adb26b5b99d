"""What is in the box, what things cost, and the numbers in the rules."""

from typing import NamedTuple

POINTS_TO_WIN = 10
SAFE_HAND = 7
"""A larger hand loses half on a 7. A board can set either of these."""
MAX_POINTS_TO_WIN, MAX_HAND_LIMIT = 20, 50
SHORTEST_LONGEST_ROAD = 5
SMALLEST_LARGEST_ARMY = 3
BANK_RATE, HARBOR_RATE, SPECIAL_RATE = 4, 3, 2
FRIENDLY_POINTS = 3
"""A friendly robber spares a rival with fewer."""

MAX_PLAYERS = 8
MAX_SEATS, MAX_SITES, MAX_PLAYED_ROADS = 6, 128, 30
"""The most players, intersections and roads each of a game that is played out."""

DEVELOPMENT_CARDS = ("knight", "victory_point", "monopoly", "road_building", "year_of_plenty")

COSTS = {
    "road": (1, 1, 0, 0, 0),
    "settlement": (1, 1, 1, 1, 0),
    "city": (0, 0, 0, 2, 3),
    "development card": (0, 0, 1, 1, 1),
}
"""In the order of `RESOURCES`."""


class Box(NamedTuple):
    name: str
    each_resource: int
    deck: tuple[int, ...]
    """In the order of `DEVELOPMENT_CARDS`."""


BASE = Box("base", 19, (14, 5, 2, 2, 2))
EXTENDED = Box("5-6", 24, (20, 5, 3, 3, 3))


def box_for(players: int) -> Box:
    return BASE if players <= 4 else EXTENDED
