import duckdb
import numpy as np
import polars as pl
import pytest

from boardmath.core import intervals
from boardmath.core.columns import probability, with_interval
from boardmath.core.intervals import Estimate


@pytest.mark.parametrize(
    "estimate",
    [
        intervals.rate(1, 1),
        intervals.mean(40, 1600, 1, 1, 500),
        intervals.mean(0, 0, 20_000),
        intervals.mean(30, 90, 10),
        intervals.average([0.1] * 7),
        intervals.paired_change(0, 0, 1),
        intervals.paired_change(500, 0, 500),
        intervals.resampled(np.full(201, 7.0), 1),
    ],
)
def test_a_sample_with_no_variance_still_leaves_doubt(estimate):
    assert estimate.low <= estimate.value <= estimate.high
    assert estimate.high - estimate.low > 1e-4


@pytest.mark.parametrize("count", [1, 2, 5])
def test_a_mean_of_few_games_covers_the_truth(count):
    samples = np.random.default_rng(1).binomial(100, 0.4, (1000, count))
    means = [intervals.mean(int(each.sum()), int(each @ each), count, 0, 100) for each in samples]
    assert np.mean([each.low <= 40 <= each.high for each in means]) > 0.93


def test_one_game_does_not_bound_a_median():
    assert intervals.median_ranks(1) == (1, 0, 2)


def test_a_difference_allows_for_any_correlation():
    # Two win rates that add up to 1 are wrong in opposite ways, and their errors add.
    assert intervals.difference(Estimate(0.6, 0.5, 0.7), Estimate(0.4, 0.3, 0.5)) == pytest.approx(
        (0.2, 0, 0.4)
    )


@pytest.mark.parametrize(("pips", "margin"), [([3, 5], intervals.Z), ([4, 4], None), ([4], None)])
def test_the_margin_in_sql(pips, margin):
    frame, sql = pl.DataFrame({"pips": pips}), intervals.mean_margin_sql("pips")
    assert frame.select(pl.sql_expr(sql)).item() == pytest.approx(margin)
    assert duckdb.sql(f"SELECT {sql} FROM frame").fetchall()[0][0] == pytest.approx(margin)


def test_an_estimate_brings_its_law():
    rate, *_ = with_interval(probability("rate", ""))
    rows = pl.DataFrame([intervals.cells("rate", each) for each in [(0.5, 0.4, 0.6), (0.7, 0.4, 0.6), None]])
    assert rows.select(rate.law.holds).to_series().to_list() == [True, False, True]


def test_paired_intervals_cover_the_truth_19_times_in_20():
    draws = np.random.default_rng(1).multinomial(500, [0.08, 0.03, 0.89], 2000)
    found = [intervals.paired_change(gained, lost, 500) for gained, lost, _ in draws]
    assert 0.935 < np.mean([low <= 0.05 <= high for _, low, high in found]) < 0.97
    assert intervals.paired_change(0, 0, 500).high > 0
