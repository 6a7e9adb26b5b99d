"""All that is random in a game.

Dice go by the turn and development cards by the size of the deck, so two games with one seed and number
keep the same dice however differently they are played.
"""

import numpy as np

from boardmath.catan.board.components import POINTS_TO_WIN
from boardmath.catan.engine.cards import KINDS, VICTORY_POINT, count, nth, one, size
from boardmath.catan.engine.moves import BUY_CARD, ROLL, kind_of, move_of, what_of
from boardmath.catan.engine.record import Game
from boardmath.catan.engine.state import State, all_points
from boardmath.catan.strategies.sites import find_needs
from boardmath.core.compiled import inlined, jitable, outlined
from boardmath.core.streams import HALF, below, branch

_DICE, _DECK, _STEALS, _CHOICES = range(4)
_FINE = 1 << 24
_ANY_PIPS = 2.0
"""Trades and steals bring a player cards that they don't produce, as if they had this many pips more."""


@inlined
def _bits(game: Game, stream: int, number: int) -> np.uint64:
    return branch(np.uint64(game.key), 4 * number + stream)


@inlined
def any_below(game: Game, limit: int) -> int:
    game.choices += 1
    return below(_bits(game, _CHOICES, game.choices), limit)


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
def with_outcome(game: Game, state: State, move: int) -> int:
    """A roll, the purchase of a card or a steal, with what comes up."""
    if move == ROLL:
        bits = _bits(game, _DICE, state.turns)
        return move_of(ROLL, 0, 2 + below(bits, 6) + below(bits << HALF, 6))
    pile = pile_for(state, move)
    moment = 4 * state.turns + 2 * state.has_rolled + state.has_played_card
    bits = _bits(game, _DECK, size(pile)) if kind_of(move) == BUY_CARD else _bits(game, _STEALS, moment)
    return move | nth(pile, below(bits, size(pile))) << 16


@inlined
def pile_for(state: State, move: int) -> int:
    return state.deck if kind_of(move) == BUY_CARD else state.players[what_of(move)].hand


@outlined
def deal_unknown(game: Game, state: State) -> None:
    """Deals the cards that a position only counts. A player is likelier to hold what they produce."""
    needs = game.mind.needs
    for seat in range(game.island.seats):
        player = state.players[seat]
        if game.unknown_cards[seat]:
            find_needs(game.island, player, needs)
        for _ in range(game.unknown_cards[seat]):
            total, chosen = 0.0, 0
            for kind in range(KINDS):
                weight = (needs.pips[kind] + _ANY_PIPS) * count(state.bank, kind)
                total += weight
                if any_fraction(game) * total < weight:
                    chosen = kind
            state.bank -= one(chosen)
            player.hand += one(chosen)
            player.hidden += one(chosen)
        for _ in range(game.unknown_development[seat]):
            pile = state.deck & ~(0xFF * one(VICTORY_POINT))
            if all_points(player) < POINTS_TO_WIN - 1 or not pile:  # or they would have won already
                pile = state.deck
            card = one(nth(pile, any_below(game, size(pile))))
            state.deck -= card
            player.cards += card
