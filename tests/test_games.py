"""What every game, and every part of Monopoly, must have in common."""

import re
import subprocess
import sys
from dataclasses import replace
from graphlib import TopologicalSorter

import grimp
import pytest

from boardmath.core.bundled import CONFIGS, PACKAGE
from boardmath.dataset.contents import RECIPES, TABLES, VIEWS
from boardmath.dataset.results import Results
from boardmath.games import CATALOG, CONFIG_TYPES, GAMES, registration, registrations
from tests.released.surface import NAMES
from tests.support import assert_keeps_declaration

ROOMS = {
    "board",
    "exact",
    "engine",
    "strategies",
    "evaluator",
    "judge",
    "clerk",
    "steward",
    "advice",
    "studies",
}
SHOWING = {"tables", "printing", "published", "registration"}

every_game = pytest.mark.parametrize("package", GAMES)


@pytest.fixture(scope="module")
def imports():
    return grimp.build_graph("boardmath", cache_dir=None)


def test_every_registration_is_in_the_list_of_games():
    folders = {file.parent.relative_to(PACKAGE) for file in PACKAGE.rglob("registration.py")}
    assert {".".join(folder.parts) for folder in folders} - {"core", "play"} == GAMES.keys()


def test_the_played_games_have_the_same_rooms():
    monopoly, catan = (
        {file.parent.name for file in (PACKAGE / game).glob("*/__init__.py")}
        for game in ("monopoly", "catan")
    )
    assert monopoly - {"design"} == catan == ROOMS


def test_no_file_lies_more_than_three_folders_down():
    files = (file.relative_to(PACKAGE) for file in PACKAGE.rglob("*.py"))
    assert [file for file in files if len(file.parent.parts) > 3] == []


@every_game
def test_the_list_of_games_names_its_types_of_config(package):
    assert [kind.name for kind in registration(package).config_types] == GAMES[package]


@every_game
def test_its_tables_and_views_are_well_declared(package):
    game = registration(package)
    for recipe in game.recipes:
        assert [each.name for each in RECIPES].count(recipe.name) == 1
        assert all(any(read in other.makes for other in RECIPES) for read in recipe.reads)
        assert not recipe.only or type(CATALOG.builtin(recipe.only)) is recipe.source
        for table in recipe.makes:
            assert table.game in (package.partition(".")[0], "meta")
            assert set(table.key) <= set(table.schema)
            assert len(table.schema) == len(table.columns)
            assert all(each.description.strip() for each in (table, *table.columns))
    assert all([each.name for each in VIEWS].count(view.name) == 1 for view in game.views)


@pytest.mark.parametrize("table", TABLES, ids=lambda table: table.name)
def test_intervals_are_tied_to_their_estimates_and_new_ones_are_named_after_them(table):
    released = {tuple(name.split()[1:3]) for name in NAMES}
    intervals = {column.name: column.interval for column in table.columns if column.interval}
    ends = {name for name in table.schema if name.endswith(("_low", "_high")) and "range_" not in name}
    assert ends == {end for interval in intervals.values() for end in interval}
    for name, interval in intervals.items():
        assert interval == (f"{name}_low", f"{name}_high") or (table.name, interval[0]) in released
    assert table.simulated or "games" not in table.schema


@pytest.mark.parametrize("table", TABLES, ids=lambda table: table.name)
def test_a_simulated_table_says_who_played_by_columns_that_exist(table):
    assert bool(table.played_by) == table.simulated
    named = re.findall(r"`([\w.]+)`", table.played_by or "")
    holder = next((each for each in TABLES if each.name in named), table)
    assert set(named) <= {*holder.schema, holder.name, "expert"}


def test_the_headline_tables_are_few_and_cover_every_game():
    headlines = [table for table in TABLES if table.headline]
    assert len(headlines) <= 16 and all(table.question.endswith("?") for table in headlines)
    assert {table.game for table in headlines} == {table.game for table in TABLES}


@pytest.mark.parametrize("name", CONFIG_TYPES)
def test_each_type_of_config_has_a_starter_an_example_tables_and_a_summary(name):
    kind = CONFIG_TYPES[name]
    assert f"type: {name}\n" in kind.starter()
    assert any(f"type: {name}\n" in file.read_text(encoding="utf-8") for file in CONFIGS.rglob("*.yaml"))
    assert any(recipe.source is kind.model for recipe in RECIPES)
    assert sum(kind.model in game.summaries for game in registrations(name)) == 1


def test_no_files_import_each_other_however_indirectly(imports):
    # `boardmath` itself names the public classes, for type checkers alone.
    needs = {
        each: imports.find_modules_directly_imported_by(each) for each in imports.modules - {"boardmath"}
    }
    assert set(TopologicalSorter(needs).static_order()) >= needs.keys()


def test_the_manuals_new_table_works_as_written():
    page = (CONFIGS.parent / "docs" / "extending.md").read_text(encoding="utf-8")
    written = {}
    exec(page.split("```python")[1].split("```")[0], written)
    catan = registration("catan.exact")
    extended = replace(catan, recipes=[*catan.recipes, written["RECIPE"]])
    results = Results(CATALOG.builtin("catan-beginner"), [extended])
    assert results.rows(written["PIPS"]).rows() == [("catan-beginner", 58)]
    assert_keeps_declaration(results, written["PIPS"])


@pytest.mark.parametrize(("position", "other"), [("split-orange", "catan"), ("catan-turn", "monopoly")])
def test_asking_about_one_game_loads_only_the_registration_of_the_other(position, other):
    code = f"""
import sys, boardmath
from click.testing import CliRunner
from boardmath.cli.main import main
boardmath.win_chances("{position}")
assert CliRunner().invoke(main, "advise {position} --quick --no-search").exit_code == 0
assert CliRunner().invoke(main, "simulate {position} --games 2").exit_code == 0
print(*sorted(name for name in sys.modules if name.startswith("boardmath.{other}.")))
"""
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert ran.stdout.split() == [f"boardmath.{other}.play", f"boardmath.{other}.strategies"], ran.stderr
