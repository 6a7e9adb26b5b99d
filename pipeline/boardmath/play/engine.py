"""What a game's simulator offers, and the playing of many games through it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial, reduce
from itertools import repeat
from operator import add
from typing import Any, ClassVar, Generic, TypeVar

import numpy as np

from boardmath.core.progress import progress
from boardmath.core.records import dtype_of
from boardmath.core.sharing import Threads, all_cores, paced
from boardmath.core.workers import IN_PROCESS, Workers
from boardmath.play.tally import Outcomes, Tally

Start = TypeVar("Start", contravariant=True)
Counted = TypeVar("Counted", bound=Tally)

Runs = Iterator[tuple[int, Outcomes]]
"""Consecutive games: the number of the first, and the rows to fill."""

_GAMES_IN_A_RUN = 250
_GAMES_IN_A_BLOCK = 25_000


class Engine(ABC, Generic[Start, Counted]):
    """Plays a game with one strategy for each player. Threads can share it, and it pickles small.

    Games are numbered. A game's dice and cards depend only on the seed and its number, so the same numbers
    played from two starts are paired, and a range gives the same games however it is divided.
    """

    outcome: ClassVar[type]
    """The record of how a game ended. It has `winner`, `finished`, `turns`, `trades` and `luck`."""
    strategies: tuple[Any, ...]
    max_rounds: int
    weigh_luck: bool
    games_for_a_worker: int
    """Enough to be worth sending to a cluster."""

    def play(
        self, start: Start, games: int, *, seed: int, first: int = 0, threads: int | None = 1
    ) -> Outcomes:
        """Plays games `first` to `first + games - 1`. `threads=None` uses every core."""
        outcomes: Any = np.zeros(games, dtype_of(self.outcome))
        threads = max(1, min(threads or all_cores(), games))
        size = max(1, games if threads == 1 else min(_GAMES_IN_A_RUN, games // (8 * threads)))
        runs = iter([(first + at, outcomes[at : at + size]) for at in range(0, games, size)])
        workers = IN_PROCESS if threads == 1 else Threads(threads)
        list(workers.map(lambda _: self._play_runs(start, seed, runs), range(threads)))
        return np.asarray(outcomes)

    @abstractmethod
    def _play_runs(self, start: Start, seed: int, runs: Runs) -> None:
        """One thread's work. Other threads take from the same runs."""

    @abstractmethod
    def count(self, outcomes: Outcomes) -> Counted: ...


@dataclass(frozen=True)
class Block(Generic[Start, Counted]):
    """Some consecutive games. It can be sent to a worker."""

    engine: Engine[Start, Counted]
    first: int
    games: int
    seed: int
    threads: int | None = 1

    def play(self, start: Start) -> Outcomes:
        return self.engine.play(start, self.games, seed=self.seed, first=self.first, threads=self.threads)


def blocks(
    engine: Engine[Start, Counted],
    games: int,
    seed: int,
    workers: Workers,
    threads: int | None = None,
    first: int = 0,
) -> Iterator[Block[Start, Counted]]:
    """Here, a block uses every core, and is short enough to show progress by.

    A cluster's workers have threads of their own, so there it uses one.
    """
    here, end = workers is IN_PROCESS, first + games
    sizes = paced(first=32, most=_GAMES_IN_A_BLOCK, seconds=1) if here else repeat(engine.games_for_a_worker)
    while first < end:
        size = min(next(sizes), end - first)
        yield Block(engine, first, size, seed, threads if here else threads or 1)
        first += size


def tally(
    engine: Engine[Start, Counted],
    start: Start,
    games: int,
    seed: int,
    workers: Workers = IN_PROCESS,
    threads: int | None = None,
    first: int = 0,
) -> Counted:
    """Plays at least one game, numbered from `first`. Memory doesn't grow with their number."""
    pieces = blocks(engine, games, seed, workers, threads, first)
    shown = progress(pieces, "Games played", games, size=lambda block: block.games)
    total: Counted = reduce(add, workers.map(partial(_count, start), shown))
    return total


def _count(start: Start, block: Block[Start, Counted]) -> Counted:
    return block.engine.count(block.play(start))
