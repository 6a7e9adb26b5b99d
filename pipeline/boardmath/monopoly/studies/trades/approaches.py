"""Buying a group from several opponents: each order of approach, and what it gives away.

A seller who suspects nothing asks the list price, and so does everyone in one simultaneous offer. One who has
seen an earlier purchase guesses the target with some probability, and then asks the Nash price for completing
the group, if that is more. Where no price suits both, there is no Nash price: such a seller holds out for
their break-even price, or refuses if the buyer can't pay it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations

from boardmath.core.intervals import Estimate
from boardmath.monopoly.engine.state import Deal, GameState, solvent
from boardmath.monopoly.judge.case import PRICES, TRADES
from boardmath.monopoly.studies.trades.appraiser import Appraiser, paying

MOST_SELLERS = 4
MOST_TARGETS = 2
PRICING_SHARE, IMPACT_SHARE = 0.02, 0.08
"""Of the position's effort."""


@dataclass(frozen=True)
class Seller:
    player: int
    deeds: list[int]
    list_price: int
    knowing_price: Estimate | None
    """What they ask once they have guessed. None if they refuse."""
    has_nash_price: bool


@dataclass(frozen=True)
class Order:
    sellers: tuple[Seller, ...]
    at_once: bool
    information_cost: Estimate
    """Given that nobody refuses."""
    p_refused: float


@dataclass(frozen=True)
class Target:
    buyer: int
    color_group: str
    sellers: list[Seller]
    impact: Estimate
    """The buyer's change in win chance from getting it all at list prices."""
    games: int
    """At each price that was tried."""

    @property
    def list_price(self) -> int:
        return sum(seller.list_price for seller in self.sellers)

    def orders(self, p_guess: float) -> list[Order]:
        """The simultaneous offer, and then the orders from the safest and cheapest."""
        in_turn = [_order(each, p_guess) for each in permutations(self.sellers)]
        in_turn.sort(key=lambda order: (order.p_refused, order.information_cost.value))
        return [Order(tuple(self.sellers), True, Estimate(0.0, 0.0, 0.0), 0.0), *in_turn]


def _order(sellers: tuple[Seller, ...], p_guess: float) -> Order:
    asks = [(each.knowing_price, each.list_price) for each in sellers[1:] if each.knowing_price]
    cost = Estimate(*(p_guess * sum(max(0, ask[i] - plain) for ask, plain in asks) for i in range(3)))
    return Order(sellers, False, cost, 1 - (1 - p_guess) ** (len(sellers) - 1 - len(asks)))


def targets(appraiser: Appraiser, state: GameState, buyer: int) -> list[Target]:
    """Of the split sets that the buyer has the cash for, those that raise their frontier most."""

    def raised(deal: Deal) -> float:
        after = appraiser.after(state, deal)
        return appraiser.reach.at_cash(after, buyer) + appraiser.reach.ceiling(after, buyer) / 4

    found = sorted(_split_sets(appraiser, state, buyer), key=lambda each: -raised(each[1]))
    return [_priced(appraiser, state, buyer, name, deal) for name, deal in found[:MOST_TARGETS]]


def _split_sets(appraiser: Appraiser, state: GameState, buyer: int) -> Iterator[tuple[str, Deal]]:
    for deed_set in appraiser.economy.sets:
        missing = [at for at in deed_set.positions if state.owners[at] != buyer]
        holders = {state.owners[at] for at in missing}
        if None not in holders and 2 <= len(holders) <= MOST_SELLERS:
            deal = appraiser.at_list_prices(state, missing, buyer)
            if appraiser.means(state, deal)[buyer] >= 0:
                yield deed_set.name, deal


def _priced(appraiser: Appraiser, state: GameState, buyer: int, name: str, deal: Deal) -> Target:
    sellers, games = [], 0
    for seller in solvent(state):
        if deeds := [at for at in deal.deeds if state.owners[at] == seller]:
            # The others have sold already, so this seller's deeds complete the set.
            price = deal.cash.get(seller, 0)
            rest = Deal({at: buyer for at in deal.deeds if at not in deeds}, deal.cash)
            last = appraiser.after(state, paying(rest, buyer, seller, -price))
            sale = Deal(dict.fromkeys(deeds, buyer), {buyer: -price, seller: price})
            judge = appraiser.judge.beside(last, appraiser.effort(PRICING_SHARE), [sale])
            judge.ask(TRADES)
            judge.ask(PRICES, seller)
            (pricing,) = judge.prices(0)
            asked, games = (
                pricing.nash or pricing.seller_break_even,
                min(c.games for c in pricing.curve.values()),
            )
            sellers.append(Seller(seller, deeds, price, asked, pricing.nash is not None))
    (changes,) = appraiser.changes([deal], appraiser.effort(IMPACT_SHARE))
    return Target(buyer, name, sellers, changes[buyer], games)
