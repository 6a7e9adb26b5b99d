"""How a chain gets from state to state: n-step matrices, periods and hitting times."""

from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from boardmath.core.markov import Floats, StateClass, States, stationary
from boardmath.core.progress import progress
from boardmath.core.reduction import expected_visits

Flags = NDArray[np.bool_]


def powers(matrix: Floats, exponents: Iterable[int]) -> dict[int, Floats]:
    """Pⁿ for each n, by repeated squaring. Rows are rescaled to 1, or rounding would compound."""
    found = dict.fromkeys(sorted(exponents), np.eye(len(matrix)))
    square = matrix
    for digit in progress(range(max(found).bit_length()), "Squarings of the matrix"):
        if digit:
            square = _rescaled(square @ square)
        for exponent, so_far in found.items():
            if exponent >> digit & 1:
                found[exponent] = _rescaled(so_far @ square) if exponent % (1 << digit) else square
    return found


def forecast(matrix: Floats, start: Floats, horizon: int) -> list[Floats]:
    """start·Pⁿ for each n from 0 to the horizon."""
    return list(accumulate(range(horizon), lambda now, _: np.minimum(now @ matrix, 1), initial=start))


def _rescaled(matrix: Floats) -> Floats:
    matrix /= matrix.sum(axis=1, keepdims=True)
    return matrix


def period(within: Floats) -> int | None:
    """The greatest common divisor of the lengths of a class's cycles. None for a state that has none."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import shortest_path

    depth = shortest_path(csr_array(within > 0), unweighted=True, indices=0).astype(int)
    origins, ends = np.nonzero(within)
    return int(np.gcd.reduce(depth[origins] + 1 - depth[ends])) or None


class Hitting(NamedTuple):
    """From each state (row) to each state (column). NaN where a figure is beyond the range of a double."""

    chance: Floats
    """The chance of ever being there. It is 1 on the diagonal."""
    steps: Floats
    """The expected steps until then, given that it happens. NaN if it can't."""
    certain: Flags


def hitting(matrix: Floats) -> Hitting:
    """Every hitting chance and time, in O(n³) and without subtraction."""
    leads_to = _closure(matrix)
    with np.errstate(all="ignore"):
        chance, weighted_steps, miss = _hitting(matrix, matrix, np.zeros(len(matrix)), leads_to)
        sound = np.abs(chance + miss - 1) < 1e-9
        # Below this, underflow may have eaten digits.
        steps = np.where(sound & (chance > 1e-290), weighted_steps / chance, np.nan)
    closed = ~(leads_to & ~leads_to.T).any(axis=1)
    # A closed class is sure to be reached, and toured, from a state that leads to no other.
    ends = (leads_to[:, closed].astype(np.float32) @ (~leads_to[closed]).astype(np.float32)) == 0
    certain = (sound & (miss == 0) & leads_to) | ends | np.eye(len(matrix), dtype=bool)
    chance = np.select([certain, ~leads_to, sound], [1, 0, np.minimum(chance, 1)], np.nan)
    np.fill_diagonal(steps, 0)
    return Hitting(chance, np.where(np.isfinite(steps), steps, np.nan), certain)


class Fates(NamedTuple):
    """What becomes of a chain in each state. A time is NaN if it is endless or beyond a double's range."""

    class_number: States
    kind: NDArray[np.str_]
    stationary: Floats
    return_time: Floats
    absorption_time: Floats


def fates(matrix: Floats, groups: list[StateClass], hits: Hitting) -> Fates:
    size = len(matrix)
    numbers, kinds = np.zeros(size, dtype=int), np.full(size, "transient")
    shares, returns, absorption = np.zeros(size), np.full(size, np.nan), np.zeros(size)
    for number, group in enumerate(groups, start=1):
        numbers[group.states] = number
        if group.closed:
            within = np.ix_(group.states, group.states)
            kinds[group.states] = "absorbing" if len(group.states) == 1 else "recurrent"
            shares[group.states] = stationary(matrix[within])
            onward = np.where(matrix[within] > 0, matrix[within] * hits.steps[within].T, 0)
            returns[group.states] = 1 + onward.sum(axis=1)
    passing = kinds == "transient"
    visits = expected_visits(matrix[np.ix_(passing, passing)], matrix[np.ix_(passing, ~passing)].sum(axis=1))
    with np.errstate(over="ignore"):
        absorption[passing] = visits.sum(axis=1)
    returns, absorption = (np.where(steps < 1e290, steps, np.nan) for steps in (returns, absorption))
    return Fates(numbers, kinds, shares, returns, absorption)


def _closure(matrix: Floats) -> Flags:
    """Which states lead to which, in no steps or more."""
    paths = (matrix > 0) | np.eye(len(matrix), dtype=bool)
    while True:
        longer: Flags = paths.astype(np.float32) @ paths.astype(np.float32) > 0
        if (longer == paths).all():
            return longer
        paths = longer


def _hitting(moves: Floats, times: Floats, lost: Floats, leads_to: Flags) -> Floats:
    """The chance of hitting, the expected steps counting a miss as 0, and the chance of missing.

    Targets in one half need only the chain as seen while it is in that half. A move of such a chain may take
    many steps, so `times` is each move's chance times its mean length. `lost` is the chance of no move.
    """
    size = len(lost)
    found = np.zeros((3, size, size))
    if size == 1:
        found[0] = 1
        return found
    in_first = np.arange(size) < size // 2
    for kept in progress((in_first, ~in_first), "Halves of the hitting times"):
        stranded = ~kept & ~leads_to[:, kept].any(axis=1)
        a, b = np.flatnonzero(kept), np.flatnonzero(~kept & ~stranded)
        aa, ab, ba, bb = np.ix_(a, a), np.ix_(a, b), np.ix_(b, a), np.ix_(b, b)
        gone = lost + moves[:, stranded].sum(axis=1)

        visits = expected_visits(moves[bb], gone[b] + moves[ba].sum(axis=1))
        enter, never = visits @ moves[ba], visits @ gone[b]
        enter_times = visits @ (times[ba] + times[bb] @ enter)
        chance, steps, miss = _hitting(
            moves[aa] + moves[ab] @ enter,
            times[aa] + times[ab] @ enter + moves[ab] @ enter_times,
            gone[a] + moves[ab] @ never,
            leads_to[aa],
        )
        found[:, a[:, None], a] = chance, steps, miss
        found[:, b[:, None], a] = (
            enter @ chance,
            enter_times @ chance + enter @ steps,
            never[:, None] + enter @ miss,
        )
        found[2][np.ix_(stranded, kept)] = 1
    return found
