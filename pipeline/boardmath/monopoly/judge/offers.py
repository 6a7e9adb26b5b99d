"""The matter of the best offer. Each is judged against its being refused.

The racers run heats, and the best few a rehearsal in every way of playing on. One at a time, those are then
priced and measured on fresh dice, until one may be advised.
"""

from boardmath.core.bits import copy_record
from boardmath.core.compiled import jitable, outlined
from boardmath.monopoly.engine.record import NOBODY, Game
from boardmath.monopoly.judge.case import AIM, LONG_FROM, RACERS, SELDOM_LONG, TRADE_ROUNDS, Case, Racer
from boardmath.monopoly.judge.exchanges import list_exchanges
from boardmath.monopoly.judge.lines import plain_line, refuse, traded_line
from boardmath.monopoly.judge.reasons import explain_trade
from boardmath.monopoly.judge.sales import buyer_in, hear_ladder, open_ladder
from boardmath.monopoly.judge.screening import price_evenly, screen
from boardmath.play.judge.docket import FRESH, HEATS, NO_LINE, REHEARSAL
from boardmath.play.judge.findings import keep_possible
from boardmath.play.judge.hearings import add_line, clear_lines, hear, insist, search_effort
from boardmath.play.judge.prices import change_at, read_rungs, straighten
from boardmath.play.judge.verdicts import give_verdicts, least_gain, may_advise

REHEARSED, FINALISTS = 3, 2
HEATS_EFFORT, REHEARSAL_EFFORT, PRICING_EFFORT, FINAL_EFFORT = 0.1, 0.25, 0.12, 0.5
_HEATS, _REHEARSAL, _PRICING, _FINAL = range(4)


@outlined
def weigh_offers(game: Game, case: Case) -> bool:
    search, docket = case.search, case.docket
    if docket.step == 0:
        list_exchanges(game, case)
        screen(game, case)
        search.left, search.finalists, search.has_offer = search.raced, 0, False
        search.stage, search.way, search.games = _HEATS, 0, -docket.games_played
    elif search.stage == _PRICING:
        _take_price(case)
    else:
        _take_findings(case)
    if search.stage == _PRICING and search.left and _hear_next_price(game, case):
        return True
    if search.left == 0 or search.has_offer:
        search.games += docket.games_played
        if search.has_offer:
            explain_trade(game, case, search.racers[0].terms, search.why)
        return False
    _hear_racers(game, case)
    return True


@outlined
def _hear_racers(game: Game, case: Case) -> None:
    search, docket, effort = case.search, case.docket, search_effort(case.docket)
    clear_lines(docket)
    for each in range(1 if search.stage == _FINAL else search.left):
        refuse(game, case, plain_line(game, case, 2 * each), search.racers[each].terms)
        traded_line(game, case, 2 * each + 1, search.racers[each].terms)
        add_line(docket, 2 * each + 1, add_line(docket, 2 * each, NO_LINE))
    if search.stage == _HEATS:
        hear(docket, 0, HEATS, effort * HEATS_EFFORT, TRADE_ROUNDS - 2, SELDOM_LONG)
    elif search.stage == _REHEARSAL:
        hear(docket, search.way, REHEARSAL, effort * REHEARSAL_EFFORT, TRADE_ROUNDS, SELDOM_LONG)
    else:
        if search.way == 0:
            plain_line(game, case, 2)
            add_line(docket, 2, 1)
        hear(docket, search.way, FRESH, effort * FINAL_EFFORT, TRADE_ROUNDS, LONG_FROM)
        insist(docket, (search.way == 0) << search.racers[0].offerer, 1.5 * AIM)


