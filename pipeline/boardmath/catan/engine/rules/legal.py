"""Listing the legal moves. Offers are too many to list."""

from typing import Annotated

from boardmath.catan.board.components import MAX_SITES
from boardmath.catan.engine import cards, moves
from boardmath.catan.engine import state as phases
from boardmath.catan.engine.cards import KINDS, ONE_OF_EACH, count, enough, holds, one, size
from boardmath.catan.engine.moves import asked_in, move_of
from boardmath.catan.engine.rules.building import can_lay_road
from boardmath.catan.engine.rules.dice import robber_hexes, victims
from boardmath.catan.engine.state import MAX_PATHS, PATH_WORDS, SITE_WORDS, Map, Player, State
from boardmath.core.bits import lowest_bit
from boardmath.core.compiled import inlined, jitable, outlined


class Moves:
    count: int
    each: Annotated[list[int], MAX_PATHS + MAX_SITES]


@inlined
def _add(found: Moves, move: int) -> None:
    found.each[found.count] = move
    found.count += 1


@jitable
def _add_each(found: Moves, kind: int, word: int, bits: int) -> None:
    while bits:
        _add(found, move_of(kind, 64 * word + lowest_bit(bits), 0))
        bits &= bits - 1


@outlined
def list_moves(island: Map, state: State, found: Moves) -> None:
    phase, player, found.count = state.phase, state.players[state.actor], 0
    if phase == phases.BEFORE_ROLL:
        _add(found, moves.ROLL)
        if playable(state, player):
            add_card_plays(state, player, found)
    elif phase == phases.AFTER_ROLL or phase == phases.BETWEEN_TURNS:
        _add(found, moves.END_TURN)
        _add_purchases(state, player, found)
        if phase == phases.AFTER_ROLL:
            if enough(player.hand, player.rates):
                add_bank_trades(state, player, found)
            if playable(state, player):
                add_card_plays(state, player, found)
    else:
        _add_forced(island, state, player, found)


@outlined
def _add_forced(island: Map, state: State, player: Player, found: Moves) -> None:
    phase = state.phase
    if phase == phases.DISCARDING:
        for kind in range(KINDS):
            if count(player.hand, kind):
                _add(found, move_of(moves.DISCARD, kind, 0))
    elif phase == phases.MOVING_ROBBER:
        _add_each(found, moves.MOVE_ROBBER, 0, robber_hexes(island, state))
    elif phase == phases.STEALING:
        _add_each(found, moves.STEAL, 0, victims(island, state, state.robber))
    elif phase == phases.FREE_ROADS:
        add_places(state, player, moves.ROAD, found)
    elif phase == phases.FIRST_SETTLEMENTS:
        for word in range(SITE_WORDS):
            _add_each(found, moves.SETTLEMENT, word, state.free[word])
    elif phase == phases.FIRST_ROADS:
        for word in range(PATH_WORDS):
            _add_each(found, moves.ROAD, word, island.sites[state.last_site].paths[word] & ~state.laid[word])
    elif phase == phases.REPLYING:
        _add(found, moves.DECLINE)
        if holds(player.hand, asked_in(state.offer)):
            _add(found, moves.ACCEPT)


@inlined
def _add_purchases(state: State, player: Player, found: Moves) -> None:
    for kind in (moves.ROAD, moves.SETTLEMENT, moves.CITY, moves.BUY_CARD):
        if holds(player.hand, cost_of(kind)):
            add_places(state, player, kind, found)


@inlined
def cost_of(kind: int) -> int:
    if kind == moves.ROAD:
        return cards.ROAD_COST
    if kind == moves.SETTLEMENT:
        return cards.SETTLEMENT_COST
    return cards.CITY_COST if kind == moves.CITY else cards.CARD_COST


@jitable
def add_places(state: State, player: Player, kind: int, found: Moves) -> None:
    """The purchases of one kind that the player could make, given the cards."""
    if kind == moves.ROAD:
        for word in range(PATH_WORDS if player.roads_left else 0):
            _add_each(found, kind, word, player.leads[word] & ~state.laid[word])
    elif kind == moves.SETTLEMENT:
        for word in range(SITE_WORDS if player.settlements_left else 0):
            _add_each(found, kind, word, player.ends[word] & state.free[word])
    elif kind == moves.CITY:
        for word in range(SITE_WORDS if player.cities_left else 0):
            _add_each(found, kind, word, player.built[word] & ~player.cities[word])
    elif state.deck:
        _add(found, kind)


@jitable
def add_bank_trades(state: State, player: Player, found: Moves) -> None:
    plenty, stocked = enough(player.hand, player.rates), enough(state.bank, ONE_OF_EACH)
    while plenty:
        given = lowest_bit(plenty) >> 3
        for wanted in range(KINDS):
            if wanted != given and count(stocked, wanted):
                _add(found, move_of(moves.BANK_TRADE, given, wanted))
        plenty &= plenty - 1


@inlined
def playable(state: State, player: Player) -> int:
    return 0 if state.has_played_card else (player.cards - player.fresh) & ~(0xFF * one(cards.VICTORY_POINT))


@outlined
def add_card_plays(state: State, player: Player, found: Moves) -> None:
    ready = playable(state, player)
    if count(ready, cards.KNIGHT):
        _add(found, moves.PLAY_KNIGHT)
    if count(ready, cards.ROAD_BUILDING) and can_lay_road(state, player):
        _add(found, moves.PLAY_ROAD_BUILDING)
    if count(ready, cards.MONOPOLY):
        _add_each(found, moves.PLAY_MONOPOLY, 0, (1 << KINDS) - 1)
    if count(ready, cards.YEAR_OF_PLENTY):
        if size(state.bank) == 1:
            _add(found, move_of(moves.PLAY_YEAR_OF_PLENTY, 0, state.bank))
        for first in range(KINDS):
            for second in range(first, KINDS):
                if holds(state.bank, one(first) + one(second)):
                    _add(found, move_of(moves.PLAY_YEAR_OF_PLENTY, 0, one(first) + one(second)))
