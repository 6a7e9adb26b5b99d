"""One turn's investment: a bet with two outcomes, in round sums."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property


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
