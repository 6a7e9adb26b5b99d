"""Playing games, and running the judge, the clerk and the steward: the one compiled entry point."""

import numpy as np

from boardmath.core.compiled import compiled, inlined, jitable, outlined
from boardmath.monopoly.clerk.entries import enter
from boardmath.monopoly.engine.record import CHECKPOINT, ROUNDS_AHEAD, Game
from boardmath.monopoly.engine.rules.audit import audit
from boardmath.monopoly.engine.rules.business import do_business, let_everyone_build, may_do_business
from boardmath.monopoly.engine.rules.deeds import richest
from boardmath.monopoly.engine.rules.opening import set_out
from boardmath.monopoly.engine.rules.ordinary_turn import has_ordinary_turns, throw_ahead
from boardmath.monopoly.engine.rules.turn import take_turn
from boardmath.monopoly.engine.tally import Outcome
from boardmath.monopoly.evaluator.luck import close_ledger, open_ledger, weigh_throw
from boardmath.monopoly.judge.case import Case
from boardmath.monopoly.judge.lines import lay_out
from boardmath.monopoly.judge.matters import deliberate
from boardmath.monopoly.judge.trials import begin_trial, trial_goes_on
from boardmath.monopoly.steward.turns import begin_match, play_turn
from boardmath.play.judge.docket import PLAN, TRY

PLAY, ENTER, BEGIN, STEP, WEIGH = range(5)


@compiled
def play_games(
    games: list[Game],
    cases: list[Case],
    task: int,
    seed: int,
    first: int,
    count: int,
    outcomes: list[Outcome],
    rounds: int,
) -> int:
    """`PLAY` plays so many games, numbered from `first`, and returns how many it has finished.

    It pauses after so many rounds in all, and the next call takes up the game that is under way. `TRY` does
    the same with the trials of the case, and `PLAN` says how many of those the judge wants next. `ENTER` is
    for the clerk, and `BEGIN` and `STEP` for the steward. `WEIGH` finds the luck of a throw in the case's
    position: `first` is its total, and `count` 1 for doubles.
    """
    game = games[0]
    if task == PLAN:
        return deliberate(game, cases[0])
    if task == ENTER:
        enter(game, cases[0])
    elif task == BEGIN:
        begin_match(game, seed, first)
    elif task == STEP:
        play_turn(game)
    elif task == WEIGH:
        _weigh(game, cases[0], first, count == 1)
    if task > PLAY:
        return 0
    game.has_ordinary_turns = has_ordinary_turns(game)
    for index in range(count):
        if task == TRY and not game.is_under_way:
            begin_trial(game, cases[0], first + index)
        elif not game.is_under_way:
            _begin(game, seed, first + index)
        game.is_under_way = True
        while game.is_under_way:
            while game.alive > 1 and game.rounds < game.max_rounds:
                if rounds == 0:
                    return index
                _play_round(game)
                rounds -= 1
            game.is_under_way = task == TRY and trial_goes_on(game, cases[0], first + index)
        if task != TRY:
            _write_outcome(game, outcomes[index])
    return count


@outlined
def _weigh(game: Game, case: Case, total: int, doubles: bool) -> None:
    lay_out(game, case)
    game.mover = game.order[0]
    open_ledger(game)
    weigh_throw(game, game.mover, total, doubles, 1)


@jitable
def _begin(game: Game, seed: int, number: int) -> None:
    set_out(game, seed, number)
    if game.weighs_luck:
        open_ledger(game)
    if game.max_rounds:
        let_everyone_build(game)  # a position stands between two turns


@inlined
def _play_round(game: Game) -> None:
    game.rounds += 1
    if game.rounds == 1 or game.rounds % ROUNDS_AHEAD == 0:
        throw_ahead(game)
    seat = 0
    while seat < game.player_count:  # a `range` would take up three registers
        me = game.order[np.uint64(seat)]
        seat += 1
        if game.players[np.uint64(me)].bankrupt:
            continue
        take_turn(game, me)
        if may_do_business(game, me):
            do_business(game, me)
            if game.auditing:
                audit(game)
            if game.alive == 1:
                break
    if game.rounds == CHECKPOINT:
        game.leader = richest(game)


@jitable
def _write_outcome(game: Game, outcome: Outcome) -> None:
    outcome.winner, outcome.finished = richest(game), game.alive == 1
    outcome.rounds, outcome.turns, outcome.trades = game.rounds, game.turns, game.trades
    outcome.leader, outcome.first_builder = game.leader, game.first_builder
    for me in range(game.player_count):
        player = game.players[me]
        outcome.bankrupt_in[me], outcome.seat[me] = player.bankrupt_in, player.seat
        outcome.first_group[me] = player.first_group
    if game.weighs_luck:
        close_ledger(game, outcome)
