"""Quick checks on all of a config's tables."""

import polars as pl

from boardmath.dataset.results import applies
from boardmath.games import CONFIG_TYPES, RECIPES
from tests.support import broken_laws


def assert_sound(results):
    """The config is valid, its tables keep their declarations, and it can be analyzed."""
    config = results.config
    assert not [problem for problem in config.problems() if problem.severity == "error"]
    for table in results.tables():
        frame = results.rows(table)
        assert frame.height or table.may_be_empty, table
        assert not frame.select(table.key).is_duplicated().any(), table
        assert broken_laws(results, table) == [], table
        for column in table.columns:
            values = frame[column.name]
            assert column.nullable or not values.has_nulls(), (table, column.name)
            assert values.dtype != pl.Float64 or values.is_finite().all(), (table, column.name)
            assert column.at_least is None or (values >= column.at_least).all(), (table, column.name)
            assert column.at_most is None or (values <= column.at_most).all(), (table, column.name)
    for recipe in RECIPES:
        if recipe.row_counts and applies(recipe, config):
            for table, count in recipe.row_counts(config).items():
                assert results.rows(table).height == count, table
    assert CONFIG_TYPES[config.type].analyze(config, results.rows)[0].rows.height


def with_shortcuts(database, game, results):
    """Loads a config's rows of a game's tables, and the game's shortcuts."""
    for table in dict.fromkeys(table for recipe in game.recipes for table in recipe.makes):
        database.register("frame", results.rows(table))
        database.sql(f"CREATE SCHEMA IF NOT EXISTS {table.game}; CREATE TABLE {table.name} AS FROM frame")
    for each in game.shortcuts:
        macro = f"MACRO {each.name}({', '.join(each.parameters)}) AS TABLE"
        database.sql(f"CREATE {macro if each.parameters else f'VIEW {each.name} AS'} {each.query}")
    return database
