import numpy as np
import pytest

import boardmath
from boardmath.dataset.results import Results
from boardmath.games import CATALOG, registration
from boardmath.monopoly.exact.tables.landing import LANDING, SETTLING, STATES, TRANSITIONS
from tests.monopoly.random_boards import random_board
from tests.support import assert_keeps_declaration

EXACT = [registration("monopoly.exact")]


@pytest.mark.parametrize("name", ["us-classic", "uk-classic", "made-up-village"])
@pytest.mark.parametrize("policy", ["leave", "stay"])
def test_the_published_matrix_read_with_numpy_gives_the_landing_odds(name, policy):
    results = Results(CATALOG.builtin(name), EXACT)
    steps, states, landing = (
        results.rows(t).filter(jail_policy=policy) for t in (TRANSITIONS, STATES, LANDING)
    )
    index = dict(states.select("state", "state_index").rows())
    matrix = np.zeros((len(index), len(index)))
    for origin, end, chance in steps.select("from_state", "to_state", "probability").rows():
        matrix[index[origin], index[end]] = chance
    values, vectors = np.linalg.eig(matrix.T)
    shares = vectors[:, values.real.argmax()].real
    for position, in_jail, per_roll in landing.select("position", "in_jail", "per_roll").rows():
        own = states.filter(position=position, in_jail=in_jail)["state_index"].to_numpy()
        assert shares[own].sum() / shares.sum() == pytest.approx(per_roll, abs=1e-12)

    second = results.rows(SETTLING).filter(jail_policy=policy)["second_eigenvalue"].item()
    gap = np.linalg.norm(np.linalg.matrix_power(matrix - shares / shares.sum(), 400))
    assert gap ** (1 / 400) == pytest.approx(second, abs=0.01)


def test_odd_boards_keep_the_laws():
    for seed in range(40):
        results = Results(random_board(seed), EXACT)
        for table in STATES, TRANSITIONS:
            assert_keeps_declaration(results, table)


def test_the_matrix_can_be_handed_back_as_a_chain():
    classic = boardmath.analyze("us-classic")
    steps, states = (
        classic.table(name).filter(jail_policy="stay") for name in (TRANSITIONS.name, STATES.name)
    )
    again = boardmath.analyze(steps).table("puzzles.chain_states")
    assert again["long_run"].to_list() == pytest.approx(states["long_run"].to_list(), abs=1e-12)
    assert {"24 Illinois Avenue, after 2 doubles", "10 Jail, prisoner, after 1 miss"} < set(again["state"])
