"""A job is one recipe applied to one config. Its key hashes everything that its rows depend on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from boardmath.core.bundled import REFERENCE
from boardmath.core.config import Config
from boardmath.core.recipe import Recipe
from boardmath.core.reproductions import REPRODUCTIONS
from boardmath.core.source_hash import code_hash, folder_hash, hash_of, library_versions
from boardmath.core.table import Table
from boardmath.core.words import listed
from boardmath.dataset.pins import is_as_published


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
    def seconds(self) -> float:
        return self.recipe.seconds(self.config)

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
    return recipe.only is None or (recipe.only == config.name and is_as_published(config))


def left_out(configs: Sequence[Config], recipes: Sequence[Recipe]) -> Iterator[str]:
    """A notice for each config that has the name of one with published figures, but not its content."""
    for config in configs:
        missed = [each for each in recipes if each.only == config.name and not applies(each, config)]
        if tables := sorted({table.name for each in missed for table in each.makes}):
            yield (
                f"{config.name} differs from the config that its published figures describe, "
                f"so they are left out of {listed(tables)}."
            )


@cache
def recipe_hash(recipe: Recipe) -> str:
    parts = (recipe.compute, recipe.split, recipe.row_counts, recipe.source, Recipe)
    return hash_of(
        recipe.name,
        code_hash(*(part.__module__ for part in parts if part is not None), with_data=True),
        [(table.name, table.schema) for table in recipe.makes],
        REPRODUCTIONS in recipe.makes and folder_hash(REFERENCE),
        library_versions(),
    )
