"""Putting pieces on the board and paying for them, and who then has the Longest Road."""

from typing import Annotated

from boardmath.catan.board.components import MAX_PLAYED_ROADS, SHORTEST_LONGEST_ROAD
from boardmath.catan.engine.cards import common
from boardmath.catan.engine.state import (
    NOBODY,
    NOWHERE,
    PATH_WORDS,
    SITE_WORDS,
    Map,
    Paths,
    Player,
    State,
    add,
    any_free,
    has,
    remove,
)
from boardmath.core.bits import bits_in, lowest_bit
from boardmath.core.compiled import inlined, jitable, outlined


class Trail:
    """Room to follow a player's roads in."""

    unused: Paths
    sites: Annotated[list[int], MAX_PLAYED_ROADS + 1]
    ways: Annotated[list[int], MAX_PLAYED_ROADS + 1]
    """A bit for each of a site's ways that is being tried, or still to be."""


@jitable
def reach(island: Map, state: State, player: Player, site: int) -> None:
    """The player may now build from the site, unless a rival has built on it."""
    if has(player.built, site) or not has(state.built, site):
        add(player.ends, site)
        for word in range(PATH_WORDS):
            player.leads[word] |= island.sites[site].paths[word]


@outlined
def cut_off(island: Map, state: State, player: Player, site: int) -> None:
    """A rival has built on one of the player's ends."""
    remove(player.ends, site)
    for way in range(island.sites[site].way_count):
        if not has(player.ends, island.sites[site].leads_to[way]):
            remove(player.leads, island.sites[site].ways[way])


@jitable
def can_lay_road(state: State, player: Player) -> bool:
    return any_free(state, player.leads) and player.roads_left > 0


@inlined
def roads_at(island: Map, player: Player, site: int) -> int:
    roads = 0
    for word in range(PATH_WORDS):
        roads += bits_in(player.roads[word] & island.sites[site].paths[word])
    return roads


@outlined
def measure_road(island: Map, state: State, player: Player, tip: int, trail: Trail) -> None:
    """If a new road has a dead end, `tip`, any longer trail starts there.

    Otherwise a longest one can be taken to start at a building, a fork or a dead end.
    """
    for word in range(PATH_WORDS):
        trail.unused[word] = player.roads[word]
    if tip != NOWHERE:
        player.road_length = max(player.road_length, longest_from(island, player, trail, tip))
        return
    longest = 0
    for word in range(SITE_WORDS):
        starts = player.ends[word] | state.built[word]
        while starts:
            site = 64 * word + lowest_bit(starts)
            roads = roads_at(island, player, site)
            if roads and (roads != 2 or has(state.built, site)):
                longest = max(longest, longest_from(island, player, trail, site))
            starts &= starts - 1
    player.road_length = longest


@jitable
def longest_from(island: Map, player: Player, trail: Trail, start: int) -> int:
    depth = longest = 0
    at, ways = start, _ways_on(island, trail, start)
    while ways or depth:
        if not ways:
            depth -= 1
            at, ways = trail.sites[depth], trail.ways[depth]
            add(trail.unused, island.sites[at].ways[lowest_bit(ways)])
            ways &= ways - 1
            continue
        way, longest = lowest_bit(ways), max(longest, depth + 1)
        remove(trail.unused, island.sites[at].ways[way])
        trail.sites[depth], trail.ways[depth] = at, ways
        depth, at = depth + 1, island.sites[at].leads_to[way]
        ways = _ways_on(island, trail, at) * has(player.ends, at)
    return longest


@inlined
def _ways_on(island: Map, trail: Trail, at: int) -> int:
    site, ways = island.sites[at], 0
    for way in range(3):
        ways |= has(trail.unused, site.ways[way]) << way
    return ways & (1 << site.way_count) - 1


@outlined
def award_longest_road(island: Map, state: State) -> None:
    """A tie leaves it with its holder. If others tie ahead of the holder, nobody has it."""
    leader, longest, holder = NOBODY, SHORTEST_LONGEST_ROAD - 1, state.longest_road
    for seat in range(island.seats):
        length = state.players[seat].road_length
        if length >= longest:
            leader, longest = seat if length > longest else NOBODY, length
    if holder != NOBODY:
        if state.players[holder].road_length == longest >= SHORTEST_LONGEST_ROAD:
            return
        state.players[holder].points -= 2
    if leader != NOBODY:
        state.players[leader].points += 2
    state.longest_road = leader


@inlined
def show_and_give(player: Player, cards: int) -> None:
    player.hand -= cards
    player.hidden = common(player.hidden, player.hand)


@inlined
def pay(state: State, player: Player, cards: int) -> None:
    show_and_give(player, cards)
    state.bank += cards


@inlined
def draw(state: State, player: Player, cards: int) -> None:
    player.hand += cards
    state.bank -= cards


@outlined
def lay_road(island: Map, state: State, seat: int, path: int, trail: Trail) -> None:
    player = state.players[seat]
    first, second = island.paths[path].first, island.paths[path].second
    tip = NOWHERE
    if not roads_at(island, player, first):
        tip = first
    elif not roads_at(island, player, second):
        tip = second
    add(player.roads, path)
    add(state.laid, path)
    player.roads_left -= 1
    reach(island, state, player, first)
    reach(island, state, player, second)
    measure_road(island, state, player, tip, trail)
    if player.road_length >= SHORTEST_LONGEST_ROAD:
        award_longest_road(island, state)


@outlined
def settle(island: Map, state: State, seat: int, site: int, trail: Trail) -> None:
    player = state.players[seat]
    add(player.built, site)
    add(state.built, site)
    remove(state.free, site)
    for word in range(SITE_WORDS):
        state.free[word] &= ~island.sites[site].next_to[word]
    player.settlements_left -= 1
    player.points += 1
    player.rates = common(player.rates, island.sites[site].rates)
    reach(island, state, player, site)
    for other in range(island.seats):
        rival = state.players[other]
        if other != seat and has(rival.ends, site):
            cut_off(island, state, rival, site)
            measure_road(island, state, rival, NOWHERE, trail)
            award_longest_road(island, state)


@jitable
def upgrade(player: Player, site: int) -> None:
    add(player.cities, site)
    player.cities_left -= 1
    player.settlements_left += 1
    player.points += 1
