from functools import cache

import duckdb
import polars as pl
import pytest

from boardmath.core.bundled import CONFIGS
from boardmath.core.reproductions import REPRODUCTIONS, published
from boardmath.dataset.results import Results
from boardmath.games import CATALOG
from boardmath.puzzles.published import PUBLISHED_COIN_SETS
from boardmath.puzzles.registration import GAME
from boardmath.puzzles.tables import chains, change, mixing, pagerank
from tests.puzzles.checks import assert_sound, with_views
from tests.support import broken_laws, corrupted, run


@cache
def built_in(name):
    return Results(CATALOG.builtin(name))


@pytest.mark.parametrize("name", sorted(path.stem for path in (CONFIGS / "puzzles").glob("*.yaml")))
def test_built_in_puzzles_are_sound(name):
    results = built_in(name)
    assert_sound(results)
    config = results.config
    assert type(config).model_validate_json(config.model_dump_json()) == config


def test_every_published_count_is_reproduced():
    figures = pl.concat(built_in(name).rows(REPRODUCTIONS) for name in PUBLISHED_COIN_SETS)
    assert sorted(figures["computed"]) == sorted(published("coin-change.csv")["ways"])
    assert not figures["source", "figure"].is_duplicated().any()


@pytest.mark.parametrize(
    ("name", "table", "columns"),
    [
        ("uk-coins", change.CHANGE_COUNTS, ["ways_approx"]),
        ("uk-coins", change.FEWEST_COINS, ["fewest", "greedy"]),
        ("uk-pre-decimal", change.COIN_SETS, ["counterexample_fewest"]),
        ("weather", chains.CHAIN_STATES, ["long_run", "stationary", "return_time", "absorption_time"]),
        ("weather", chains.CHAIN_CLASSES, ["p_absorbed"]),
        ("weather", chains.CHAIN_STEPS, ["probability"]),
        ("weather", chains.CHAIN_FORECAST, ["probability"]),
        ("weather", chains.CHAIN_HITTING, ["p_reach", "hitting_time", "long_run"]),
        ("small-web", pagerank.PAGERANK, ["pagerank"]),
        ("small-web", pagerank.LINKS, ["share"]),
        ("water-and-wine", mixing.MIXING_CONTENTS, ["amount_approx", "share"]),
        ("water-and-wine", mixing.MIXING_POURS, ["amount_approx"]),
    ],
)
def test_a_corrupted_value_breaks_a_law(name, table, columns):
    results = built_in(name)
    for column in columns:
        assert broken_laws(results, table, corrupted(results.rows(table), column, lambda x: x + 1)), column


def test_views():
    with with_views(duckdb.connect(), GAME, built_in("uk-coins")) as database:
        assert database.sql("SELECT ways, fewest FROM puzzles.change_for(200)").fetchall() == [("73682", 1)]
    with with_views(duckdb.connect(), GAME, built_in("gamblers-ruin")) as database:
        query = "SELECT probability FROM puzzles.chain_absorption WHERE from_state = '$2' AND states = ['$5']"
        odds = 19 / 18
        assert database.sql(query).fetchall() == [(pytest.approx((odds**2 - 1) / (odds**5 - 1)),)]


def test_analyze_shows_the_ways_to_make_two_pounds():
    assert "73682" in run("analyze", CONFIGS / "puzzles" / "uk-coins.yaml").stdout
