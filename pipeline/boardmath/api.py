"""The public functions for reading a config and computing its tables, with no build."""

import os
from pathlib import Path

import polars as pl

from boardmath.core.words import quoted, suggestion
from boardmath.dataset.results import Results
from boardmath.errors import InputError
from boardmath.games import CATALOG


class Analysis:
    """One config's tables, each computed when it is first asked for. `boardmath.analyze` makes these."""

    def __init__(self, config: str | os.PathLike[str]) -> None:
        self._config = CATALOG.load(Path(config))
        self._results = Results(self._config)

    @property
    def name(self) -> str:
        """The config's name."""
        return self._config.name

    @property
    def tables(self) -> list[str]:
        """The names of the tables to which this config gives rows."""
        return [table.name for table in self._results.tables()]

    def table(self, name: str) -> pl.DataFrame:
        """This config's rows of a table, such as `monopoly.landing`, exactly as a build would make them."""
        for table in (table for job in self._results.jobs for table in job.recipe.makes):
            if table.name == name:
                return self._results.rows(table)
        raise InputError(f"{self.name} has no table {quoted(name)}{suggestion(name, self.tables)}")


def analyze(config: str | os.PathLike[str]) -> Analysis:
    """Reads a config file, or the built-in config of that name. Raises InputError if it has a mistake."""
    return Analysis(config)
