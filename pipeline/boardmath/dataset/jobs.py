"""A job is one recipe applied to one config. Its key hashes everything that its rows depend on."""

import importlib.metadata
from dataclasses import dataclass
from functools import cache, cached_property

from boardmath.core.bundled import REFERENCE
from boardmath.core.config import Config
from boardmath.core.recipe import Recipe
from boardmath.core.reproductions import REPRODUCTIONS
from boardmath.core.source_hash import code_hash, folder_hash, hash_of
from boardmath.core.table import Table
from boardmath.dataset.contents import RECIPES
from boardmath.dataset.results import applies, recipes_for


@dataclass(frozen=True, eq=False)
class Job:
    recipe: Recipe
    config: Config | None
    upstream: dict[Table, list["Job"]]
    """For each table that the recipe reads, the jobs that make this config's rows of it."""

    @property
    def config_name(self) -> str:
        return self.config.name if self.config else "(no config)"

    @cached_property
    def key(self) -> str:
        return hash_of(
            _recipe_hash(self.recipe),
            self.config and self.config.fingerprint(),
            [job.key for jobs in self.upstream.values() for job in jobs],
        )


def plan(configs: list[Config]) -> list[Job]:
    """Every job that these configs call for, by config and then by recipe."""
    jobs: dict[tuple[Recipe, int], Job] = {}

    def job_for(recipe: Recipe, config: Config | None) -> Job:
        if (recipe, id(config)) not in jobs:
            upstream = {table: makers(table, config) for table in recipe.reads}
            jobs[recipe, id(config)] = Job(recipe, config, upstream)
        return jobs[recipe, id(config)]

    def makers(table: Table, config: Config | None) -> list[Job]:
        own = [job_for(recipe, config) for recipe in recipes_for(table, config)]
        return own or [job_for(recipe, None) for recipe in recipes_for(table, None)]

    return [job_for(r, config) for config in (None, *configs) for r in RECIPES if applies(r, config)]


@cache
def _recipe_hash(recipe: Recipe) -> str:
    parts = (recipe.compute, recipe.split, recipe.row_counts, recipe.source, Recipe)
    return hash_of(
        recipe.name,
        code_hash(*(part.__module__ for part in parts if part is not None)),
        [(table.name, table.schema) for table in recipe.makes],
        REPRODUCTIONS in recipe.makes and folder_hash(REFERENCE),
        _library_versions(),
    )


@cache
def _library_versions() -> list[str]:
    return [importlib.metadata.version(name) for name in ("numba", "numpy", "polars", "scipy")]
