"""All that is random in a game.

Dice go by the turn and development cards by the size of the deck, so two games with one seed and number
keep the same dice however differently they are played.
"""

import numpy as np

from boardmath.catan.engine.cards import KINDS, VICTORY_POINT, beyond, common, count, lacking, nth, one, size
from boardmath.catan.engine.moves import (
    BUY_CARD,
    CITY,
    ROAD,
    ROLL,
    SETTLEMENT,
    asked_in,
    given_in,
    kind_of,
    move_of,
    what_of,
)
from boardmath.catan.engine.record import Game
from boardmath.catan.engine.rules.building import draw
from boardmath.catan.engine.rules.legal import add_places, cost_of
from boardmath.catan.engine.state import State, all_points
from boardmath.catan.strategies.sites import find_needs
from boardmath.core.compiled import inlined, jitable, outlined
from boardmath.core.streams import HALF, below, branch

_DICE, _DECK, _STEALS, _CHOICES = range(4)
_FINE = 1 << 24
_ANY_PIPS = 2.0
"""Trades and steals bring a player cards that they don't produce, as if they had this many pips more."""
_HANDS_TRIED = 96
_COMPLETES, _HELPS = 400.0, 4.0
"""How much likelier an offer is if it completes a purchase, or leaves one a card short."""


@inlined
def _bits(key: int, stream: int, number: int) -> np.uint64:
    return branch(np.uint64(key), 4 * number + stream)


@inlined
def any_below(game: Game, limit: int) -> int:
    game.choices += 1
    return below(_bits(game.key, _CHOICES, game.choices), limit)


@inlined
def any_fraction(game: Game) -> float:
    return (any_below(game, _FINE) + 0.5) / _FINE


@jitable
def best_or_whim(game: Game, best: int, among: int) -> int:
    if game.whim and among > 1 and any_fraction(game) < game.whim:
        game.had_whim = True
        return any_below(game, among)
    return best


@inlined
def with_outcome(key: int, state: State, move: int) -> int:
    """A roll, the purchase of a card or a steal, with what comes up."""
    if move == ROLL:
        bits = _bits(key, _DICE, state.turns)
        return move_of(ROLL, 0, 2 + below(bits, 6) + below(bits << HALF, 6))
    pile = pile_for(state, move)
    moment = 4 * state.turns + 2 * state.has_rolled + state.has_played_card
    bits = _bits(key, _DECK, size(pile)) if kind_of(move) == BUY_CARD else _bits(key, _STEALS, moment)
    return move | nth(pile, below(bits, size(pile))) << 16


@inlined
def pile_for(state: State, move: int) -> int:
    return state.deck if kind_of(move) == BUY_CARD else state.players[what_of(move)].hand


@outlined
def deal_unknown(game: Game, state: State) -> None:
    """Deals the cards that a position only counts. A player is likelier to hold what they produce."""
    pool = game.pool
    for places in range(game.island.seats):
        seat = (state.mover + places) % game.island.seats
        player, cards, total = state.players[seat], 0, 0.0
        if game.unknown_cards[seat]:
            find_needs(game.island, player, game.mind.needs)
        is_asking = game.asked != 0 and seat == state.mover and game.unknown_cards[seat] > 0
        for _ in range(_HANDS_TRIED if is_asking else 1):
            tried = _any_cards(game, pool or state.bank, game.unknown_cards[seat])
            weight = _need(game, state, player.hand + tried) if is_asking else 1.0
            total += weight
            if not is_asking or any_fraction(game) * total < weight:
                cards = tried
        draw(state, player, cards)
        player.hidden, pool = player.hidden + cards, beyond(pool, cards)
        for _ in range(game.unknown_development[seat]):
            pile = state.deck & ~(0xFF * one(VICTORY_POINT))
            if all_points(player) < game.island.points_to_win - 1 or not pile:  # or they would have won
                pile = state.deck
            card = one(nth(pile, any_below(game, size(pile))))
            state.deck -= card
            player.cards += card


@jitable
def _any_cards(game: Game, bank: int, wanted: int) -> int:
    cards = 0
    for _ in range(wanted):
        total, chosen = 0.0, 0
        for kind in range(KINDS):
            weight = (game.mind.needs.pips[kind] + _ANY_PIPS) * count(bank - cards, kind)
            total += weight
            if any_fraction(game) * total < weight:
                chosen = kind
        cards += one(chosen)
    return cards


@outlined
def _need(game: Game, state: State, hand: int) -> float:
    """How likely the mover would be to make their offer with this hand."""
    player, found, need = state.players[state.mover], game.mind.found, 1.0
    after = beyond(hand, given_in(game.asked)) + asked_in(game.asked)
    for kind in (CITY, SETTLEMENT, BUY_CARD, ROAD):
        found.count = 0
        add_places(state, player, kind, found)
        short = lacking(after, cost_of(kind), player.rates)
        if found.count and short < lacking(hand, cost_of(kind), player.rates) > 0:
            need = max(need, _COMPLETES if short <= 0 else _HELPS if short == 1 else 1.0)
    return need


@jitable
def name_cards(state: State, unknown: list[int], seat: int, cards: int) -> None:
    """Puts these among a player's cards that were only counted."""
    player, total = state.players[seat], 0
    named = common(beyond(cards, int(player.hand)), int(state.bank))
    draw(state, player, named)
    unknown[seat] = max(0, unknown[seat] - size(named))
    for each in range(len(unknown)):  # a hand that wasn't given may have grown
        unknown[each] = min(unknown[each], size(int(state.bank)) - total)
        total += unknown[each]
