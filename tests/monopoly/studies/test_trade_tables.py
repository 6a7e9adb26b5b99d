from functools import cache

import numpy as np
import polars as pl
import pytest

from boardmath.core.intervals import Estimate
from boardmath.core.sharing import Threads
from boardmath.core.table import tables_in
from boardmath.dataset.results import Results
from boardmath.monopoly.advice.tables import standing, trades
from boardmath.monopoly.engine.config.settings import Strategy
from boardmath.monopoly.exact.tables.income import GROUP_EPT
from boardmath.monopoly.studies.published import split_orange_figures
from boardmath.monopoly.studies.tables import growth, measures
from boardmath.monopoly.studies.tables import trade_study as study
from boardmath.monopoly.studies.tables.measures import POSITION_TABLES
from boardmath.monopoly.studies.tables.positions import position_counts
from boardmath.monopoly.studies.trades import claims
from boardmath.monopoly.studies.trades.claims import Claim, judged
from boardmath.monopoly.studies.trades.findings import fit_couplings, study_counts, study_tables
from boardmath.monopoly.studies.trades.trajectory import stakes
from tests.monopoly.advice.positions import PINK, player, position, with_rules
from tests.monopoly.engine.boards import builtin, classic
from tests.support import broken_laws, corrupted, failed_checks

NO_TRADE = Strategy(strategy="no-trade")


@cache
def results(name):
    smaller = {
        "ventnor-for-water-works": {"games": 1200, "strategy": NO_TRADE},
        "split-orange": {"games": 400, "strategy": NO_TRADE},
        "mid-game-trades": {"positions": 16, "precision": 0.1},
    }
    return Results(builtin(name).model_copy(update=smaller.get(name, {})))


def test_a_positions_tables_pass_their_checks():
    found = results("ventnor-for-water-works")
    assert [table for table in POSITION_TABLES if not found.rows(table).height] == [standing.POSITION_BIDS]
    assert not any(broken_laws(found, table) for table in POSITION_TABLES)
    assert all(found.rows(table).height == n for table, n in position_counts(found.config).items())


def test_one_game_gives_no_interval_without_width():
    found = Results(builtin("split-orange").model_copy(update={"games": 1}))
    for table in POSITION_TABLES:
        rows = found.rows(table)
        if table is measures.APPROACH_ORDERS:
            rows = rows.filter(simultaneous=False)  # the others are measured from that one
        for low in (name for name in rows.columns if name.endswith("_low")):
            assert not (rows[low] == rows[low.removesuffix("low") + "high"]).any(), (table.name, low)


def gift(*transfers):
    return [{"name": "t", "transfers": transfers}]


@pytest.mark.parametrize(
    "odd",
    [
        position(player(0), player(0), games=1, max_rounds=1),
        position(
            player(0, "Med", "Boardwalk", mortgaged=["Boardwalk"], in_jail=True),
            player(20, "Baltic"),
            player(10**12, *PINK, mortgaged=PINK),
            board=with_rules(houses=0, starting_cash=0, salary=0),
            trades=gift(
                {"from": "A", "to": "B", "property": "Boardwalk"}, {"from": "C", "to": "A", "cash": 0}
            ),
            games=3,
            max_rounds=20,
        ),
        position(
            player(5), player(5), trades=gift({"from": "A", "to": "B", "cash": 5}), games=2, max_rounds=9
        ),
    ],
)
def test_odd_positions_break_no_law(odd):
    found = Results(odd)
    assert [law for table in POSITION_TABLES for law in broken_laws(found, table)] == []


@pytest.mark.parametrize(
    ("name", "table", "column"),
    [
        ("ventnor-for-water-works", standing.POSITION_PLAYERS, "win_rate"),
        ("ventnor-for-water-works", standing.POSITION_FRONTIERS, "ept"),
        ("ventnor-for-water-works", measures.TRAJECTORIES, "worth"),
        ("ventnor-for-water-works", standing.KNOCKOUTS, "rounds_p10"),
        ("ventnor-for-water-works", measures.DENIAL_VALUES, "denial_ept"),
        ("ventnor-for-water-works", measures.TRADE_EFFECTS, "win_change"),
        ("ventnor-for-water-works", trades.TRADE_SEARCHES, "raced"),
        ("ventnor-for-water-works", trades.SUGGESTED_TRADES, "ci_low"),
        ("ventnor-for-water-works", measures.DEPTH_FRONTIERS, "ept"),
        ("mid-game-trades", study.STUDY_TRADES, "proposer_npv_gain"),
        ("mid-game-trades", study.FAIR_TRADE_OUTCOMES, "bystanders_change"),
        ("mid-game-trades", study.ACCEPTANCE_RULES, "edge_over_two_player"),
        ("us-classic", growth.GROWTH_NPV, "npv"),
        ("us-classic", growth.BEST_GROUPS, "npv"),
    ],
)
def test_a_corrupted_value_breaks_a_law(name, table, column):
    found = results(name)
    assert not broken_laws(found, table)
    assert broken_laws(found, table, corrupted(found.rows(table), column, lambda value: value + 30_000))


def test_the_acceptance_rules_on_a_worked_example():
    # The second trader gains most, so is the proposer. The last two players stand by.
    mine = stakes(np.array([100.0, 300.0, -40.0, -60.0]), 0, [0, 1])
    assert not mine.two_player_accepts()
    assert (mine.n_body_balance(0.25, -0.5), mine.n_body_balance(0.5, 0.5)) == (75, -100)


