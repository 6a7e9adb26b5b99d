import duckdb
import polars as pl
import pytest

from boardmath.core.reproductions import REPRODUCTIONS
from boardmath.dataset.results import Results
from boardmath.games import CATALOG
from boardmath.wheeler_dealer.exchange import Exchange
from boardmath.wheeler_dealer.registration import GAME
from boardmath.wheeler_dealer.tables import card as card_tables
from boardmath.wheeler_dealer.tables import plans as plan_tables
from boardmath.wheeler_dealer.tables import profit as profit_tables
from tests.puzzles.checks import assert_sound, with_views
from tests.support import broken_laws, corrupted, problems_of
from tests.wheeler_dealer.cards import random_exchange

CORN = {"name": "Corn", "investment": 10, "total_return": 20, "wins_on": [7]}


@pytest.fixture(scope="module")
def alameda():
    return Results(CATALOG.builtin("alameda"))


def test_built_in_exchanges_are_sound(alameda):
    assert_sound(alameda)
    assert_sound(Results(CATALOG.builtin("made-up-early-edition")))


@pytest.mark.parametrize("seed", range(15))
def test_odd_exchanges_are_sound(seed):
    assert_sound(Results(random_exchange(seed)))


def test_the_largest_sums_and_longest_odds_are_sound():
    lines = [
        {"name": "A", "investment": 10**12, "total_return": 10**12, "wins_on": list(range(9, 801))},
        {"name": "B", "investment": 1, "total_return": 10**12, "wins_on": [8]},
    ]
    assert_sound(Results(Exchange(name="vast", dice=(100,) * 8, commodities=lines, turns=3, targets=[7])))


def test_the_article_is_reproduced_and_corrected(alameda):
    figures = alameda.rows(REPRODUCTIONS)
    printed = figures.filter(
        pl.col("figure").str.contains(": (mean profit|standard deviation|normal CDF at 0)")
    )
    assert printed["status"].to_list() == ["reproduced"] * 36
    platinum = figures.filter(figure="Platinum: chance of a profit")
    assert platinum.select("published", "computed", "status").row(0) == (
        0.228,
        pytest.approx(5 / 6),
        "corrected",
    )
    assert figures.filter(status="corrected")["figure"].str.ends_with(": chance of a profit").all()
    losses = dict(alameda.rows(card_tables.COMMODITIES).select("commodity", "p_loss").rows())
    assert (losses["Platinum"], losses["Strawberries"]) == pytest.approx((1 / 6, 1 / 3))


@pytest.mark.parametrize(
    ("table", "column", "row"),
    [
        (card_tables.SEATS, "turns", 0),
        *((card_tables.COMMODITIES, column, 0) for column in ("mean", "sd", "p_loss", "normal_cdf_at_zero")),
        *((card_tables.LAST_DITCH, column, 1) for column in ("stake", "p_saved", "shortfall_to")),
        *((profit_tables.PROFIT_DISTRIBUTION, column, 0) for column in ("probability", "cdf")),
        *((profit_tables.PROFIT_SUMMARY, column, 0) for column in ("mean", "median", "p_ahead")),
        (profit_tables.DOMINANCE, "p_beats", 0),
        (plan_tables.BEST_FOR_CASH, "expected_profit", 50),
        *((plan_tables.CHOICES, column, 0) for column in ("given_up", "p_priced_out", "stake")),
        (plan_tables.BEST_FOR_TARGET, "p_target", 0),
    ],
)
def test_a_corrupted_value_breaks_a_law(alameda, table, column, row):
    assert broken_laws(alameda, table, corrupted(alameda.rows(table), column, lambda x: x + 1, row))


def test_views_answer_a_player(alameda):
    with with_views(duckdb.connect(), GAME, alameda) as database:
        first = "SELECT bankroll, commodity FROM wheeler_dealer.what_to_buy('alameda', 205000, 13)"
        assert database.sql(first).fetchall()[0] == (200_000, "Strawberries")
        saved = database.sql("FROM wheeler_dealer.last_ditch_bet('alameda', 35000, 31000)").fetchall()
        assert saved == [("Ebony", 30_000, 0.25)]
        turns = "SELECT turns FROM wheeler_dealer.whole_game WHERE players = 3 AND commodity = 'Eggs'"
        assert sorted(database.sql(turns).fetchall()) == [(16,), (17,), (17,)]


@pytest.mark.parametrize(
    ("lines", "settings", "severity", "cause"),
    [
        ([CORN, CORN], {}, "error", "two commodities"),
        ([CORN | {"wins_on": [13]}], {}, "error", "can't roll 13"),
        ([CORN | {"wins_on": [7, 7]}], {}, "warning", "listed twice"),
        ([CORN | {"total_return": 5}], {}, "warning", "includes the stake"),
        ([CORN | {"total_return": None}], {}, "error", "it has investment"),
        ([CORN | {"max_stake": 5}], {}, "error", "or else max_stake"),
        ([CORN], {"max_bankroll": 10**12, "bankroll_step": 1}, "error", "the limit is 500"),
        (
            [{"name": "Rye", "max_stake": 10**11, "payoff_multiple": 2, "wins_on": [7]}],
            {"stake_step": 1},
            "error",
            "the limit is 1,100",
        ),
    ],
)
def test_mistakes_are_named(lines, settings, severity, cause):
    (problem,) = problems_of(Exchange(commodities=lines, **settings))
    assert problem.severity == severity
    assert cause in problem.message
