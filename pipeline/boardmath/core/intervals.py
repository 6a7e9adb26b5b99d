"""95% intervals for simulated figures."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Z = 1.959963984540054
TAILS = (0.025, 0.975)


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        """The longer arm of the interval."""
        return max(self.high - self.value, self.value - self.low)

    @property
    def half_width(self) -> float:
        return (self.high - self.low) / 2

    def __neg__(self) -> "Estimate":
        return Estimate(-self.value, -self.high, -self.low)


def _around(value: float, margin: float, lowest: float = -math.inf, highest: float = math.inf) -> Estimate:
    return Estimate(value, max(lowest, value - margin), min(highest, value + margin))


def rate(successes: int, trials: int) -> Estimate:
    """Wilson's score interval, which stays within 0..1 and doesn't collapse at either end."""
    share, shrink = successes / trials, 1 + Z * Z / trials
    centre = (share + Z * Z / (2 * trials)) / shrink
    margin = Z * math.sqrt(share * (1 - share) / trials + Z * Z / (4 * trials * trials)) / shrink
    return Estimate(share, max(0.0, min(share, centre - margin)), min(1.0, max(share, centre + margin)))


def rate_margin(share: float, trials: int) -> float:
    """The sampling error of a rate that someone else measured."""
    return Z * math.sqrt(share * (1 - share) / trials)


def mean(total: int, total_of_squares: int, count: int) -> Estimate:
    """The normal interval for a mean, from exact sums."""
    variance = (count * total_of_squares - total * total) / (count * max(1, count - 1))
    return _around(total / count, Z * math.sqrt(variance / count))


def average(values: ArrayLike, lowest: float = -1.0, highest: float = 1.0) -> Estimate | None:
    """A mean with Student's interval, kept within bounds. None with fewer than two values."""
    from scipy.special import stdtrit

    numbers = np.asarray(values, dtype=float)
    if len(numbers) < 2:
        return None
    margin = stdtrit(len(numbers) - 1, TAILS[1]) * numbers.std(ddof=1) / np.sqrt(len(numbers))
    return _around(float(numbers.mean()), float(margin), lowest, highest)


def paired_change(gained: int, lost: int, games: int) -> Estimate:
    """The mean difference of paired wins.

    Its variance counts one more game each way (Bonett and Price), so that it is never 0.
    """
    up, down = (gained + 1) / (games + 2), (lost + 1) / (games + 2)
    return _around(
        (gained - lost) / games, Z * math.sqrt((up + down - (up - down) ** 2) / (games + 2)), -1, 1
    )


def lead(first: float, second: float, games: int) -> Estimate:
    """The gap between two players' win rates in the same games."""
    return _around(first - second, Z * ((first + second - (first - second) ** 2) / games) ** 0.5)


def difference(a: Estimate, b: Estimate) -> Estimate:
    """Of two independent estimates."""
    return _around(a.value - b.value, Z * math.hypot(a.half_width / Z, b.half_width / Z))


def median_ranks(count: int) -> tuple[int, int, int]:
    """The ranks, from 1, of a sample's median and of the order statistics that bound it."""
    margin = Z * math.sqrt(count) / 2
    return (
        (count + 1) // 2,
        max(1, math.floor(count / 2 - margin)),
        min(count, math.ceil(count / 2 + margin) + 1),
    )


def median_quantiles(count: int) -> Estimate:
    """The quantiles of a sample that are its median and that bound it."""
    return _around(0.5, Z / 2 / math.sqrt(count), 0.0, 1.0)


def resamples(count: int, times: int, seed: int) -> NDArray[np.int64]:
    """Bootstrap weights, with a column for each observation. The first row is the sample itself."""
    draws = np.random.default_rng(seed).multinomial(count, [1 / count] * count, times)
    return np.vstack([np.ones(count, dtype=np.int64), draws])


def resampled(answers: NDArray[np.float64], method: Any = "linear") -> Estimate:
    """The percentile interval, from an answer for each row of `resamples`. A later one may be NaN."""
    value, (low, high) = float(answers[0]), np.nanquantile(answers, TAILS, method=method).tolist()
    return Estimate(value, min(low, value), max(high, value))


def cells(name: str, estimate: Sequence[float | None] | None, prefix: str = "ci") -> dict[str, Any]:
    """An estimate as three cells of a row, under the names that `with_interval` declares."""
    return dict(zip([name, f"{prefix}_low", f"{prefix}_high"], estimate or [None] * 3, strict=True))


def from_cells(row: dict[str, Any], name: str, prefix: str = "ci") -> Estimate:
    return Estimate(row[name], row[f"{prefix}_low"], row[f"{prefix}_high"])


def mean_margin_sql(column: str, z: float = Z) -> str:
    """The normal interval's margin as an aggregate, for DuckDB and for polars."""
    return f"{z} * stddev_samp({column}) / sqrt(count(*))"
