"""The build's checks on a config's exact tables, in polars alone: quick enough for property tests."""

from boardmath.dataset.jobs import applies
from boardmath.dataset.results import Results
from boardmath.monopoly.exact.registration import GAME
from tests.support import assert_keeps_declaration


def assert_sound(config):
    results = Results(config)
    for recipe in (recipe for recipe in GAME.recipes if applies(recipe, config)):
        for table in recipe.makes:
            frame = results.rows(table)
            if recipe.row_counts and table in recipe.row_counts(next(iter(recipe.pieces(config)))):
                assert frame.height == sum(recipe.row_counts(piece)[table] for piece in recipe.pieces(config))
            assert_keeps_declaration(results, table)
