"""Everything that can be said about a position: the judge's answer, and the exact figures beside it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from boardmath.core.intervals import Estimate
from boardmath.core.words import money
from boardmath.monopoly.advice.economy import Economy
from boardmath.monopoly.advice.judge import PLAIN_GAMES, QUICK, WAYS, Decision, MonopolyJudge, Offer, Pricing
from boardmath.monopoly.advice.reach import Reach
from boardmath.monopoly.advice.standing import Plan, plan_of
from boardmath.monopoly.engine.config.position import Position, Transfer
from boardmath.monopoly.engine.simulator import Simulator
from boardmath.monopoly.engine.state import Deal, GameState
from boardmath.monopoly.judge.case import CHANCES, MOVES, PRICES, TRADES
from boardmath.play.judge.sitting import Spread

RaceState = Literal["ahead", "being_caught", "behind"]


@dataclass(frozen=True)
class JudgedTrade:
    name: str
    transfers: Sequence[Transfer]
    deal: Deal
    after: GameState
    changes: Spread
    prices: list[Pricing]
    """One for each seller."""

    @property
    def traders(self) -> list[int]:
        return list(self.changes.verdicts)

    def turning_price(self, me: int) -> tuple[Pricing, Estimate] | None:
        """Where a party breaks even, if any price that can be paid changes their answer."""
        own = [each for each in self.prices if me in (each.buyer, each.seller)]
        if len(own) != 1:
            return None
        even = own[0].buyer_break_even if me == own[0].buyer else own[0].seller_break_even
        return (own[0], even) if even and min(own[0].curve) < even.value < max(own[0].curve) else None


class MonopolyAdvice:
    def __init__(
        self,
        position: Position,
        threads: int | None = 1,
        player: int | None = None,
        precision: float | None = None,
        *,
        quick: bool = False,
        searches: bool = True,
    ) -> None:
        """With a `player`, it is for that player alone. A `precision` is for the file's trades."""
        self.position, self.player, self.searches = position, player, searches
        self.names, self.strategies, self.state = position.names(), position.strategies(), position.state()
        self.currency = position.currency or position.board.currency or None
        self.everyone = range(len(self.names))
        self.advised = list(self.everyone) if player is None else [player]
        self.effort = QUICK if quick else position.games / PLAIN_GAMES
        self.economy = Economy(position.board)
        self.reach = Reach(self.economy)

        deals = [position.deal(each.transfers) for each in position.trades]
        self.judge = judge = MonopolyJudge(
            position.board, self.strategies, position.max_rounds, threads, WAYS
        )
        judge.put(self.state, self.effort, position.seed, deals, player)
        judge.docket["precision"], judge.case["searches"] = precision or 0, searches
        for record, trade in zip(judge.case["trades"], position.trades, strict=False):
            named = {
                position.player_index(name) for each in trade.transfers for name in (each.giver, each.to)
            }
            record["judged"]["parties"] = sum(1 << me for me in named)
        judge.ask(CHANCES, goes_on=True)

        self.chances, self.at_hand = judge.chances(), int(judge.case["advised"])
        self.win_rates = self.chances.main
        self.trades = [
            JudgedTrade(each.name, each.transfers, deal, self.after(deal), judge.trade(n), [*judge.prices(n)])
            for n, (each, deal) in enumerate(zip(position.trades, deals, strict=True))
        ]
        self.offers: list[Offer] = judge.offers() if searches else []
        self._decisions = {self.at_hand: judge.decision(self.at_hand)}

    def money(self, amount: float) -> str:
        return money(amount, self.currency)

    def after(self, deal: Deal) -> GameState:
        return self.state.after(deal, self.position.board)

    @property
    def favorite(self) -> int:
        return max(self.everyone, key=lambda me: self.win_rates[me].value)

    def decision(self, me: int) -> Decision:
        if me not in self._decisions:
            self.judge.ask(MOVES, me)
            self._decisions[me] = self.judge.decision(me)
        return self._decisions[me]

    def plan(self, me: int, rank: int = 0) -> Plan:
        return plan_of(self.economy, self.state, me, self.decision(me).moves[rank].steps)

    @cached_property
    def trades_after_plan(self) -> dict[str, JudgedTrade | None]:
        """The trades of the player at hand, judged again once a plan that clearly gains is carried out.

        The two draw on the same cash, and a trade can seem to gain just by prompting its taker to build.
        None stands for a trade that the plan rules out.
        """
        me, plan = self.at_hand, self.plan(self.at_hand)
        if not plan.changes or self.decision(me).moves[0].change[me].low <= 0:
            return {}
        own = [each for each in self.trades if me in each.traders]
        found: dict[str, JudgedTrade | None] = dict.fromkeys(each.name for each in own)
        if still_open := [each for each in own if self._is_open(each.deal, plan.after)]:
            judge = self.judge.beside(plan.after, QUICK, [each.deal for each in still_open])
            judge.ask(CHANCES)
            judge.docket["effort"] = self.effort
            judge.ask(TRADES)
            for n, each in enumerate(still_open):
                for sale in each.prices:
                    if me in (sale.buyer, sale.seller):
                        judge.ask(PRICES, n * len(self.names) + sale.seller)
                found[each.name] = replace(each, changes=judge.trade(n), prices=[*judge.prices(n)])
        return found

    def _is_open(self, deal: Deal, state: GameState) -> bool:
        is_built = any(
            state.buildings[each] for at in deal.deeds for each in self.economy.set_with(at).positions
        )
        return not is_built and min(each.cash for each in state.after(deal, self.position.board).players) >= 0

    @cached_property
    def bids(self) -> dict[int, dict[int, int]]:
        """For each deed in the bank: the most that each player should pay for it."""
        unsold = [at for at in self.economy.deeds if self.state.owners[at] is None]
        return {at: {me: self.judge.bid(at, me) for me in self.advised} for at in unsold}

    @cached_property
    def _endings(self) -> NDArray[np.void]:
        games = max(40, round(min(self.effort, 5000) * max(0.6, self.judge.docket["ways"][0]["worth"] / 10)))
        simulator = Simulator(self.position.board, self.strategies, self.position.max_rounds)
        return simulator.play(self.state, games, seed=self.position.seed, threads=self.judge.threads)

    @property
    def bankrupt_in(self) -> NDArray[np.int16]:
        return self._endings["bankrupt_in"]

    @property
    def expected_rounds(self) -> int:
        return max(1, round(float(self._endings["rounds"].mean())))

    @cached_property
    def race_states(self) -> list[RaceState]:
        """`ahead` is the favorite. `being_caught` isn't, but collects the most rent as things stand."""
        epts = [self.economy.ept(self.state, me) for me in self.everyone]
        leads = np.isclose(epts, max(epts)) & (max(epts) > min(epts))
        return [
            "ahead" if me == self.favorite else "being_caught" if leads[me] else "behind"
            for me in self.everyone
        ]
