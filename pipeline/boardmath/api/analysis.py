"""The public functions for reading a config and computing its tables, with no build."""

import os
from pathlib import Path
from typing import Any

import polars as pl

from boardmath.core.words import quoted, suggestion
from boardmath.dataset.results import Results
from boardmath.errors import InputError
from boardmath.games import CATALOG, registrations


class Analysis:
    """One config's tables, each computed when it is first asked for. `boardmath.analyze` makes these."""

    def __init__(self, config: Any) -> None:
        is_file = isinstance(config, str | os.PathLike)
        self._config = CATALOG.load(Path(config)) if is_file else CATALOG.load_values(config)
        self._results = Results(self._config)

    def __repr__(self) -> str:
        return f"<Analysis of the {self._config.type} {self.name!r}, with {len(self.tables)} tables>"

    def _repr_html_(self) -> str:
        from boardmath.site.notebook import notebook_html

        config, kind = self._config, type(self._config)
        summary = next(game.summaries[kind] for game in registrations(config.type) if kind in game.summaries)
        return notebook_html(config.title or config.name, list(summary(config, self._results.rows)))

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


def analyze(config: Any) -> Analysis:
    """Reads a config: a file, a built-in one's name, or a dict with a file's keys.

    A chain can also be a numpy array, or a pandas or polars data frame. Raises InputError for a mistake.
    """
    return Analysis(config)
