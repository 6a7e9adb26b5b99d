"""Everything that can be said about a position: the judge's answer, and the exact figures beside it."""

from collections.abc import Sequence
from dataclasses import dataclass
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
from boardmath.monopoly.judge.case import AFTER_PLAN, AS_STATED, CHANCES, MOVES, RULED_OUT, UNTOUCHED
from boardmath.play.judge.prices import IS_VAGUE, TURNS
from boardmath.play.judge.sitting import Reason, Spread, reasons_in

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
    why: list[Reason]

    @property
    def traders(self) -> list[int]:
        return list(self.changes.verdicts)

    def _sale_of(self, me: int) -> Pricing | None:
        own = [each for each in self.prices if me in each.turns]
        return own[0] if len(own) == 1 else None

    def turning_price(self, me: int) -> tuple[Pricing, Estimate] | None:
        """Where a party breaks even, if the games tell of a price that changes their answer."""
        if not (sale := self._sale_of(me)):
            return None
        even = sale.buyer_break_even if me == sale.buyer else sale.seller_break_even
        return (sale, even) if even and sale.turns[me] == TURNS else None

    def is_vague(self, me: int) -> bool:
        return bool((sale := self._sale_of(me)) and sale.turns[me] == IS_VAGUE)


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
            record["named"] = sum(1 << me for me in named)
        judge.ask(CHANCES, goes_on=True)

        self.chances, self.at_hand = judge.chances(), int(judge.case["advised"])
        self.win_rates = self.chances.main
        self.trades = [self._judged(index, AS_STATED) for index in range(len(deals))]
        fates = enumerate(judge.case["trades"]["fate"][: len(deals)])
        self.trades_after_plan = {
            self.trades[index].name: None if fate == RULED_OUT else self._judged(index, AFTER_PLAN)
            for index, fate in fates
            if fate != UNTOUCHED
        }
        """Those of the player at hand, if the advised plan clearly gains. None for one that it rules out."""
        self.offers: list[Offer] = judge.offers() if searches else []
        self._decisions = {self.at_hand: judge.decision(self.at_hand)}

    def money(self, amount: float) -> str:
        return money(amount, self.currency)

    def after(self, deal: Deal) -> GameState:
        return self.state.after(deal, self.position.board)

    @property
    def favorite(self) -> int:
        return self.judge.favorite

    def decision(self, me: int) -> Decision:
        if me not in self._decisions:
            self.judge.ask(MOVES, me)
            self._decisions[me] = self.judge.decision(me)
        return self._decisions[me]

    def plan(self, me: int, rank: int = 0) -> Plan:
        return plan_of(self.economy, self.state, me, self.decision(me).moves[rank].steps)

    def _judged(self, index: int, stage: int) -> JudgedTrade:
        trade, judge = self.position.trades[index], self.judge
        deal, why = self.position.deal(trade.transfers), reasons_in(judge.case["trades"][index]["why"])
        changes, prices = judge.trade(index, stage), [*judge.prices(index, stage)]
        return JudgedTrade(trade.name, trade.transfers, deal, self.after(deal), changes, prices, why)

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
