import ast
import json

import polars as pl
import pytest

from boardmath.core import bundled
from boardmath.dataset.results import Results
from boardmath.errors import InputError
from boardmath.games import CATALOG
from boardmath.monopoly.exact.sweeps.config import Batch, Sweep, batches
from boardmath.monopoly.exact.tables.building import FRONTIER, PORTFOLIOS
from boardmath.monopoly.exact.tables.income import GROUP_EPT
from boardmath.monopoly.exact.tables.landing import LANDING
from boardmath.monopoly.exact.tables.sweeps import (
    GROUP_SENSITIVITY,
    SETTINGS,
    SQUARE_SENSITIVITY,
    sensitivity,
)
from tests.monopoly.exact.soundness import assert_sound
from tests.monopoly.random_boards import board_of
from tests.support import broken_laws, corrupted, problems_of, run

CLASSIC = CATALOG.builtin("us-classic")
STARTER = bundled.PACKAGE / "monopoly" / "exact" / "sweeps" / "monopoly-sweep.yaml"


def sweep_of(vary, board=CLASSIC, **keys):
    return Sweep(name="s", board=board, vary=vary, **keys)


def variant(setting, value):
    sweep = sweep_of({setting: [value]})
    assert problems_of(sweep) == []
    return Batch(sweep, range(1)).boards()[0]


def test_variants_are_named_from_their_settings():
    names = [board.name for batch in batches(CATALOG.builtin("dice-and-jail")) for board in batch.boards()]
    assert names[0] == "dice-and-jail/dice=4x4,rules.doubles_to_jail=0,rules.jail_turns=1"
    assert len(set(names)) == 48


@pytest.mark.parametrize(
    ("setting", "value", "read", "expected"),
    [
        ("squares.Boardwalk.price", 1, lambda b: b.squares[39].price, 1),
        ("squares.st. james place.rents.5", 7, lambda b: b.squares[16].rents[4:], (750, 7)),
        ("squares[39].rents", [1] * 6, lambda b: b.squares[39].rents, (1,) * 6),
        ("squares.Chance.deck", "chest", lambda b: {b.squares[at].deck for at in (7, 22, 36)}, {"chest"}),
        ("squares.4", {"name": "Park", "kind": "free_parking"}, lambda b: b.squares[4].name, "Park"),
        ("groups.dark blue.house_cost", 9, lambda b: [b.squares[at].house_cost for at in (37, 39)], [9, 9]),
        ("groups.railroad.rent_percent", 50, lambda b: b.squares[35].rents, (13, 25, 50, 100)),
        ("decks.chance.go_to_jail.copies", 3, lambda b: b.decks["chance"][8].copies, 3),
        ("decks.chest.0.to", "Jail", lambda b: b.decks["chest"][0].to, "Jail"),
        ("decks", {"chest": []}, lambda b: [len(deck) for deck in b.decks.values()], [15, 0]),
        ("rules.speed_die", True, lambda b: b.name, "s/rules.speed_die=true"),
    ],
)
def test_any_setting_can_be_varied(setting, value, read, expected):
    assert read(variant(setting, value)) == expected


@pytest.mark.parametrize(
    ("vary", "place", "words"),
    [
        ({"rules.jail_turn": [1]}, ("rules.jail_turn",), "did you mean 'jail_turns'"),
        ({"jail_turns": [1]}, ("jail_turns",), "did you mean 'rules.jail_turns'"),
        ({"squares.Bordwalk.price": [1]}, ("squares.Bordwalk.price",), "did you mean 'Boardwalk'"),
        ({"squares.40.price": [1]}, ("squares.40.price",), "there are 40, counted from 0"),
        ({"squares.Go.rent_percent": [1]}, ("squares.Go.rent_percent",), "not a deed"),
        ({"rules.salary.x": [1]}, ("rules.salary.x",), "single value"),
        ({"rules.jail_turns": [1, 0]}, ("rules.jail_turns", 1), "greater than or equal to 1"),
        ({"rules.jail_turns": [2, 2]}, ("rules.jail_turns", 1), "twice"),
        ({"groups.red.rent_percent": ["a"]}, ("groups.red.rent_percent", 0), "percentage"),
        ({"dice": [6]}, ("dice", 0), "list"),
        ({"decks.chest.0.to": ["Go", "Nowhere"]}, ("decks.chest.0.to", 1), "no square 'Nowhere'"),
        (
            {"squares.39.price": [1], "groups.dark blue.price": [2]},
            ("groups.dark blue.price",),
            "changes this too",
        ),
        (
            {"dice": [[6, 6], [1, 1]], "rules.doubles_to_jail": [3, 2, 0]},
            (),
            "dice=1x1,rules.doubles_to_jail=0",
        ),
        (
            {f"rules.{key}": list(range(200)) for key in ("salary", "houses", "hotels")},
            (),
            "8,000,000 variants",
        ),
    ],
)
def test_a_mistake_has_its_place_and_cause(vary, place, words):
    (problem,) = problems_of(sweep_of(vary))
    assert problem.place == ("vary", *place)
    assert words in problem.message


def test_a_bad_variant_that_was_never_tried_is_an_input_error_and_no_crash():
    with pytest.raises(InputError, match="Nowhere"):
        Batch(sweep_of({"decks.chest.0.to": ["Nowhere"]}), range(1)).checked_boards()


