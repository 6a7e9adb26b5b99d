"""The ways of looking at a state, together: the frontier, the evaluator and played games."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from boardmath.monopoly.advice.economy import Economy
from boardmath.monopoly.advice.glance import Glance
from boardmath.monopoly.advice.play_outs import MonopolyPlayOuts
from boardmath.monopoly.advice.reach import Reach
from boardmath.monopoly.engine.state import Deal, GameState, solvent
from boardmath.play.games import Verdict
from boardmath.play.play_outs import GameRange


class Appraiser:
    def __init__(
        self, play_outs: MonopolyPlayOuts, glance: Glance | None = None, *, quick: bool = False
    ) -> None:
        """With a `glance`, the evaluator is trusted to choose what to play. If `quick`, nothing is played."""
        self.play_outs, self.glance, self.quick = play_outs, glance, quick
        self.economy = Economy(play_outs.simulator.board)
        self.reach = Reach(self.economy)

    def after(self, state: GameState, deal: Deal) -> GameState:
        return state.after(deal, self.economy.board)

    def judge(
        self, state: GameState, deals: Iterable[Deal], games: int, game_range: GameRange = GameRange.JUDGING
    ) -> list[Verdict]:
        afters = [self.after(state, deal) for deal in deals]
        if self.glance and self.quick:
            return self.glance.judge(state, afters)
        return self.play_outs.judge(state, afters, games, game_range)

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
