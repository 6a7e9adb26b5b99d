"""Win chances: positions played to the end many times, on the same dice with and without a trade."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from boardmath.core.intervals import Estimate, paired_change, rate
from boardmath.core.workers import IN_PROCESS, InProcess, Workers
from boardmath.monopoly.play.maths.sharing import Threads
from boardmath.monopoly.play.maths.simulator import Simulator
from boardmath.monopoly.play.maths.state import GameState

_GAMES_PER_PIECE = 1000
_MOST_KEPT_GAMES = 50_000_000
_UNFINISHED = 64


class GameRange(IntEnum):
    """Ranges of game numbers that never meet. What is chosen on one range is measured on another."""

    JUDGING = 0
    SEARCH = 1
    FRESH = 2
    PRICING = 3


def on_every_core(workers: Workers) -> Workers:
    return Threads() if isinstance(workers, InProcess) else workers


@dataclass(frozen=True)
class Games:
    """How a run of numbered games ended."""

    results: NDArray[np.int8]

    def __len__(self) -> int:
        return len(self.results)

    def won_by(self, player: int) -> NDArray[np.bool_]:
        won: NDArray[np.bool_] = self.results % _UNFINISHED == player
        return won

    def win_rate(self, player: int) -> Estimate:
        return rate(int(self.won_by(player).sum()), len(self))

    @property
    def unfinished(self) -> float:
        return float((self.results >= _UNFINISHED).mean())


@dataclass(frozen=True)
class Verdict:
    """What going from one state to another does to each player's win chance."""

    changes: tuple[Estimate, ...]
    win_rates: tuple[float, ...]
    """In the second state."""
    games: int
    """Pairs of games."""
    unfinished_before: float
    unfinished: float

    @property
    def margin(self) -> float:
        return max(change.margin for change in self.changes)


def compare(before: Games, after: Games, players: int) -> Verdict:
    wins = [(before.won_by(player), after.won_by(player)) for player in range(players)]
    return Verdict(
        tuple(paired_change(int((new > old).sum()), int((new < old).sum()), len(after)) for old, new in wins),
        tuple(float(new.mean()) for _, new in wins),
        len(after),
        before.unfinished,
        after.unfinished,
    )


_Run = tuple[GameState, int, int]  # a state, the first game's number, and how many


class PlayOuts:
    """Plays states out, and remembers the games. Results don't depend on the workers."""

    def __init__(
        self, simulator: Simulator, seed: int, workers: Workers = IN_PROCESS, first: int = 0
    ) -> None:
        """`first` shifts every range of games, so that play-outs with one seed can have dice of their own."""
        self.simulator, self.seed, self.workers, self.first = simulator, seed, workers, first
        self.games_played = 0
        self._known: dict[tuple[GameState, int], NDArray[np.int8]] = {}

    def play(
        self, states: Sequence[GameState], games: int, game_range: GameRange, skip: int = 0
    ) -> list[Games]:
        """The same games from each state: those after the first `skip` of the range."""
        if sum(map(len, self._known.values())) > _MOST_KEPT_GAMES:
            self._known.clear()
        first = (game_range << 40) + self.first + skip
        parts = {state: [self._known.get((state, first), np.zeros(0, np.int8))] for state in states}
        runs = [
            (state, first + start, min(_GAMES_PER_PIECE, games - start))
            for state, (known,) in parts.items()
            for start in range(len(known), games, _GAMES_PER_PIECE)
        ]
        pieces = [(self.simulator, self.seed, batch) for batch in _batches(runs)]
        results = [each for batch in self.workers.map(_play, pieces) for each in batch]
        for (state, _, count), result in zip(runs, results, strict=True):
            parts[state].append(result)
            self.games_played += count
        for state, each in parts.items():
            self._known[state, first] = np.concatenate(each)
        return [Games(self._known[state, first][:games]) for state in states]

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
            games = math.ceil(games * min(8.0, max(1.02, (widest / margin) ** 2)))


def _batches(runs: Sequence[_Run]) -> Iterator[list[_Run]]:
    """Short runs travel together, so that each piece of work is worth sending."""
    batch: list[_Run] = []
    games = 0
    for run in runs:
        batch.append(run)
        games += run[2]
        if games >= _GAMES_PER_PIECE // 2:
            yield batch
            batch, games = [], 0
    if batch:
        yield batch


def _play(piece: tuple[Simulator, int, Sequence[_Run]]) -> list[NDArray[np.int8]]:
    simulator, seed, runs = piece
    played = (simulator.play(state, count, seed=seed, first=first) for state, first, count in runs)
    return [np.where(each["finished"], each["winner"], each["winner"] + _UNFINISHED) for each in played]
