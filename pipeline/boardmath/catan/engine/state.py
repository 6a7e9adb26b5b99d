"""The island and the state of a game, as records. A set of sites or paths is a few words of bits."""

from typing import Annotated

import numpy as np

from boardmath.catan.board.components import MAX_SEATS, MAX_SITES, SMALLEST_LARGEST_ARMY
from boardmath.catan.engine.cards import KINDS, VICTORY_POINT, count
from boardmath.core.bits import bits_in
from boardmath.core.compiled import inlined

MAX_PATHS, MAX_HEXES = MAX_SITES * 3 // 2, MAX_SITES // 2
SITE_WORDS, PATH_WORDS = MAX_SITES // 64, MAX_PATHS // 64
NOBODY = NOWHERE = -1
ANY_RESOURCE = KINDS

# What the next move must be. `BETWEEN_TURNS` is the building phase of a game for 5 or 6.
FIRST_SETTLEMENTS, FIRST_ROADS, BEFORE_ROLL, AFTER_ROLL, BETWEEN_TURNS = range(5)
DISCARDING, MOVING_ROBBER, STEALING, FREE_ROADS, REPLYING, OVER = range(5, 11)

Sites = Annotated[list[int], SITE_WORDS]
Paths = Annotated[list[int], PATH_WORDS]
Small = Annotated[int, np.int16]
Place = Annotated[int, np.uint8]
"""An index that can't be negative is quicker to use."""
Single = Annotated[float, np.float32]


class Site:
    next_to: Sites
    paths: Paths
    cards: int
    """One for each hex that it touches."""
    rates: int
    """What the bank asks of a player who has built here."""
    pips: Annotated[list[Single], KINDS]
    all_pips: Single
    harbor: Small
    numbers: Small
    """A bit for each number that it touches."""
    way_count: Small
    ways: Annotated[list[Place], 3]
    """Its paths."""
    leads_to: Annotated[list[Place], 3]
    hex_count: Small
    hexes: Annotated[list[Place], 3]


class Path:
    first: Place
    second: Place


class Hex:
    corners: Sites
    card: int
    """0 on a desert."""
    resource: Small
    pips: Small


class Map:
    """All that stays the same through a game."""

    seats: int
    is_friendly: bool
    points_to_win: int
    hand_limit: int
    hex_count: int
    rarity: Annotated[list[Single], KINDS]
    rolled_from: Annotated[list[Place], 14]
    rolled: Annotated[list[Place], MAX_HEXES]
    """The hexes in the order of their numbers. Those of number n begin at `rolled_from[n]`."""
    hexes: Annotated[list[Hex], MAX_HEXES]
    sites: Annotated[list[Site], MAX_SITES]
    paths: Annotated[list[Path], MAX_PATHS]


class Player:
    hand: int
    hidden: int
    """The part of the hand that a rival who counts cards can't be sure of."""
    rates: int
    cards: int
    """Development cards in hand."""
    fresh: int
    """Those that can't be played until the next turn."""
    built: Sites
    cities: Sites
    ends: Sites
    """The sites that they can build from."""
    roads: Paths
    leads: Paths
    """The paths at those sites."""
    points: Small
    """On show."""
    knights: Small
    road_length: Small
    roads_left: Small
    settlements_left: Small
    cities_left: Small
    to_discard: Small
    shows_cards: bool
    """Whether the evaluator may look at the development cards."""


class State:
    phase: int
    mover: int
    """Whose turn it is."""
    actor: int
    """Who makes the next move."""
    bank: int
    deck: int
    free: Sites
    """The sites that the distance rule leaves."""
    built: Sites
    laid: Paths
    offer: int
    turns: int
    robber: Small
    longest_road: Small
    largest_army: Small
    placed: Small
    """Settlements placed in the draft."""
    last_site: Small
    free_roads: Small
    offers: Small
    """Made this turn."""
    refusals: Small
    has_rolled: bool
    has_played_card: bool
    players: Annotated[list[Player], MAX_SEATS]


@inlined
def has(things: list[int], thing: int) -> bool:
    return things[thing >> 6] >> (thing & 63) & 1 != 0


@inlined
def add(things: list[int], thing: int) -> None:
    things[thing >> 6] |= 1 << (thing & 63)


@inlined
def remove(things: list[int], thing: int) -> None:
    things[thing >> 6] &= ~(1 << (thing & 63))


@inlined
def income(player: Player, tile: Hex) -> int:
    """1 for each settlement on the hex, and 2 for each city."""
    cards = 0
    for word in range(SITE_WORDS):
        cards += bits_in(player.built[word] & tile.corners[word])
        cards += bits_in(player.cities[word] & tile.corners[word])
    return cards


@inlined
def all_points(player: Player) -> int:
    return player.points + count(player.cards, VICTORY_POINT)


@inlined
def points_needed(island: Map, player: Player) -> int:
    """By what is on show."""
    return island.points_to_win - player.points


@inlined
def seat_after(island: Map, seat: int) -> int:
    return seat + 1 if seat + 1 < island.seats else 0


@inlined
def army_needed(state: State) -> int:
    """The knights that would take Largest Army."""
    holder = state.largest_army
    return SMALLEST_LARGEST_ARMY if holder == NOBODY else state.players[holder].knights + 1


@inlined
def any_free(state: State, paths: Paths) -> bool:
    free = 0
    for word in range(PATH_WORDS):
        free |= paths[word] & ~state.laid[word]
    return free != 0
