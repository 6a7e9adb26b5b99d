from collections import Counter
from functools import cache

import polars as pl
import pytest

from boardmath.core.reproductions import REPRODUCTIONS
from boardmath.dataset.results import Results
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.engine.config.tournament import Tournament
from boardmath.monopoly.engine.simulator import Simulator
from boardmath.monopoly.studies import published
from boardmath.monopoly.studies.config import Study
from boardmath.monopoly.studies.registration import GAME
from boardmath.monopoly.studies.tables import tournaments as tables
from tests.monopoly.engine.boards import FOUR, builtin, classic
from tests.support import broken_laws, corrupted, failed_checks, problems_of

TRAP = {"group": "brown", "beside": "light blue", "rivals": ["pink", "dark blue"], "cash": 800, "games": 300}
STUDY = Study(
    name="small",
    board=builtin("us-classic"),
    max_rounds=230,
    table_sizes={"strategies": ["no-trade", "growth"], "players": [2, 5], "games": 150},
    house_rules={"strategies": FOUR, "games": 150},
    group_trap=TRAP,
)
TOURNAMENT = Tournament(name="few", board=classic(), strategies=FOUR, games=401, max_rounds=80, seed=9)


@cache
def study_results():
    return Results(STUDY)


def test_a_study_passes_its_checks():
    assert failed_checks(STUDY) == []


@pytest.mark.parametrize(
    "config",
    [
        STUDY,
        TOURNAMENT,
        Study(board=classic(), group_trap=TRAP),
        Tournament(board=classic(), strategies=FOUR, games=1, max_rounds=1),
        Tournament(board=classic(starting_cash=0, salary=0), strategies=FOUR * 2, games=20),
        Tournament(
            board=Board(squares=[{"name": "Go", "kind": "go"}]), strategies=FOUR, games=2, max_rounds=101
        ),
    ],
)
def test_laws_and_row_counts_hold_however_odd_the_config(config):
    results = study_results() if config is STUDY else Results(config)
    for recipe in GAME.recipes:
        if recipe.source is type(config) and recipe.row_counts and not recipe.only:
            for table, rows in recipe.row_counts(config).items():
                assert results.rows(table).height == rows
                assert not rows or broken_laws(results, table) == []


@pytest.mark.parametrize(
    ("table", "column"),
    [
        (tables.TOURNAMENTS, "unfinished"),
        (tables.TOURNAMENTS, "mean_rounds"),
        (tables.TOURNAMENT_WINS, "wins"),
        (tables.TOURNAMENT_WINS, "outright_wins"),
        (tables.GAME_LENGTH, "going"),
        (tables.SEAT_ADVANTAGE, "wins"),
        (tables.FIRST_GROUPS, "completions"),
        (tables.HOUSE_RULE_EFFECTS, "finished"),
        (tables.GROUP_TRAP, "win_change"),
    ],
)
def test_a_corrupted_value_breaks_a_law(table, column):
    results = study_results()
    assert broken_laws(results, table, corrupted(results.rows(table), column, lambda value: value + 50))


def test_the_tables_count_what_the_games_gave():
    results = Results(TOURNAMENT)
    games = Simulator(TOURNAMENT.board, FOUR, 80).play(None, 401, seed=9)
    ended = [game for game in games if game["finished"]]
    wins, seats = (
        Counter(game["winner"] for game in ended),
        Counter(game["seat"][game["winner"]] for game in ended),
    )
    players = results.rows(tables.TOURNAMENT_WINS)
    assert 0 < len(ended) < 401
    assert players["outright_wins"].to_list() == [wins[me] for me in range(4)]
    assert players["wins"].to_list() == [(games["winner"] == me).sum() for me in range(4)]
    assert results.rows(tables.SEAT_ADVANTAGE)["wins"].to_list() == [seats[seat] for seat in range(4)]
    (summary,) = results.rows(tables.TOURNAMENTS).to_dicts()
    assert summary["median_rounds"] == sorted(games["rounds"])[200]
    assert summary["mean_rounds"] == pytest.approx(sum(game["rounds"] for game in ended) / len(ended))
    orange = results.rows(tables.FIRST_GROUPS).filter(color_group="orange", first_of="player")
    assert orange["completions"].item() == (games["first_group"][:, :4] == 3).sum()
    assert orange["wins"].item() == sum(game["first_group"][game["winner"]] == 3 for game in ended)


