"""Win chances: positions played to the end many times, on the same dice with and without a trade."""

import math
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import cached_property, partial
from itertools import chain
from typing import Any, Generic, NamedTuple

import numpy as np

from boardmath.core.progress import progress
from boardmath.core.workers import Workers
from boardmath.play.engine import Block, Engine, Start
from boardmath.play.games import UNFINISHED, Games, Verdict, compare, joined
from boardmath.play.tally import Outcomes

_MOST_KEPT_GAMES = 50_000_000
_FEWEST_WEIGHED = 8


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
    """About the most that one game's score can be off by."""
    piece: int
    """The games that a worker plays at a time."""
    stops_short: bool = False
    """Whether games stop early, and are scored by the evaluator."""


_Run = tuple[Start, Block[Start, Any]]


class PlayOuts(Generic[Start]):
    """Plays positions out, and remembers the games. Results don't depend on the workers."""

    def __init__(
        self, simulator: Engine[Start, Any], manner: Manner, seed: int, workers: Workers, first: int = 0
    ) -> None:
        """`first` shifts every range of games, so that play-outs with one seed can have dice of their own."""
        self.simulator, self.manner, self.seed, self.workers = simulator, manner, seed, workers
        self.first, self.games_played = first, 0
        self._known: dict[tuple[Start, int], Games] = {}

    @cached_property
    def engine(self) -> Engine[Start, Any]:
        """The simulator, as the manner needs it to be set."""
        return self.simulator

    def count(self, games: int) -> int:
        """The games that are played in place of so many plain ones."""
        return games if self.manner.worth == 1 else max(_FEWEST_WEIGHED, -(-games // self.manner.worth))

    def play(
        self, states: Sequence[Start], games: int, game_range: GameRange = GameRange.JUDGING, skip: int = 0
    ) -> list[Games]:
        """The same games from each state: those after the first `skip` of the range."""
        if sum(map(len, self._known.values())) > _MOST_KEPT_GAMES // self.manner.worth:
            self._known.clear()
        first, games = (game_range << 40) + self.first + skip, self.count(games)
        parts = {
            state: [self._known[state, first]] if (state, first) in self._known else [] for state in states
        }
        size = self.manner.piece
        runs = [
            (state, Block(self.engine, first + start, min(size, games - start), self.seed))
            for state, known in parts.items()
            for start in range(sum(map(len, known)), games, size)
        ]
        played = chain.from_iterable(self.workers.map(partial(_play, self.manner), _batches(runs, size // 2)))
        shown = progress(played, "Games played", sum(block.games for _, block in runs), size=len)
        for (state, _), result in zip(runs, shown, strict=True):
            parts[state].append(result)
            self.games_played += len(result)
        for state, each in parts.items():
            self._known[state, first] = joined(each)
        return [self._known[state, first].first(games) for state in states]

    def judge(
        self,
        before: Start,
        afters: Sequence[Start],
        games: int,
        game_range: GameRange = GameRange.JUDGING,
        skip: int = 0,
    ) -> list[Verdict]:
        base, *others = self.play([before, *afters], games, game_range, skip)
        return [compare(base, each, len(self.simulator.strategies)) for each in others]

    def judge_to(
        self,
        before: Start,
        after: Start,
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


def _batches(runs: Sequence[_Run[Start]], least: int) -> Iterator[list[_Run[Start]]]:
    """Short runs travel together, so that each piece of work is worth sending."""
    batch: list[_Run[Start]] = []
    games = 0
    for run in runs:
        batch.append(run)
        games += run[1].games
        if games >= least:
            yield batch
            batch, games = [], 0
    if batch:
        yield batch


def _play(manner: Manner, runs: Sequence[_Run[Start]]) -> list[Games]:
    return [_as_games(block.engine, manner, block.play(state)) for state, block in runs]


def _as_games(engine: Engine[Any, Any], manner: Manner, outcomes: Outcomes) -> Games:
    winners, players = outcomes["winner"], len(engine.strategies)
    results = np.where(outcomes["finished"] | manner.stops_short, winners, winners + UNFINISHED)
    if not engine.weigh_luck:
        return Games(results)
    luck = outcomes["luck"][:, :players].astype(float)
    if manner.stops_short:
        luck += (winners[:, None] == np.arange(players)) - outcomes["chances"][:, :players]
    return Games(results, luck, manner.doubt)
