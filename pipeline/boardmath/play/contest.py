"""A tournament or a position, ready to play many times, and what `simulate` says of it."""

import time
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic

import numpy as np
from numpy.typing import NDArray

from boardmath.core.parts import Grid
from boardmath.core.workers import Workers
from boardmath.play.engine import Counted, Engine, Start, tally
from boardmath.play.steward import Steward


@dataclass(frozen=True)
class Contest(ABC, Generic[Start, Counted]):
    engine: Engine[Start, Counted]
    start: Start
    names: Sequence[str]
    games: int
    seed: int

    def timed(self, workers: Workers, threads: int | None) -> tuple[Counted, float]:
        """The games, and the seconds that they took."""
        tally(self.engine, self.start, 1, self.seed, workers)  # so that compiling isn't timed
        began = time.perf_counter()
        played = tally(self.engine, self.start, self.games, self.seed, workers, threads)
        return played, time.perf_counter() - began

    def as_json(self, played: Counted, seconds: float) -> dict[str, Any]:
        players = zip(self.names, self.engine.strategies, strict=True)
        return {
            "games": self.games,
            "seed": self.seed,
            "max_rounds": self.engine.max_rounds,
            "player_turns": played.turns,
            "seconds": seconds,
            "unfinished": played.unfinished,
            "unfinished_rate": played.unfinished / self.games,
            **self._figures(played),
            "players": [
                {"name": name, "strategy": strategy.strategy, **self._player_figures(played, me)}
                for me, (name, strategy) in enumerate(players)
            ],
        }

    def standings(self, played: Counted) -> Grid:
        rates = [played.win_rate(me) for me in range(len(self.names))]
        columns = {
            "player": self.names,
            "strategy": [each.describe() for each in self.engine.strategies],
            "wins": [f"{each.value:6.1%}" for each in rates],
            "95% interval": [f"{each.low:5.1%} to {each.high:5.1%}" for each in rates],
            **self._columns(played),
        }
        return Grid.by_column(columns)

    def notes(self, played: Counted, seconds: float) -> Iterator[str]:
        first, *others = self._lengths(played)
        yield f"Games: {self.games:,}, with seed {self.seed}. {first}"
        yield from others
        yield f"Played {played.turns:,} turns in {seconds:.2f} s."

    @abstractmethod
    def story(self, game: int) -> Iterable[str]:
        """One game, move by move."""

    @abstractmethod
    def replayed(self, game: int) -> Steward:
        """One game, played to its end with every move noted."""

    @abstractmethod
    def wins_and_luck(self, games: int) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """For each of so many games, and each player: 1 for a win or else 0, and their luck."""

    @abstractmethod
    def _figures(self, played: Counted) -> Mapping[str, Any]: ...

    @abstractmethod
    def _player_figures(self, played: Counted, me: int) -> Mapping[str, Any]: ...

    @abstractmethod
    def _lengths(self, played: Counted) -> Iterable[str]:
        """Sentences on how long the games took."""

    def _columns(self, played: Counted) -> Mapping[str, Sequence[str]]:
        return {}
