"""A position as people would write it down. `arranging` makes a state of it."""

from typing import Annotated

from boardmath.catan.board.components import MAX_PLAYED_ROADS, MAX_SEATS, MAX_SITES
from boardmath.catan.engine.state import MAX_HEXES

MAX_BUILDINGS = 24
EXACT, NOT_GIVEN = -1, -2
"""In place of a count of cards: they are given by kind, or nothing is said of them."""
UNSTATED = -1


class Building:
    site: int
    is_city: bool


class Holding:
    building_count: int
    buildings: Annotated[list[Building], MAX_BUILDINGS]
    """In the order in which they were placed."""
    road_count: int
    roads: Annotated[list[int], MAX_PLAYED_ROADS]
    hand: int
    hand_count: int
    cards: int
    card_count: int
    fresh: int
    knights: int
    to_discard: int
    points: int
    """On show. If UNSTATED, those of the buildings and awards."""


class Tile:
    terrain: int
    number: int
    """0 on a desert."""


class Harbor:
    path: int
    kind: int


class Pieces:
    settlements: int
    cities: int
    roads: int


class Turn:
    mover: int
    rolled: bool
    card_played: bool
    move_robber: bool
    free_roads: int
    refusals: int
    trades_made: int
    builder: int
    """NOBODY, unless a rival is building between turns."""
    offer: int
    """On the table, as a move, or 0."""
    is_answered: bool
    """Whether the mover is now to pick among those who accepted it."""


class Sheet:
    tiles: Annotated[list[Tile], MAX_HEXES]
    harbor_count: int
    harbors: Annotated[list[Harbor], MAX_SITES // 2]
    pieces: Pieces
    robber: int
    longest_road: int
    largest_army: int
    played: int
    """Development cards other than knights."""
    turn: Turn
    holdings: Annotated[list[Holding], MAX_SEATS]
