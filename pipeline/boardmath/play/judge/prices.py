"""The one routine for a price. A *ladder* holds everyone's change in chance at some prices, its rungs.

Noise can make a buyer seem to gain by paying more. So each side's figures are replaced by the nearest ones
that move one way with the price, and straight lines join them.
"""

import math
from typing import Annotated

from boardmath.core.bits import copy_record
from boardmath.core.compiled import jitable, outlined
from boardmath.play.judge.docket import NO_LINE, NOBODY, Docket, Finding

MAX_RUNGS = 16
NEVER_TURNS, TURNS, IS_VAGUE = range(3)
"""Whether a break-even is a price that can be paid, at which a verdict turns."""
VAGUE = 10
"""An interval that is so many times as wide as its price says nothing."""
_FINE_PRICES = 200


class Price:
    exists: bool
    value: int
    low: int
    high: int
    turn: int
    about: Annotated[list[int], 3]
    """The value and its bounds as they are shown."""


class Ladder:
    buyer: int
    seller: int
    """NOBODY for the bank."""
    stated: int
    """The price whose rung was measured best, and stays as it is."""
    printed: int
    """The list price of what is sold."""
    step: int
    """Prices are shown as multiples of this."""
    count: int
    prices: Annotated[list[int], MAX_RUNGS]
    rungs: Annotated[list[Finding], MAX_RUNGS]
    floor: Price
    """The least at which the seller doesn't lose."""
    cap: Price
    """The most at which the buyer doesn't."""
    nash: Price
    """Where the product of their gains is highest."""
    suits_both: bool
    """Whether they both gain there, beyond the error."""


@outlined
def add_rung(ladder: Ladder, price: int) -> None:
    """Keeps the prices in order, with none twice."""
    place = 0
    while place < ladder.count and ladder.prices[place] < price:
        place += 1
    if ladder.count < MAX_RUNGS and (place == ladder.count or ladder.prices[place] != price):
        for each in range(ladder.count, place, -1):
            ladder.prices[each] = ladder.prices[each - 1]
        ladder.prices[place], ladder.count = price, ladder.count + 1


@outlined
def stated_rung(ladder: Ladder) -> int:
    for rung in range(ladder.count):
        if ladder.prices[rung] == ladder.stated:
            return rung
    return NO_LINE


@outlined
def read_rungs(docket: Docket, ladder: Ladder, known: Finding) -> None:
    """From a hearing whose lines are the rungs, each set against the stated one, whose change is known."""
    stated = stated_rung(ladder)
    for place in range(ladder.count):
        rung, found = ladder.rungs[place], docket.hearing.found[place]
        copy_record(rung, known if place == stated else found)
        for me in range(docket.players if place != stated else 0):
            rung.value[me] += known.value[me]
            rung.margin[me] = (found.margin[me] ** 2 + known.margin[me] ** 2) ** 0.5


@outlined
def straighten(ladder: Ladder, me: int, way: float) -> None:
    """Makes `way` × the player's change rise with the price, by pooling the neighbours that don't."""
    pinned = stated_rung(ladder)
    for last in range(ladder.count):
        first, total = last, way * ladder.rungs[last].value[me]
        while last != pinned and first and first - 1 != pinned:
            if way * ladder.rungs[first - 1].value[me] <= total / (last - first + 1):
                break
            first -= 1
            total += way * ladder.rungs[first].value[me]
        for each in range(first, last + 1):
            ladder.rungs[each].value[me] = way * total / (last - first + 1)
    for each in range(ladder.count if pinned != NO_LINE else 0):
        fixed = ladder.rungs[pinned].value[me]
        if way * (ladder.rungs[each].value[me] - fixed) * (each - pinned) < 0:
            ladder.rungs[each].value[me] = fixed


@outlined
def change_at(ladder: Ladder, me: int, price: float, margins: float) -> float:
    """The player's change at any price within the ladder, plus so many margins."""
    above = min(1, ladder.count - 1)
    while above < ladder.count - 1 and ladder.prices[above] < price:
        above += 1
    below = max(0, above - 1)
    low, high = ladder.rungs[below], ladder.rungs[above]
    share = (price - ladder.prices[below]) / max(1, ladder.prices[above] - ladder.prices[below])
    at_low, at_high = low.value[me] + margins * low.margin[me], high.value[me] + margins * high.margin[me]
    return at_low + share * (at_high - at_low)


@outlined
def _crossing(ladder: Ladder, me: int, way: int, margins: float) -> int:
    """The player's worst price at which they don't lose, or else their best. `way` is 1 for a seller.

    A gain at one price holds at every better one, and a loss at every worse one. So the lower bound goes by
    the worst price with a gain, and the upper bound by the best price with a loss.
    """
    worst, best = (0, ladder.count - 1) if way > 0 else (ladder.count - 1, 0)
    found = NO_LINE
    for rung in range(worst, best + way, way):
        if change_at(ladder, me, float(ladder.prices[rung]), margins) < 0:
            found = rung
        elif margins <= 0:
            break
    if found in (NO_LINE, best):
        return ladder.prices[worst if found == NO_LINE else best]
    losing, gaining = ladder.prices[found], ladder.prices[found + way]
    loss, gain = change_at(ladder, me, float(losing), margins), change_at(ladder, me, float(gaining), margins)
    return gaining - int((gaining - losing) * gain / (gain - loss))


