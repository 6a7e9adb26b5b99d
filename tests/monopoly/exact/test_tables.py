import json
from functools import cache

import duckdb
import polars as pl
import pytest
from hypothesis import given, settings

from boardmath.core import bundled
from boardmath.core.reproductions import REPRODUCTIONS
from boardmath.dataset.results import Results
from boardmath.games import CATALOG
from boardmath.monopoly.exact.registration import GAME
from boardmath.monopoly.exact.tables.building import PORTFOLIOS
from boardmath.monopoly.exact.tables.views import VIEWS
from tests.monopoly.exact.soundness import assert_sound
from tests.monopoly.random_boards import board_of, boards, street
from tests.support import broken_laws, corrupted, failed_checks, run

TABLES = {t.short_name: t for recipe in GAME.recipes for t in recipe.makes if t is not REPRODUCTIONS}


@cache
def results_of(name):
    return Results(CATALOG.builtin(name))


def rows(name, table, **filters):
    return results_of(name).rows(TABLES[table]).filter(True, **filters)


@given(boards)
@settings(max_examples=15)
def test_every_table_of_a_random_board_is_sound(board):
    assert_sound(board)


@pytest.mark.parametrize(
    "board",
    [
        board_of(["go"]),
        board_of(["jail"], dice=[1, 1]),
        board_of([street("x", [0] * 6, price=0)], rules={"houses": 0}),
        board_of([street("x", [10**12, 0, 1, 10**12, 3, 10**12], 10**12, 10**12), street("y", house_cost=1)]),
        board_of([street("railroad"), {"kind": "railroad", "price": 1, "rents": [1, 2]}]),
        board_of([street(str(n // 2), house_cost=41 + n) for n in range(24)], dice=[100] * 5),
    ],
)
def test_every_table_of_an_odd_board_is_sound(board):
    assert_sound(board)


def test_a_board_passes_its_great_expectations_suites():
    tables = [TABLES[name] for name in ("squares", "landing", "portfolios", "frontier")]
    assert failed_checks(CATALOG.builtin("made-up-village"), tables) == []


@pytest.mark.parametrize(
    ("config", "statuses"),
    [
        ("us-classic", {"reproduced": 222, "differs": 45}),
        ("markovopoly", {"reproduced": 70}),
        ("euler-four-sided", {"reproduced": 3}),
    ],
)
def test_published_figures_are_reproduced_or_explained(config, statuses):
    results = results_of(config)
    made = [r for r in GAME.recipes if r.only == config]
    figures = pl.concat(
        r.run(results.config, [results.rows(t).lazy() for t in r.reads])[REPRODUCTIONS] for r in made
    )
    assert broken_laws(results, REPRODUCTIONS, figures) == []
    assert dict(figures["status"].value_counts().rows()) == statuses


@pytest.mark.parametrize(
    ("table", "column", "row"),
    [
        ("boards", "rolls_per_turn_leave", 0),
        ("squares", "position", 23),
        *(("landing", column, 1) for column in ("per_roll", "per_turn", "end_of_turn")),
        *(("property_ept", column, 1) for column in ("ept", "income_per_roll")),
        *(("group_ept", column, 1) for column in ("ept", "income_per_roll", "cost")),
        ("group_ept", "payback_turns", 6),
        *(("frontier", column, row) for column in ("ept", "cost") for row in (0, 2)),
        *(("build_order", column, 1) for column in ("step", "cost", "ept_gain", "total_cost", "total_ept")),
        *(("marginal_ranking", column, 1) for column in ("rank", "ept_per_cost")),
        *(("ept_given_up", column, 1) for column in ("cash", "frontier_ept", "one_step_given_up")),
        *(("opening", column, 1) for column in ("p_hit", "end_of_turn")),
        ("settling", "turns_overall", 0),
        ("next_turn_risk", "p_hit", 0),
        ("balanced_rents", "balanced_rent", 0),
    ],
)
def test_a_corrupted_value_breaks_a_law(table, column, row):
    bad = corrupted(rows("made-up-village", table), column, lambda value: value + 20, row)
    assert broken_laws(results_of("made-up-village"), TABLES[table], bad)


def test_a_median_that_is_not_in_the_middle_breaks_a_law():
    bad = rows("us-classic", "balance").with_columns(pl.col("median_payback_turns") * 1.2)
    assert broken_laws(results_of("us-classic"), TABLES["balance"], bad)


def test_a_whole_unbuilt_group_charges_triple_on_the_mega_board():
    boardwalk = rows("mega", "property_ept", property="Boardwalk", jail_policy="leave")
    assert boardwalk["rent"].to_list()[:3] == [50, 150, 200]
    assert boardwalk["ept"][1] == pytest.approx(3 * boardwalk["ept"][0])


def test_project_eulers_shares_come_out_on_its_own_reading():
    figures = results_of("us-classic").rows(REPRODUCTIONS).filter(pl.col("figure").str.contains("dice: %"))
    assert figures["computed"].to_list() == pytest.approx([6.2422, 3.1838, 3.0952], abs=5e-5)
    assert figures["status"].to_list() == ["reproduced"] * 3


def test_values_that_were_fixed_before_the_code_was_written():
    for deed, level, ept in (
        ("Boardwalk", "hotel", 62.320621),
        ("New York Avenue", "3 houses", 21.965612),
        ("B&O Railroad", "4 owned", 8.105233),
        ("Electric Company", "2 owned", 2.129427),
    ):
        row = rows("us-classic", "property_ept", jail_policy="leave", property=deed, level=level)
        assert row["ept"].item() == pytest.approx(ept, abs=5e-7)
    points = rows("us-classic", "frontier", jail_policy="leave", portfolio="brown+light blue")
    found = points.filter(pl.col("cost").is_in([0, 350, 800, 1250]))["ept"].to_list()
    assert found == pytest.approx([1.3958, 13.3899, 46.9034, 64.1588], abs=5e-5)


def test_the_taxes_before_2008():
    assert rows("us-pre-2008", "squares", kind="tax")["tax"].to_list() == [200, 75]


def test_the_classic_board_has_255_portfolios_and_the_bank_binds_on_the_largest():
    assert rows("us-classic", "portfolios", jail_policy="leave").height == 255
    everything = results_of("us-classic").rows(PORTFOLIOS)["portfolio"][-1]
    top = rows("us-classic", "frontier", portfolio=everything, jail_policy="leave")["layout"][-1].to_list()
    assert (top.count(5), sum(top) - 5 * top.count(5)) == (12, 32)


def test_ept_given_up_is_the_frontier_less_the_build_order_at_any_cash():
    chosen = {"jail_policy": "leave", "portfolio": "light blue+dark blue"}
    frontier, order, given_up = (
        rows("us-classic", t, **chosen) for t in ("frontier", "build_order", "ept_given_up")
    )
    for cash in range(100, 3000, 130):
        best = frontier.filter(pl.col("cost") <= cash)["ept"][-1]
        built = order.filter(pl.col("total_cost") <= cash)["total_ept"][-1]
        assert given_up.filter(pl.col("cash") <= cash)["build_order_given_up"][-1] == pytest.approx(
            best - built
        )
    # Light blue's hotels cost 750. One-step greed is lured away by Boardwalk's first house.
    (row,) = given_up.filter(cash=750).to_dicts()
    assert row["build_order_given_up"] == 0
    assert row["one_step_given_up"] > 20


def test_balanced_rents_bring_every_group_to_the_chosen_payback():
    village = CATALOG.builtin("made-up-village").model_dump() | {"balance": {"target_payback": 10}}
    rents = (
        Results(board_of(**village)).rows(TABLES["balanced_rents"]).filter(jail_policy="leave", level="hotel")
    )
    for position, rent in rents.select("position", "balanced_rent").rows():
        square = village["squares"][position]
        square["rents"] = [*square["rents"][:5], rent]
    after = Results(board_of(**village)).rows(TABLES["balance"]).filter(jail_policy="leave", level="hotel")
    assert after["payback_turns"].to_list() == pytest.approx([10] * 6, rel=0.002)
    assert not after["is_outlier"].any()


def test_the_classic_outliers_with_hotels_are_brown_and_orange():
    flagged = rows("us-classic", "balance", jail_policy="leave", level="hotel", is_outlier=True)
    assert flagged["color_group"].to_list() == ["brown", "orange"]


def test_the_speed_die_is_noted_as_outside_the_model():
    (row,) = Results(board_of(["go"], rules={"speed_die": True})).rows(TABLES["boards"]).to_dicts()
    assert "speed die" in row["outside_model"]


@pytest.mark.parametrize("name", ["us-pre-2008", "us-2021", "uk-classic", "de-modern", "fr-euro"])
def test_an_edition_has_the_us_deeds_and_16_cards_in_each_deck(name):
    deeds = ["kind", "color_group", "price", "house_cost", "rents"]
    assert rows(name, "squares").select(deeds).equals(rows("us-classic", "squares").select(deeds))
    assert rows(name, "cards").group_by("deck").agg(pl.sum("copies"))["copies"].to_list() == [16, 16]


@pytest.fixture(scope="module")
def sql():
    connection = duckdb.connect()
    connection.execute("CREATE SCHEMA monopoly")
    for table in TABLES.values():
        connection.register("frame", results_of("us-classic").rows(table).to_arrow())
        connection.execute(f"CREATE TABLE {table.name} AS FROM frame")
    for each in VIEWS:
        head = (
            f"MACRO {each.name}({', '.join(each.parameters)}) AS TABLE"
            if each.parameters
            else f"VIEW {each.name} AS"
        )
        connection.execute(f"CREATE {head} {each.query}")
    return lambda query: connection.execute(query).fetchall()


@pytest.mark.parametrize("groups", ["'brown+light blue'", "'Light Blue + brown'", "['light blue', 'brown']"])
def test_best_build_takes_groups_in_any_form(sql, groups):
    found = sql(
        f"SELECT cost, ept, layout FROM monopoly.best_build('us-classic', {groups}, 849) "
        "WHERE jail_policy = 'leave'"
    )
    assert found == [(800, pytest.approx(46.9034, abs=1e-4), [0, 1, 5, 5, 5])]


def test_the_other_views(sql):
    leave = "WHERE jail_policy = 'leave'"
    assert sql(f"SELECT position FROM monopoly.popular_squares {leave} ORDER BY popularity LIMIT 3") == [
        (10,),
        (24,),
        (0,),
    ]
    odds = dict(sql(f"SELECT square, per_turn FROM monopoly.landing {leave}"))
    rents = sql(
        "SELECT property, balanced_rent FROM monopoly.rents_for_payback('us-classic', 'green', 20) "
        f"{leave} AND level = 'hotel'"
    )
    assert 3920 / sum(odds[name] * rent for name, rent in rents) == pytest.approx(20, rel=1e-3)
    assert sql(f"SELECT one_step_worst FROM monopoly.cost_of_greed {leave} AND portfolio = 'brown'") == [(0,)]


def test_analyze_prints_a_boards_groups_first():
    result = run("analyze", bundled.CONFIGS / "monopoly" / "uk-classic.yaml")
    assert result.exit_code == 0
    assert result.stdout.index("payback_turns") < result.stdout.index("Mayfair")


def test_a_stage_of_building_says_how_many_streets_reach_it(tmp_path):
    path = tmp_path / "short.yaml"
    path.write_text("extends: us-classic\nrules: {hotels: 1}")
    stages = json.loads(run("analyze", path, "--no-games", "--format", "json").stdout)["build_order"]
    assert [each["streets"] for each in stages if each["up_to"] == "hotel"] == ["1 of 3"]
    # Six houses at $200 are three on each dark blue street.
    assert (stages[1]["total_cost"] - stages[0]["total_cost"], stages[1]["streets"]) == (1200, "2 of 2")
