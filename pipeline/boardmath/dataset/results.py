"""One config's tables, computed in memory: for `analyze`, the Python API and tests."""

from functools import cache

import polars as pl

from boardmath.core.config import Config
from boardmath.core.recipe import Frames, Recipe
from boardmath.core.table import Table
from boardmath.dataset.contents import TABLES, recipes_of
from boardmath.games import CATALOG


@cache
def _builtin_content(name: str) -> object:
    return _content(CATALOG.builtin(name))


def _content(config: Config) -> object:
    labels = {"title": True, "currency": True}
    return config.model_dump(exclude=labels | dict.fromkeys(config.references, labels))


def applies(recipe: Recipe, config: Config | None) -> bool:
    if config is None or recipe.source is None:
        return config is None and recipe.source is None
    if type(config) is not recipe.source:
        return False
    return recipe.only is None or (
        recipe.only == config.name and _content(config) == _builtin_content(recipe.only)
    )


def recipes_for(table: Table, config: Config | None) -> list[Recipe]:
    return [recipe for recipe in recipes_of(table) if applies(recipe, config)]


class Results:
    """Computes each table when it is first asked for. With no config, the tables that need none."""

    def __init__(self, config: Config | None) -> None:
        self.config = config
        self._made: dict[Recipe, list[Frames]] = {}

    def tables(self) -> list[Table]:
        return [table for table in TABLES if recipes_for(table, self.config)]

    def rows(self, table: Table) -> pl.DataFrame:
        recipes = recipes_for(table, self.config) or recipes_for(table, None)
        return pl.concat([table.empty(), *(made[table] for r in recipes for made in self._pieces(r))])

    def _pieces(self, recipe: Recipe) -> list[Frames]:
        if recipe not in self._made:
            self._made[recipe] = [
                recipe.run(piece, [self._read(recipe, table, index) for table in recipe.reads])
                for index, piece in enumerate(recipe.pieces(self.config if recipe.source else None))
            ]
        return self._made[recipe]

    def _read(self, reader: Recipe, table: Table, piece: int) -> pl.LazyFrame:
        if reader.split is None:
            return self.rows(table).lazy()
        (maker,) = recipes_for(table, self.config)
        return self._pieces(maker)[piece][table].lazy()
