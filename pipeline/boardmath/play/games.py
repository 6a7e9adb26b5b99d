"""How some games ended, and what two sets of them on the same dice say about a trade."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from boardmath.core.intervals import Estimate, moved, paired_change, rate, steadied
from boardmath.core.markov import Floats

UNFINISHED = 64
"""Added to the winner of a game that reached the round limit."""


@dataclass(frozen=True)
class Games:
    """A run of numbered games."""

    results: NDArray[np.int8]
    luck: Floats | None = None
    """If it was measured: a row for each game, to be taken from each player's win or loss."""
    doubt: float = 1.0
    """About the most that one game's score can be off by."""

    def __len__(self) -> int:
        return len(self.results)

    def first(self, count: int) -> "Games":
        return Games(self.results[:count], None if self.luck is None else self.luck[:count], self.doubt)

    def won_by(self, player: int) -> NDArray[np.bool_]:
        won: NDArray[np.bool_] = self.results % UNFINISHED == player
        return won

    def scores(self, player: int) -> Floats:
        return self.won_by(player).astype(np.float64) - (0.0 if self.luck is None else self.luck[:, player])

    def win_rate(self, player: int) -> Estimate:
        if self.luck is None:
            return rate(int(self.won_by(player).sum()), len(self))
        # With the luck out, a hopeless player's mean can fall just below 0.
        means = np.array([max(0.0, self.scores(each).mean()) for each in range(self.luck.shape[1])])
        return moved(steadied(self.scores(player), self.doubt), float(means[player] / means.sum()), 0, 1)

    @property
    def unfinished(self) -> float:
        return float((self.results >= UNFINISHED).mean())


def joined(parts: Sequence[Games]) -> Games:
    luck = [each.luck for each in parts if each.luck is not None]
    results = np.concatenate([each.results for each in parts])
    return Games(results, np.concatenate(luck) if luck else None, parts[0].doubt)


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
    rates, changes = [after.win_rate(me).value for me in range(players)], []
    for me in range(players):
        gains = after.scores(me) - before.scores(me)
        if after.luck is None:
            changes.append(paired_change(int((gains > 0).sum()), int((gains < 0).sum()), len(after)))
        else:
            changes.append(moved(steadied(gains, after.doubt), rates[me] - before.win_rate(me).value, -1, 1))
    return Verdict(tuple(changes), tuple(rates), len(after), before.unfinished, after.unfinished)
