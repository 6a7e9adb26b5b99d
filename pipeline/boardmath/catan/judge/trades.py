"""The matters of the stated trades, of the answer to an offer, and of the best offer to make.

A trade is judged against its being refused: in both lines the parties hold what they would give, and no
other offer is made in that turn.
"""

from boardmath.catan.engine import moves
from boardmath.catan.engine.moves import asked_in, given_in, move_of, offer_of, what_of
from boardmath.catan.engine.playing import think
from boardmath.catan.engine.record import Game
from boardmath.catan.engine.rules.legal import list_moves
from boardmath.catan.engine.state import AFTER_ROLL, NOBODY, REPLYING
from boardmath.catan.judge.candidates import plain_line, view_of
from boardmath.catan.judge.case import CHANGE_AIM, MAX_OFFERS, MOVE_ROUNDS, SELDOM_LONG, Case, Line, Trade
from boardmath.catan.judge.reasons import explain_trade
from boardmath.catan.strategies.expert.trading import MOST_OFFERS, weigh_offers
from boardmath.core.bits import copy_record
from boardmath.core.compiled import jitable, outlined
from boardmath.play.judge.choices import decide, final_effort
from boardmath.play.judge.docket import FRESH, HEATS, LASTING, NO_LINE
from boardmath.play.judge.findings import keep_possible
from boardmath.play.judge.hearings import add_line, choice_effort, clear_lines, hear, insist, search_effort
from boardmath.play.judge.verdicts import give_verdicts, may_advise

TRADES_EFFORT, HEATS_EFFORT, FINAL_EFFORT = 1.0, 0.15, 0.8
FINALISTS = 2


@outlined
def trade_line(case: Case, index: int, asker: int, offer: int, is_traded: bool) -> Line:
    line = plain_line(case, index)
    line.asker, line.trade, line.is_traded, start = asker, offer, is_traded, line.start
    start.offers = MOST_OFFERS * start.has_rolled
    if start.phase == REPLYING:
        start.phase, start.actor = AFTER_ROLL, start.mover
    return line


@outlined
def _add_trade(case: Case, index: int, trade: Trade) -> None:
    if index == 0:
        clear_lines(case.docket)
    trade.judged.parties = 1 << trade.asker | 1 << what_of(trade.offer)
    for is_traded in range(2):
        trade_line(case, 2 * index + is_traded, trade.asker, trade.offer, is_traded == 1)
        add_line(case.docket, 2 * index + is_traded, 2 * index if is_traded else NO_LINE)


@outlined
def weigh_trades(game: Game, case: Case) -> bool:
    docket, way, watched = case.docket, case.docket.step, 0
    docket.decider = case.position.actor
    for each in range(case.trade_count):
        judged = case.trades[each].judged
        if way:
            copy_record(judged.by_way[way - 1], docket.hearing.found[2 * each + 1])
        if way == docket.way_count:
            keep_possible(docket, judged.by_way[0])
            give_verdicts(docket, judged)
            explain_trade(game, case, case.trades[each])
        _add_trade(case, each, case.trades[each])
        watched |= judged.parties
    if way == docket.way_count or case.trade_count == 0:
        return False
    effort = choice_effort(docket) * TRADES_EFFORT
    hear(
        docket, way, FRESH, final_effort(docket, effort) if case.waiting else effort, MOVE_ROUNDS, SELDOM_LONG
    )
    insist(docket, watched * (way == 0), CHANGE_AIM)
    return True


@outlined
def rank_answers(game: Game, case: Case, me: int) -> None:
    """To take one of the trades on the table, or none. Those have been judged already."""
    docket, decision, own = case.docket, case.decisions[me], 0
    if case.position.phase == REPLYING:
        view_of(game, case, me)
        list_moves(game.island, game.now, game.legal)
        own = int(think(game) == moves.ACCEPT)
    clear_lines(docket)
    for place in range(case.waiting + 1):
        answer = (own + place) % (case.waiting + 1)  # 0 is to decline
        script = plain_line(case, answer).script
        script.count, script.moves[0] = 1, move_of(moves.ACCEPT, answer - 1, 0) if answer else moves.DECLINE
        found = docket.hearing.found[add_line(docket, answer, 0 if place else NO_LINE)]
        copy_record(found, case.trades[max(0, answer - 1)].judged.by_way[0])
        for column in range(LASTING + 1):
            found.value[column] *= 1 - 2 * own
    decide(docket, decision.ranking)


@outlined
def weigh_best_offer(game: Game, case: Case) -> bool:
    """The evaluator's few best run heats, and the best of those a final in every way of playing on."""
    docket, me = case.docket, case.position.mover
    if docket.step == 0:
        _list_offers(game, case)
        case.way = NOBODY
    else:
        for each in range(case.offer_count):
            copy_record(case.offers[each].judged.by_way[max(0, case.way)], docket.hearing.found[2 * each + 1])
        case.way += 1
        _keep_best(case, me)
    if case.way == docket.way_count or case.offer_count == 0:
        for each in range(case.offer_count):
            give_verdicts(docket, case.offers[each].judged)
            explain_trade(game, case, case.offers[each])
        return False
    for each in range(case.offer_count):
        _add_trade(case, each, case.offers[each])
    if case.way == NOBODY:
        hear(docket, 0, HEATS, search_effort(docket) * HEATS_EFFORT, MOVE_ROUNDS, SELDOM_LONG)
    else:
        hear(docket, case.way, FRESH, search_effort(docket) * FINAL_EFFORT, MOVE_ROUNDS, SELDOM_LONG)
    return True


@outlined
def _list_offers(game: Game, case: Case) -> None:
    state, me, weighed = case.position, case.position.mover, game.mind.offers
    case.offer_count = 0
    is_asked = case.player == NOBODY or case.player == me
    if state.phase != AFTER_ROLL or case.waiting or case.unknown_cards[me] or not is_asked:
        return
    weigh_offers(game, view_of(game, case, me))
    for each in range(min(MAX_OFFERS, weighed.count)):
        offer, is_declined = weighed.moves[each], False
        for earlier in range(case.declined_count):
            is_declined |= case.declined[earlier] == offer_of(0, given_in(offer), asked_in(offer))
        case.offers[case.offer_count].asker, case.offers[case.offer_count].offer = me, offer
        case.offer_count += not is_declined


@jitable
def _keep_best(case: Case, me: int) -> None:
    """In order of the mover's gain: after the heats any that gain, and then those that may be advised."""
    kept, spare = 0, case.offers[MAX_OFFERS]
    for each in range(case.offer_count):
        copy_record(spare, case.offers[each])
        if case.way == 1:
            keep_possible(case.docket, spare.judged.by_way[0])
        gain, place = spare.judged.by_way[0].value[me], kept
        if may_advise(case.docket, spare.judged, me, case.way) if case.way else gain > 0:
            while place and case.offers[place - 1].judged.by_way[0].value[me] < gain:
                copy_record(case.offers[place], case.offers[place - 1])
                place -= 1
            copy_record(case.offers[place], spare)
            kept += 1
    case.offer_count = min(kept, FINALISTS)
