"""Setting a game out, and getting each move from whoever is to make it."""

import numpy as np

from boardmath.catan.engine import moves
from boardmath.catan.engine.chance import any_below, deal_unknown
from boardmath.catan.engine.record import EXPERT, GREEDY, RANDOM, Game
from boardmath.catan.engine.rules.legal import list_moves
from boardmath.catan.engine.rules.turn import end_if_won
from boardmath.catan.engine.state import AFTER_ROLL, REPLYING
from boardmath.catan.strategies.expert.deciding import expert_move
from boardmath.catan.strategies.expert.search import next_in_plan
from boardmath.catan.strategies.greedy import greedy_move
from boardmath.catan.strategies.view import look
from boardmath.core.bits import copy_record
from boardmath.core.compiled import inlined, outlined
from boardmath.core.streams import branch, shuffle


@outlined
def set_out(game: Game, seed: int, number: int, asked: int) -> None:
    """`asked` is any offer that the mover is known to have in mind, or 0."""
    outcome, key = game.outcome, branch(np.uint64(seed), number)
    game.key = key  # type: ignore[assignment]
    game.choices = game.log_count = game.mark_count = game.mind.plan_length = game.cards_played = 0
    game.had_whim = game.mind.offers_are_fresh = False
    outcome.moves = outcome.trades = game.script_length = 0
    game.mind.epoch += 1
    shuffle(outcome.entrant, 0, game.island.seats, ~key)
    for seat in range(game.island.seats):
        if not game.shuffles_seats:
            outcome.entrant[seat] = seat
        copy_record(game.seated[seat], game.entrants[outcome.entrant[seat]])
        outcome.luck[seat] = outcome.monopolies[seat] = 0
    copy_record(game.now, game.start)
    game.asked = game.start.offer if game.start.phase == REPLYING else asked
    deal_unknown(game, game.now)
    end_if_won(game.island, game.now)


@inlined
def choose(game: Game) -> int:
    state, legal = game.now, game.legal
    if game.mind.plan_length:
        return next_in_plan(game)
    list_moves(game.island, state, legal)
    if game.script_length and _follows_script(game):
        return game.script[game.script_length]
    strategy = game.seated[state.actor].strategy
    if strategy == RANDOM and state.phase != REPLYING:
        return legal.each[any_below(game, legal.count)]
    if legal.count == 1 and not (strategy == EXPERT and state.phase == AFTER_ROLL):
        return legal.each[0]
    return think(game)


@outlined
def think(game: Game) -> int:
    entrant, view = game.seated[game.now.actor], game.mind.seen
    if game.now.phase == REPLYING and (not entrant.trades or game.legal.count == 1):
        return moves.DECLINE
    if entrant.strategy == RANDOM:
        return game.legal.each[any_below(game, game.legal.count)]
    look(game.island, game.now, view)
    game.mind.judge = entrant.network
    return greedy_move(game, view) if entrant.strategy == GREEDY else expert_move(game, view)


@outlined
def _follows_script(game: Game) -> bool:
    """Hidden cards are dealt afresh for each game, so the bank may lack what a script counted on."""
    move = game.script[game.script_length - 1]
    is_legal = moves.kind_of(move) == moves.OFFER
    for each in range(game.legal.count):
        is_legal |= game.legal.each[each] == move
    game.script_length = game.script_length - 1 if is_legal else 0
    return is_legal
