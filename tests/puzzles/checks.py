"""Quick checks on all of a config's tables."""

from boardmath.dataset.contents import RECIPES
from boardmath.dataset.database import definition
from boardmath.dataset.jobs import applies
from boardmath.games import registrations
from tests.support import assert_keeps_declaration, problems_of


def assert_sound(results):
    """The config is valid, its tables keep their declarations, and it can be analyzed."""
    config = results.config
    assert not [problem for problem in problems_of(config) if problem.severity == "error"]
    for table in results.tables():
        assert_keeps_declaration(results, table)
    for recipe in RECIPES:
        if recipe.row_counts and applies(recipe, config):
            for table, count in recipe.row_counts(config).items():
                assert results.rows(table).height == count, table
    (game,) = registrations(config.type)
    first, *_ = game.summaries[type(config)](config, results.rows)
    assert first.rows.height


def with_views(database, game, results):
    """Loads a config's rows of a game's tables, and the game's views."""
    for table in dict.fromkeys(table for recipe in game.recipes for table in recipe.makes):
        database.register("frame", results.rows(table))
        database.sql(f"CREATE SCHEMA IF NOT EXISTS {table.game}; CREATE TABLE {table.name} AS FROM frame")
    for view in game.views:
        database.execute(definition(view))
    return database
