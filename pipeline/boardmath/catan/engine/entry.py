"""Playing games, and answering questions about one. This is the one entry point to the compiled code."""

import numpy as np

from boardmath.catan.engine import moves
from boardmath.catan.engine.chance import any_below, deal_unknown, with_outcome
from boardmath.catan.engine.moves import kind_of
from boardmath.catan.engine.record import EXPERT, GREEDY, MAX_LOG, RANDOM, Game, Outcome
from boardmath.catan.engine.rules.audit import is_sound
from boardmath.catan.engine.rules.building import lay_road, settle
from boardmath.catan.engine.rules.legal import list_moves
from boardmath.catan.engine.rules.turn import end_if_won, make
from boardmath.catan.engine.state import AFTER_ROLL, BEFORE_ROLL, OVER, REPLYING, all_points
from boardmath.catan.evaluator.luck import leave_mark, weigh_luck
from boardmath.catan.evaluator.network import evaluate
from boardmath.catan.strategies.expert.search import expert_move, next_in_plan
from boardmath.catan.strategies.greedy import greedy_move
from boardmath.catan.strategies.view import look
from boardmath.core.bits import copy_record
from boardmath.core.compiled import compiled, inlined, jitable, outlined
from boardmath.core.streams import branch, shuffle

PLAY, SET_OUT, LIST, MAKE, CHOOSE, EVALUATE, PLACE = range(7)
UNSOUND = -1


@compiled
def attend(games: list[Game], task: int, seed: int, number: int, outcomes: list[Outcome], steps: int) -> int:
    """`PLAY` plays a game for each outcome, counting from `number`, and returns how many it has finished.

    It pauses after so many moves, and the next call takes up the game that is under way. The other tasks
    work on `Game.now`, and `number` is a game's, a move, or who rolls next.
    """
    game = games[0]
    if task != PLAY:
        return _answer(game, task, seed, number)
    for index in range(len(outcomes)):
        if not game.is_under_way:
            _set_out(game, seed, number + index)
            game.is_under_way = True
        while _goes_on(game):
            if steps == 0:
                return index
            steps -= 1
            _step(game)
            if game.is_auditing and not is_sound(game.island, game.now, game.start, game.cards_played):
                return UNSOUND
        _close(game)
        copy_record(outcomes[index], game.outcome)
        game.is_under_way = False
    return len(outcomes)


@outlined
def _answer(game: Game, task: int, seed: int, number: int) -> int:
    state, game.mind.judge = game.now, 0
    game.mind.epoch += 1  # Python may have changed anything
    if task == SET_OUT:
        _set_out(game, seed, number)
    elif task == MAKE:
        make(game.island, state, number, game.trail)
    elif task == EVALUATE:
        evaluate(game, state, game.mind.scene, number)
    elif task == PLACE and kind_of(number) == moves.ROAD:
        lay_road(game.island, state, moves.more_of(number), moves.what_of(number), game.trail)
    elif task == PLACE:
        settle(game.island, state, moves.more_of(number), moves.what_of(number), game.trail)
    else:
        list_moves(game.island, state, game.legal)
        game.mind.plan_length, game.mind.offers_are_fresh = 0, False
        if task == CHOOSE:
            return _think(game)
    return 0


@outlined
def _set_out(game: Game, seed: int, number: int) -> None:
    outcome, key = game.outcome, branch(np.uint64(seed), number)
    game.key = key  # type: ignore[assignment]
    game.choices = game.log_count = game.mark_count = game.mind.plan_length = game.cards_played = 0
    game.had_whim = game.mind.offers_are_fresh = False
    outcome.moves = outcome.trades = 0
    game.mind.epoch += 1
    shuffle(outcome.entrant, 0, game.island.seats, ~key)
    for seat in range(game.island.seats):
        if not game.shuffles_seats:
            outcome.entrant[seat] = seat
        copy_record(game.seated[seat], game.entrants[outcome.entrant[seat]])
        outcome.luck[seat] = outcome.monopolies[seat] = 0
    copy_record(game.now, game.start)
    deal_unknown(game, game.now)
    end_if_won(game.now)


@inlined
def _goes_on(game: Game) -> bool:
    state = game.now
    is_stopped = state.phase == game.stop_phase and state.turns >= game.stop_turn
    return state.phase != OVER and state.turns < game.max_turns and not is_stopped


@inlined
def _step(game: Game) -> None:
    state = game.now
    if game.is_marking and state.phase == BEFORE_ROLL:
        leave_mark(game)
    move = _choose(game)
    kind = kind_of(move)
    if kind <= moves.STEAL:
        move = with_outcome(game, state, move)
        if game.weighs_luck:
            weigh_luck(game, move)
    elif kind >= moves.PLAY_KNIGHT:
        game.cards_played += kind < moves.OFFER
        game.outcome.monopolies[state.actor] += kind == moves.PLAY_MONOPOLY
        game.outcome.trades += kind == moves.ACCEPT
    if game.is_logging and game.log_count < MAX_LOG:
        game.log[game.log_count] = move
        game.log_count += 1
    game.mind.offers_are_fresh &= kind == moves.OFFER or kind == moves.DECLINE
    game.outcome.moves += 1
    make(game.island, state, move, game.trail)


@inlined
def _choose(game: Game) -> int:
    state, legal = game.now, game.legal
    if game.mind.plan_length:
        return next_in_plan(game)
    list_moves(game.island, state, legal)
    strategy = game.seated[state.actor].strategy
    if strategy == RANDOM and state.phase != REPLYING:
        return legal.each[any_below(game, legal.count)]
    if legal.count == 1 and not (strategy == EXPERT and state.phase == AFTER_ROLL):
        return legal.each[0]
    return _think(game)


@outlined
def _think(game: Game) -> int:
    entrant, view = game.seated[game.now.actor], game.mind.seen
    if game.now.phase == REPLYING and (not entrant.trades or game.legal.count == 1):
        return moves.DECLINE
    if entrant.strategy == RANDOM:
        return game.legal.each[any_below(game, game.legal.count)]
    look(game.island, game.now, view)
    game.mind.judge = entrant.network
    return greedy_move(game, view) if entrant.strategy == GREEDY else expert_move(game, view)


@jitable
def _close(game: Game) -> None:
    """An unfinished game goes to the most points, and a tie to whoever is next to play."""
    state, outcome = game.now, game.outcome
    outcome.winner, outcome.finished = state.mover, state.phase == OVER
    outcome.turns = state.turns + outcome.finished
    outcome.longest_road, outcome.largest_army = state.longest_road, state.largest_army
    for places in range(game.island.seats):
        seat = (state.mover + places) % game.island.seats
        player = state.players[seat]
        outcome.points[seat], outcome.knights[seat] = all_points(player), player.knights
        if not outcome.finished and outcome.points[seat] > outcome.points[outcome.winner]:
            outcome.winner = seat
