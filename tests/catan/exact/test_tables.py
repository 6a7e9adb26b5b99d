import json

import duckdb
import pytest

from boardmath.catan.exact.registration import GAME
from boardmath.catan.exact.tables.boards import BOARDS
from boardmath.core import bundled
from boardmath.core.reproductions import REPRODUCTIONS
from boardmath.dataset.database import definition
from boardmath.dataset.jobs import applies
from boardmath.dataset.results import Results
from tests.catan.boards import board, building, builtin, builtin_results, errors_of, generated, random_board
from tests.support import assert_keeps_declaration, broken_laws, corrupted, run

TABLES = {table.name: table for recipe in GAME.recipes for table in recipe.makes}

ODD_CONFIGS = {
    "every option": lambda: builtin("catan-midgame"),
    "no players": lambda: board(),
    "nothing produced": lambda: board(
        rows=[["desert", "desert", "sea", "ore 2"]],
        buildings=[building("a", 1, 1, "N"), building("b", 1, 1, "S")],
        robber={"friendly": True, "knight_chance": 1},
    ),
    "extreme weights": lambda: board(
        draft=2, expansion={"max_cost": 0}, robber={"threat": {"red": 1000}, "self_weight": 1e-9}
    ),
    "gaps": lambda: random_board(4, lengths=(2, 5, 2)),
    "generated": lambda: generated(count=5, no_adjacent_like_terrain=True),
    "generated, unplaced": lambda: generated(count=1, draft=0),
}


@pytest.mark.parametrize("name", ODD_CONFIGS)
def test_odd_configs_keep_the_laws_and_row_counts_and_can_be_analyzed(name):
    config = ODD_CONFIGS[name]()
    assert not errors_of(config)
    results = Results(config)
    for table in results.tables():
        assert_keeps_declaration(results, table)
    for recipe in (recipe for recipe in GAME.recipes if recipe.row_counts and applies(recipe, config)):
        (piece,) = recipe.pieces(config)
        assert all(results.rows(table).height == rows for table, rows in recipe.row_counts(piece).items())
    assert GAME.summaries[type(config)](config, results.rows)


@pytest.mark.parametrize(
    ("table", "column"),
    [
        ("robber_odds", "p_no_effect"), ("robber_knights", "expected_rolls"),
        ("robber_blocks", "probability"), ("efficiency_grid", "efficiency"), ("boards", "seat_imbalance"),
        ("boards", "best_site_pips"), ("hexes", "pips"), ("resources", "pips"), ("intersections", "ore"),
        ("intersections", "rarity_weighted"), ("players", "production"), ("buildings", "pips"),
        ("roads", "to_x"), ("robber_efficiency", "efficiency"), ("robber_efficiency", "own_income"),
        ("robber_efficiency", "rank"), ("expansion_options", "roads"),
        ("expansion_options", "production_gain"), ("expansion_frontier", "production_gain"),
        ("expansion_frontier", "ore_cost"),
    ],
)  # fmt: skip
def test_corrupting_a_value_breaks_a_law(table, column):
    results, table = builtin_results("catan-midgame"), TABLES[f"catan.{table}"]
    assert not broken_laws(results, table)
    assert broken_laws(results, table, corrupted(results.rows(table), column, lambda value: value + 30))


def test_the_articles_figures_are_reproduced():
    odds = builtin_results(None).rows(REPRODUCTIONS).filter(source="Counting to 10 on the Island of Catan")
    for figures in (odds, builtin_results("catan-beginner").rows(REPRODUCTIONS)):
        assert figures["status"].to_list() == ["reproduced"] * 5
        assert not broken_laws(builtin_results(None), REPRODUCTIONS, figures)


def test_analyze_leads_with_the_robber():
    result = run("analyze", bundled.CONFIGS / "catan" / "catan-midgame.yaml", "--format", "json")
    sections = json.loads(result.stdout)
    assert list(sections) == ["robber", "players", "expansion", "sites", "waits", "blocks", "balance"]
    assert sections["robber"][0] == {
        "mover": "red", "rank": 1, "hex": "[3, 5]", "tile": "ore 8", "damage": 2, "scarcity": 0.5,
        "efficiency": pytest.approx(0.5), "steal_from": "white",
    }  # fmt: skip
    assert {
        "player": "white",
        "cost": 5,
        "pips_gained": 8,
        "roads": 0,
        "settlements": "",
        "cities": "[3, 2] N",
    } in sections["expansion"]


def test_the_views_answer_their_questions():
    midgame, dealt = builtin_results("catan-midgame"), Results(generated(count=6))
    with duckdb.connect() as db:
        db.execute("CREATE SCHEMA catan")
        for table in midgame.tables():
            db.register("made", midgame.rows(table).vstack(dealt.rows(table)).to_arrow())
            db.execute(f"CREATE TABLE {table.name} AS FROM made")
        for view in GAME.views:
            db.execute(definition(view))

        def first(query):
            return db.execute(query).fetchone()

        assert first("SELECT imbalance FROM catan.fairest_boards") == (dealt.rows(BOARDS)["imbalance"].min(),)
        assert first("SELECT resource, number FROM catan.best_robber_hex WHERE mover = 'red'") == ("ore", 8)
        assert first("SELECT count(*), min(boards) FROM catan.seat_advantage") == (4, 6)
        assert first("FROM catan.layout('catan-midgame')") == (1, "ore 10, wool 2, lumber 9")
        assert first("SELECT touches FROM catan.best_sites('catan-midgame')") == ("brick 5, grain 6",)
        assert first("SELECT cost FROM catan.best_expansion('catan-midgame', 'white', 15)") == (11,)
        mean = first(
            "SELECT sum(blocks * probability) FROM catan.blocked_rolls('catan-midgame') WHERE number = 2"
        )
        assert mean == pytest.approx((0.1,))
