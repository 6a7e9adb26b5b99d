"""A bet with two outcomes, in round sums, and the profit from repeating it.

That is total_return × Binomial(n, p) − n × stake, which is kept in whole-number weights.
"""

import math
from bisect import bisect_left
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from operator import mul, sub
from typing import NamedTuple


@dataclass(frozen=True)
class Bet:
    """Pay `stake`, and get `total_return` back with chance `p_win`."""

    commodity: str
    stake: int
    total_return: int
    p_win: Fraction

    @property
    def gain(self) -> int:
        """The profit on a winning roll."""
        return self.total_return - self.stake

    @cached_property
    def mean(self) -> Fraction:
        return self.p_win * self.total_return - self.stake

    @cached_property
    def variance(self) -> Fraction:
        return self.total_return**2 * self.p_win * (1 - self.p_win)

    def beats_on_mean_and_risk(self, rival: "Bet") -> bool:
        """At least the rival's mean for at most its variance, and better in one of the two."""
        same = (self.mean, self.variance) == (rival.mean, rival.variance)
        return self.mean >= rival.mean and self.variance <= rival.variance and not same


def round_step(span: int, most_steps: int) -> int:
    """The smallest of 1, 2, 5, 10, 20, 50... that covers the span in at most this many steps."""
    power = 1
    while 5 * power * most_steps < span:
        power *= 10
    return next(digit * power for digit in (1, 2, 5) if digit * power * most_steps >= span)


class Profit:
    """The exact distribution after some turns, for a player who can always pay. Lists are indexed by wins."""

    def __init__(self, bet: Bet, turns: int) -> None:
        won, throws = bet.p_win.as_integer_ratio()
        wins = range(turns + 1)
        self.profits = [k * bet.total_return - turns * bet.stake for k in wins]
        self.weights = [math.comb(turns, k) * won**k * (throws - won) ** (turns - k) for k in wins]
        self.running = list(accumulate(self.weights))
        self.total = self.running[-1]
        self.mean = float(turns * bet.mean)
        self.sd = math.sqrt(turns * bet.variance)

    def chance_below(self, profit: int) -> Fraction:
        outcomes = bisect_left(self.profits, profit)
        return Fraction(self.running[outcomes - 1] if outcomes else 0, self.total)

    def quantile(self, level: Fraction) -> int:
        """The smallest profit at which the CDF reaches the level."""
        return self.profits[bisect_left(self.running, level * self.total)]

    def normal_cdf(self, profit: int) -> float | None:
        """The CDF of the normal distribution with the same mean and sd; None for a sure outcome."""
        return math.erfc((self.mean - profit) / (self.sd * math.sqrt(2))) / 2 if self.sd else None

    def normal_error(self) -> float | None:
        """The widest gap between the exact and normal CDFs. It lies at the foot or the top of a step."""
        gaps = [
            abs(normal - running / self.total)
            for profit, weight, top in zip(self.profits, self.weights, self.running, strict=True)
            if (normal := self.normal_cdf(profit)) is not None
            for running in (top - weight, top)
        ]
        return max(gaps, default=None)


class Comparison(NamedTuple):
    first_order: bool
    second_order: bool
    p_beats: float
    p_ties: float


def compare(ours: Profit, theirs: Profit) -> tuple[Comparison, Comparison]:
    """Stochastic dominance, and the chances when each rolls separately: ours over theirs, then the reverse.

    First order: our CDF is nowhere above theirs. Second order: nor is the area under it, up to any point.
    Both also need the distributions to differ.
    """
    common, pairs = math.gcd(ours.total, theirs.total), ours.total * theirs.total
    our_scale, their_scale = theirs.total // common, ours.total // common
    steps = {
        point: weight * their_scale for point, weight in zip(theirs.profits, theirs.weights, strict=True)
    }
    beats = ties = 0
    for point, weight in zip(ours.profits, ours.weights, strict=True):
        if below := bisect_left(theirs.profits, point):
            beats += weight * theirs.running[below - 1]
        if point in steps:
            ties += weight * theirs.weights[below]
        steps[point] = steps.get(point, 0) - weight * our_scale
    points = sorted(steps)
    leads = list(accumulate(map(steps.__getitem__, points)))
    areas = list(accumulate(map(mul, leads, map(sub, points[1:], points))))
    differ, loses = any(leads), pairs - beats - ties
    return (
        Comparison(differ and min(leads) >= 0, differ and min(areas) >= 0, beats / pairs, ties / pairs),
        Comparison(differ and max(leads) <= 0, differ and max(areas) <= 0, loses / pairs, ties / pairs),
    )
