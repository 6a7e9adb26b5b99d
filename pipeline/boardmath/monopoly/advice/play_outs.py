"""Win chances: positions played to the end many times, on the same dice with and without a trade."""

import math
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np

from boardmath.core.progress import progress
from boardmath.core.workers import IN_PROCESS, Workers
from boardmath.monopoly.advice.games import UNFINISHED, Games, Verdict, compare, joined
from boardmath.monopoly.engine.config.settings import EXPERT
from boardmath.monopoly.engine.simulator import Simulator, can_weigh_luck
from boardmath.monopoly.engine.state import GameState
from boardmath.play.tally import Outcomes

_GAMES_PER_PIECE = 1000
_MOST_KEPT_GAMES = 50_000_000


class GameRange(IntEnum):
    """Ranges of game numbers that never meet. What is chosen on one range is measured on another."""

    JUDGING = 0
    SEARCH = 1
    FRESH = 2
    PRICING = 3


class Manner(NamedTuple):
    """A way of playing a position out."""

    worth: int
    """How many plain games each one stands in for."""
    doubt: float


PLAIN, WEIGHED, SHORT = Manner(1, 1.0), Manner(20, 0.3), Manner(60, 0.1)
"""To the end; to the end with the luck taken out; and that, but stopped early at the evaluator's figure."""
SHORT_ROUNDS = 10
FEWEST_WEIGHED = 8
_DEAR = ("expert", "frontier")


def can_stop_short(simulator: Simulator) -> bool:
    """The evaluator foretells games among plain experts, that end before their round limit."""
    as_trained = all(each.describe() == EXPERT.describe() for each in simulator.strategies)
    return as_trained and simulator.max_rounds >= 100 and can_weigh_luck(simulator.board)


_Run = tuple[GameState, int, int]  # a state, the first game's number, and how many


class PlayOuts:
    """Plays states out, and remembers the games. Results don't depend on the workers."""

    def __init__(
        self,
        simulator: Simulator,
        seed: int,
        workers: Workers = IN_PROCESS,
        first: int = 0,
        short: bool = False,
    ) -> None:
        """`first` shifts every range of games, so that play-outs with one seed can have dice of their own."""
        self.simulator, self.seed, self.workers, self.first = simulator, seed, workers, first
        is_dear = any(each.strategy in _DEAR for each in simulator.strategies)
        self.manner = SHORT if short else WEIGHED if is_dear else PLAIN
        self.weighs_luck = is_dear and can_weigh_luck(simulator.board)
        self.games_played = 0
        self._known: dict[tuple[GameState, int], Games] = {}

    def count(self, games: int) -> int:
        """The games that are played in place of so many plain ones."""
        return games if self.manner is PLAIN else max(FEWEST_WEIGHED, -(-games // self.manner.worth))

    def play(
        self, states: Sequence[GameState], games: int, game_range: GameRange, skip: int = 0
    ) -> list[Games]:
        """The same games from each state: those after the first `skip` of the range."""
        if sum(map(len, self._known.values())) > _MOST_KEPT_GAMES // self.manner.worth:
            self._known.clear()
        first, games = (game_range << 40) + self.first + skip, self.count(games)
        parts = {
            state: [self._known[state, first]] if (state, first) in self._known else [] for state in states
        }
        size = _GAMES_PER_PIECE // min(25, self.manner.worth)
        runs = [
            (state, first + start, min(size, games - start))
            for state, known in parts.items()
            for start in range(sum(map(len, known)), games, size)
        ]
        pieces = [(self._playing, self.manner, self.seed, batch) for batch in _batches(runs, size // 2)]
        played = progress(self.workers.map(_play, pieces), "Batches of games", len(pieces))
        for (state, _, count), result in zip(runs, chain.from_iterable(played), strict=True):
            parts[state].append(result)
            self.games_played += count
        for state, each in parts.items():
            self._known[state, first] = joined(each)
        return [self._known[state, first].first(games) for state in states]

    @cached_property
    def _playing(self) -> Simulator:
        plain = self.simulator
        if not self.weighs_luck:
            return plain
        rounds = SHORT_ROUNDS if self.manner is SHORT else plain.max_rounds
        return Simulator(plain.board, plain.strategies, rounds, weigh_luck=True)

    def judge(
        self,
        before: GameState,
        afters: Sequence[GameState],
        games: int,
        game_range: GameRange = GameRange.JUDGING,
        skip: int = 0,
    ) -> list[Verdict]:
        base, *others = self.play([before, *afters], games, game_range, skip)
        return [compare(base, each, len(before.players)) for each in others]

    def judge_to(
        self,
        before: GameState,
        after: GameState,
        margin: float,
        players: Sequence[int] | None = None,
        game_range: GameRange = GameRange.JUDGING,
    ) -> Verdict:
        """Plays on until these players' intervals, or everyone's, are within ± `margin`."""
        games = max(100, round(8 / margin))
        while True:
            (verdict,) = self.judge(before, [after], games, game_range)
            changes = [verdict.changes[each] for each in players] if players else verdict.changes
            widest = max(change.margin for change in changes)
            if widest <= margin:
                return verdict
            games = math.ceil(verdict.games * self.manner.worth * min(8.0, max(1.02, (widest / margin) ** 2)))


def _batches(runs: Sequence[_Run], least: int) -> Iterator[list[_Run]]:
    """Short runs travel together, so that each piece of work is worth sending."""
    batch: list[_Run] = []
    games = 0
    for run in runs:
        batch.append(run)
        games += run[2]
        if games >= least:
            yield batch
            batch, games = [], 0
    if batch:
        yield batch


def _play(piece: tuple[Simulator, Manner, int, Sequence[_Run]]) -> list[Games]:
    simulator, manner, seed, runs = piece
    played = (simulator.play(state, count, seed=seed, first=first) for state, first, count in runs)
    return [_as_games(simulator, manner, each) for each in played]


def _as_games(simulator: Simulator, manner: Manner, outcomes: Outcomes) -> Games:
    winners, players = outcomes["winner"], len(simulator.strategies)
    results = np.where(outcomes["finished"] | (manner == SHORT), winners, winners + UNFINISHED)
    if not simulator.weigh_luck:
        return Games(results)
    luck = outcomes["luck"][:, :players].astype(float)
    if manner == SHORT:
        luck += (winners[:, None] == np.arange(players)) - outcomes["chances"][:, :players]
    return Games(results, luck, manner.doubt)
