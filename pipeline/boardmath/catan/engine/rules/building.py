"""Putting pieces on the board, and paying for them."""

from boardmath.catan.board.components import SHORTEST_LONGEST_ROAD
from boardmath.catan.engine.cards import common
from boardmath.catan.engine.rules.roads import (
    Trail,
    award_longest_road,
    cut_off,
    measure_road,
    reach,
    roads_at,
)
from boardmath.catan.engine.state import NOWHERE, SITE_WORDS, Map, Player, State, add, has, remove
from boardmath.core.compiled import inlined, jitable, outlined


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
