import numpy as np
import pytest

from boardmath.core import reduction
from boardmath.core.compiled import compiled
from boardmath.core.markov import classes, long_run, reachable
from boardmath.core.reduction import absorb, expected_visits, stationary


def sparse_chain(seed):
    """A small chain with few links, so that many are periodic or reducible."""
    random = np.random.default_rng(seed)
    size = random.integers(1, 10)
    weights = random.integers(1, 5, (size, size)) * (random.random((size, size)) < 0.12)
    weights[np.arange(size), random.integers(size, size=size)] += 1
    start = (random.random(size) < 0.3) * 1.0
    start[random.integers(size)] += 1
    return weights / weights.sum(axis=1, keepdims=True), start / start.sum()


@pytest.mark.parametrize("seed", range(100))
def test_long_run_is_the_limit_of_the_lazy_chain(seed):
    matrix, start = sparse_chain(seed)
    # Pausing half the time removes any period and keeps the long-run shares.
    lazy = (matrix + np.eye(len(start))) / 2
    assert long_run(matrix, start) == pytest.approx(start @ np.linalg.matrix_power(lazy, 2**16), abs=1e-9)


def test_classes_and_reach():
    matrix = [[0.5, 0.5, 0, 0], [0, 0, 1, 0], [0, 1, 0, 0], [1e-300, 0, 0, 1]]
    found = [(each.states.tolist(), each.closed) for each in classes(matrix)]
    assert found == [([0], False), ([1, 2], True), ([3], False)]
    assert reachable(matrix, [1, 0, 0, 0]).tolist() == [True, True, True, False]


def test_expected_visits_invert_the_matrix():
    rows = np.random.default_rng(1).dirichlet(np.ones(138), 137)
    assert expected_visits(rows[:, 1:], rows[:, 0]) == pytest.approx(np.linalg.inv(np.eye(137) - rows[:, 1:]))


def test_chances_far_below_rounding_still_decide_the_answer():
    assert long_run([[1, 1e-30], [3e-30, 1]], [1, 0]) == pytest.approx([0.75, 0.25], rel=1e-12)
    leaky = [[1, 1e-200, 3e-200], [0, 1, 0], [0, 0, 1]]
    assert long_run(leaky, [1, 0, 0]) == pytest.approx([0, 0.25, 0.75], rel=1e-12)


def test_two_wells_with_a_barrier_beyond_the_range_of_a_double():
    size = 400
    up = np.where(np.arange(size) < size // 2, 0.001, 0.999)
    matrix = np.diag(up[:-1], 1) + np.diag(1 - up[1:], -1)
    matrix += np.diag(1 - matrix.sum(axis=1))
    order = np.random.default_rng(0).permutation(size)
    shares = long_run(matrix[np.ix_(order, order)], np.eye(size)[0])[np.argsort(order)]
    assert shares[[0, -1]] == pytest.approx([(1 - 1 / 999) / 2] * 2, rel=1e-9)


def test_state_reduction_gives_the_same_bits_with_and_without_machine_code():
    rows = np.random.default_rng(2).dirichlet(np.ones(40), 40)
    for solver, given, *details in [
        (absorb, rows[:30], 4),
        (reduction._reduce, rows, 40, 7),
        (reduction._visits_for_one_to_the_first, rows),
    ]:
        plain, ours, its = solver.__wrapped__, given.copy(), given.copy()
        assert np.array_equal(plain(ours, *details), compiled(plain)(its, *details))
        assert np.array_equal(ours, its)


def test_a_chain_solved_in_stages_gives_the_same_bits(monkeypatch):
    matrix = np.random.default_rng(3).dirichlet(np.ones(20), 20)
    at_once = stationary(matrix, 7)
    assert at_once @ matrix == pytest.approx(at_once, rel=1e-12)
    monkeypatch.setattr(reduction, "_STEPS_IN_A_STAGE", 300)
    assert np.array_equal(stationary(matrix, 7), at_once)
