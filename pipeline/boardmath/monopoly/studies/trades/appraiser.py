"""What the article's measures work with: the frontier, the judge, and deals whose price is left open."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from boardmath.monopoly.advice.economy import Economy
from boardmath.monopoly.advice.judge import MonopolyJudge
from boardmath.monopoly.advice.reach import Reach
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.engine.state import Deal, GameState, solvent
from boardmath.play.judge.sitting import Figures

MOST_EFFORT = 5000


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

    def at(self, price: int) -> Deal:
        return paying(self.terms, self.buyer, self.seller, price)

    def after(self, price: int) -> GameState:
        return self.state.after(self.at(price), self.board)

    def nearest(self, price: int) -> int:
        return min(self.highest, max(self.lowest, price))


class Appraiser:
    def __init__(self, judge: MonopolyJudge, reach: Reach | None = None) -> None:
        self.judge, self.reach = judge, reach or Reach(Economy(judge.board))
        self.economy = self.reach.economy

    def after(self, state: GameState, deal: Deal) -> GameState:
        return state.after(deal, self.economy.board)

    def effort(self, share: float) -> float:
        return share * min(MOST_EFFORT, float(self.judge.docket["effort"]))

    def changes(self, deals: Iterable[Deal], effort: float) -> list[Figures]:
        """From the judge's position."""
        return self.judge.compare([self.after(self.judge.state, deal) for deal in deals], effort)

    def open_sale(self, state: GameState, terms: Deal, buyer: int, seller: int) -> Sale:
        """The seller pays only in a swap, or to cover the buyer's interest."""
        means = self.means(state, terms)
        lowest = (
            -means[seller] if seller in terms.deeds.values() else max(-means[seller], min(0, means[buyer]))
        )
        return Sale(self.economy.board, state, terms, buyer, seller, lowest, means[buyer])

    def means(self, state: GameState, deal: Deal) -> list[int]:
        """Each player's cash once a deal is done and its interest is paid. It may be negative."""
        return [player.cash for player in self.after(state, deal).players]

    def list_gain(self, state: GameState, deeds: Mapping[int, int], player: int) -> int:
        """The list price of the deeds that a player takes, less that of those they give."""
        taken = [at for at, taker in deeds.items() if taker == player]
        given = [at for at in deeds if state.owners[at] == player]
        return self.economy.list_price(taken, state) - self.economy.list_price(given, state)

    def at_list_prices(self, state: GameState, positions: Iterable[int], buyer: int) -> Deal:
        """The buyer takes those of these deeds that rivals hold, and pays each rival their list price."""
        deal = Deal({at: buyer for at in positions if state.owners[at] != buyer})
        for seller in solvent(state):
            if seller != buyer:
                deal = paying(deal, buyer, seller, -self.list_gain(state, deal.deeds, seller))
        return deal


def parties(state: GameState, deal: Deal) -> list[int]:
    givers = (owner for at in deal.deeds if (owner := state.owners[at]) is not None)
    return sorted(
        {*givers, *deal.deeds.values(), *deal.jail_cards, *(each for each, cash in deal.cash.items() if cash)}
    )


def paying(deal: Deal, buyer: int, seller: int, price: int) -> Deal:
    """The deal with a further payment. A negative price goes the other way."""
    cash = dict(deal.cash)
    cash[buyer], cash[seller] = cash.get(buyer, 0) - price, cash.get(seller, 0) + price
    return replace(deal, cash={player: change for player, change in sorted(cash.items()) if change})
