"""Everything that can be said about a position. Each part is worked out when it is first asked for."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Literal

import numpy as np
from numpy.typing import NDArray

from boardmath.core.intervals import Estimate
from boardmath.core.words import money
from boardmath.core.workers import IN_PROCESS, Workers
from boardmath.monopoly.advice.appraiser import Appraiser, parties
from boardmath.monopoly.advice.economy import Economy
from boardmath.monopoly.advice.glance import Glance
from boardmath.monopoly.advice.play_outs import PLAIN, MonopolyPlayOuts, can_stop_short
from boardmath.monopoly.advice.prices import Pricing, Sale, price_by_evaluator, price_by_play, sales_in
from boardmath.monopoly.advice.reach import Reach
from boardmath.monopoly.advice.standing import Plan, plan
from boardmath.monopoly.advice.suggestions import Search, Suggestion, search
from boardmath.monopoly.engine.config.position import Position, Trade, Transfer
from boardmath.monopoly.engine.config.settings import EXPERT, Strategy
from boardmath.monopoly.engine.simulator import Simulator
from boardmath.monopoly.engine.state import Deal, GameState
from boardmath.play.advice import Advice, Spread
from boardmath.play.games import Games, Verdict

FEWEST_GAMES = 40
MOST_EFFORT = 200_000
"""Only win rates and the file's own trades get more games when a position asks for more than this."""
WAYS_SHARE = 5
"""Each other way of playing on gets this fraction of the games."""
MOST_DISAGREEMENT = 0.08
"""At a table of four: the mean gap from the games beyond which the evaluator isn't relied on."""

RaceState = Literal["ahead", "being_caught", "behind"]


@dataclass(frozen=True)
class JudgedTrade:
    name: str
    transfers: Sequence[Transfer]
    deal: Deal
    traders: list[int]
    after: GameState
    verdict: Verdict


