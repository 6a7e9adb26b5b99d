"""The build's checks on a config's exact tables, in polars alone: quick enough for property tests."""

import polars as pl

from boardmath.dataset.results import Results, applies
from boardmath.monopoly.registration import GAME
from tests.support import broken_laws


def assert_sound(config):
    results = Results(config)
    for recipe in (recipe for recipe in GAME.recipes if applies(recipe, config)):
        for table in recipe.makes:
            frame = results.rows(table)
            if recipe.row_counts and table in recipe.row_counts(next(iter(recipe.pieces(config)))):
                assert frame.height == sum(recipe.row_counts(piece)[table] for piece in recipe.pieces(config))
            assert frame.height or table.may_be_empty
            assert not frame.select(table.key).is_duplicated().any()
            assert not frame.height or broken_laws(results, table) == []
            for column in table.columns:
                values = frame[column.name]
                assert column.nullable or not values.has_nulls(), (table, column.name)
                assert column.dtype != pl.Float64 or values.is_finite().all(), (table, column.name)
                assert column.at_least is None or (values >= column.at_least).all(), (table, column.name)
                assert column.at_most is None or (values <= column.at_most).all(), (table, column.name)