@outlined
def break_even(ladder: Ladder, me: int, way: int, price: Price) -> None:
    straighten(ladder, me, float(way))
    price.exists = ladder.rungs[ladder.count - 1 if way > 0 else 0].value[me] >= 0
    price.value = _crossing(ladder, me, way, 0.0)
    price.low = min(price.value, _crossing(ladder, me, way, float(way)))
    price.high = max(price.value, _crossing(ladder, me, way, -float(way)))
    is_vague = price.high - price.low > VAGUE * max(abs(price.value), ladder.printed)
    turns = price.exists and ladder.prices[0] < price.value < ladder.prices[ladder.count - 1]
    price.turn = NEVER_TURNS if not turns else IS_VAGUE if is_vague else TURNS
    _round_off(ladder, price)


@jitable
def about(price: float, step: int, stated: int, lowest: int, highest: int) -> int:
    """The nearest round price, unless that is past the stated one or out of reach."""
    rounded = math.floor(price / step + 0.5) * step
    is_true = (rounded - stated) * (price - stated) > 0 and lowest <= rounded <= highest
    return rounded if is_true else math.floor(price + 0.5)


@outlined
def _round_off(ladder: Ladder, price: Price) -> None:
    lowest, highest = ladder.prices[0], ladder.prices[ladder.count - 1]
    for place, each in enumerate((price.value, price.low, price.high)):
        price.about[place] = about(float(each), ladder.step, ladder.stated, lowest, highest)


@outlined
def find_prices(docket: Docket, ladder: Ladder) -> None:
    floor, cap, nash = ladder.floor, ladder.cap, ladder.nash
    break_even(ladder, ladder.buyer, -1, cap)
    floor.exists = nash.exists = ladder.suits_both = False
    if ladder.seller == NOBODY:
        return
    break_even(ladder, ladder.seller, 1, floor)
    _leave_the_rest(docket, ladder)
    best = 0.0
    for step in range(_FINE_PRICES + 1 if floor.exists and cap.exists and floor.value <= cap.value else 0):
        price = floor.value + (cap.value - floor.value) * step // _FINE_PRICES
        sells = change_at(ladder, ladder.seller, float(price), 0.0)
        product = max(0.0, sells) * change_at(ladder, ladder.buyer, float(price), 0.0)
        if product > best:
            nash.exists, nash.value, best = True, price, product
    # It lies between the break-evens, and moves as they do.
    along = (nash.value - floor.value) / max(1, cap.value - floor.value)
    nash.low = min(nash.value, int(floor.low + along * (cap.low - floor.low)))
    nash.high = max(nash.value, int(floor.high + along * (cap.high - floor.high)))
    ladder.suits_both = nash.exists and floor.high < cap.low
    _round_off(ladder, nash)


@jitable
def _leave_the_rest(docket: Docket, ladder: Ladder) -> None:
    """What straightening gave the two sides comes from the other players, so that changes still cancel."""
    now = docket.chances.by_way[0]
    for place in range(ladder.count if docket.players > 2 else 0):
        rung, excess, others = ladder.rungs[place], 0.0, 0.0
        for me in range(docket.players):
            excess += rung.value[me]
            others += (me != ladder.buyer and me != ladder.seller) * _weight(now, rung, me)
        for me in range(docket.players):
            if me != ladder.buyer and me != ladder.seller:
                rung.value[me] -= excess * _weight(now, rung, me) / others


@jitable
def _weight(now: Finding, change: Finding, me: int) -> float:
    return max(1e-9, now.value[me] + change.value[me])


@outlined
def widest_doubt(ladder: Ladder, gap: int) -> int:
    """A price that halves a gap of more than so much around a break-even, or else the stated price."""
    for rung in range(1, ladder.count if ladder.count < MAX_RUNGS else 0):
        low, high = ladder.prices[rung - 1], ladder.prices[rung]
        has_floor = ladder.floor.exists and low < ladder.floor.value <= high
        if high - low > gap and (has_floor or (ladder.cap.exists and low <= ladder.cap.value < high)):
            # A rich player's range is vast, and the answer is likelier to be near its poor end.
            reach = min((high - low) // 2, max(gap, 2 * min(abs(low), abs(high))))
            return low + reach if abs(low) < abs(high) else high - reach
    return ladder.stated


@outlined
def even_price(ladder: Ladder, buyers_share: float, sellers_share: float, step: int) -> int:
    """The round price that is best for whichever side gets less of the gain than their share."""
    low, high = ladder.prices[0], ladder.prices[ladder.count - 1]
    while high - low > 1:
        price = (low + high) // 2
        sells = change_at(ladder, ladder.seller, float(price), 0.0) / sellers_share
        if sells < change_at(ladder, ladder.buyer, float(price), 0.0) / buyers_share:
            low = price
        else:
            high = price
    rounded = (low + step // 2) // step * step
    return max(ladder.prices[0], min(ladder.prices[ladder.count - 1], rounded))
