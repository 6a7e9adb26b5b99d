"""How games ended, and counts of that: their lengths, and what seats, first groups and leads are worth."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from boardmath.core import intervals
from boardmath.core.intervals import Estimate
from boardmath.monopoly.engine.record import ByPlayer, Int8, Int32, Single
from boardmath.play.tally import Counts, Outcomes, Tally

Int16 = Annotated[int, np.int16]


class Outcome:
    """How one game ended."""

    winner: Int8
    """The last player left or, at the round limit, the one with the highest net worth."""
    finished: bool
    leader: Int8
    """Who was richest at the checkpoint. NOBODY if the game ended before it."""
    first_builder: Int8
    """Who first completed a color group, or NOBODY."""
    rounds: Int32
    turns: Int32
    trades: Int32
    bankrupt_in: ByPlayer[Int16]
    """The round, or 0 for a player who did not go bankrupt in this game."""
    first_group: ByPlayer[Int16]
    """The first color group completed in this game, as an index in board order, or -1."""
    seat: ByPlayer[Int8]
    """0 moved first."""
    luck: ByPlayer[Single]
    """The win chance that the dice and cards brought, if that was measured."""
    chances: ByPlayer[Single]
    """And then the evaluator's figure for where the game stopped."""


@dataclass(frozen=True)
class MonopolyTally(Tally):
    lengths: Counts
    """Finished games, by their last round."""
    outright_wins: Counts
    """Of finished games, by player."""
    seat_wins: Counts
    seat_first_groups: Counts
    """Games in which each seat was the first to complete a color group."""
    leaders: Counts
    """Finished games that passed the checkpoint: those that its leader lost, and those that they won."""
    own_first_groups: Counts
    """By color group: players who completed it before any other, and lost or won."""
    games_first_groups: Counts
    """The same, for only the first group to be completed in each game."""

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


def counts_of(outcomes: Outcomes, players: int, colors: int, max_rounds: int) -> MonopolyTally:
    finished, winner = outcomes["finished"], outcomes["winner"]
    won = finished[:, None] & (winner[:, None] == np.arange(players))
    led = finished & (outcomes["leader"] >= 0)
    first_groups = outcomes["first_group"][:, :players]
    built_first = outcomes["first_builder"][:, None] == np.arange(players)

    def by_group(chosen: NDArray[np.bool_]) -> Counts:
        return np.bincount(2 * first_groups[chosen] + won[chosen], minlength=2 * colors).reshape(colors, 2)

    return MonopolyTally.of(
        outcomes,
        players,
        lengths=np.bincount(outcomes["rounds"][finished], minlength=max_rounds + 1),
        outright_wins=won.sum(axis=0),
        seat_wins=np.bincount(outcomes["seat"][:, :players][won], minlength=players),
        seat_first_groups=np.bincount(outcomes["seat"][:, :players][built_first], minlength=players),
        leaders=np.bincount(outcomes["leader"][led] == winner[led], minlength=2),
        own_first_groups=by_group(first_groups >= 0),
        games_first_groups=by_group(built_first),
    )
