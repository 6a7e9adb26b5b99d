"""The matters of the stated trades and their prices.

A trade and a plan draw on the same cash, and a trade can seem to gain just by prompting its taker to build.
So where the advised plan clearly gains, that player's trades are judged again from the position after it.
"""

from boardmath.core.bits import copy_record
from boardmath.core.compiled import jitable, outlined
from boardmath.monopoly.engine.record import Game
from boardmath.monopoly.evaluator.tables import tables_of
from boardmath.monopoly.judge.case import (
    AIM,
    AS_STATED,
    LONG_FROM,
    RULED_OUT,
    STILL_OPEN,
    TRADE_ROUNDS,
    UNTOUCHED,
    Case,
    Line,
)
from boardmath.monopoly.judge.lines import parties_to, plain_line, set_line_out, traded_line
from boardmath.monopoly.judge.reasons import explain_trade
from boardmath.monopoly.judge.sales import buyer_in, cash_after, hear_ladder, open_ladder
from boardmath.play.judge.choices import add_moves
from boardmath.play.judge.docket import FRESH
from boardmath.play.judge.findings import keep_possible
from boardmath.play.judge.hearings import choice_effort, hear, insist, insist_on, search_effort
from boardmath.play.judge.prices import add_rung, find_prices, read_rungs, widest_doubt
from boardmath.play.judge.verdicts import clear_sign, give_verdicts

TRADES_EFFORT, PRICING_EFFORT = 0.7, 0.14
WIDEST_GAP, MOST_LADDERS = 0.3, 6
"""A break-even in a wider gap than this, in units of what a built group costs, gets another rung."""


@outlined
def weigh_trades(game: Game, case: Case, stage: int) -> bool:
    """All of them, in one way of playing on after another."""
    docket, way, watched, heard = case.docket, case.docket.step, 0, 0
    for each in range(case.trade_count):
        trade = case.trades[each]
        judged = trade.appraisals[stage].judged
        if stage == AS_STATED and way == 0:
            trade.fate = UNTOUCHED
            explain_trade(game, case, trade.terms, trade.why)
        if stage != AS_STATED and trade.fate != STILL_OPEN:
            continue
        judged.parties = trade.named | parties_to(case, trade.terms)
        watched, heard = watched | judged.parties, heard + 1
        if way == 0:
            traded_line(game, case, heard, trade.terms)
        else:
            copy_record(judged.by_way[way - 1], docket.hearing.found[heard])
        if way == docket.way_count:
            keep_possible(docket, judged.by_way[0])
            give_verdicts(docket, judged)
    if way == docket.way_count or heard == 0:
        return False
    plain_line(game, case, 0)
    add_moves(docket, 0, heard + 1)
    hear(docket, way, FRESH, choice_effort(docket) * TRADES_EFFORT, TRADE_ROUNDS, LONG_FROM)
    if way == 0 and docket.precision and stage == AS_STATED:
        insist_on(docket, -1, docket.precision)
    elif way == 0:
        insist(docket, watched if stage == AS_STATED else 1 << case.advised, AIM)
    return True


@outlined
def weigh_price(game: Game, case: Case, stage: int) -> bool:
    """`subject` counts through the trades and their sellers."""
    docket = case.docket
    index, seller = divmod(docket.subject, game.player_count)
    trade = case.trades[index]
    ladder, known = trade.appraisals[stage].ladders[seller], trade.appraisals[stage].judged.by_way[0]
    if docket.step == 0:
        ladder.count = 0
        if index >= case.trade_count or trade.terms.count == 0:
            return False
        buyer = buyer_in(game, case, trade.terms)
        is_wanted = stage == AS_STATED or (trade.fate == STILL_OPEN and case.advised in (buyer, seller))
        if seller == buyer or not (is_wanted and parties_to(case, trade.terms) >> seller & 1):
            return False
        open_ladder(game, case, trade.terms, buyer, seller, ladder)
    else:
        read_rungs(docket, ladder, known)
        for rung in range(ladder.count):
            if ladder.prices[rung] != ladder.stated:
                keep_possible(docket, ladder.rungs[rung])
        find_prices(docket, ladder)
        price = widest_doubt(ladder, int(WIDEST_GAP * tables_of(game).unit) + 1)
        if price == ladder.stated or docket.step == MOST_LADDERS:
            return False
        add_rung(ladder, price)
    hear_ladder(game, case, trade.terms, ladder, search_effort(docket) * PRICING_EFFORT)
    return True


@outlined
def note_plan(game: Game, case: Case, line: Line) -> None:
    """Keeps the position after the advised move, and finds what that does to each of the player's trades."""
    me, change = case.advised, case.decisions[case.advised].ranking.changes[0]
    copy_record(case.planned, line.start)
    copy_record(case.planned_chances, case.docket.chances.by_way[0])
    for each in range(game.player_count):
        case.planned_chances.value[each] += change.value[each]
    swap_plan(game, case)
    set_line_out(game, line)
    for each in range(case.trade_count if line.move.count and clear_sign(change, me) > 0 else 0):
        trade, is_open = case.trades[each], True
        for index in range(trade.terms.count):
            is_open &= game.groups[game.squares[trade.terms.deeds[index]].group].houses == 0
        for party in range(game.player_count):
            is_open &= cash_after(game, case, trade.terms, party) >= 0
        if trade.appraisals[AS_STATED].judged.parties >> me & 1:
            trade.fate = STILL_OPEN if is_open else RULED_OUT
    swap_plan(game, case)


@jitable
def swap_plan(game: Game, case: Case) -> None:
    """Puts the position after the plan in place of the one that was asked about, or back again."""
    chances, spare = case.docket.chances.by_way[0], case.ladder.rungs[0]
    copy_record(game.start, case.position)
    copy_record(case.position, case.planned)
    copy_record(case.planned, game.start)
    copy_record(spare, chances)
    copy_record(chances, case.planned_chances)
    copy_record(case.planned_chances, spare)