def test_the_published_n_body_balance_follows_from_the_published_gains():
    found = results("split-orange")
    rows = found.rows(measures.TRADE_EFFECTS).filter(trade="C sells New York").to_dicts()
    a, b, c = (row["npv_gain"] for row in rows)
    balances = [b - 0.25 * c - 0.5 * a, c - 0.25 * b - 0.5 * a]
    assert [row["n_body_balance"] for row in rows] == [None, *map(pytest.approx, balances)]
    assert [row["n_body_accepts"] for row in rows] == [None, *(each >= 0 for each in balances)]


def test_the_tax_is_what_a_seller_needs_beyond_the_npv_fair_price():
    prices = results("split-orange").rows(measures.TRADE_PRICES).drop_nulls("tax")
    assert prices.height and (prices["npv_fair"] + prices["tax"] == prices["seller_break_even"]).all()


def test_a_study_is_the_same_on_any_number_of_threads():
    found = results("mid-game-trades")
    again = study_tables(found.config, workers=Threads(1))
    assert all(again[table].equals(found.rows(table)) for table in tables_in(study))
    assert all(again[table].height == count for table, count in study_counts(found.config).items())
    assert found.rows(study.STUDY_POSITIONS)["sample"].to_list() == ["fit", "test"] * 8
    assert not [law for table in tables_in(study) for law in broken_laws(found, table)]


def test_a_study_that_finds_no_trade_still_passes_its_checks():
    barren = builtin("mid-game-trades").model_copy(update={"positions": 1, "first_round": 1, "last_round": 1})
    assert Results(barren).rows(study.STUDY_TRADES).is_empty()
    assert not failed_checks(barren, [study.TRADE_STUDIES, study.FAIR_TRADE_OUTCOMES, study.ACCEPTANCE_RULES])


def test_fitting_recovers_known_couplings():
    gains = np.random.default_rng(1).normal(0, 1000, (300, 3))
    offers = pl.DataFrame(gains, schema=["acceptor_npv_gain", "proposer_npv_gain", "bystanders_npv_gain"])
    offers = offers.with_columns(number=np.arange(300) // 3, acceptor_change=gains @ [1, -0.4, 0.2] / 10_000)
    proposer, bystanders = fit_couplings(offers, 1)
    assert (proposer.value, bystanders.value) == pytest.approx((0.4, 0.2), abs=0.05)


def test_growth_npv_with_no_money_to_build_is_an_annuity():
    row = results("us-classic").rows(growth.GROWTH_NPV).filter(horizon=5, cash=0, color_group="green")
    rent = (
        3
        * results("us-classic")
        .rows(GROUP_EPT)
        .filter(jail_policy="leave", color_group="green", level="monopoly")["ept"]
        .item()
    )
    assert row["npv"].item() == pytest.approx(rent * (1 - 1.02**-5) / 0.02)
    assert row["article_npv"].item() < row["npv"].item()


def test_a_verdict_follows_the_interval():
    figures = [Estimate(2, 1, 3), Estimate(1, -1, 3), Estimate(-2, -3, -1), 0.5, 0.0]
    rows = judged("c", [Claim("race", str(each), "m", each) for each in figures])
    assert rows["verdict"].to_list() == ["supported", "unclear", "contradicted", "supported", "contradicted"]


def test_claims_and_reproductions_follow_the_numbers():
    found = results("split-orange")
    players, effects, orders = (
        found.rows(table).lazy()
        for table in (standing.POSITION_PLAYERS, measures.TRADE_EFFECTS, measures.APPROACH_ORDERS)
    )

    def a_gains(effects):
        rows = claims.scenario_claims(found.config, players, effects, orders)
        return rows.filter(pl.col("claim").str.starts_with("A gains"))["verdict"].item()

    flipped = effects.with_columns(
        -pl.col("win_change"), ci_low=-pl.col("ci_high"), ci_high=-pl.col("ci_low")
    )
    assert (a_gains(effects), a_gains(flipped)) == ("supported", "contradicted")
    figures = split_orange_figures(found.config, players, effects)
    assert figures["computed"].head(3).to_list() == pytest.approx(players.collect()["win_rate"].to_list())
    assert figures["status"][0] == "differs"


def test_the_proposers_edge_is_measured_trade_by_trade():
    found = results("mid-game-trades")
    findings = study.FAIR_TRADE_OUTCOMES, study.ACCEPTANCE_RULES, study.IMPACT_SHARES
    read = study.STUDY_POSITIONS, study.STUDY_TRADES, *findings
    positions, offers, *others = (found.rows(table).lazy() for table in read)
    # However much the trades vary, the proposer always gains about a point more.
    offers = offers.with_columns(proposer_change=pl.col("acceptor_change") + 0.01 + pl.col("number") / 10**5)
    rows = claims.study_claims(found.config, positions, offers, *others)
    edge = rows.filter(pl.col("claim").str.contains("favor the proposer"))
    assert edge.select("ci_low", "ci_high").row(0) == pytest.approx((0.01, 0.01), abs=0.001)


def test_the_exact_claims():
    tables = (results("us-classic").rows(each).lazy() for each in (growth.GROWTH_NPV, growth.BEST_GROUPS))
    rows = claims.board_claims(classic(), *tables)
    assert rows["verdict"].head(3).to_list() == ["supported"] * 3
    assert rows["value"][1] == pytest.approx((21.60 / 150) / (0.79 / 100), rel=0.05)  # the article's table