def test_one_game_gives_intervals_with_some_width():
    trap = Results(Study(board=classic(), group_trap=TRAP | {"games": 1})).rows(tables.GROUP_TRAP)
    assert (trap["win_change_ci_high"] - trap["win_change_ci_low"] > 1).to_list() == [False, True, True] * 2
    (row,) = (
        Results(Tournament(board=classic(), strategies=FOUR, games=1)).rows(tables.TOURNAMENTS).to_dicts()
    )
    assert row["mean_rounds_ci_low"] < row["mean_rounds"] < row["mean_rounds_ci_high"]
    assert row["mean_trades"] < row["mean_trades_ci_high"]
    assert (row["median_rounds_ci_low"], row["median_rounds_ci_high"]) == (1, None)


def test_each_house_rule_changes_the_games():
    turns = (
        study_results().rows(tables.TOURNAMENTS).filter(pl.col("house_rule").is_not_null())["player_turns"]
    )
    assert turns.n_unique() == turns.len() == 7


def test_a_published_figures_status_is_a_claim_that_can_fail():
    results = Results(TOURNAMENT)
    figures = pl.concat([
        published.tournament_figures(TOURNAMENT, results.rows(tables.TOURNAMENT_WINS).lazy()),
        published.brown_trap_figures(STUDY, study_results().rows(tables.GROUP_TRAP).lazy()),
    ])  # fmt: skip
    assert figures["published"].to_list() == [0.309, 0.276, 0.249, 0.092, 0.618, 0.581, -0.037]
    assert (
        figures["computed"][:4].to_list()
        == results.rows(tables.TOURNAMENT_WINS)["outright_win_rate"].to_list()
    )
    assert figures["games"].to_list() == [401] * 4 + [300] * 3
    article = {"growth": 0.309, "npv": 0.276, "trading": 0.249, "no-trade": 0.092}
    wins = results.rows(tables.TOURNAMENT_WINS).lazy()
    trap = study_results().rows(tables.GROUP_TRAP).lazy()
    # With the article's own rates, "differs" is false. Ten points off, "reproduced" is.
    for off in 0.0, 0.1:
        rates = {"outright_win_rate": pl.col("strategy").replace_strict(article) + off}
        held = {"win_rate": pl.when(holding="without").then(0.618).otherwise(0.581) + off}
        claims = pl.concat([
            published.tournament_figures(TOURNAMENT, wins.with_columns(**rates)),
            published.brown_trap_figures(STUDY, trap.with_columns(**held, win_change=off - 0.037)),
        ])  # fmt: skip
        is_broken = [bool(broken_laws(results, REPRODUCTIONS, claim)) for claim in claims.iter_slices(1)]
        assert is_broken == [off == 0] * 5 + [off != 0, off == 0]


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({}, "at least one of"),
        ({"group_trap": TRAP | {"group": "brwn"}}, "did you mean 'brown'"),
        ({"group_trap": TRAP | {"rivals": ["brown"]}}, "given out twice"),
        ({"group_trap": TRAP | {"cash": 100}}, "price, 120"),
        ({"table_sizes": {"strategies": ["npv"], "players": [2, 2]}}, "listed twice"),
        ({"table_sizes": {"strategies": ["npv"], "games": 10**7}}, "the limit is"),
        ({"house_rules": {"strategies": FOUR}, "board": classic(dice=(6,))}, "two dice"),
    ],
)
def test_a_studys_mistakes_are_named(parts, message):
    (problem,) = problems_of(Study.model_validate({"board": classic()} | parts))
    assert message in problem.message
