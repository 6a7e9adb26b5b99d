"""The strategy `frontier`: it trades and bids for the best odds, judged by every player's trajectory."""

from typing import Annotated

from boardmath.core.compiled import jitable, outlined
from boardmath.monopoly.engine.record import MAX_OFFER_DEEDS, MAX_OFFERS, NOWHERE, Game, Offer
from boardmath.monopoly.engine.rules.deeds import interest_due
from boardmath.monopoly.engine.scratch import scratch
from boardmath.monopoly.strategies.appraisal import appraise
from boardmath.monopoly.strategies.bargaining import (
    draft_exchange,
    draft_sale,
    drafts,
    hearing,
    is_heard,
    is_split,
    pause,
)
from boardmath.monopoly.strategies.caution import spending_power
from boardmath.monopoly.strategies.frontier.outlook import (
    outlooks,
    sketch,
    sketch_after,
    standing,
    standing_after,
    standing_now,
)

LEAST_GAIN = 0.03
"""The fraction by which an offer of the player's own must improve their odds."""
GROUPS_HEARD, MAX_DEALS = 10, 100
"""These bound the work on a large board."""
LEAST_PREMIUM, MOST_PREMIUM = 0.3, 1.0
"""Over the printed price, for deeds that complete no group."""
MAX_CANDIDATES = 128


class Candidate:
    """An offer in brief: a rival's deeds in one group for the player's in another, and what is paid."""

    rival: int
    wanted: int
    given: int
    price: int
    standing: float


class Shortlist:
    """The candidates that would lift the player's standing above the bar."""

    bar: float
    deals_weighed: int
    count: int
    candidates: Annotated[list[Candidate], MAX_CANDIDATES]


_shortlist = scratch(Shortlist)


@outlined
def accept(game: Game, me: int, offer: Offer) -> bool:
    """The N-body rule: my gain must outweigh all my rivals' gains, with my odds as the coupling."""
    bar = standing_now(game, me) * (1 + game.players[me].style.margin)
    return standing_after(game, me, offer) > bar and outlooks(game).of[me].funds >= 0


@outlined
def bid(game: Game, me: int, position: int) -> int:
    """The highest price at which it is better to get the deed than to see the keenest rival get it."""
    rival = _keenest_rival(game, me, position)
    low, high = 0, spending_power(game, me) + 1
    while high - low > 1:
        price = (low + high) // 2
        if _if_sold(game, me, position, me, price) > _if_sold(game, me, position, rival, price):
            low = price
        else:
            high = price
    return low


@jitable
def _keenest_rival(game: Game, me: int, position: int) -> int:
    """The one with the most deeds of the same group."""
    group, keenest, most = game.groups[game.squares[position].group], me, -1
    for rival in range(game.player_count):
        if rival != me and not game.players[rival].bankrupt and group.held[rival] > most:
            keenest, most = rival, group.held[rival]
    return keenest


@jitable
def _if_sold(game: Game, me: int, position: int, buyer: int, price: int) -> float:
    return standing_after(game, me, draft_sale(game, position, buyer, price))


@outlined
def propose(game: Game, me: int) -> int:
    """Each purchase, sale and swap with one rival, at a ladder of prices, best first.

    What a rival would take is unknown, so the ladder runs from a greedy price to the last that still pays.
    """
    shortlist = _shortlist(game)
    shortlist.bar = standing_now(game, me) * (1 + LEAST_GAIN)
    shortlist.count = shortlist.deals_weighed = 0
    first, heard = hearing(game, me, game.group_count, GROUPS_HEARD)
    for rank in range(game.group_count):
        index = int(game.ranked[rank])
        is_tradable = game.groups[index].houses == 0 and game.groups[index].count <= MAX_OFFER_DEEDS
        is_due = is_heard(rank, game.group_count, first, heard)
        for rival in range(game.player_count if is_tradable and is_due else 0):
            if rival != me and not game.players[rival].bankrupt:
                _weigh_group(game, me, rival, index)
    while game.offer_count < min(MAX_OFFERS, shortlist.count):
        _offer_best(game, me, shortlist)
    return pause(game, me)


@jitable
def _weigh_group(game: Game, me: int, rival: int, index: int) -> None:
    """Buying the rival's share, swapping for it, and selling to a rival who wants it or to fund building."""
    group = game.groups[index]
    if 0 < group.held[rival] < group.count:
        _weigh(game, me, rival, index, NOWHERE)
    for other in range(game.color_count if is_split(game, index, me, rival) else 0):
        fits = group.held[rival] + game.groups[other].held[me] <= MAX_OFFER_DEEDS
        if other != index and fits and is_split(game, other, me, rival):
            _weigh(game, me, rival, index, other)
    if group.held[me] and (group.held[rival] or game.players[me].groups):
        _weigh(game, me, rival, NOWHERE, index)


@outlined
def _weigh(game: Game, me: int, rival: int, wanted: int, given: int) -> None:
    """Shortlists one deal at each rung of its ladder, for as long as it clears the bar."""
    shortlist, deal = _shortlist(game), drafts(game).idea
    if shortlist.deals_weighed == MAX_DEALS:
        return
    shortlist.deals_weighed += 1
    draft_exchange(game, me, rival, wanted, given, deal)
    low, high, rungs = _ladder(game, me, rival, wanted, given, deal)
    low = max(low, interest_due(game, deal, rival) - game.players[rival].cash)
    high = min(high, game.players[me].cash - interest_due(game, deal, me))
    if low > high:
        return
    sketch_after(game, me, me, deal)
    sketch_after(game, me, rival, deal)
    mine, theirs = outlooks(game).of[me], outlooks(game).of[rival]
    my_funds, their_funds, last = mine.funds, theirs.funds, low - 1
    for rung in range(rungs):
        # The rungs are closest at the greedy end.
        price = low + (high - low) * rung * (rung + rungs - 1) // (2 * (rungs - 1) * (rungs - 1))
        mine.funds, theirs.funds = my_funds - price, their_funds + price
        after = standing(game, me)
        if after <= shortlist.bar or shortlist.count == MAX_CANDIDATES:
            break
        if price > last:
            candidate = shortlist.candidates[shortlist.count]
            candidate.rival, candidate.wanted, candidate.given = rival, wanted, given
            candidate.price, candidate.standing, last = price, after, price
            shortlist.count += 1
    sketch(game, rival)


@jitable
def _ladder(game: Game, me: int, rival: int, wanted: int, given: int, deal: Offer) -> tuple[int, int, int]:
    """The least and the most that the player might pay, and how many rungs to try. Below 0, they are paid."""
    appraisal, cash = appraise(game, me, deal), game.players[me].cash
    prices, book = appraisal.prices[me], appraisal.prices[me] - appraisal.debts[me]
    if is_split(game, given, me, rival):
        return -game.players[rival].cash, book if wanted == NOWHERE else cash // 2, 7
    if is_split(game, wanted, me, rival):
        return 2 * book, cash, 4
    if wanted != NOWHERE:
        return book + int(LEAST_PREMIUM * prices), book + int(MOST_PREMIUM * prices), 3
    return book + int(MOST_PREMIUM * prices), book - 1, 3


@jitable
def _offer_best(game: Game, me: int, shortlist: Shortlist) -> None:
    best = shortlist.candidates[0]
    for index in range(shortlist.count):
        if shortlist.candidates[index].standing > best.standing:
            best = shortlist.candidates[index]
    offer = game.offers[game.offer_count]
    draft_exchange(game, me, best.rival, best.wanted, best.given, offer)
    offer.cash[me], offer.cash[best.rival] = -best.price, best.price
    best.standing = -1.0
    game.offer_count += 1
