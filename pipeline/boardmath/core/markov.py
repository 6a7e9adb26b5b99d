"""The long run of any finite Markov chain: periodic, reducible, or with states that are never reached.

Matrices are dense, with `matrix[i, j]` the chance of a step from i to j.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from boardmath.core import reduction
from boardmath.core.progress import progress
from boardmath.core.reduction import Floats as Floats

States = NDArray[np.intp]

# Beside a state as rare as this, paths whose chances underflow may start to matter.
_RAREST = 1e-150


@dataclass(frozen=True)
class StateClass:
    """States that can all reach one another, in ascending order. A closed class is never left."""

    states: States
    closed: bool


def classes(matrix: ArrayLike) -> list[StateClass]:
    """The communicating classes, in the order of their first states."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import connected_components

    steps = np.asarray(matrix) > 0
    _, label = connected_components(csr_array(steps), connection="strong")
    leaves = (steps & (label[:, None] != label)).any(axis=1)
    members = (np.flatnonzero(label == each) for each in dict.fromkeys(label.tolist()))
    return [StateClass(states, not leaves[states].any()) for states in members]


def reachable(matrix: ArrayLike, sources: ArrayLike) -> NDArray[np.bool_]:
    """Which states can be reached, in no steps or more, from those where `sources` is positive."""
    steps = np.asarray(matrix) > 0
    seen = newest = np.asarray(sources) > 0
    while newest.any():
        newest = steps[newest].any(axis=0) & ~seen
        seen = seen | newest
    return seen


def long_run(matrix: ArrayLike, start_distribution: ArrayLike) -> Floats:
    """The long-run share of steps spent in each state: the limit of the mean of start·Pᵏ over k < n.

    Each closed class gets its stationary distribution, weighted by the chance of ending up in it.
    """
    steps = np.asarray(matrix, dtype=np.float64)
    start = np.asarray(start_distribution, dtype=np.float64)
    shares = np.zeros(len(start))
    live = np.flatnonzero(reachable(steps, start))
    steps, start = steps[np.ix_(live, live)], start[live]
    closed = [each.states for each in classes(steps) if each.closed]
    for states, chance in zip(closed, _ending_chances(steps, start, closed), strict=True):
        shares[live[states]] = chance * stationary(steps[np.ix_(states, states)])
    return shares


def stationary(matrix: Floats) -> Floats:
    """The one distribution π with πP = π, for a chain whose states can all reach one another."""
    return _shares(_log_stationary(matrix))


def _ending_chances(steps: Floats, start: Floats, closed: list[States]) -> Floats:
    """The chance of ending in each closed class, from a chain that starts again whenever it enters one."""
    if len(closed) == 1:
        return np.ones(1)
    passing = np.setdiff1d(np.arange(len(start)), np.concatenate(closed))
    rows = np.vstack([start, steps[passing]])
    ends = len(rows)
    looped = np.zeros((ends + len(closed),) * 2)
    looped[:ends, 1:ends] = rows[:, passing]
    looped[:ends, ends:] = np.column_stack([rows[:, states].sum(axis=1) for states in closed])
    looped[ends:, 0] = 1
    return _shares(_log_stationary(looped)[ends:])


def _log_stationary(matrix: Floats) -> Floats:
    """The logarithm of the stationary distribution, or of a multiple of it."""
    shares = reduction.stationary(matrix, 0)
    with np.errstate(divide="ignore"):
        return np.log(shares) if len(shares) and shares.min() > _RAREST else _reduce_in_logs(np.log(matrix))


def _reduce_in_logs(logs: Floats) -> Floats:
    """Far slower, for odds beyond the range of a double."""
    for last in progress(range(len(logs) - 1, 0, -1), "States solved"):
        into, out = (np.flatnonzero(np.isfinite(line)) for line in (logs[:last, last], logs[last, :last]))
        logs[into, last] -= np.logaddexp.reduce(logs[last, out])
        bypass = np.ix_(into, out)
        logs[bypass] = np.logaddexp(logs[bypass], logs[into, last, None] + logs[last, out])
    weights = np.zeros(len(logs))
    for state in range(1, len(logs)):
        weights[state] = np.logaddexp.reduce(weights[:state] + logs[:state, state])
    return weights


def _shares(log_weights: Floats) -> Floats:
    weights: Floats = np.exp(log_weights - log_weights.max())
    weights /= weights.sum()
    return weights
