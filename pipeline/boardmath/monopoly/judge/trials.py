"""Playing one trial: the entry point plays its rounds, and stops here at each mark."""

from boardmath.core.bits import copy_record
from boardmath.core.compiled import jitable, outlined
from boardmath.core.streams import branch
from boardmath.monopoly.engine.record import BANK, NEVER, NOBODY, Game
from boardmath.monopoly.engine.rules.business import let_everyone_build
from boardmath.monopoly.engine.rules.deeds import richest
from boardmath.monopoly.engine.rules.opening import set_out
from boardmath.monopoly.engine.rules.ordinary_turn import has_ordinary_turns
from boardmath.monopoly.evaluator.luck import chances_between_rounds, ledger_of, open_ledger
from boardmath.monopoly.judge.case import REFUSED_FOR, Case
from boardmath.monopoly.judge.lines import seat
from boardmath.play.judge.trials import close_trial, game_number, is_long, line_of, mark, open_trial


@outlined
def begin_trial(game: Game, case: Case, index: int) -> None:
    docket, line, number = (
        case.docket,
        case.lines[line_of(case.docket, index)],
        game_number(case.docket, index),
    )
    seat(game, case, docket.hearing.way)
    game.has_ordinary_turns = has_ordinary_turns(game)
    copy_record(game.start, line.start)
    if line.start.to_move == NOBODY:
        game.start.to_move = _first_to_move(game, case, number)
    set_out(game, docket.seed, number)
    # Dice go by the seat, so that the order in which the players are listed changes nothing.
    key = game.players[0].dice_key
    for place in range(game.player_count):
        game.players[game.order[place]].dice_key = branch(key, place)
    copy_record(game.refused, line.refused)
    game.refused_until = REFUSED_FOR
    open_ledger(game)
    if line.has_built:
        game.players[line.builder].idle_below = NEVER
    if docket.hearing.rounds:
        let_everyone_build(game)
    if line.builder != NOBODY:
        builder = game.players[line.builder]
        builder.idle_below, builder.jail_choice, game.stirred = 0, line.move.jail, True
    trial, rounds = docket.trials[index], docket.hearing.rounds
    open_trial(docket, trial, max(1, rounds - rounds // 2))
    game.max_rounds = min(case.max_rounds, min(rounds, rounds // 2 + 1) if trial.marks else NEVER)


@jitable
def _first_to_move(game: Game, case: Case, number: int) -> int:
    """Each player in turn, from the owner of the first deed, or else from the richest."""
    start, me, count, still_in = case.position, 0, game.player_count, 0
    for each in range(count):
        me, still_in = (
            each if start.cash[each] > start.cash[me] else me,
            still_in + (not start.bankrupt[each]),
        )
    for place in range(game.deed_count - 1, -1, -1):
        me = me if start.owners[game.deeds[place]] == BANK else start.owners[game.deeds[place]]
    skip = number % still_in
    while start.bankrupt[me] or skip:
        skip -= not start.bankrupt[me]
        me = (me + 1) % count
    return me


@outlined
def trial_goes_on(game: Game, case: Case, index: int) -> bool:
    docket, trial, luck = case.docket, case.docket.trials[index], ledger_of(game).luck
    decider = game.players[max(0, docket.decider)]
    ended_in = decider.bankrupt_in if decider.bankrupt else game.rounds
    if game.alive == 1 or game.rounds == case.max_rounds:
        trial.is_unfinished, trial.rounds = game.alive > 1, game.rounds
        close_trial(docket, trial, richest(game), luck, ended_in)
        return False
    mark(docket, trial, chances_between_rounds(game), luck, ended_in if decider.bankrupt else -1)
    is_looking = trial.marks_made < trial.marks
    game.max_rounds = game.rounds + 1 if is_looking else case.max_rounds
    return is_looking or is_long(docket, index)
