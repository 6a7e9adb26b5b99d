"""What the judge does next. Each matter's function is called again after each hearing that it opens."""

from boardmath.catan.engine.moves import OFFER, PLAY_KNIGHT, kind_of
from boardmath.catan.engine.record import Game
from boardmath.catan.engine.state import FIRST_ROADS, NOBODY
from boardmath.catan.judge import case as kinds
from boardmath.catan.judge.candidates import list_candidates, plain_line
from boardmath.catan.judge.case import (
    AIM,
    CARD_ROUNDS,
    CHANGE_AIM,
    FINAL_ROUNDS,
    LONG_FROM,
    MOVE_ROUNDS,
    OPENING_ROUNDS,
    ROUNDS,
    SELDOM_LONG,
    Case,
)
from boardmath.catan.judge.losses import weigh_loss
from boardmath.catan.judge.reasons import explain_move
from boardmath.catan.judge.trades import rank_answers, weigh_best_offer, weigh_trades
from boardmath.catan.judge.trials import turn_face_down
from boardmath.core.bits import copy_record
from boardmath.core.compiled import jitable, outlined
from boardmath.play.judge.choices import add_finalists, add_moves, decide, final_effort, settle_unopposed
from boardmath.play.judge.docket import FRESH, HEATS
from boardmath.play.judge.findings import keep_possible
from boardmath.play.judge.hearings import hear, insist, next_batch, search_effort, weigh_chances
from boardmath.play.judge.losses import glance

FINALISTS = 4
HEATS_EFFORT, FINAL_EFFORT = 2.0, 0.9
"""The first is shared among the moves."""
OPENING_EFFORT, CARD_HEATS_ROUNDS = 0.5, 4
LATER_SEATS_SHARE = 0.3


@outlined
def deliberate(game: Game, case: Case) -> int:
    """Returns the trials that are to be played next, or 0 when all that was asked is settled."""
    docket = case.docket
    if case.hides_hands:
        turn_face_down(case)
    while True:
        trials = next_batch(docket)
        if trials:
            return trials
        if _weigh(game, case):
            docket.step += 1
        elif not (docket.goes_on and _next_matter(case)):
            return 0


@jitable
def _weigh(game: Game, case: Case) -> bool:
    """Whether it has opened a hearing."""
    docket = case.docket
    if docket.matter == kinds.CHANCES:
        plain_line(case, 0)
        return weigh_chances(docket, ROUNDS, LONG_FROM, AIM)
    if docket.matter == kinds.GLANCE:
        plain_line(case, 0)
        return glance(docket)
    if docket.matter == kinds.TRADES:
        return weigh_trades(game, case)
    if docket.matter == kinds.MOVES:
        return _weigh_moves(game, case, docket.subject)
    if docket.matter == kinds.OFFERS:
        return weigh_best_offer(game, case)
    return weigh_loss(game, case) if docket.matter == kinds.LOSS else _compare(case)


@jitable
def _next_matter(case: Case) -> bool:
    docket, docket.step = case.docket, 0
    is_for_all = case.player == NOBODY and case.position.phase <= FIRST_ROADS
    if docket.matter == kinds.MOVES and is_for_all and docket.subject + 1 < docket.players:
        docket.subject += 1
        return True
    docket.matter += 1
    docket.subject = 0 if is_for_all else case.position.actor if case.player == NOBODY else case.player
    return docket.matter < kinds.OFFERS + case.searches


@outlined
def _weigh_moves(game: Game, case: Case, me: int) -> bool:
    docket, decision, is_draft = case.docket, case.decisions[me], case.position.phase <= FIRST_ROADS
    effort, docket.decider = search_effort(docket), me
    if is_draft:
        effort *= OPENING_EFFORT * (
            1.0 if me == case.position.actor or me == case.player else LATER_SEATS_SHARE
        )
    if case.waiting:
        decision.ranking.count = 0
        if me == case.position.actor:
            rank_answers(game, case, me)
    elif docket.step == 0:
        count, decision.ranking.count = list_candidates(game, case, me), 0
        add_moves(docket, 0, count)
        if count > FINALISTS:
            rounds = (
                OPENING_ROUNDS // 2 if is_draft else CARD_HEATS_ROUNDS if _plays_card(case) else MOVE_ROUNDS
            )
            hear(docket, 0, HEATS, effort * HEATS_EFFORT / count, rounds, SELDOM_LONG)
            return True
        if count > 1:
            docket.step = 1
            return _hear_final(case, effort, is_draft)
        if count:
            settle_unopposed(docket, decision.ranking, 0)
    elif docket.step == 1:
        add_finalists(docket, decision.ranking, FINALISTS)
        return _hear_final(case, effort, is_draft)
    else:
        decide(docket, decision.ranking)
    for place in range(decision.ranking.count):
        copy_record(decision.scripts[place], case.lines[decision.ranking.lines[place]].script)
        explain_move(game, case, me, decision.scripts[place], decision.whys[place])
    return False


@outlined
def _plays_card(case: Case) -> bool:
    """Whether any move of the hearing does."""
    hearing, plays = case.docket.hearing, False
    for place in range(hearing.line_count):
        script = case.lines[hearing.lines[place]].script
        for step in range(script.count):
            plays |= PLAY_KNIGHT <= kind_of(script.moves[step]) < OFFER
    return plays


@outlined
def _hear_final(case: Case, effort: float, is_draft: bool) -> bool:
    docket = case.docket
    rounds = OPENING_ROUNDS if is_draft else CARD_ROUNDS if _plays_card(case) else FINAL_ROUNDS
    hear(docket, 0, FRESH, final_effort(docket, effort * FINAL_EFFORT), rounds, SELDOM_LONG)
    insist(docket, (not is_draft) << docket.decider, 2 * CHANGE_AIM)
    return True


@jitable
def _compare(case: Case) -> bool:
    docket = case.docket
    if docket.step == 0:
        add_moves(docket, 0, case.compared)
        hear(docket, 0, FRESH, case.compare_effort, MOVE_ROUNDS, SELDOM_LONG)
        return True
    for each in range(1, case.compared):
        keep_possible(docket, docket.hearing.found[each])
    return False
