"""Counting how games ended. Counts are whole, so the totals are the same however games are shared out."""

from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from boardmath.core.intervals import Estimate, mean, rate

Counts = NDArray[np.int64]
Outcomes = NDArray[np.void]
"""A row for each game, with the fields of its engine's `outcome`."""


@dataclass(frozen=True)
class Tally:
    """What every game counts. Each adds counts of its own."""

    games: int
    unfinished: int
    """Games that reached the round limit. Each goes to the player who is ahead."""
    turns: int
    turns_squared: int
    trades: int
    trades_squared: int
    wins: Counts
    """By player."""

    @classmethod
    def of(cls, outcomes: Outcomes, players: int, **own_counts: Any) -> Self:
        turns, trades = (outcomes[name].astype(np.int64) for name in ("turns", "trades"))
        return cls(
            games=len(outcomes),
            unfinished=int((~outcomes["finished"]).sum()),
            turns=int(turns.sum()),
            turns_squared=int(turns @ turns),
            trades=int(trades.sum()),
            trades_squared=int(trades @ trades),
            wins=np.bincount(outcomes["winner"], minlength=players),
            **own_counts,
        )

    def __add__(self, other: Self) -> Self:
        return type(self)(*(getattr(self, each.name) + getattr(other, each.name) for each in fields(self)))

    @property
    def finished(self) -> int:
        return self.games - self.unfinished

    def win_rate(self, player: int) -> Estimate:
        return rate(int(self.wins[player]), self.games)

    def mean_turns(self) -> Estimate:
        return mean(self.turns, self.turns_squared, self.games)

    def mean_trades(self) -> Estimate:
        return mean(self.trades, self.trades_squared, self.games)