@outlined
def _take_findings(case: Case) -> None:
    search, docket, first = case.search, case.docket, case.search.racers[0]
    for each in range(1 if search.stage == _FINAL else search.left):
        copy_record(search.racers[each].judged.by_way[search.way], docket.hearing.found[2 * each + 1])
    search.way += 1
    if search.stage == _HEATS:
        _keep_best(case, REHEARSED)
        search.stage, search.way = _REHEARSAL, 0
    elif search.stage == _REHEARSAL:
        if search.way == docket.way_count:
            _keep_best(case, FINALISTS)
            search.stage, search.seller = _PRICING, NOBODY
    elif may_advise(docket, first.judged, first.offerer, search.way) and _suits_all(case, first):
        if search.way == 1:
            copy_record(search.from_now, docket.hearing.found[2])
            for me in range(docket.players):
                search.from_now.value[me] = -search.from_now.value[me]
            keep_possible(docket, search.from_now)
        if search.way == docket.way_count:
            give_verdicts(docket, first.judged)
            gain, me, search.has_offer = first.judged.by_way[0], first.offerer, True
            search.is_expected = gain.value[me] - search.from_now.value[me] > gain.margin[me] / 2
    else:
        first.promise = 0.0
        _sort(case)
        search.stage, search.seller = _PRICING, NOBODY


@jitable
def _suits_all(case: Case, racer: Racer) -> bool:
    """A partner is to gain too. If the advice is for no one player, they must clearly gain.

    A stray deed can seem to gain by prompting its taker to build, so it must beat their simply doing that.
    """
    ranking, own = case.decisions[racer.offerer].ranking, racer.judged.by_way[0].value[racer.offerer]
    if (
        not racer.completes
        and racer.offerer == case.advised
        and own < 1.5 * ranking.changes[0].value[case.advised]
    ):
        return False
    for me in range(case.docket.players):
        found = racer.judged.by_way[0]
        if racer.judged.parties >> me & 1 and found.value[me] <= found.margin[me] * (case.player == NOBODY):
            return False
    return True


@outlined
def _keep_best(case: Case, most: int) -> None:
    """By what the parties gain between them, as the price can still share that out.

    Whoever is to offer it counts in the way of playing on that suits them least.
    """
    search = case.search
    for each in range(search.left):
        racer, total = search.racers[each], 0.0
        for me in range(case.docket.players):
            ways = search.way if me == racer.offerer else 1
            total += (racer.judged.parties >> me & 1) * least_gain(racer.judged, me, ways)
        # The heats are short, so the evaluator still has a say in them.
        racer.promise = total + (search.stage == _HEATS) * (racer.promise / 2 + 0.01)
    _sort(case)
    search.left = min(search.left, most)


@outlined
def _sort(case: Case) -> None:
    """The most promising first. Those with no promise drop out."""
    search, racers = case.search, case.search.racers
    for last in range(search.left):
        copy_record(racers[RACERS], racers[last])
        place = last
        while place and racers[place - 1].promise < racers[RACERS].promise:
            copy_record(racers[place], racers[place - 1])
            place -= 1
        copy_record(racers[place], racers[RACERS])
    while search.left and racers[search.left - 1].promise <= 0:
        search.left -= 1


@outlined
def _hear_next_price(game: Game, case: Case) -> bool:
    """False once the first racer has a price for each of its sellers, and is ready for the final."""
    search, racer = case.search, case.search.racers[0]
    buyer = buyer_in(game, case, racer.terms) if search.seller == NOBODY else search.ladder.buyer
    for seller in range(search.seller + 1, game.player_count):
        if seller != buyer and racer.judged.parties >> seller & 1:
            search.seller = seller
            open_ladder(game, case, racer.terms, buyer, seller, search.ladder)
            hear_ladder(game, case, racer.terms, search.ladder, search_effort(case.docket) * PRICING_EFFORT)
            return True
    search.stage, search.way, search.finalists = _FINAL, 0, search.finalists + 1
    return False


@outlined
def _take_price(case: Case) -> None:
    search, docket, racer = case.search, case.docket, case.search.racers[0]
    ladder, known = search.ladder, racer.judged.by_way[0]
    # The offerer must gain in every way of playing on, so they count on little more than the worst.
    least = least_gain(racer.judged, racer.offerer, docket.way_count)
    known.value[racer.offerer] = least + min(known.value[racer.offerer] - least, racer.promise) / 2
    read_rungs(docket, ladder, known)
    straighten(ladder, ladder.buyer, -1.0)
    straighten(ladder, ladder.seller, 1.0)
    price_evenly(case, racer.terms, ladder)
    for way in range(docket.way_count):
        for me in range(docket.players):
            racer.judged.by_way[way].value[me] = change_at(
                ladder, me, float(racer.terms.cash[ladder.seller]), 0.0
            )
