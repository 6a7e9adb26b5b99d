"""Advice on a position: who is winning, and what its trades do. Play-outs check the evaluator."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from boardmath.catan.advice.counsel import Counsel
from boardmath.catan.advice.openings import Opening, best_openings
from boardmath.catan.board.catanatron.ways import TableOffer
from boardmath.catan.board.config import CatanBoard
from boardmath.catan.board.hands import Trade, Transfer, given_by
from boardmath.catan.board.terrain import RESOURCES
from boardmath.catan.engine import state as phases
from boardmath.catan.engine.asking import around_last_trade, instant_change, quick_chances
from boardmath.catan.engine.config import Strategy
from boardmath.catan.engine.from_board import setup_of
from boardmath.catan.engine.playouts import chance_from, change_from, play_on
from boardmath.catan.engine.setups import Setup
from boardmath.catan.engine.umpire import EXPERT, GREEDY, SHY_EXPERT, Umpire
from boardmath.core.intervals import Estimate
from boardmath.core.words import listed
from boardmath.core.workers import Workers

GAMES = 600
SUGGESTIONS = 3
WAYS = (EXPERT, SHY_EXPERT, GREEDY)
"""Ways of playing on. All but the main one get a third of the games."""


class Judged(NamedTuple):
    """A win chance, or a change in one."""

    instant: float
    played: list[Estimate]
    """By each way of playing on, the main one first. Empty if no game was played."""

    @property
    def value(self) -> float:
        return self.played[0].value if self.played else self.instant

    @property
    def range(self) -> tuple[float, float]:
        values = [self.instant, *(each.value for each in self.played)]
        return min(values), max(values)

    @property
    def verdict(self) -> str:
        """A trade is worth less than games can measure, so the evaluator rules unless they contradict it."""
        if self.instant > 0:
            return "depends" if any(each.high < 0 for each in self.played) else "accept"
        return "depends" if any(each.low > 0 for each in self.played) else "decline"


class JudgedTrade(NamedTuple):
    trade: Trade
    changes: list[Judged]
    """By seat."""

    @property
    def parties(self) -> list[str]:
        return [self.trade.transfers[0].giver, self.trade.transfers[0].to]


@dataclass
class Advice:
    board: CatanBoard
    workers: Workers
    player: str | None = None
    games: int = GAMES
    """0 for the evaluator alone."""
    seed: int = 1
    strategy: Strategy = EXPERT
    _wins: dict[tuple[object, ...], NDArray[np.float64]] = field(default_factory=dict)

    @property
    def names(self) -> list[str]:
        return self.board.names_in_play

    @cached_property
    def setup(self) -> Setup:
        return setup_of(self.board)

    @property
    def is_drafting(self) -> bool:
        return bool(self.setup.state["phase"] <= phases.FIRST_ROADS)

    @property
    def ways(self) -> list[Strategy]:
        return [self.strategy, *(each for each in WAYS if each != self.strategy)] if self.games else []

    @cached_property
    def chances(self) -> list[Judged]:
        wins = [self._play(self.setup, way) for way in self.ways]
        return [
            Judged(chance, [chance_from(each[:, seat]) for each in wins])
            for seat, chance in enumerate(quick_chances(self.setup).tolist())
        ]

    @cached_property
    def openings(self) -> list[tuple[Opening, Judged]]:
        found = best_openings(self.setup, None if self.player is None else self.names.index(self.player))
        return [
            (
                each,
                Judged(
                    each.chance,
                    [chance_from(self._play(each.end, way, 2)[:, each.seat]) for way in self.ways[:1]],
                ),
            )
            for each in found
        ]

    @cached_property
    def counsel(self) -> list[Counsel]:
        """For the chosen player, or else for the actor and everyone whose hand is known."""
        if self.is_drafting or self.has_winner:
            return []
        actor = self.names[self.setup.state["actor"]]
        known = [name for name in self.names if isinstance(self.board.standing(name).hand, dict)]
        is_asked = self.board.to_move or self.setup.state["phase"] != phases.BEFORE_ROLL or not known
        advised = [self.player] if self.player else dict.fromkeys([*[actor] * bool(is_asked), *known])
        barred = self.board.catanatron.barred_hexes if self.board.catanatron else ()
        return [
            Counsel(
                self.setup, self.names, self.names.index(name), name in known, barred if name == actor else ()
            )
            for name in advised
        ]

    @property
    def can_trade(self) -> bool:
        return self.board.catanatron is None or self.board.catanatron.can_trade

    @property
    def has_winner(self) -> bool:
        return bool(Umpire(self.setup).now["phase"] == phases.OVER)

    @cached_property
    def trades(self) -> list[JudgedTrade]:
        board, offer = self.board, self.board.turn.offer
        waiting = [Trade(name="the offer on the table", transfers=offer)] if offer else []
        waiting = [] if board.must_confirm else waiting
        waiting += [
            Trade(name=f"the offer that {name} accepted"[:200], transfers=board.offer_to(name))
            for name in board.turn.accepted_by
        ]
        return [self._judge(each) for each in (*waiting, *self.board.trades)]

    @cached_property
    def suggestions(self) -> list[JudgedTrade]:
        """Those that the evaluator thinks both sides gain by, the best for the offerer first."""
        found = []
        declined = self.board.catanatron.declined if self.board.catanatron else ()
        for transfers in (each for one in self.counsel if self.can_trade for each in one.offers()):
            there, back = transfers
            if (
                there["from"] == self.board.mover
                and TableOffer(give=there["cards"], get=back["cards"]) in declined
            ):
                continue
            deal = tuple(map(Transfer.model_validate, transfers))
            changes = instant_change(self.setup, self.names, deal)
            mine, theirs = (changes[self.names.index(each.giver)] for each in deal)
            if min(mine, theirs) > 0:
                found.append((mine, Trade(name=in_words(deal)[:200], transfers=deal)))
        return [self._judge(trade) for _, trade in sorted(found, key=lambda each: -each[0])[:SUGGESTIONS]]

    def _judge(self, trade: Trade) -> JudgedTrade:
        before, after = around_last_trade(self.setup, self.names, trade.transfers)
        gains = [self._play(after, way) - self._play(before, way) for way in self.ways]
        changes = enumerate(instant_change(self.setup, self.names, trade.transfers))
        return JudgedTrade(
            trade, [Judged(change, [change_from(g[:, seat]) for g in gains]) for seat, change in changes]
        )

    def _play(self, setup: Setup, way: Strategy, share: int = 1) -> NDArray[np.float64]:
        games = -(-self.games // (share if way == self.strategy else 3))
        key = setup.states.tobytes(), setup.unknown_cards, way, games
        if key not in self._wins:
            self._wins[key] = play_on(setup, way, games, self.seed, self.workers)
        return self._wins[key]


def cards_in_words(cards: dict[str, int]) -> str:
    return listed(f"{count} {resource}" for resource, count in cards.items() if count)


def in_words(transfers: Sequence[Transfer]) -> str:
    giver, taker = transfers[0].giver, transfers[0].to
    given, returned = (
        dict(zip(RESOURCES, given_by(name, transfers), strict=True)) for name in (giver, taker)
    )
    return f"{giver} gives {cards_in_words(given)} to {taker} for {cards_in_words(returned)}"
