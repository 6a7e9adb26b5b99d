"""95% intervals for simulated figures."""

import math
from typing import NamedTuple

Z = 1.959963984540054


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        """The longer arm of the interval."""
        return max(self.high - self.value, self.value - self.low)


def rate(successes: int, trials: int) -> Estimate:
    """Wilson's score interval, which stays within 0..1 and doesn't collapse at either end."""
    share, shrink = successes / trials, 1 + Z * Z / trials
    centre = (share + Z * Z / (2 * trials)) / shrink
    margin = Z * math.sqrt(share * (1 - share) / trials + Z * Z / (4 * trials * trials)) / shrink
    return Estimate(share, max(0.0, min(share, centre - margin)), min(1.0, max(share, centre + margin)))


def mean(total: int, total_of_squares: int, count: int) -> Estimate:
    """The normal interval for a mean, from exact sums."""
    variance = (count * total_of_squares - total * total) / (count * max(1, count - 1))
    margin = Z * math.sqrt(variance / count)
    return Estimate(total / count, total / count - margin, total / count + margin)


def median_ranks(count: int) -> tuple[int, int, int]:
    """The ranks, from 1, of a sample's median and of the order statistics that bound it."""
    margin = Z * math.sqrt(count) / 2
    return (
        (count + 1) // 2,
        max(1, math.floor(count / 2 - margin)),
        min(count, math.ceil(count / 2 + margin) + 1),
    )