class MonopolyAdvice(Advice[GameState]):
    ways: ClassVar = {
        "expertly": EXPERT,
        "freely": Strategy(strategy="growth"),
        "reluctantly": Strategy(strategy="growth", seller_share=0.8, patience=10),
    }

    def __init__(
        self,
        position: Position,
        workers: Workers = IN_PROCESS,
        player: int | None = None,
        precision: float | None = None,
        progress: Callable[[str], None] = lambda message: None,
        *,
        quick: bool = False,
    ) -> None:
        """With a `precision`, the file's trades are played until every interval is that narrow."""
        super().__init__(position.names(), position.strategies(), player, quick)
        self.position, self.workers, self.precision, self.progress = position, workers, precision, progress
        self.state, self.currency = position.state(), position.currency or position.board.currency or None
        self.advised = list(self.everyone) if player is None else [player]
        self.to_the_end, self.glance = self.play_outs_among(self.strategies), Glance(position.board)

    def play_outs_among(self, strategies: Sequence[Strategy]) -> MonopolyPlayOuts:
        simulator = Simulator(self.position.board, strategies, self.position.max_rounds)
        return MonopolyPlayOuts(simulator, self.position.seed, self.workers)

    @cached_property
    def disagreement(self) -> float | None:
        """The evaluator's mean gap from the games, if it is too far off here to be relied on."""
        if self.quick or not can_stop_short(self.to_the_end.simulator):
            return None
        gaps = np.abs(self.glance.chances(self.state) - [each.value for each in self.win_rates])
        noise = np.mean([each.half_width for each in self.win_rates])
        return float(gaps.mean()) if gaps.mean() - noise / 2 > MOST_DISAGREEMENT * 4 / len(gaps) else None

    @cached_property
    def appraiser(self) -> Appraiser:
        full = self.to_the_end
        if not self.quick and (self.disagreement or not can_stop_short(full.simulator)):
            return Appraiser(full)
        short = MonopolyPlayOuts(full.simulator, full.seed, full.workers, short=True)
        return Appraiser(short, self.glance, quick=self.quick)

    @property
    def stops_short(self) -> bool:
        return self.appraiser.play_outs is not self.to_the_end

    @property
    def economy(self) -> Economy:
        return self.appraiser.economy

    @property
    def reach(self) -> Reach:
        return self.appraiser.reach

    def money(self, amount: float) -> str:
        return money(amount, self.currency)

    def share_of_games(self, divisor: int) -> int:
        return max(FEWEST_GAMES, min(self.position.games, MOST_EFFORT) // divisor)

    @cached_property
    def as_it_stands(self) -> Games:
        self.progress(f"Playing the position to the end {self.to_the_end.count(self.position.games):,} times")
        return self.to_the_end.play([self.state], self.position.games)[0]

    @cached_property
    def win_rates(self) -> list[Estimate]:
        if self.quick:
            return self.glance.win_rates(self.state)
        return [self.as_it_stands.win_rate(each) for each in self.everyone]

    @property
    def favorite(self) -> int:
        return max(self.everyone, key=lambda each: self.win_rates[each].value)

    def win_rates_after(self, verdict: Verdict) -> list[float]:
        """Short games are trusted for a change, and whole ones for where it starts from."""
        if not self.stops_short:
            return list(verdict.win_rates)
        rates = np.maximum(0, [self.win_rates[me].value + verdict.changes[me].value for me in self.everyone])
        return [float(each) for each in rates / rates.sum()]

    @cached_property
    def win_ranges(self) -> list[Spread]:
        games = self.share_of_games(WAYS_SHARE)
        if self.other_ways:
            self.progress("Playing on in other ways")
        return self.spreads(
            self.win_rates, lambda way: [*map(way.play([self.state], games)[0].win_rate, self.everyone)]
        )

    def ranges(self, trade: JudgedTrade | Suggestion) -> list[Spread]:
        """Of each player's change in win chance. The games are remembered, so asking again costs little."""
        after, games = self.appraiser.after(self.state, trade.deal), self.share_of_games(WAYS_SHARE)
        return self.spreads(
            trade.verdict.changes, lambda way: way.judge(self.state, [after], games)[0].changes
        )

    @cached_property
    def _endings(self) -> NDArray[np.void]:
        games = self.share_of_games(10 if self.to_the_end.manner is PLAIN else 50)
        return self.to_the_end.simulator.play(self.state, games, seed=self.position.seed, threads=None)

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

    @cached_property
    def jail_gains(self) -> dict[int, float]:
        """For each prisoner who has the choice: what leaving now adds to their chance, by the evaluator."""
        fine, players = self.position.board.rules.jail_fine, self.state.players
        free_to_go = (me for me in self.everyone if players[me].jail_cards or players[me].cash >= fine)
        return {
            me: self.glance.gain_by_leaving(self.state, me)
            for me in free_to_go
            if players[me].jail_tries is not None
        }

    @cached_property
    def bids(self) -> dict[int, dict[int, int]]:
        """For each deed in the bank: the most that each player should pay for it, by the evaluator."""
        unsold = [at for at in self.economy.deeds if self.state.owners[at] is None]
        return {at: {me: self.glance.bid(self.state, me, at) for me in self.advised} for at in unsold}

    @cached_property
    def plans(self) -> list[Plan]:
        if not self.appraiser.glance:
            self.progress("Trying reserves")
        return [plan(self.appraiser, self.state, each, self.share_of_games(10)) for each in self.everyone]

    @cached_property
    def trades(self) -> list[JudgedTrade]:
        return [self._judged(trade) for trade in self.position.trades]

    def _judged(self, trade: Trade) -> JudgedTrade:
        self.progress(f"Judging '{trade.name}'")
        deal = self.position.deal(trade.transfers)
        after = self.appraiser.after(self.state, deal)
        if self.precision and not self.quick:
            verdict = self.to_the_end.judge_to(self.state, after, self.precision)
        else:
            (verdict,) = self.appraiser.judge(self.state, [deal], self.position.games)
        named = (name for each in trade.transfers for name in (each.giver, each.to))
        traders = sorted({*parties(self.state, deal), *map(self.position.player_index, named)})
        return JudgedTrade(trade.name, trade.transfers, deal, traders, after, verdict)

    @cached_property
    def prices(self) -> dict[str, list[Pricing]]:
        """By a trade's name: one for each seller."""
        return {trade.name: list(self._priced(trade)) for trade in self.trades}

    def _priced(self, trade: JudgedTrade) -> Iterator[Pricing]:
        for sale in sales_in(self.appraiser, self.state, trade.deal):
            if self.appraiser.glance:
                yield price_by_evaluator(self.glance, sale, trade.verdict)
            else:
                self.progress(f"Pricing '{trade.name}'")
                yield price_by_play(self.appraiser, sale, self.share_of_games(10))

    def turning_price(self, trade: JudgedTrade, me: int) -> tuple[Sale, Estimate] | None:
        """Where a party breaks even, if any price that can be paid changes their answer."""
        own = [each for each in self.prices[trade.name] if me in (each.sale.buyer, each.sale.seller)]
        if len(own) != 1:
            return None
        sale = own[0].sale
        even = own[0].buyer_break_even if me == sale.buyer else own[0].seller_break_even
        if even is None or not sale.lowest < even.value < sale.highest:
            return None
        # A verdict can rest on other ways of playing, or on more games than the price does.
        suits = (even.value >= sale.stated) == (me == sale.buyer)
        is_against = self.ranges(trade)[me].ruling == ("decline" if suits else "accept")
        return None if is_against else (sale, even)

    @cached_property
    def search(self) -> Search:
        games = self.share_of_games(1 if self.appraiser.glance else 2)  # the evaluator's race takes no games
        return search(self.appraiser, self.state, games, self.player, self.progress)
