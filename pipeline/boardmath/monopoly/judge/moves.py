"""The matter of what one player should do before the next throw."""

import math

from boardmath.core.bits import copy_record
from boardmath.core.compiled import jitable, outlined
from boardmath.monopoly.engine import decisions
from boardmath.monopoly.engine.record import BY_THREAT, LEAVE, STAY, Game
from boardmath.monopoly.engine.rules.turn import can_buy_way_out
from boardmath.monopoly.judge.case import AIM, LONG_FROM, ROUNDS, SELDOM_LONG, Case, Decision
from boardmath.monopoly.judge.lines import set_line_out
from boardmath.monopoly.judge.plans import SLOTS, list_plans
from boardmath.monopoly.judge.reasons import explain_move
from boardmath.monopoly.judge.trades import note_plan
from boardmath.play.judge.choices import add_finalists, add_moves, decide, final_effort, settle_unopposed
from boardmath.play.judge.docket import FRESH, HEATS
from boardmath.play.judge.hearings import add_line, hear, insist, search_effort

FINALISTS = 4
HEATS_EFFORT, FINAL_EFFORT = 1.4, 0.6
"""The first is shared among the plans."""
BYSTANDERS_SHARE = 0.25
"""For the plans of a player whom the advice is not for."""
_LIST, _PICK, _DECIDE = range(3)


@outlined
def weigh_moves(game: Game, case: Case, me: int) -> bool:
    docket, decision = case.docket, case.decisions[me]
    docket.decider = me
    effort = search_effort(docket) * (1.0 if me == case.advised else BYSTANDERS_SHARE)
    if docket.step == _LIST:
        count = list_plans(game, case, me)
        for index in range(count):
            _choose_as_usual(game, case, index)
        add_moves(docket, 0, count)
        if count > FINALISTS:
            hear(docket, 0, HEATS, effort * HEATS_EFFORT / count, ROUNDS, SELDOM_LONG)
            return True
        docket.step = _PICK
    elif docket.step == _PICK:
        add_finalists(docket, decision.ranking, FINALISTS)
    if docket.step == _PICK:
        _add_other_jail_choices(game, case)
        if docket.hearing.line_count > 1:
            hear(docket, 0, FRESH, final_effort(docket, effort * FINAL_EFFORT), ROUNDS, LONG_FROM)
            insist(docket, (me == case.advised) << me, AIM)
            return True
        settle_unopposed(docket, decision.ranking, 0)
    else:
        decide(docket, decision.ranking)
    _note(case, decision, me)
    best = case.lines[decision.ranking.lines[0]]
    explain_move(game, case, best, decision.ranking.count > 1, decision.why)
    if me == case.advised:
        note_plan(game, case, best)
    return False


@outlined
def _may_leave(game: Game, case: Case, index: int) -> bool:
    """It sets the line out."""
    line = case.lines[index]
    set_line_out(game, line)
    game.mover = line.builder
    return game.players[line.builder].in_jail and can_buy_way_out(game, line.builder)


@jitable
def _choose_as_usual(game: Game, case: Case, index: int) -> None:
    line = case.lines[index]
    line.move.jail = STAY if line.start.jail_tries[line.builder] >= 0 else BY_THREAT
    if _may_leave(game, case, index) and decisions.leave_jail(game, line.builder):
        line.move.jail = LEAVE


@jitable
def _add_other_jail_choices(game: Game, case: Case) -> None:
    hearing = case.docket.hearing
    for place in range(hearing.line_count):
        line, twin = case.lines[hearing.lines[place]], case.lines[SLOTS + place]
        if _may_leave(game, case, hearing.lines[place]):
            copy_record(twin, line)
            twin.move.jail = LEAVE + STAY - line.move.jail
            add_line(case.docket, SLOTS + place, 0)


@jitable
def _note(case: Case, decision: Decision, me: int) -> None:
    leaving = staying = -math.inf
    for place in range(decision.ranking.count):
        move, change = (
            case.lines[decision.ranking.lines[place]].move,
            decision.ranking.changes[place].value[me],
        )
        copy_record(decision.moves[place], move)
        if move.jail == LEAVE:
            leaving = max(leaving, change)
        else:
            staying = max(staying, change)
    decision.has_jail_choice, decision.gain_by_leaving = leaving > -math.inf, leaving - staying
