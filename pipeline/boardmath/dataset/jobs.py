"""A job is one recipe applied to one config. Its key hashes everything that its rows depend on."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from boardmath.core.bundled import REFERENCE
from boardmath.core.config import Config
from boardmath.core.recipe import Recipe
from boardmath.core.reproductions import REPRODUCTIONS
from boardmath.core.source_hash import code_hash, folder_hash, hash_of, library_versions
from boardmath.core.table import Table
from boardmath.games import CATALOG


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
            recipe_hash(self.recipe),
            self.config and self.config.fingerprint(),
            [job.key for jobs in self.upstream.values() for job in jobs],
        )


def plan(configs: Sequence[Config], recipes: Sequence[Recipe]) -> list[Job]:
    """Every job that these configs call for, by config and then by recipe. Those that need none are first."""
    jobs: dict[tuple[Recipe, int], Job] = {}

    def job_for(recipe: Recipe, config: Config | None) -> Job:
        if (recipe, id(config)) not in jobs:
            upstream = {table: makers(table, config) or makers(table, None) for table in recipe.reads}
            jobs[recipe, id(config)] = Job(recipe, config, upstream)
        return jobs[recipe, id(config)]

    def makers(table: Table, config: Config | None) -> list[Job]:
        return [job_for(each, config) for each in recipes if table in each.makes and applies(each, config)]

    return [job_for(each, config) for config in (None, *configs) for each in recipes if applies(each, config)]


def applies(recipe: Recipe, config: Config | None) -> bool:
    if config is None or type(config) is not recipe.source:
        return config is None and recipe.source is None
    return recipe.only is None or (
        recipe.only == config.name and _content(config) == _content(CATALOG.builtin(recipe.only))
    )


def _content(config: Config) -> object:
    labels = {"title": True, "currency": True}
    return config.model_dump(exclude=labels | dict.fromkeys(config.references, labels))


@cache
def recipe_hash(recipe: Recipe) -> str:
    parts = (recipe.compute, recipe.split, recipe.row_counts, recipe.source, Recipe)
    return hash_of(
        recipe.name,
        code_hash(*(part.__module__ for part in parts if part is not None)),
        [(table.name, table.schema) for table in recipe.makes],
        REPRODUCTIONS in recipe.makes and folder_hash(REFERENCE),
        library_versions(),
    )
