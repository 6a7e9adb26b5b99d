"""Everything that can be said about a position. Each part is worked out when it is first asked for."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from boardmath.core.markov import Floats
from boardmath.core.workers import IN_PROCESS, Workers
from boardmath.monopoly.play.config.position import Position, Trade
from boardmath.monopoly.play.maths.simulator import Simulator
from boardmath.monopoly.play.maths.state import Deal, GameState
from boardmath.monopoly.trades.maths.acceptance import Stakes, stakes
from boardmath.monopoly.trades.maths.appraiser import Appraiser, parties
from boardmath.monopoly.trades.maths.deeds import DeedValue, deed_values
from boardmath.monopoly.trades.maths.outlook.trajectory import RaceState, Trajectory
from boardmath.monopoly.trades.maths.play_outs import GameRange, Games, PlayOuts, Verdict
from boardmath.monopoly.trades.maths.prices import Pricing, Sale, npv_fair, price_by_play, sales_in
from boardmath.monopoly.trades.maths.search.approaches import Target, targets
from boardmath.monopoly.trades.maths.search.paths import Path, trade_paths
from boardmath.monopoly.trades.maths.search.suggestions import Search, search
from boardmath.monopoly.trades.maths.standing import Plan, plan

FEWEST_GAMES = 40
MOST_EFFORT = 200_000
"""Only win rates and the file's own trades get more games when a position asks for more than this."""


@dataclass(frozen=True)
class JudgedTrade:
    trade: Trade
    deal: Deal
    traders: list[int]
    after: GameState
    verdict: Verdict
    npv_gains: Floats

    def stakes(self, player: int) -> Stakes:
        return stakes(self.npv_gains, player, self.traders)


@dataclass(frozen=True)
class PricedSale:
    trade: str
    sale: Sale
    stated: int
    npv_fair: int | None
    pricing: Pricing

    @property
    def tax(self) -> int | None:
        """The denial and position tax: what the seller needs above the NPV-fair price."""
        floor = self.pricing.seller_break_even
        return None if floor is None or self.npv_fair is None else floor.value - self.npv_fair


class Advice:
    def __init__(
        self,
        position: Position,
        workers: Workers = IN_PROCESS,
        player: int | None = None,
        precision: float | None = None,
        progress: Callable[[str], None] = lambda message: None,
    ) -> None:
        """With a `player`, searches are for that player alone. With a `precision`, the file's trades are
        played until every interval is that narrow."""
        self.position, self.player, self.precision, self.progress = position, player, precision, progress
        self.state, self.names = position.state(), position.names()
        self.currency = position.currency or position.board.currency or None
        self.everyone = range(len(self.names))
        self.advised = list(self.everyone) if player is None else [player]
        simulator = Simulator(position.board, position.strategies(), position.max_rounds)
        self.play_outs = PlayOuts(simulator, position.seed, workers)
        self.appraiser = Appraiser(self.play_outs)
        self.economy = self.appraiser.economy

    def share_of_games(self, divisor: int) -> int:
        return max(FEWEST_GAMES, min(self.position.games, MOST_EFFORT) // divisor)

    @cached_property
    def as_it_stands(self) -> Games:
        self.progress(f"Playing the position to the end {self.position.games:,} times")
        return self.play_outs.play([self.state], self.position.games, GameRange.JUDGING)[0]

    @property
    def favorite(self) -> int:
        return max(self.everyone, key=lambda each: self.as_it_stands.win_rate(each).value)

    @cached_property
    def _endings(self) -> NDArray[np.void]:
        return self.play_outs.simulator.play(self.state, self.share_of_games(10), seed=self.position.seed)

    @property
    def bankrupt_in(self) -> NDArray[np.int16]:
        return self._endings["bankrupt_in"]

    @property
    def expected_rounds(self) -> int:
        return max(1, round(float(self._endings["rounds"].mean())))

    @cached_property
    def trajectory(self) -> Trajectory:
        return self.appraiser.projector.trajectory(self.state, self.expected_rounds)

    @cached_property
    def race_states(self) -> list[RaceState]:
        return self.trajectory.race_states()

    @cached_property
    def plans(self) -> list[Plan]:
        self.progress("Trying reserves")
        return [plan(self.appraiser, self.state, each, self.share_of_games(10)) for each in self.everyone]

    @cached_property
    def trades(self) -> list[JudgedTrade]:
        return [self._judged(trade) for trade in self.position.trades]

    def _judged(self, trade: Trade) -> JudgedTrade:
        self.progress(f"Judging '{trade.name}'")
        deal = self.position.deal(trade.transfers)
        after = self.appraiser.after(self.state, deal)
        if self.precision:
            verdict = self.play_outs.judge_to(self.state, after, self.precision)
        else:
            (verdict,) = self.play_outs.judge(self.state, [after], self.position.games)
        named = (name for each in trade.transfers for name in (each.giver, each.to))
        traders = sorted({*parties(self.state, deal), *map(self.position.player_index, named)})
        npv_gains = self.appraiser.projector.gains(self.state, deal)
        return JudgedTrade(trade, deal, traders, after, verdict, npv_gains)

    @cached_property
    def prices(self) -> list[PricedSale]:
        priced = []
        for trade in self.position.trades:
            self.progress(f"Pricing '{trade.name}'")
            for sale, stated in sales_in(self.appraiser, self.state, self.position.deal(trade.transfers)):
                pricing = price_by_play(self.appraiser, sale, self.share_of_games(10))
                priced.append(PricedSale(trade.name, sale, stated, npv_fair(self.appraiser, sale), pricing))
        return priced

    @cached_property
    def search(self) -> Search:
        return search(self.appraiser, self.state, self.share_of_games(2), self.player, self.progress)

    @cached_property
    def deeds(self) -> list[DeedValue]:
        self.progress("Valuing each deed")
        return deed_values(self.appraiser, self.state, self.share_of_games(20))

    @cached_property
    def paths(self) -> dict[int, list[Path]]:
        self.progress("Looking up to three trades ahead")
        return {
            each: trade_paths(self.appraiser, self.state, each, self.share_of_games(25))
            for each in self.advised
        }

    @cached_property
    def targets(self) -> list[Target]:
        self.progress("Comparing orders of approach")
        games = self.share_of_games(20 if self.player is not None else 40)
        return [each for buyer in self.advised for each in targets(self.appraiser, self.state, buyer, games)]
