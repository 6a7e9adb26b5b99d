"""The matter of what a move that was played cost: the moves to set against it, and why the best is."""

from boardmath.catan.engine import moves
from boardmath.catan.engine import state as phases
from boardmath.catan.engine.cards import holds
from boardmath.catan.engine.moves import NO_MOVE, given_in, kind_of
from boardmath.catan.engine.playing import think
from boardmath.catan.engine.record import Game
from boardmath.catan.engine.rules.legal import list_moves
from boardmath.catan.engine.rules.turn import make
from boardmath.catan.evaluator.network import evaluate
from boardmath.catan.judge.candidates import finish_draft, list_candidates, plain_line, view_of
from boardmath.catan.judge.case import CARD_ROUNDS, FINAL_ROUNDS, MOVE_ROUNDS, OPENING_ROUNDS, Case, Line
from boardmath.catan.judge.reasons import explain_move, explain_trade, take_side
from boardmath.catan.judge.trades import trade_line
from boardmath.catan.steward.match import Script
from boardmath.core.bits import copy_record
from boardmath.core.compiled import jitable, outlined
from boardmath.play.judge.docket import MAX_LINES
from boardmath.play.judge.losses import close_loss, hear_loss, open_loss

MOST_LINES = 4
OPENING_WEIGHT = 3.0
"""An opening's effect is the hardest to see."""
_SPARE = MAX_LINES // 2
"""The lines from here on are put together while the first ones hold `expert`'s candidates."""


@outlined
def weigh_loss(game: Game, case: Case) -> bool:
    docket, me = case.docket, case.player
    if docket.step == 0:
        docket.decider, case.trade_count, case.waiting = me, 0, 0
        count, own = (
            _list_answers(game, case) if case.position.phase == phases.REPLYING else _list(game, case)
        )
        is_draft = case.position.phase <= phases.FIRST_ROADS
        open_loss(docket, count, own, _rounds(case, count), OPENING_WEIGHT if is_draft else 1.0)
    if hear_loss(docket):
        return True
    best, trade = case.lines[docket.loss.best].script, case.trades[0]
    trade.asker, trade.offer, first = case.position.mover, NO_MOVE, best.moves[0]
    if case.position.phase == phases.REPLYING:
        trade.offer = case.position.offer
    elif kind_of(first) == moves.OFFER or (
        first == moves.END_TURN and kind_of(case.played.moves[0]) == moves.OFFER
    ):
        trade.offer = first if kind_of(first) == moves.OFFER else case.played.moves[0]
    docket.loss.is_about_trade = trade.offer != NO_MOVE
    copy_record(case.better, best)
    evaluate(game, view_of(game, case, me), game.mind.scene, case.position.mover)
    for seat in range(docket.players):
        docket.chances.by_way[0].value[seat] = game.mind.scene.chances[seat]
    if trade.offer != NO_MOVE:
        explain_trade(game, case, trade)
        take_side(trade.why, me, kind_of(first) in (moves.OFFER, moves.ACCEPT), case.why)
    else:
        explain_move(game, case, me, case.better, case.why)
    if case.position.phase <= phases.FIRST_ROADS:  # the rest are the player's later placings
        case.better.count = 1 + (case.position.phase == phases.FIRST_SETTLEMENTS)
        case.why.each[0].facts[0] = case.position.players[me].points + case.better.count < 3
    else:
        close_loss(docket, docket.chances.by_way[0].value[me])
    return False


@jitable
def _rounds(case: Case, count: int) -> int:
    if case.position.phase <= phases.FIRST_ROADS:
        return OPENING_ROUNDS
    rounds = MOVE_ROUNDS if kind_of(case.played.moves[0]) >= moves.OFFER else FINAL_ROUNDS
    for index in range(count):
        script = case.lines[index].script
        for step in range(script.count):
            rounds = CARD_ROUNDS if moves.PLAY_KNIGHT <= kind_of(script.moves[step]) < moves.OFFER else rounds
    return rounds


@outlined
def _experts_move(game: Game, case: Case) -> int:
    view_of(game, case, case.player)
    list_moves(game.island, game.now, game.legal)
    return think(game)


@outlined
def _list_answers(game: Game, case: Case) -> tuple[int, int]:
    played, own = case.played.moves[0], _experts_move(game, case)
    can_accept = game.legal.count > 1 or played == moves.ACCEPT
    for index in range(2):
        accepts = (played == moves.ACCEPT) != (index == 1)
        line = trade_line(case, index, case.position.mover, case.position.offer, accepts)
        line.is_made, line.script.count = True, 1
        line.script.moves[0] = moves.ACCEPT if accepts else moves.DECLINE
    return 1 + can_accept, int(can_accept and own != played)


@outlined
def _list(game: Game, case: Case) -> tuple[int, int]:
    """Returns how many lines there are, and which is `expert`'s."""
    me, count, own, first = case.player, 0, 0, case.played.moves[0]
    hand = case.position.players[me].hand
    is_known = kind_of(first) != moves.OFFER or holds(hand, given_in(first))
    found = list_candidates(game, case, me) if is_known else 0
    for index in range(found):
        copy_record(case.lines[_SPARE + 2 + index], case.lines[index])
    copy_record(case.lines[_SPARE].script, case.played)
    offer = NO_MOVE
    if found and case.searches and case.position.phase == phases.AFTER_ROLL:
        offer = _experts_move(game, case)
    has_offer = kind_of(offer) == moves.OFFER
    case.lines[_SPARE + 1].script.count, case.lines[_SPARE + 1].script.moves[0] = int(has_offer), offer
    if case.docket.loss.is_pair:
        copy_record(case.lines[_SPARE + 1].script, case.better)
        found, has_offer = 0, True
    for index in range(2 + found):
        script, twin = case.lines[_SPARE + index].script, 0
        if script.count == 0 or count == MOST_LINES:
            continue
        _scripted_line(game, case, count, script)
        while twin < count and not _is_start_of(case.lines[twin].script, case.lines[count].script):
            twin += 1
        own, count = twin if index == 2 - has_offer else own, count + (twin == count)
    return count, own


@outlined
def _scripted_line(game: Game, case: Case, index: int, script: Script) -> Line:
    line = plain_line(case, index)
    copy_record(line.script, script)
    if line.start.phase <= phases.FIRST_ROADS:
        finish_draft(game, line, case.player)
    elif line.start.phase == phases.DISCARDING:
        line.is_made = True
        for step in range(script.count):
            line.start.actor = case.player
            make(game.island, line.start, script.moves[step], game.trail)
    return line


@jitable
def _is_start_of(script: Script, other: Script) -> bool:
    """Discards can come in any order."""
    is_start, difference = script.count <= other.count, 0
    for step in range(min(script.count, other.count)):
        is_start &= script.moves[step] == other.moves[step]
        difference += (1 << 8 * moves.what_of(script.moves[step])) - (
            1 << 8 * moves.what_of(other.moves[step])
        )
    return is_start or (kind_of(script.moves[0]) == moves.DISCARD and difference == 0)
