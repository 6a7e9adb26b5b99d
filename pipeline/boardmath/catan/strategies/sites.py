"""A rule of thumb for what a site is worth to a player, in pips. It is `greedy`'s, and a hint to `expert`."""

from typing import Annotated

from boardmath.catan.board.components import BANK_RATE, SPECIAL_RATE
from boardmath.catan.engine.cards import KINDS, count
from boardmath.catan.engine.moves import ROAD, SETTLEMENT, move_of
from boardmath.catan.engine.state import (
    ANY_RESOURCE,
    FIRST_SETTLEMENTS,
    NOWHERE,
    SITE_WORDS,
    Map,
    Player,
    Single,
    State,
    has,
)
from boardmath.core.bits import lowest_bit
from boardmath.core.compiled import jitable, outlined


class Needs:
    pips: Annotated[list[Single], KINDS]
    """What the player produces."""
    weights: Annotated[list[Single], KINDS]
    harbors: Annotated[list[Single], KINDS + 1]


@outlined
def find_needs(island: Map, player: Player, needs: Needs) -> None:
    """A resource counts for less the more of it the player has, and its harbor for more."""
    for kind in range(KINDS):
        needs.pips[kind] = 0
    for word in range(SITE_WORDS):
        built = player.built[word]
        while built:
            at = 64 * word + lowest_bit(built)
            for kind in range(KINDS):
                needs.pips[kind] += island.sites[at].pips[kind] * (1 + has(player.cities, at))
            built &= built - 1
    needs.harbors[ANY_RESOURCE] = 0
    for kind in range(KINDS):
        pips, rate = needs.pips[kind], count(player.rates, kind)
        needs.weights[kind] = 0.75 + 1.5 / (3 + pips)
        needs.harbors[kind] = 0.25 * pips * (rate > SPECIAL_RATE)
        needs.harbors[ANY_RESOURCE] += 0.09375 * pips * (rate == BANK_RATE)


@jitable
def worth_of(island: Map, needs: Needs, at: int) -> float:
    site = island.sites[at]
    worth = 0.0 if site.harbor == NOWHERE else needs.harbors[site.harbor] + 0.5
    for kind in range(KINDS):
        worth += site.pips[kind] * needs.weights[kind]
    return worth


@outlined
def prospect(island: Map, state: State, needs: Needs, at: int) -> float:
    """The best free site at the end of a road, or one or two roads on, which count for less."""
    if has(state.built, at):
        return 0.0
    best = worth_of(island, needs, at) + 1 if has(state.free, at) else 0.0
    for way in range(island.sites[at].way_count):
        near = island.sites[at].leads_to[way]
        if not has(state.laid, island.sites[at].ways[way]) and not has(state.built, near):
            if has(state.free, near):
                best = max(best, 0.5 * worth_of(island, needs, near))
            for on in range(island.sites[near].way_count):
                far = island.sites[near].leads_to[on]
                if has(state.free, far) and not has(state.laid, island.sites[near].ways[on]):
                    best = max(best, 0.25 * worth_of(island, needs, far))
    return best


@outlined
def plain_placement(island: Map, state: State, needs: Needs) -> int:
    """The next move of the draft: the best site, or a road toward the best prospect."""
    find_needs(island, state.players[state.actor], needs)
    best, most = 0, -1.0
    if state.phase == FIRST_SETTLEMENTS:
        for word in range(SITE_WORDS):
            free = state.free[word]
            while free:
                at = 64 * word + lowest_bit(free)
                worth = worth_of(island, needs, at)
                if worth > most:
                    best, most = at, worth
                free &= free - 1
        return move_of(SETTLEMENT, best, 0)
    site = island.sites[state.last_site]
    for way in range(site.way_count):
        worth = prospect(island, state, needs, site.leads_to[way])
        if worth > most and not has(state.laid, site.ways[way]):
            best, most = site.ways[way], worth
    return move_of(ROAD, best, 0)
