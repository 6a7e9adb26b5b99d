"""Counting the results of many games, a block at a time.

Every count is a whole number, so the totals are the same however the games are shared out, and memory
doesn't grow with their number.
"""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from functools import partial
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from boardmath.core import intervals
from boardmath.core.intervals import Estimate
from boardmath.core.progress import progress
from boardmath.core.sharing import paced
from boardmath.core.workers import IN_PROCESS, Workers
from boardmath.monopoly.engine.simulator import Outcomes, Simulator
from boardmath.monopoly.engine.state import GameState

Counts = NDArray[np.int64]

_GAMES_IN_A_BLOCK = 25_000
_GAMES_IN_A_REMOTE_BLOCK = 2_500


@dataclass(frozen=True)
class Block:
    """Some consecutive games. It can be sent to a worker."""

    simulator: Simulator
    first: int
    games: int
    seed: int
    threads: int | None

    def play(self, state: GameState | None) -> Outcomes:
        return self.simulator.play(state, self.games, seed=self.seed, first=self.first, threads=self.threads)


def blocks(
    simulator: Simulator, games: int, seed: int, workers: Workers, threads: int | None = None, first: int = 0
) -> Iterator[Block]:
    """Here, a block uses every core, and is short enough to show progress by.

    A cluster's workers have threads of their own, so there it uses one.
    """
    here, end = workers is IN_PROCESS, first + games
    sizes = paced(first=32, most=_GAMES_IN_A_BLOCK, seconds=1) if here else repeat(_GAMES_IN_A_REMOTE_BLOCK)
    while first < end:
        size = min(next(sizes), end - first)
        yield Block(simulator, first, size, seed, threads if here else threads or 1)
        first += size


@dataclass(frozen=True)
class Tally:
    games: int
    turns: int
    trades: int
    trades_squared: int
    lengths: Counts
    """Finished games, by their last round."""
    outright_wins: Counts
    """Of finished games, by player."""
    wins_on_worth: Counts
    """Of games that reached the round limit, by player."""
    seat_wins: Counts
    seat_first_groups: Counts
    """Games in which each seat was the first to complete a color group."""
    leaders: Counts
    """Finished games that passed the checkpoint: those that its leader lost, and those that they won."""
    own_first_groups: Counts
    """By color group: players who completed it before any other, and lost or won."""
    games_first_groups: Counts
    """The same, for only the first group to be completed in each game."""

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(getattr(self, each.name) + getattr(other, each.name) for each in fields(self)))

    @property
    def wins(self) -> Counts:
        """Of all games, by player."""
        return self.outright_wins + self.wins_on_worth

    @property
    def finished(self) -> int:
        return int(self.lengths.sum())

    @property
    def unfinished(self) -> int:
        return self.games - self.finished

    def win_columns(self, player: int) -> dict[str, float]:
        """A player's wins, and their outright wins, each as a count and as a share of all games."""
        columns: dict[str, float] = {}
        for prefix, counts in ("", self.wins), ("outright_", self.outright_wins):
            wins = int(counts[player])
            rate, low, high = intervals.rate(wins, self.games)
            named = {"wins": wins, "win_rate": rate, "ci_low": low, "ci_high": high}
            columns |= {prefix + name: value for name, value in named.items()}
        return columns

    def mean_rounds(self) -> Estimate | None:
        """Of the finished games."""
        if not self.finished:
            return None
        rounds = np.arange(len(self.lengths))
        sums = int(rounds @ self.lengths), int(rounds**2 @ self.lengths)
        return intervals.mean(*sums, self.finished, 1, len(rounds) - 1)

    def median_rounds(self) -> tuple[int | None, ...]:
        """Of all games, with the ends of its interval. None stands for "beyond the round limit"."""
        ended = self.lengths.cumsum()
        rounds = np.searchsorted(ended, intervals.median_ranks(self.games)).tolist()
        return tuple(max(1, each) if each < len(ended) else None for each in rounds)


def tally(
    simulator: Simulator,
    state: GameState | None,
    games: int,
    seed: int,
    workers: Workers = IN_PROCESS,
    threads: int | None = None,
    first: int = 0,
) -> Tally:
    """Plays so many games, numbered from `first`."""
    total, pieces = None, blocks(simulator, games, seed, workers, threads, first)
    shown = progress(pieces, "Games played", games, size=lambda block: block.games)
    for part in workers.map(partial(_tally_block, state), shown):
        total = part if total is None else total + part
    if total is None:
        raise ValueError("there must be at least one game")
    return total


def _tally_block(state: GameState | None, block: Block) -> Tally:
    outcomes, simulator = block.play(state), block.simulator
    players, colors = len(simulator.strategies), len(simulator.board.groups())
    finished, winner, trades = outcomes["finished"], outcomes["winner"], outcomes["trades"].astype(np.int64)
    won = finished[:, None] & (winner[:, None] == np.arange(players))
    led = finished & (outcomes["leader"] >= 0)
    first_groups = outcomes["first_group"][:, :players]
    built_first = outcomes["first_builder"][:, None] == np.arange(players)

    def by_group(chosen: NDArray[np.bool_]) -> Counts:
        return np.bincount(2 * first_groups[chosen] + won[chosen], minlength=2 * colors).reshape(colors, 2)

    return Tally(
        games=block.games,
        turns=int(outcomes["turns"].sum(dtype=np.int64)),
        trades=int(trades.sum()),
        trades_squared=int(trades @ trades),
        lengths=np.bincount(outcomes["rounds"][finished], minlength=simulator.max_rounds + 1),
        outright_wins=won.sum(axis=0),
        wins_on_worth=np.bincount(winner[~finished], minlength=players),
        seat_wins=np.bincount(outcomes["seat"][:, :players][won], minlength=players),
        seat_first_groups=np.bincount(outcomes["seat"][:, :players][built_first], minlength=players),
        leaders=np.bincount(outcomes["leader"][led] == winner[led], minlength=2),
        own_first_groups=by_group(first_groups >= 0),
        games_first_groups=by_group(built_first),
    )
