"""Ladders of prices: for one seller in a trade, with its other terms held fixed, and for the bank's deeds."""

from boardmath.core.bits import copy_record
from boardmath.core.compiled import jitable, outlined
from boardmath.monopoly.engine import decisions
from boardmath.monopoly.engine.record import BANK, NOBODY, Game
from boardmath.monopoly.engine.rules.debts import raise_cash
from boardmath.monopoly.engine.rules.deeds import hand_over, interest, mortgage_value, raisable, seated_after
from boardmath.monopoly.evaluator.tables import tables_of
from boardmath.monopoly.judge.case import SELDOM_LONG, TRADE_ROUNDS, Case, Terms
from boardmath.monopoly.judge.lines import lay_out, noted_line, parties_to, traded_line
from boardmath.play.judge.docket import NO_LINE, PRICING
from boardmath.play.judge.hearings import add_line, clear_lines, hear
from boardmath.play.judge.prices import Ladder, add_rung, find_prices, stated_rung

RUNGS = 6
BELOW, ABOVE = 0.5, 0.8
"""The rungs are spread this far from the list price, in units of what a built group costs."""
BID_RUNGS = (1.0, 1.6, 2.8, 6.0)
"""After the mortgage value, as multiples of the printed price."""


@outlined
def _list_gain(game: Game, case: Case, terms: Terms, me: int) -> int:
    """The printed prices of the deeds that a player takes, less those they give. Mortgages come off."""
    gain = 0
    for index in range(terms.count):
        position = int(terms.deeds[index])
        way = int(terms.takers[index] == me) - int(case.position.owners[position] == me)
        gain += way * _list_price(game, case, position)
    return gain


@jitable
def _list_price(game: Game, case: Case, position: int) -> int:
    square = game.squares[position]
    return square.price - case.position.mortgaged[position] * mortgage_value(square)


@outlined
def buyer_in(game: Game, case: Case, terms: Terms) -> int:
    """Whoever takes the most in deeds, and between equals pays the most."""
    buyer, most, parties = NOBODY, (0, 0), parties_to(case, terms)
    for me in range(game.player_count):
        takes = (_list_gain(game, case, terms, me), -terms.cash[me])
        if parties >> me & 1 and (buyer == NOBODY or takes > most):
            buyer, most = me, takes
    return buyer


@outlined
def cash_after(game: Game, case: Case, terms: Terms, me: int) -> int:
    cash = case.position.cash[me] + terms.cash[me]
    for index in range(terms.count):
        is_due = terms.takers[index] == me and case.position.mortgaged[terms.deeds[index]] != 0
        cash -= is_due * interest(game.squares[terms.deeds[index]])
    return cash


@outlined
def open_ladder(game: Game, case: Case, terms: Terms, buyer: int, seller: int, ladder: Ladder) -> None:
    """Its rungs span the prices that the two have the cash for. A seller pays only in a swap."""
    stated, is_swap, ladder.printed, ladder.step = terms.cash[seller], False, 0, case.price_step
    for index in range(terms.count):
        ladder.printed += _list_price(game, case, int(terms.deeds[index]))
        is_swap |= terms.takers[index] == seller
    highest, lowest = (
        cash_after(game, case, terms, buyer) + stated,
        stated - cash_after(game, case, terms, seller),
    )
    lowest = lowest if is_swap else max(lowest, min(0, highest))
    ladder.buyer, ladder.seller, ladder.stated, ladder.count = buyer, seller, stated, 0
    if lowest > highest:
        return
    book, unit = -_list_gain(game, case, terms, seller), tables_of(game).unit
    first = min(highest, max(lowest, book - int(BELOW * unit)))
    last = max(first, min(highest, book + int(ABOVE * unit)))
    for rung in range(RUNGS):
        add_rung(ladder, first + (last - first) * rung // (RUNGS - 1))
    add_rung(ladder, lowest)
    add_rung(ladder, highest)


@jitable
def set_price(terms: Terms, ladder: Ladder, price: int) -> None:
    terms.cash[ladder.buyer] -= price - terms.cash[ladder.seller]
    terms.cash[ladder.seller] = price


@outlined
def hear_ladder(game: Game, case: Case, terms: Terms, ladder: Ladder, effort: float) -> None:
    add_rung(ladder, ladder.stated)
    clear_lines(case.docket)
    stated = stated_rung(ladder)
    for rung in range(ladder.count):
        copy_record(case.terms, terms)
        set_price(case.terms, ladder, ladder.prices[rung])
        traded_line(game, case, rung, case.terms)
        add_line(case.docket, rung, NO_LINE if rung == stated else stated)
    hear(case.docket, 0, PRICING, effort, TRADE_ROUNDS - 2, SELDOM_LONG)


@outlined
def list_bids(game: Game, case: Case, me: int, position: int) -> None:
    """At each price, the player's getting the deed is set against the keenest rival's getting it.

    That is whoever would bid most, and they pay no more than they would bid.
    """
    ladder, square = case.ladder, game.squares[position]
    lay_out(game, case)
    rival, limit, most = NOBODY, -1, raisable(game, me)
    for places in range(1, game.player_count):
        each = seated_after(game, me, places)
        if not game.players[each].bankrupt:
            bid = min(int(decisions.bid(game, each, position)), raisable(game, each))
            rival, limit = each if bid > limit else rival, max(limit, bid)
    ladder.buyer, ladder.seller, ladder.stated, ladder.count = me, NOBODY, -1, 0
    ladder.printed, ladder.step = square.price, case.price_step
    add_rung(ladder, min(most, mortgage_value(square)))
    for times in BID_RUNGS:
        add_rung(ladder, min(most, int(times * square.price)))
    clear_lines(case.docket)
    for rung in range(ladder.count):
        _sell(game, case, 2 * rung, position, rival, min(limit, ladder.prices[rung]))
        _sell(game, case, 2 * rung + 1, position, me, ladder.prices[rung])
        add_line(case.docket, 2 * rung + 1, add_line(case.docket, 2 * rung, NO_LINE))


@outlined
def _sell(game: Game, case: Case, index: int, position: int, buyer: int, price: int) -> None:
    lay_out(game, case)
    raise_cash(game, buyer, price, BANK)
    game.players[buyer].cash -= price
    hand_over(game, position, buyer)
    noted_line(game, case, index)


@outlined
def read_bid(case: Case) -> int:
    """A deed can be mortgaged at once, so the ladder starts at that value, and no bid is lower."""
    ladder = case.ladder
    for rung in range(ladder.count):
        copy_record(ladder.rungs[rung], case.docket.hearing.found[2 * rung + 1])
    find_prices(case.docket, ladder)
    return ladder.cap.value
