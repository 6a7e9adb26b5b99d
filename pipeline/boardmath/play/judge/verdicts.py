"""The one rule for who is winning, for a verdict, and for whether an offer may be advised."""

from boardmath.core.compiled import jitable, outlined
from boardmath.play.judge.docket import ACCEPT, CLOSE, DECLINE, DEPENDS, Docket, Finding, Judged


@jitable
def name_favorite(docket: Docket) -> None:
    """What one player gains the others lose, so two of them can differ by both their margins."""
    chances, best, docket.level = docket.chances.by_way[0], 0, 0
    for me in range(docket.players):
        best = me if chances.value[me] > chances.value[best] else best
    for me in range(docket.players):
        is_level = chances.value[me] + chances.margin[me] >= chances.value[best] - chances.margin[best]
        docket.level |= (is_level and me != best) << me
    docket.favorite = best


@jitable
def clear_sign(change: Finding, me: int) -> int:
    """1 for a gain and -1 for a loss that is beyond its margin, and otherwise 0."""
    return int(change.value[me] > change.margin[me]) - int(change.value[me] < -change.margin[me])


@outlined
def give_verdicts(docket: Docket, trade: Judged) -> None:
    """A verdict goes by the position's own way of playing on, unless two ways clearly disagree."""
    for me in range(docket.players):
        gains = loses = False
        for way in range(docket.way_count):
            gains |= clear_sign(trade.by_way[way], me) > 0
            loses |= clear_sign(trade.by_way[way], me) < 0
        own = clear_sign(trade.by_way[0], me)
        trade.verdicts[me] = DEPENDS if gains and loses else ACCEPT if own > 0 else DECLINE if own else CLOSE


@outlined
def least_gain(trade: Judged, me: int, ways: int) -> float:
    """Over the first so many ways of playing on."""
    least = 1.0
    for way in range(ways):
        least = min(least, trade.by_way[way].value[me])
    return least


@outlined
def may_advise(docket: Docket, offer: Judged, offerer: int, ways: int) -> bool:
    """The offerer clearly gains, and loses in none of the first so many ways. No partner clearly loses."""
    for me in range(docket.players):
        if offer.parties >> me & 1 and clear_sign(offer.by_way[0], me) < 0:
            return False
    return clear_sign(offer.by_way[0], offerer) > 0 and least_gain(offer, offerer, ways) > 0
