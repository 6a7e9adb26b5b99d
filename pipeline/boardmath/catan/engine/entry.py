"""Playing games, answering questions about one, and running the judge: the one compiled entry point."""

from boardmath.catan.clerk.entries import enter
from boardmath.catan.engine import moves
from boardmath.catan.engine.arranging import arrange
from boardmath.catan.engine.chance import with_outcome
from boardmath.catan.engine.moves import kind_of
from boardmath.catan.engine.playing import choose, set_out, think
from boardmath.catan.engine.record import MAX_LOG, Game, Outcome
from boardmath.catan.engine.rules.audit import is_sound
from boardmath.catan.engine.rules.building import lay_road
from boardmath.catan.engine.rules.legal import list_moves
from boardmath.catan.engine.rules.turn import leader, make
from boardmath.catan.engine.state import BEFORE_ROLL, OVER, all_points
from boardmath.catan.evaluator.luck import leave_mark, weigh_luck
from boardmath.catan.evaluator.network import evaluate
from boardmath.catan.judge.case import Case
from boardmath.catan.judge.matters import deliberate
from boardmath.catan.judge.trials import begin_trial, end_trial, trial_goes_on
from boardmath.catan.steward.helping import begin_match, suggest, weigh_entry
from boardmath.catan.steward.taking import take
from boardmath.core.bits import copy_record
from boardmath.core.compiled import compiled, inlined, jitable, outlined
from boardmath.play.judge.docket import PLAN, TRY

PLAY, SET_OUT, LIST, MAKE, CHOOSE, EVALUATE, LAY_ROAD, ARRANGE, ENTER = range(9)
BEGIN, TAKE, SUGGEST, WEIGH = range(9, 13)
UNSOUND = -1


@compiled
def attend(
    games: list[Game],
    cases: list[Case],
    task: int,
    seed: int,
    number: int,
    count: int,
    outcomes: list[Outcome],
    steps: int,
) -> int:
    """`PLAY` plays so many games, counting from `number`, and returns how many it has finished.

    It pauses after so many moves, and the next call takes up the game that is under way. `TRY` does the
    same with the trials of the case, and `PLAN` says how many of those the judge wants next. `ARRANGE` and
    the clerk's `ENTER` work on `Game.sheet`, and the steward's `BEGIN`, `TAKE` and `SUGGEST` on `Game.match`.
    The other tasks work on `Game.now`. For all of these, `number` is a game's, a move, or who rolls next.
    """
    game = games[0]
    if task == PLAN:
        return deliberate(game, cases[0])
    if task > PLAY:
        return _answer(game, task, seed, number)
    for index in range(count):
        if task == TRY and not game.is_under_way:
            begin_trial(game, cases[0], number + index)
        elif not game.is_under_way:
            set_out(game, seed, number + index, 0)
        game.is_under_way = True
        while _goes_on(game) or (task == TRY and trial_goes_on(game, cases[0], number + index)):
            if steps == 0:
                return index
            steps -= 1
            _step(game)
            if game.is_auditing and not is_sound(game.island, game.now, game.start, game.cards_played):
                return UNSOUND
        _close(game)
        if task == TRY:
            end_trial(game, cases[0], number + index)
        else:
            copy_record(outcomes[index], game.outcome)
        game.is_under_way = False
    return count


@outlined
def _answer(game: Game, task: int, seed: int, number: int) -> int:
    state, game.mind.judge = game.now, 0
    game.mind.epoch += 1  # Python may have changed anything
    if task == SET_OUT:
        set_out(game, seed, number, 0)
    elif task == ARRANGE:
        arrange(game)
    elif task == ENTER:
        enter(game)
    elif task == BEGIN:
        begin_match(game, seed, number)
    elif task == TAKE:
        return take(game.match, number)
    elif task == SUGGEST:
        return suggest(game)
    elif task == WEIGH:
        weigh_entry(game, number)
    elif task == MAKE:
        make(game.island, state, number, game.trail)
    elif task == EVALUATE:
        evaluate(game, state, game.mind.scene, number)
    elif task == LAY_ROAD:
        lay_road(game.island, state, moves.more_of(number), moves.what_of(number), game.trail)
    else:
        list_moves(game.island, state, game.legal)
        game.mind.plan_length, game.mind.offers_are_fresh = 0, False
        if task == CHOOSE:
            return think(game)
    return 0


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
    move = choose(game)
    kind = kind_of(move)
    if kind <= moves.STEAL:
        move = with_outcome(game.key, state, move)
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


@jitable
def _close(game: Game) -> None:
    state, outcome = game.now, game.outcome
    outcome.winner, outcome.finished = leader(game.island, state), state.phase == OVER
    outcome.turns = state.turns + outcome.finished
    outcome.longest_road, outcome.largest_army = state.longest_road, state.largest_army
    for seat in range(game.island.seats):
        player = state.players[seat]
        outcome.points[seat], outcome.knights[seat] = all_points(player), player.knights
