"""Trying a board out: some games from the start, and what they show."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boardmath.core import intervals
from boardmath.core.intervals import Estimate
from boardmath.core.markov import Floats
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.design.goals import MAX_ROUNDS
from boardmath.monopoly.engine.config.settings import Strategy

# The first game's number for each use. What is reported never shares dice with what was chosen.
REPORTING, CHOOSING = 0, 10**9

Measure = Sequence[float | None] | None
"""A figure and the ends of its interval, or None if too few games tell."""

Lineup = str | Sequence[Strategy | str]

_TURN_COSTS: dict[object, float] = {"no-trade": 0.2, "frontier": 11, "expert": 13}
"""Beside a turn of any other strategy."""
_PILOT_GAMES = 32
FEWEST_OWNERS = 20


@dataclass(frozen=True)
class Trial:
    board: Board
    outcomes: Any

    @property
    def games(self) -> int:
        return len(self.outcomes)

    @cached_property
    def first_owners(self) -> NDArray[np.int64]:
        """By color group: the players who completed it before any other of theirs, and those who then won."""
        groups = self.outcomes["first_group"][:, : self.board.balance.players]
        count = len(self.board.groups())
        won = self.outcomes["winner"][:, None] == np.arange(groups.shape[1])
        return np.array([np.bincount(groups[(groups >= 0) & kept], minlength=count) for kept in (True, won)])

    def group_wins(self) -> list[Estimate | None]:
        return [
            intervals.rate(wins, owners) if owners else None for owners, wins in self.first_owners.T.tolist()
        ]

    def steady_wins(self) -> Floats:
        """The same rates, with those that rest on few owners drawn toward the mean."""
        owners, wins = self.first_owners
        return np.asarray((wins + 5 * wins.sum() / max(1, owners.sum())) / (owners + 5))

    def spread(self) -> Estimate | None:
        """The best group's win rate less the worst's. Its interval holds whichever groups those truly are."""
        owners, wins = self.first_owners[:, self.first_owners[0] >= FEWEST_OWNERS]
        if len(owners) < 2:
            return None
        from scipy.special import ndtri  # slow to import

        rates, pairs = wins / owners, len(owners) * (len(owners) - 1) / 2
        eased = (wins + 1) / (owners + 2)
        variances = eased * (1 - eased) / owners
        gaps = rates[:, None] - rates
        margins = -ndtri(0.025 / pairs) * np.sqrt(variances[:, None] + variances)
        widest, low, high = (float(each.max()) for each in (gaps, gaps - margins, gaps + margins))
        return Estimate(widest, max(0.0, low), min(1.0, high))

    def unfinished(self) -> Estimate:
        return intervals.rate(int((~self.outcomes["finished"]).sum()), self.games)

    def lengths(self, unit: str) -> Floats:
        """Of each game, in `rounds` or `minutes`. One that never ends counts as far as it was played."""
        if unit == "rounds":
            return np.asarray(self.outcomes["rounds"], float)
        return np.asarray(self.outcomes["turns"] * self.board.balance.seconds_per_turn / 60)

    def middle(self, unit: str, trimmed: float = 0.35) -> float:
        """The mean logarithm of the lengths, less that share at each end: a median with no steps in it."""
        lengths = np.log(np.sort(self.lengths(unit)).clip(min=1e-3))
        return float(lengths[int(trimmed * self.games) : int((1 - trimmed) * self.games) + 1].mean())

    def median_length(self, unit: str) -> tuple[float | None, ...]:
        return _median(np.where(self.outcomes["finished"], self.lengths(unit), np.inf))

    def first_knockout(self) -> tuple[float | None, ...]:
        """The median round."""
        rounds = self.outcomes["bankrupt_in"]
        return _median(np.where(rounds > 0, rounds, np.inf).min(axis=1))

    def seat_wins(self) -> list[int]:
        seats = self.outcomes["seat"][np.arange(self.games), self.outcomes["winner"]]
        return [int(wins) for wins in np.bincount(seats, minlength=self.board.balance.players)]


def _median(values: Floats) -> tuple[float | None, ...]:
    """With the ends of its interval. None stands for beyond the round limit."""
    ordered = np.concatenate([[0], np.sort(values), [np.inf]])
    ranked = ordered[[*intervals.median_ranks(len(values))]].tolist()
    return tuple(each if np.isfinite(each) else None for each in ranked)


def try_out(
    board: Board,
    games: int,
    first: int,
    lineup: Lineup | None = None,
    most_rounds: int = MAX_ROUNDS,
) -> Trial:
    """Games with the same numbers are paired: they have the same dice and cards."""
    from boardmath.monopoly.engine.simulator import Simulator  # numba is slow to load

    goals, lineup = board.balance, lineup or board.balance.strategy
    players = list(islice(cycle([lineup] if isinstance(lineup, str) else lineup), goals.players))
    simulator = Simulator(board, players, min(most_rounds, MAX_ROUNDS))
    # A cluster's worker already runs a task on each of its cores.
    threads = None if threading.current_thread() is threading.main_thread() else 1
    return Trial(board, simulator.play(None, games, seed=goals.seed, first=first, threads=threads))


def turn_cost(board: Board, lineup: Lineup) -> float:
    """In seconds of one slow core. The strongest player sets it, since such players stay in longest."""
    costs = (_TURN_COSTS.get(each, 1) for each in ([lineup] if isinstance(lineup, str) else lineup))
    return 1e-6 * max(costs) * max(1, len(board.squares) / 40)


def affordable(board: Board, seconds: float) -> int:
    """How many games take about so long on one core. It counts turns, so every machine plays the same."""
    turns = try_out(board, _PILOT_GAMES, CHOOSING).outcomes["turns"].mean()
    return int(seconds / (max(turns, 100) * turn_cost(board, board.balance.strategy)))


def games_for(board: Board) -> int:
    return board.balance.games or min(4000, max(100, round(affordable(board, 1), -2)))
