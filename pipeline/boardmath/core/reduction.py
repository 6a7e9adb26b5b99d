"""State reduction (Grassmann, Taksar and Heyman, 1985), compiled for the many small chains of a sweep.

It never subtracts, so no odds come out negative and a square that can't be reached gets exactly 0.
"""

import numpy as np

from boardmath.core.compiled import compiled
from boardmath.core.markov import Floats

_NEGLIGIBLE = 1e-200


@compiled
def absorb(rows: Floats, outcomes: int) -> Floats:
    """(I − Q)⁻¹·X for `rows` = [Q | X], which is overwritten: where a chain ends up once it leaves Q.

    The first `outcomes` columns of X are the chances of leaving. Any others are carried along.
    """
    size, width = rows.shape
    for state in range(size):
        rows[state, state] = 0.0
        rows[state] /= max(rows[state, : size + outcomes].sum(), 5e-324)
        for other in range(size):
            chance = rows[other, state]
            if chance > 0:
                rows[other, state] = 0.0
                for column in range(state + 1, width):
                    rows[other, column] += chance * rows[state, column]
    return rows[:, size:]


@compiled
def stationary(matrix: Floats, anchor: int) -> Floats:
    """The π with πP = π, if every state leads to `anchor`. Otherwise an empty array."""
    size = len(matrix)
    order = np.arange(size)
    order[0], order[anchor] = anchor, 0
    chain = np.empty((size, size))
    for i in range(size):
        for j in range(size):
            chain[i, j] = matrix[order[i], order[j]]
    for last in range(size - 1, 0, -1):
        onward = chain[last, :last]
        leaving = onward.sum()
        if leaving < _NEGLIGIBLE:
            return np.empty(0)
        for state in range(last):
            row = chain[state]
            if row[last] > 0:
                visits = row[last] = row[last] / leaving
                for column in range(last):
                    row[column] += visits * onward[column]
    shares = np.zeros(size)
    shares[anchor] = 1.0
    for state in range(1, size):
        for earlier in range(state):
            shares[order[state]] += shares[order[earlier]] * chain[earlier, state]
    total = shares.sum()
    return shares / total if total < 1 / _NEGLIGIBLE else np.empty(0)
