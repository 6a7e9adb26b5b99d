"""Where a player's roads could go next. It is remembered for as long as nothing near them changes."""

import numpy as np

from boardmath.catan.engine.record import REACHES_REMEMBERED, Game, Reached, Seat
from boardmath.catan.engine.state import (
    PATH_WORDS,
    SITE_WORDS,
    Map,
    Player,
    Sites,
    State,
    add,
    has,
)
from boardmath.catan.evaluator.prospects import ROADS_AHEAD, measure_reach
from boardmath.catan.strategies.sites import find_needs
from boardmath.core.bits import lowest_bit
from boardmath.core.compiled import inlined, outlined
from boardmath.core.streams import below, branch


@outlined
def explore(game: Game, state: State, player: Player, seat: Seat) -> None:
    """Rivals' pieces that are further off don't change where a player can go, and nor do cities or cards."""
    pieces = _pieces(game, player)
    known = game.mind.reached[below(pieces, REACHES_REMEMBERED)]
    if known.key != pieces ^ _in_the_way(state, known):
        _spread(game.island, state, player, known)
        measure_reach(game, state, player, known.reach)
        known.key = pieces ^ _in_the_way(state, known)  # type: ignore[assignment]
    for word in range(SITE_WORDS):
        seat.here[word] = player.ends[word]
        seat.near[word], seat.far[word] = known.near[word], known.far[word]
    for more in range(ROADS_AHEAD + 1):
        seat.reach[more] = known.reach[more]
    find_needs(game.island, player, seat.needs)


@inlined
def _pieces(game: Game, player: Player) -> np.uint64:
    key = hashed(game.mind.epoch << 16 | player.roads_left << 8 | player.road_length, 0)
    for word in range(SITE_WORDS):
        key += hashed(player.ends[word], 10 + word)
    for word in range(PATH_WORDS):
        key += hashed(player.roads[word], 20 + word)
    return key


@inlined
def _in_the_way(state: State, known: Reached) -> np.uint64:
    key = np.uint64(0)
    for word in range(SITE_WORDS):
        key += hashed(state.built[word] & known.far[word], 30 + word)
    for word in range(PATH_WORDS):
        key += hashed(state.laid[word] & known.paths[word], 40 + word)
    return key


@inlined
def _spread(island: Map, state: State, player: Player, known: Reached) -> None:
    for word in range(SITE_WORDS):
        known.near[word] = player.ends[word]
    for word in range(PATH_WORDS if player.roads_left else 0):
        paths = player.leads[word] & ~state.laid[word]
        while paths:
            path = island.paths[64 * word + lowest_bit(paths)]
            add(known.near, path.first)
            add(known.near, path.second)
            paths &= paths - 1
    for word in range(SITE_WORDS):
        known.far[word] = known.near[word]
    for word in range(SITE_WORDS if player.roads_left > 1 else 0):
        _go_on(island, state, known.near[word] & ~player.ends[word] & ~state.built[word], word, known.far)
    for word in range(PATH_WORDS):
        known.paths[word] = 0
    for word in range(SITE_WORDS):
        sites = known.far[word]
        while sites:
            for each in range(PATH_WORDS):
                known.paths[each] |= island.sites[64 * word + lowest_bit(sites)].paths[each]
            sites &= sites - 1


@inlined
def _go_on(island: Map, state: State, sites: int, word: int, reached: Sites) -> None:
    while sites:
        site = island.sites[64 * word + lowest_bit(sites)]
        for way in range(site.way_count):
            if not has(state.laid, site.ways[way]):
                add(reached, site.leads_to[way])
        sites &= sites - 1


@inlined
def hashed(word: int, place: int) -> np.uint64:
    """A key is a sum of these, as no term then waits for another."""
    return branch(np.uint64(word), place)
