"""What one seller should be paid in a trade, with its other terms held fixed.

Paired games at several prices are joined by straight lines: a side's break-even leaves its win chance
unchanged, and the Nash price maximises the product of the two gains. Their intervals come from resampling
blocks of the games.
"""

from dataclasses import dataclass, replace

import numpy as np

from boardmath.core.intervals import Estimate, resampled, resamples
from boardmath.core.markov import Floats
from boardmath.monopoly.advice.appraiser import Appraiser, parties, paying
from boardmath.monopoly.advice.glance import Glance
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.engine.state import Deal, GameState
from boardmath.play.games import Verdict
from boardmath.play.play_outs import GameRange

FIRST_PRICES = 5
REFINEMENTS = 2
EVALUATED_PRICES = 21
RESAMPLES = 200
_BLOCKS = 40
_FINE_PRICES = 241


@dataclass(frozen=True)
class Sale:
    """A deal with the price between its buyer and one seller left open."""

    board: Board
    state: GameState
    terms: Deal
    """At a price of 0."""
    buyer: int
    seller: int
    lowest: int
    highest: int
    """The prices that the two have the cash for."""
    stated: int = 0

    def at(self, price: int) -> Deal:
        return paying(self.terms, self.buyer, self.seller, price)

    def after(self, price: int) -> GameState:
        return self.state.after(self.at(price), self.board)

    def nearest(self, price: int) -> int:
        return min(self.highest, max(self.lowest, price))

    def spaced(self, count: int) -> set[int]:
        return set(map(round, np.linspace(self.lowest, self.highest, count).tolist()))


@dataclass(frozen=True)
class Pricing:
    sale: Sale
    curve: dict[int, Verdict]
    seller_break_even: Estimate | None
    """The least at which the seller doesn't lose. None if they lose at every price."""
    buyer_break_even: Estimate | None
    nash: Estimate | None


def open_sale(appraiser: Appraiser, state: GameState, terms: Deal, buyer: int, seller: int) -> Sale:
    """The seller pays only in a swap, or to cover the buyer's interest."""
    means = appraiser.means(state, terms)
    lowest = -means[seller] if seller in terms.deeds.values() else max(-means[seller], min(0, means[buyer]))
    return Sale(appraiser.economy.board, state, terms, buyer, seller, lowest, means[buyer])


def sales_in(appraiser: Appraiser, state: GameState, deal: Deal) -> list[Sale]:
    """A sale for each other party, with its stated price. The buyer takes the most deeds, by list price."""
    traders = parties(state, deal)
    if not deal.deeds:
        return []
    buyer = max(traders, key=lambda p: (appraiser.list_gain(state, deal.deeds, p), -deal.cash.get(p, 0)))
    prices = {seller: deal.cash.get(seller, 0) for seller in traders if seller != buyer}
    return [
        replace(open_sale(appraiser, state, paying(deal, buyer, seller, -price), buyer, seller), stated=price)
        for seller, price in prices.items()
    ]


def price_by_play(appraiser: Appraiser, sale: Sale, games: int) -> Pricing:
    """Plays a few prices across the range, and then more between those where an answer lies."""
    prices = sorted(sale.spaced(FIRST_PRICES))
    for _ in range(REFINEMENTS):
        seller, buyer = _block_gains(appraiser, sale, prices, games).sum(axis=1)[:, None]
        found = [each[0] for each in _answers(prices, seller, buyer) if not np.isnan(each[0])]
        above = {int(np.searchsorted(prices, each)) for each in found if prices[0] < each < prices[-1]}
        prices = sorted({*prices, *((prices[i - 1] + prices[i]) // 2 for i in above)})

    blocks = _block_gains(appraiser, sale, prices, games)
    # One more game each way, as in `paired_change`, so that few games can't look sure of a price.
    won = np.ones_like(blocks[:, :1]) * appraiser.play_outs.manner.doubt
    blocks = np.concatenate([blocks, won, -won], axis=1)
    seller, buyer = resamples(blocks.shape[1], RESAMPLES, appraiser.play_outs.seed) @ blocks
    verdicts = appraiser.judge(sale.state, map(sale.at, prices), games, GameRange.PRICING)
    return _pricing(sale, prices, verdicts, seller, buyer)


def price_by_evaluator(glance: Glance, sale: Sale, known: Verdict) -> Pricing:
    """From what is known of the trade at its stated price. The evaluator says what other prices change."""
    prices = sorted({*sale.spaced(EVALUATED_PRICES), sale.nearest(sale.stated)})
    verdicts = glance.varied(known, sale.after(sale.stated), map(sale.after, prices))
    seller, buyer = (
        np.array([each.changes[side] for each in verdicts]).T for side in (sale.seller, sale.buyer)
    )
    return _pricing(sale, prices, verdicts, seller, buyer[[0, 2, 1]])


def _pricing(
    sale: Sale, prices: list[int], verdicts: list[Verdict], seller: Floats, buyer: Floats
) -> Pricing:
    """The two sides' gains by price: a row of those found, and then rows of what they might have been."""
    floor, cap, nash = _answers(prices, seller, buyer)
    floor = np.where(np.isnan(floor[0]), floor, np.nan_to_num(floor, nan=sale.highest))
    cap = np.where(np.isnan(cap[0]), cap, np.nan_to_num(cap, nan=sale.lowest))
    curve = dict(zip(prices, verdicts, strict=True))
    return Pricing(sale, curve, *(_with_interval(each, sale) for each in (floor, cap, nash)))


def _block_gains(appraiser: Appraiser, sale: Sale, prices: list[int], games: int) -> Floats:
    """The wins gained by [seller or buyer, block of games, price]."""
    base, *played = appraiser.play_outs.play([sale.state, *map(sale.after, prices)], games, GameRange.PRICING)
    starts = np.unique(np.arange(_BLOCKS) * len(base) // _BLOCKS)
    gains = [
        [np.add.reduceat(each.scores(side) - base.scores(side), starts) for each in played]
        for side in (sale.seller, sale.buyer)
    ]
    return np.array(gains).transpose(0, 2, 1)


def _answers(prices: list[int], seller: Floats, buyer: Floats) -> tuple[Floats, Floats, Floats]:
    """For each row of gains by price: the two break-evens and the Nash price, or NaN."""
    fine = np.unique([*np.linspace(prices[0], prices[-1], _FINE_PRICES), *prices])
    sells, buys = (np.array([np.interp(fine, prices, row) for row in side]) for side in (seller, buyer))
    product = np.where((sells > 0) & (buys > 0), sells * buys, 0)
    return (
        np.where((sells >= 0).any(axis=1), fine[(sells >= 0).argmax(axis=1)], np.nan),
        np.where((buys >= 0).any(axis=1), fine[::-1][(buys >= 0)[:, ::-1].argmax(axis=1)], np.nan),
        np.where(product.any(axis=1), fine[product.argmax(axis=1)], np.nan),
    )


def _with_interval(answers: Floats, sale: Sale) -> Estimate | None:
    """From the answer for all the games, followed by those for the resamples."""
    if np.isnan(answers[0]):
        return None
    step = max(1, (sale.highest - sale.lowest) / (_FINE_PRICES - 1))
    value, low, high = map(round, resampled(answers, step))
    return Estimate(value, max(low, min(value, sale.lowest)), min(high, max(value, sale.highest)))
