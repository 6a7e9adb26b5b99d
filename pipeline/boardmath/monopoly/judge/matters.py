"""What the judge does next. Each matter's function is called again after each hearing that it opens."""

from boardmath.core.bits import copy_record
from boardmath.core.compiled import jitable, outlined
from boardmath.monopoly.engine.record import BANK, LEAVE, NOBODY, STAY, Game
from boardmath.monopoly.evaluator.tables import tables_of
from boardmath.monopoly.judge import case as kinds
from boardmath.monopoly.judge.case import AIM, LONG_FROM, ROUNDS, TRADE_ROUNDS, Case
from boardmath.monopoly.judge.exchanges import list_exchanges
from boardmath.monopoly.judge.lines import parties_to, plain_line, traded_line
from boardmath.monopoly.judge.moves import weigh_moves
from boardmath.monopoly.judge.offers import weigh_offers
from boardmath.monopoly.judge.sales import buyer_in, hear_ladder, list_bids, open_ladder, read_bid
from boardmath.play.judge.choices import add_moves
from boardmath.play.judge.docket import FRESH, PRICING
from boardmath.play.judge.findings import keep_possible
from boardmath.play.judge.hearings import (
    choice_effort,
    hear,
    insist,
    insist_on,
    next_batch,
    search_effort,
    weigh_chances,
)
from boardmath.play.judge.prices import add_rung, find_prices, read_rungs, widest_doubt
from boardmath.play.judge.verdicts import give_verdicts

CHANCES_LONG_FROM = 130
TRADES_EFFORT, PRICING_EFFORT = 0.7, 0.14
WIDEST_GAP, MOST_LADDERS = 0.3, 6
"""A break-even in a wider gap than this, in units of what a built group costs, gets another rung."""


@outlined
def deliberate(game: Game, case: Case) -> int:
    """Returns the trials that are to be played next, or 0 when all that was asked is settled."""
    docket = case.docket
    while True:
        trials = next_batch(docket)
        if trials:
            return trials
        if _weigh(game, case):
            docket.step += 1
        elif not (docket.goes_on and _next_matter(game, case)):
            return 0


@jitable
def _weigh(game: Game, case: Case) -> bool:
    """Whether it has opened a hearing."""
    matter, subject = case.docket.matter, case.docket.subject
    if matter == kinds.CHANCES:
        return _weigh_chances(game, case)
    if matter == kinds.TRADES:
        return _weigh_trades(game, case)
    if matter == kinds.PRICES:
        return _weigh_price(game, case, subject // game.player_count, subject % game.player_count)
    if matter == kinds.MOVES:
        return weigh_moves(game, case, subject)
    if matter == kinds.BIDS:
        return _weigh_bids(game, case)
    if matter == kinds.OFFERS:
        return weigh_offers(game, case)
    if matter == kinds.COMPARE:
        return _compare(game, case)
    if matter == kinds.JAIL:
        return _weigh_jail(game, case, subject)
    list_exchanges(game, case)
    return False


@jitable
def _next_matter(game: Game, case: Case) -> bool:
    docket, docket.step = case.docket, 0
    if docket.matter == kinds.PRICES and docket.subject + 1 < case.trade_count * game.player_count:
        docket.subject += 1
        return True
    docket.matter += 1
    docket.subject = 0 if docket.matter == kinds.PRICES else case.advised
    return docket.matter < kinds.OFFERS + case.searches


@outlined
def _weigh_chances(game: Game, case: Case) -> bool:
    plain_line(game, case, 0)
    if weigh_chances(case.docket, ROUNDS, CHANCES_LONG_FROM, AIM):
        return True
    favorite, chances = 0, case.docket.chances.by_way[0].value
    for me in range(game.player_count):
        favorite = me if chances[me] > chances[favorite] else favorite
    case.advised = case.position.to_move if case.player == NOBODY else case.player
    case.advised = favorite if case.advised == NOBODY else case.advised
    return False


@outlined
def _weigh_trades(game: Game, case: Case) -> bool:
    """All the stated trades, in one way of playing on after another."""
    docket, way, watched = case.docket, case.docket.step, 0
    for each in range(case.trade_count):
        judged = case.trades[each].judged
        judged.parties |= parties_to(case, case.trades[each].terms)
        watched |= judged.parties
        if way == 0:
            traded_line(game, case, each + 1, case.trades[each].terms)
        else:
            copy_record(judged.by_way[way - 1], docket.hearing.found[each + 1])
        if way == docket.way_count:
            keep_possible(docket, judged.by_way[0])
            give_verdicts(docket, judged)
    if way == docket.way_count or case.trade_count == 0:
        return False
    plain_line(game, case, 0)
    add_moves(docket, 0, case.trade_count + 1)
    hear(docket, way, FRESH, choice_effort(docket) * TRADES_EFFORT, TRADE_ROUNDS, LONG_FROM)
    if way == 0 and docket.precision:
        insist_on(docket, -1, docket.precision)
    elif way == 0:
        insist(docket, watched, AIM)
    return True


@outlined
def _weigh_price(game: Game, case: Case, index: int, seller: int) -> bool:
    docket, trade = case.docket, case.trades[index]
    ladder = trade.ladders[seller]
    if docket.step == 0:
        ladder.count = 0
        if index >= case.trade_count or trade.terms.count == 0:
            return False
        buyer = buyer_in(game, case, trade.terms)
        if seller == buyer or not parties_to(case, trade.terms) >> seller & 1:
            return False
        open_ladder(game, case, trade.terms, buyer, seller, ladder)
    else:
        read_rungs(docket, ladder, trade.judged.by_way[0])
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
def _weigh_bids(game: Game, case: Case) -> bool:
    """`subject` counts through the deeds and the players.

    A small change in cash can tip how experts play, by more than a deed is worth. So no round is played.
    """
    docket, count = case.docket, game.player_count
    if docket.step:
        case.bids[game.deeds[docket.subject // count]].by_player[docket.subject % count] = read_bid(case)
    for each in range(docket.subject + 1 if docket.step else 0, game.deed_count * count):
        position, me = int(game.deeds[each // count]), each % count
        is_asked = (case.player == NOBODY or case.player == me) and not case.position.bankrupt[me]
        if is_asked and case.position.owners[position] == BANK:
            docket.subject = each
            list_bids(game, case, me, position)
            hear(docket, 0, PRICING, 0.0, 0, 0)
            return True
    return False


@outlined
def _compare(game: Game, case: Case) -> bool:
    """Lines that the caller has filled in, each against the position. `subject` has a bit for each player
    whose margins are to be within the docket's precision."""
    docket = case.docket
    for each in range(case.compared + 1):
        if docket.step == 0:
            copy_record(game.start, case.lines[each].start if each else case.position)
            copy_record(plain_line(game, case, each).start, game.start)
        elif each:
            keep_possible(docket, docket.hearing.found[each])
    if docket.step:
        return False
    add_moves(docket, 0, case.compared + 1)
    hear(docket, 0, FRESH, case.compare_effort, case.compare_rounds, LONG_FROM)
    if docket.subject:
        insist_on(docket, docket.subject, docket.precision)
    return True


@outlined
def _weigh_jail(game: Game, case: Case, me: int) -> bool:
    """Leaving against staying, and nothing else."""
    if case.docket.step:
        return False
    for leaves in range(2):
        line = plain_line(game, case, leaves)
        line.builder, line.move.jail = me, LEAVE if leaves else STAY
    add_moves(case.docket, 0, 2)
    hear(case.docket, 0, FRESH, case.compare_effort, case.compare_rounds, LONG_FROM)
    return True
