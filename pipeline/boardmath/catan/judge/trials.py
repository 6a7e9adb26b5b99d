"""Playing one trial: the entry point makes its moves, and stops here at each mark."""

from boardmath.catan.board.components import MAX_SEATS
from boardmath.catan.engine.cards import size
from boardmath.catan.engine.chance import name_cards
from boardmath.catan.engine.moves import asked_in, given_in, what_of
from boardmath.catan.engine.playing import set_out
from boardmath.catan.engine.record import Game
from boardmath.catan.engine.rules.turn import exchange
from boardmath.catan.engine.state import BEFORE_ROLL, OVER
from boardmath.catan.evaluator.luck import lay_open
from boardmath.catan.evaluator.network import evaluate
from boardmath.catan.judge.case import Case, Line
from boardmath.core.bits import copy_record
from boardmath.core.compiled import outlined
from boardmath.play.judge.trials import close_trial, game_number, is_long, line_of, mark, open_trial


@outlined
def turn_face_down(case: Case) -> None:
    """The rivals keep the cards that a counter is sure of. The bank shows what they hold between them."""
    state, pool, is_counted = case.position, 0, False
    for seat in range(case.docket.players):
        rival, is_counted = state.players[seat], is_counted or case.unknown_cards[seat] > 0
        if seat != case.player:
            case.unknown_cards[seat] += size(rival.hidden)
            case.unknown_development[seat] += size(rival.cards)
            pool, rival.hand, state.deck = (
                pool + rival.hidden,
                rival.hand - rival.hidden,
                state.deck + rival.cards,
            )
            rival.hidden = rival.cards = rival.fresh = 0
    state.bank, case.pool, case.hides_hands = state.bank + pool, 0 if is_counted else pool, False


@outlined
def deal(game: Game, case: Case, line: Line, way: int, number: int) -> None:
    """Sets out one game of a line. The parties to any trade hold what they give."""
    copy_record(game.start, line.start)
    game.weighs_luck, game.pool = case.seatings[way].weighs_luck, case.pool
    for seat in range(MAX_SEATS):
        copy_record(game.entrants[seat], case.seatings[way].entrants[seat])
        game.unknown_cards[seat] = case.unknown_cards[seat]
        game.unknown_development[seat] = case.unknown_development[seat]
    if line.trade:
        name_cards(game.start, game.unknown_cards, line.asker, given_in(line.trade))
        name_cards(game.start, game.unknown_cards, what_of(line.trade), asked_in(line.trade))
    set_out(game, case.docket.seed, number, line.trade * (line.asker == line.start.mover))


@outlined
def begin_trial(game: Game, case: Case, index: int) -> None:
    docket, line = case.docket, case.lines[line_of(case.docket, index)]
    deal(game, case, line, docket.hearing.way, game_number(docket, index))
    if line.is_traded:
        exchange(game.now, line.asker, line.trade)
    game.script_length = 0 if line.is_made else line.script.count
    for each in range(game.script_length):
        game.script[each] = line.script.moves[line.script.count - 1 - each]
    turns = docket.hearing.rounds * game.island.seats
    open_trial(docket, docket.trials[index], turns - turns // 2)
    game.stop_phase = BEFORE_ROLL if docket.trials[index].marks else OVER
    game.stop_turn = line.start.turns + turns // 2 + 1


@outlined
def trial_goes_on(game: Game, case: Case, index: int) -> bool:
    trial, tried, scene = case.docket.trials[index], game.mind.tried, game.mind.trial
    if game.now.phase == OVER or game.now.turns >= game.max_turns:
        return False
    copy_record(tried, game.now)
    lay_open(game, tried)
    game.mind.judge = 0
    evaluate(game, tried, scene, tried.mover)
    mark(case.docket, trial, scene.chances, game.outcome.luck, -1)
    game.stop_turn += 1
    if trial.marks_made == trial.marks:
        game.stop_phase = OVER
    return trial.marks_made < trial.marks or is_long(case.docket, index)


@outlined
def end_trial(game: Game, case: Case, index: int) -> None:
    trial, state = case.docket.trials[index], game.now
    if state.phase == OVER or state.turns >= game.max_turns:
        trial.is_unfinished = state.phase != OVER
        trial.rounds = (state.turns - game.start.turns + game.island.seats - 1) // game.island.seats
        close_trial(case.docket, trial, game.outcome.winner, game.outcome.luck, trial.rounds)
