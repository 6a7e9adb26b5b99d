"""Finding offers: each purchase, sale and swap with one rival, at a ladder of prices, best first.

What a rival would take is unknown, so the ladder runs from a greedy price to the last that still pays.
"""

from boardmath.core.compiled import jitable, outlined
from boardmath.monopoly.play.maths.record import (
    MAX_OFFER_DEEDS,
    MAX_OFFERS,
    MAX_PITCHES,
    NOWHERE,
    STREET,
    Game,
    Offer,
)
from boardmath.monopoly.play.maths.rules.deeds import interest
from boardmath.monopoly.play.maths.strategies.bargaining import add_deed, clear, deeds_gained
from boardmath.monopoly.play.maths.strategies.frontier.outlook import (
    sketch,
    sketch_after,
    standing,
    standing_now,
)

LEAST_GAIN = 0.03
"""The fraction by which an offer of the player's own must improve their odds."""
MAX_DEALS = 100
"""Bounds the work on a huge board, where only the best groups get a hearing."""
LEAST_PREMIUM, MOST_PREMIUM = 0.3, 1.0
"""Over the printed price, for deeds that complete no group."""


@outlined
def propose(game: Game, me: int) -> int:
    shortlist = game.shortlist
    shortlist.bar = standing_now(game, me) * (1 + LEAST_GAIN)
    shortlist.count = shortlist.deals_weighed = 0
    for rank in range(game.group_count):
        index = game.ranked[rank] if rank < game.color_count else rank
        is_tradable = game.groups[index].houses == 0 and game.groups[index].count <= MAX_OFFER_DEEDS
        for rival in range(game.player_count if is_tradable else 0):
            if rival != me and not game.players[rival].bankrupt:
                _weigh_group(game, me, rival, index)
    while game.offer_count < min(MAX_OFFERS, shortlist.count):
        _offer_best_pitch(game, me)
    # The longer a deadlock has lasted, the less often it is worth asking.
    return max(game.players[me].style.patience, (game.rounds - game.last_deal) // 2)


@jitable
def _is_split(game: Game, index: int, me: int, rival: int) -> bool:
    """Whether a color group is shared between just these two, so that either could complete it."""
    if index == NOWHERE:
        return False
    group = game.groups[index]
    return group.kind == STREET and 0 < group.held[me] < group.count == group.held[me] + group.held[rival]


@jitable
def _weigh_group(game: Game, me: int, rival: int, index: int) -> None:
    """Buying the rival's share, swapping for it, and selling to a rival who wants it or to fund building."""
    group = game.groups[index]
    if 0 < group.held[rival] < group.count:
        _weigh(game, me, rival, index, NOWHERE)
    for other in range(game.color_count if _is_split(game, index, me, rival) else 0):
        fits = group.held[rival] + game.groups[other].held[me] <= MAX_OFFER_DEEDS
        if other != index and fits and _is_split(game, other, me, rival):
            _weigh(game, me, rival, index, other)
    if group.held[me] and (group.held[rival] or game.players[me].groups):
        _weigh(game, me, rival, NOWHERE, index)


@outlined
def _weigh(game: Game, me: int, rival: int, wanted: int, given: int) -> None:
    """Shortlists one deal at each rung of its ladder, for as long as it clears the bar."""
    shortlist, deal = game.shortlist, game.idea
    if shortlist.deals_weighed == MAX_DEALS:
        return
    shortlist.deals_weighed += 1
    _draft(game, me, rival, wanted, given, deal)
    low, high, rungs = _ladder(game, me, rival, wanted, given, deal)
    low, high = max(low, -_can_pay(game, rival, deal)), min(high, _can_pay(game, me, deal))
    if low > high:
        return
    sketch_after(game, me, deal)
    sketch_after(game, rival, deal)
    mine, theirs = game.outlooks[me], game.outlooks[rival]
    my_funds, their_funds, last = mine.funds, theirs.funds, low - 1
    for rung in range(rungs):
        # The rungs are closest at the greedy end.
        price = low + (high - low) * rung * (rung + rungs - 1) // (2 * (rungs - 1) * (rungs - 1))
        mine.funds, theirs.funds = my_funds - price, their_funds + price
        after = standing(game, me)
        if after <= shortlist.bar or shortlist.count == MAX_PITCHES:
            break
        if price > last:
            pitch = shortlist.pitches[shortlist.count]
            pitch.rival, pitch.wanted, pitch.given = rival, wanted, given
            pitch.price, pitch.standing, last = price, after, price
            shortlist.count += 1
    sketch(game, rival)


@jitable
def _ladder(game: Game, me: int, rival: int, wanted: int, given: int, deal: Offer) -> tuple[int, int, int]:
    """The least and the most that the player might pay, and how many rungs to try. Below 0, they are paid."""
    prices, debts = deeds_gained(game, me, deal)
    book, cash = prices - debts, game.players[me].cash
    if _is_split(game, given, me, rival):
        return -game.players[rival].cash, book if wanted == NOWHERE else cash // 2, 7
    if _is_split(game, wanted, me, rival):
        return 2 * book, cash, 4
    if wanted != NOWHERE:
        return book + int(LEAST_PREMIUM * prices), book + int(MOST_PREMIUM * prices), 3
    return book + int(MOST_PREMIUM * prices), book - 1, 3


@jitable
def _can_pay(game: Game, who: int, deal: Offer) -> int:
    """Cash, less the interest on the mortgages that they would take over."""
    cash = game.players[who].cash
    for index in range(deal.count):
        square = game.squares[deal.deeds[index]]
        if square.mortgaged and deal.takers[index] == who:
            cash -= interest(square)
    return cash


@jitable
def _draft(game: Game, me: int, rival: int, wanted: int, given: int, offer: Offer) -> None:
    clear(offer)
    _add_share(game, offer, wanted, rival, me)
    _add_share(game, offer, given, me, rival)


@jitable
def _add_share(game: Game, offer: Offer, index: int, giver: int, taker: int) -> None:
    if index != NOWHERE:
        group = game.groups[index]
        for place in range(group.first, group.first + group.count):
            if game.squares[game.deeds[place]].owner == giver:
                add_deed(offer, game.deeds[place], taker)


@jitable
def _offer_best_pitch(game: Game, me: int) -> None:
    best = game.shortlist.pitches[0]
    for index in range(game.shortlist.count):
        if game.shortlist.pitches[index].standing > best.standing:
            best = game.shortlist.pitches[index]
    offer = game.offers[game.offer_count]
    _draft(game, me, best.rival, best.wanted, best.given, offer)
    offer.cash[me], offer.cash[best.rival] = -best.price, best.price
    best.standing = -1.0
    game.offer_count += 1
