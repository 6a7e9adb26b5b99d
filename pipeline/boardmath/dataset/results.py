"""One config's tables, computed in memory: for `analyze`, the Python API and tests."""

from collections.abc import Iterable

import polars as pl

from boardmath.core.config import Config
from boardmath.core.registration import Game
from boardmath.core.table import Table
from boardmath.dataset.jobs import Job, plan
from boardmath.dataset.runner import Runner
from boardmath.games import registrations


class Results:
    """Computes each table when it is first asked for. With no config, the tables that need none."""

    def __init__(self, config: Config | None, games: Iterable[Game] = ()) -> None:
        self.config = config
        recipes = [recipe for game in games or registrations() for recipe in game.recipes]
        self.jobs = plan([config] if config else [], recipes)
        self._runner = Runner()

    def tables(self) -> list[Table]:
        """Those to which this config gives rows."""
        made = (table for job in self.jobs if job.config is self.config for table in job.recipe.makes)
        return list(dict.fromkeys(made))

    def rows(self, table: Table) -> pl.DataFrame:
        jobs = self._makers(table, self.config) or self._makers(table, None)
        self._runner.ensure(jobs)
        parts = (part for job in jobs for part in self._runner.parts(job, table))
        return pl.concat([table.empty(), *(pl.read_parquet(part.parquet) for part in parts)])

    def _makers(self, table: Table, config: Config | None) -> list[Job]:
        return [job for job in self.jobs if job.config is config and table in job.recipe.makes]
