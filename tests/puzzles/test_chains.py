import math
from fractions import Fraction

import numpy as np
import pytest

from boardmath.dataset.results import Results
from boardmath.puzzles.config.chain import MarkovChain
from boardmath.puzzles.config.links import LinkGraph
from boardmath.puzzles.passage import hitting, powers
from boardmath.puzzles.tables.chains import CHAIN_CLASSES, CHAIN_FORECAST, CHAIN_HITTING, CHAIN_STATES
from boardmath.puzzles.tables.pagerank import PAGERANK
from tests.core.test_markov import sparse_chain
from tests.puzzles.checks import assert_sound
from tests.support import problems_of


def chain_of(matrix, **settings):
    rows = {i: {j: float(p) for j, p in enumerate(row) if p} for i, row in enumerate(matrix)}
    return MarkovChain(name="chain", transitions=rows, **settings)


def first_arrivals(matrix, targets, steps=4096):
    """The chance of reaching the targets, and the expected steps with a miss as 0, summed step by step."""
    avoiding = matrix * ~targets[:, None]
    arrivals, jump = targets[:, None] * 1.0, avoiding
    while arrivals.shape[1] < steps:
        arrivals, jump = np.hstack([arrivals, jump @ arrivals]), jump @ jump
    return arrivals.sum(axis=1), arrivals @ np.arange(steps)


@pytest.mark.parametrize("seed", range(60))
def test_hitting_matches_following_every_path(seed):
    matrix, _ = sparse_chain(seed)
    hits = hitting(matrix)
    for target, is_target in enumerate(np.eye(len(matrix), dtype=bool)):
        chance, weighted = first_arrivals(matrix, is_target, 2**15)
        assert hits.chance[:, target] == pytest.approx(chance)
        assert (hits.certain[:, target] == (chance > 1 - 1e-9)).all()
        assert np.nan_to_num(hits.steps[:, target]) * chance == pytest.approx(weighted)


@pytest.mark.parametrize("seed", range(20))
def test_tables_match_powers_of_the_matrix(seed):
    matrix, start = sparse_chain(seed)
    results = Results(chain_of(matrix, start=dict(enumerate(start.tolist())), steps=[0, 5, 10**9], horizon=7))
    assert_sound(results)
    steps = [np.linalg.matrix_power(matrix, n) for n in range(40)]
    for n, power in powers(matrix, [0, 1, 6, 16, 39]).items():
        assert power == pytest.approx(steps[n])
    assert results.rows(CHAIN_FORECAST).filter(steps=7)["probability"].to_numpy() == pytest.approx(
        start @ steps[7]
    )
    for names, period in results.rows(CHAIN_CLASSES)["states", "period"].rows():
        state = int(names[0])
        assert (period or 0) == math.gcd(*(n for n, power in enumerate(steps) if power[state, state]))
    states = results.rows(CHAIN_STATES)
    _, absorption = first_arrivals(matrix, (states["kind"] != "transient").to_numpy())
    assert states["absorption_time"].to_numpy() == pytest.approx(absorption)
    limit = np.linalg.matrix_power((matrix + steps[0]) / 2, 2**16)
    assert results.rows(CHAIN_HITTING)["long_run"].to_numpy() == pytest.approx(limit.ravel(), abs=1e-9)


@pytest.mark.parametrize("up", [1e-3, 1e-9, 1e-40])
@pytest.mark.parametrize("top_absorbs", [False, True])
def test_ladders_too_steep_for_a_double_are_sound(up, top_absorbs):
    matrix = np.diag([up] * 39, 1) + np.diag([1 - up] * 38 + [0 if top_absorbs else 1], -1)
    matrix[0, 0], matrix[-1, -1] = 1 - up, top_absorbs
    results = Results(chain_of(matrix))
    assert_sound(results)
    assert results.rows(CHAIN_STATES)["long_run"][-1 if top_absorbs else 0] == pytest.approx(1, abs=2 * up)
    assert results.rows(CHAIN_HITTING).filter(from_state="0", to_state="39")["p_reach"].item() == 1


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"transitions": {"sunny": {"suny": 1}}}, "did you mean 'sunny'"),
        ({"transitions": {"a": {"end": 1}}}, "give it a row"),
        ({"transitions": {"a": {"a": 0.99}}}, "add up to 0.99"),
        ({"transitions": {"a": {"a": "1e-999"}}}, "at least 1e-300"),
        ({"transitions": {"a": {}}}, "add up to 0"),
        ({"transitions": {"a": {"a": "1e999"}}}, "above 1"),
        ({"transitions": {"a": {"a": 1}}, "start": "b"}, "'b' has no row"),
        ({"transitions": {n: {n: 1} for n in range(300)}, "steps": range(60)}, "the limit is 5,000,000"),
    ],
)
def test_mistakes_are_named(settings, cause):
    (problem,) = problems_of(MarkovChain(**settings))
    assert cause in problem.message


@pytest.mark.parametrize("chance", [True, -0.5, "1/0", "1e99999999", "half", None, [1], math.nan])
def test_what_is_no_chance_is_refused(chance):
    with pytest.raises(ValueError, match=r"expected a number|divides by zero"):
        MarkovChain(transitions={"a": {"a": chance}})


def test_chances_are_read_exactly():
    row = MarkovChain(transitions={"a": {"a": "9 / 10", "b": 0.1}}).transitions["a"]
    assert row == {"a": Fraction(9, 10), "b": Fraction(1, 10)}


@pytest.mark.parametrize("seed", range(12))
def test_pagerank_matches_passing_rank_along_the_links(seed):
    draw, damping = np.random.default_rng(seed), [0, 0.5, 0.85, 1][seed % 4]
    links = draw.integers(6, size=(seed, 2)).tolist()
    results = Results(LinkGraph(name="web", links=links, pages=range(6), damping=damping))
    assert_sound(results)
    rank = [1 / 6] * 6
    for _ in range(500):
        passed = [0] * 6
        for origin, end in links:
            passed[end] += damping * rank[origin] / sum(link[0] == origin for link in links)
        # Half stays put, so that a periodic web settles too.
        rank = [(old + new + (1 - sum(passed)) / 6) / 2 for old, new in zip(rank, passed, strict=True)]
    ours = results.rows(PAGERANK).sort("page")
    assert ours["pagerank"].to_list() == pytest.approx(rank, abs=1e-9)
    assert ours["rank"].to_list() == [1 + sum(other > own + 1e-9 for other in rank) for own in rank]


def test_a_weight_counts_like_repeating_the_link():
    shared = [["a", "b"], ["b", "a"]]
    repeated = LinkGraph(name="web", links=[*shared, ["a", "c"], ["a", "c"]])
    weighted = LinkGraph(name="web", links=[*shared, {"from": "a", "to": "c", "weight": 2}])
    assert Results(repeated).rows(PAGERANK).equals(Results(weighted).rows(PAGERANK))
