"""State reduction (Grassmann, Taksar and Heyman, 1985), by which every chain here is solved.

It never subtracts. So no result is negative, a tiny probability is as accurate as a large one, and a state
that can't be reached gets exactly 0.
"""

import math
from collections.abc import Callable
from functools import wraps
from itertools import pairwise
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from boardmath.core.progress import progress

Floats = NDArray[np.float64]
_Result = TypeVar("_Result")

_NEGLIGIBLE = 1e-200
_BLOCK = 64
# Python takes as long over this many steps as numba does to load.
_STEPS_WORTH_COMPILING = 1_500_000
_STEPS_IN_A_STAGE = 200_000_000


def _compiled_once_busy(plain: Callable[..., _Result]) -> Callable[..., _Result]:
    """A few small chains are solved sooner without machine code. The arithmetic is the same, to the bit."""
    solver, steps = plain, 0

    @wraps(plain)
    def solve(rows: Floats, *details: int) -> _Result:
        nonlocal solver, steps
        if solver is plain:
            steps += len(rows) * rows.size
            if steps < _STEPS_WORTH_COMPILING:
                with np.errstate(all="ignore"):
                    return plain(rows, *details)
            from boardmath.core.compiled import compiled

            solver = compiled(plain)
        return solver(rows, *details)

    return solve


@_compiled_once_busy
def absorb(rows: Floats, outcomes: int) -> Floats:
    """(I − Q)⁻¹·X for `rows` = [Q | X], which is overwritten: where a chain ends up once it leaves Q.

    The first `outcomes` columns of X are the chances of leaving. Any others are carried along.
    """
    size, width = rows.shape
    for state in range(size):
        rows[state, state] = 0.0
        # A running total adds in one order in numpy and in numba, and `sum` doesn't.
        rows[state] /= max(rows[state, : size + outcomes].cumsum()[-1], 5e-324)
        for other in range(size):
            chance = rows[other, state]
            if chance > 0:
                rows[other, state] = 0.0
                for column in range(state + 1, width):
                    rows[other, column] += chance * rows[state, column]
    return rows[:, size:]


def stationary(matrix: Floats, anchor: int) -> Floats:
    """The π with πP = π. An empty array if some state never leads to `anchor`, or all but never."""
    size = len(matrix)
    order = np.arange(size)
    order[0], order[anchor] = anchor, 0
    chain = matrix.take(order, axis=0).take(order, axis=1)
    # Machine code can't be interrupted, so a large chain goes in stages of equal work.
    stages = 1 + size**3 // _STEPS_IN_A_STAGE
    sizes = [math.ceil(size * (left / stages) ** (1 / 3)) for left in range(stages, 0, -1)]
    for before, after in progress(pairwise([*sizes, 1]), "Stages of solving a chain", stages):
        if not _reduce(chain, before, after):
            return np.empty(0)
    shares = _visits_for_one_to_the_first(chain)[order]
    with np.errstate(over="ignore"):
        total = shares.cumsum()[-1]
    return shares / total if total < 1 / _NEGLIGIBLE else np.empty(0)


@_compiled_once_busy
def _reduce(chain: Floats, before: int, after: int) -> bool:
    """From the chain on its first `before` states to that on its first `after`, in place. False if stuck."""
    for last in range(before - 1, after - 1, -1):
        onward, leaving = chain[last, :last], 0.0
        for chance in onward:
            leaving += chance
        if leaving < _NEGLIGIBLE:
            return False
        for state in range(last):
            row = chain[state]
            if row[last] > 0:
                visits = row[last] = row[last] / leaving
                for column in range(last):
                    row[column] += visits * onward[column]
    return True


@_compiled_once_busy
def _visits_for_one_to_the_first(reduced: Floats) -> Floats:
    visits = np.zeros(len(reduced))
    visits[0] = 1.0
    for earlier in range(len(reduced)):
        for state in range(earlier + 1, len(reduced)):
            visits[state] += visits[earlier] * reduced[earlier, state]
    return visits


def expected_visits(within: Floats, leaving: Floats) -> Floats:
    """(I − Q)⁻¹: the expected visits to each of a set of states, from each of them, before leaving the set.

    `within` is Q, and `leaving` is each state's chance of stepping out. The diagonal of Q is never read,
    since the rest implies it. Entries too large for a double come back infinite or NaN.
    """
    size = len(leaving)
    if size <= _BLOCK:
        return absorb(np.ascontiguousarray(np.column_stack([within, leaving, np.eye(size)])), 1)[:, 1:]
    # Matrix products are far quicker: solve the first half, then the chain as seen only in the second.
    a, b = slice(size // 2), slice(size // 2, None)
    with np.errstate(all="ignore"):
        first = expected_visits(within[a, a], leaving[a] + within[a, b].sum(axis=1))
        onward, back = first @ within[a, b], within[b, a] @ first
        second = expected_visits(within[b, b] + within[b, a] @ onward, leaving[b] + back @ leaving[a])
        across = onward @ second
        return np.block([[first + across @ back, across], [second @ back, second]])
