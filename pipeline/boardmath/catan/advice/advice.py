"""Advice on a position: who is winning, and what its trades do. Play-outs check the evaluator."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import ClassVar, NamedTuple

from boardmath.catan.advice.counsel import Counsel
from boardmath.catan.advice.openings import Opening, best_openings
from boardmath.catan.board.catanatron.ways import TableOffer
from boardmath.catan.board.config import CatanBoard
from boardmath.catan.board.hands import Trade
from boardmath.catan.engine import state as phases
from boardmath.catan.engine.actions import trade_in_words
from boardmath.catan.engine.asking import around_last_trade, instant_change, quick_chances
from boardmath.catan.engine.config import Strategy
from boardmath.catan.engine.from_board import setup_of
from boardmath.catan.engine.simulator import DOUBT, Simulator, Start, chance_from, change_from
from boardmath.catan.engine.umpire import EXPERT, GREEDY, SHY_EXPERT, Umpire
from boardmath.core.intervals import Estimate
from boardmath.core.workers import Workers
from boardmath.play.advice import AS_STATED, Advice, Spread
from boardmath.play.play_outs import Manner, PlayOuts

GAMES = 600
SUGGESTIONS = 3
OTHER_WAYS_SHARE = 3
"""Each other way of playing on gets this fraction of the games."""
_MANNER = Manner(worth=1, doubt=DOUBT, piece=20)


class Judged(NamedTuple):
    """A win chance, or a change in one."""

    instant: float
    """By the evaluator."""
    played: Spread | None

    @property
    def value(self) -> float:
        return self.played.main.value if self.played else self.instant

    @property
    def range(self) -> tuple[float, float]:
        values = [self.instant, *(self.played.range if self.played else ())]
        return min(values), max(values)

    @property
    def verdict(self) -> str:
        """A trade is worth less than games can measure, so the evaluator rules unless they contradict it."""
        if self.instant > 0:
            return "depends" if self.played and self.played.losses else "accept"
        return "depends" if self.played and self.played.gains else "decline"


class JudgedTrade(NamedTuple):
    trade: Trade
    changes: list[Judged]
    """By seat."""

    @property
    def parties(self) -> list[str]:
        return [self.trade.transfers[0].giver, self.trade.transfers[0].to]


class CatanAdvice(Advice[Start]):
    ways: ClassVar = {each.describe(): each for each in (EXPERT, SHY_EXPERT, GREEDY)}

    def __init__(
        self,
        board: CatanBoard,
        workers: Workers,
        player: int | None = None,
        strategy: Strategy = EXPERT,
        games: int = GAMES,
        seed: int = 1,
    ) -> None:
        """With no `games`, it goes by the evaluator alone."""
        super().__init__(board.names_in_play, [strategy] * len(board.names_in_play), player, quick=not games)
        self.board, self.workers, self.games, self.seed = board, workers, games, seed
        self.setup, self.play_outs = setup_of(board), self.play_outs_among(self.strategies)

    def play_outs_among(self, strategies: Sequence[Strategy]) -> PlayOuts[Start]:
        return PlayOuts(Simulator(strategies, weigh_luck=True), _MANNER, self.seed, self.workers)

    @property
    def is_drafting(self) -> bool:
        return bool(self.setup.state["phase"] <= phases.FIRST_ROADS)

    @cached_property
    def chances(self) -> list[Judged]:
        def by(way: PlayOuts[Start]) -> list[Estimate]:
            (games,) = way.play([self.setup], self._games_for(way))
            return [chance_from(games.scores(me)) for me in self.everyone]

        return self._judged(quick_chances(self.setup).tolist(), by)

    @cached_property
    def openings(self) -> list[tuple[Opening, Judged]]:
        def played(opening: Opening) -> Spread:
            (games,) = self.play_outs.play([opening.end], -(-self.games // 2))
            return Spread({AS_STATED: chance_from(games.scores(opening.seat))})

        found = best_openings(self.setup, self.player)
        return [(each, Judged(each.chance, None if self.quick else played(each))) for each in found]

    @cached_property
    def counsel(self) -> list[Counsel]:
        """For the chosen player, or else for the actor and everyone whose hand is known."""
        if self.is_drafting or Umpire(self.setup).now["phase"] == phases.OVER:
            return []
        actor = self.names[self.setup.state["actor"]]
        known = [name for name in self.names if isinstance(self.board.standing(name).hand, dict)]
        is_asked = self.board.to_move or self.setup.state["phase"] != phases.BEFORE_ROLL or not known
        everyone = dict.fromkeys([*[actor] * bool(is_asked), *known])
        advised = everyone if self.player is None else [self.names[self.player]]
        barred = {actor: self.board.ways.barred_hexes}
        return [
            Counsel(self.setup, self.names, self.names.index(name), name in known, barred.get(name, ()))
            for name in advised
        ]

    @cached_property
    def trades(self) -> list[JudgedTrade]:
        board, offer = self.board, self.board.turn.offer
        waiting = []
        if offer and not board.must_confirm:
            waiting.append(Trade(name="the offer on the table", transfers=offer))
        waiting += [
            Trade(name=f"the offer that {name} accepted"[:200], transfers=board.offer_to(name))
            for name in board.turn.accepted_by
        ]
        return [self._judge(each) for each in (*waiting, *self.board.trades)]

    @cached_property
    def suggestions(self) -> list[JudgedTrade]:
        """Those that the evaluator thinks both sides gain by, the best for the offerer first."""
        found, ways = [], self.board.ways
        for deal in (each for one in self.counsel if ways.can_trade for each in one.offers()):
            terms = TableOffer(give=deal[0].cards, get=deal[1].cards)
            if deal[0].giver == self.board.mover and terms in ways.declined:
                continue
            changes = instant_change(self.setup, self.names, deal)
            mine, theirs = (changes[self.names.index(each.giver)] for each in deal)
            if min(mine, theirs) > 0:
                found.append((mine, Trade(name=trade_in_words(deal)[:200], transfers=deal)))
        return [self._judge(trade) for _, trade in sorted(found, key=lambda each: -each[0])[:SUGGESTIONS]]

    def _judge(self, trade: Trade) -> JudgedTrade:
        def by(way: PlayOuts[Start]) -> list[Estimate]:
            before, after = way.play(setups, self._games_for(way))
            return [change_from(after.scores(me) - before.scores(me)) for me in self.everyone]

        setups = around_last_trade(self.setup, self.names, trade.transfers)
        return JudgedTrade(trade, self._judged(instant_change(self.setup, self.names, trade.transfers), by))

    def _judged(
        self, instant: Sequence[float], figures_by: Callable[[PlayOuts[Start]], list[Estimate]]
    ) -> list[Judged]:
        played = [None] * len(instant) if self.quick else self.spreads(figures_by(self.play_outs), figures_by)
        return list(map(Judged, instant, played))

    def _games_for(self, way: PlayOuts[Start]) -> int:
        return self.games if way is self.play_outs else -(-self.games // OTHER_WAYS_SHARE)