def test_a_million_variants_are_accepted_without_being_made():
    sweep = sweep_of({f"rules.{key}": list(range(100)) for key in ("salary", "houses", "hotels")})
    assert problems_of(sweep) == []
    sizes = [len(batch.numbers) for batch in batches(sweep)]
    assert (sum(sizes), max(sizes)) == (10**6, 200)
    assert (
        Batch(sweep, range(123_456, 123_457)).boards()[0].name.endswith("=12,rules.houses=34,rules.hotels=56")
    )


def test_the_built_in_sweeps_hold_over_1000_boards():
    configs = [CATALOG.builtin(path.stem) for path in (bundled.CONFIGS / "monopoly").glob("*.yaml")]
    assert sum(config.size for config in configs if isinstance(config, Sweep)) > 1000


@pytest.mark.parametrize(
    ("portfolios", "count"), [("singles-and-all", 9), ("every", 255), ("none", 0), ([["red", "brown"]], 1)]
)
def test_a_sweep_chooses_its_portfolios(portfolios, count):
    made = Results(sweep_of({"dice": [[6]]}, portfolios=portfolios)).rows(PORTFOLIOS)
    assert made.height == 2 * count
    assert count != 1 or made["portfolio"][0] == "brown+red"


def test_a_variant_has_the_rows_of_the_same_board_written_out():
    swept = Results(sweep_of({"dice": [[6, 6], [4, 4]]}, portfolios=[["orange", "red"]]))
    alone = Results(CATALOG.builtin("euler-four-sided"))
    for table in (LANDING, GROUP_EPT, FRONTIER):
        expected = alone.rows(table).filter(
            pl.col("portfolio") == "orange+red" if table is FRONTIER else True
        )
        assert swept.rows(table).filter(board="s/dice=4x4").drop("board").equals(expected.drop("board"))


def test_the_tables_of_a_sweep_are_sound():
    assert_sound(CATALOG.load(STARTER))
    assert_sound(sweep_of({"squares.1.kind": ["jail", "go"]}, board_of(["go", "jail"])))
    assert_sound(sweep_of({"squares.1.group": ["brown", "new"], "squares.1.name": ["A", "B, C"]}))


@pytest.fixture(scope="module")
def results():
    return Results(sweep_of({"dice": [[4, 4], [6, 6]], "groups.orange.rent_percent": [50, 100, 120]}))


def test_sensitivity_is_the_range_of_the_means_by_value(results):
    dice = results.rows(SETTINGS).filter(setting="dice")
    boardwalk = results.rows(LANDING).filter(jail_policy="stay", position=39).join(dice, on="board")
    means = boardwalk.group_by("value").agg(pl.mean("per_roll")).sort("per_roll")
    by_dice, by_rent = results.rows(SQUARE_SENSITIVITY).filter(jail_policy="stay", position=39).to_dicts()
    assert [by_dice["low_value"], by_dice["high_value"]] == means["value"].to_list()
    assert by_dice["swing"] == pytest.approx(means["per_roll"].diff()[1])
    assert (by_dice["setting_rank"], by_rent["setting_rank"], by_rent["swing"]) == (1, None, 0)


def test_halving_its_rents_is_what_moves_orange_most(results):
    chosen = {"jail_policy": "leave", "color_group": "orange", "level": "hotel", "ranked_by": "payback"}
    (row,) = results.rows(GROUP_SENSITIVITY).filter(**chosen, setting_rank=1).to_dicts()
    assert (row["setting"], row["worst_value"], row["best_rank"]) == ("groups.orange.rent_percent", "50", 1)


def test_sensitivity_is_the_same_bit_for_bit_in_any_order_of_rows(results):
    shuffled = [
        results.rows(table).sample(fraction=1, shuffle=True, seed=1).lazy()
        for table in (SETTINGS, LANDING, GROUP_EPT)
    ]
    for table, frame in sensitivity(results.config, *shuffled).items():
        assert frame.equals(results.rows(table))


@pytest.mark.parametrize(
    ("table", "column"),
    [(SQUARE_SENSITIVITY, "low_per_roll"), (GROUP_SENSITIVITY, "best_rank"), (SETTINGS, "value")],
)
def test_a_corrupted_value_breaks_a_law(results, table, column):
    assert broken_laws(results, table, corrupted(results.rows(table), column, lambda value: value + value))


def test_analyze_names_the_settings_that_matter():
    printed = json.loads(run("analyze", STARTER, "--format", "json").stdout)
    assert "groups.orange.rent_percent" not in {row["setting"] for row in printed["squares"]}
    assert {row["setting"]: row["color_group"] for row in printed["groups"]}[
        "groups.orange.rent_percent"
    ] == "orange"
    assert "rent_percent=80" in printed["balance"][0]["settings"]


def test_no_annotation_uses_a_name_that_its_class_hides():
    """From Python 3.14 annotations are read late, when `type` in a config's class means its field."""
    for path in bundled.PACKAGE.rglob("*.py"):
        for model in (n for n in ast.walk(ast.parse(path.read_bytes())) if isinstance(n, ast.ClassDef)):
            fields = [each for each in model.body if isinstance(each, ast.AnnAssign)]
            methods = [each for each in model.body if isinstance(each, ast.FunctionDef)]
            arguments = [n for each in methods for n in ast.walk(each.args) if isinstance(n, ast.arg)]
            hints = [each.annotation for each in fields + arguments] + [each.returns for each in methods]
            used = {n.id for hint in hints if hint for n in ast.walk(hint) if isinstance(n, ast.Name)}
            hidden = {each.name for each in methods} | {each.target.id for each in fields if each.value}
            assert not used & hidden, model.name
