"""The settings of a run in the Dagster UI."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import dagster as dg
from pydantic import Field

from boardmath.core.cluster import workers_at
from boardmath.dataset.build import open_build
from boardmath.dataset.output_folder import DEFAULT_OUT, OutputFolder
from boardmath.errors import InputError
from boardmath.games import CATALOG


class BuildResource(dg.ConfigurableResource[Any]):
    """Reads the configs, and locks the output folder, for the length of a run."""

    configs: str | None = Field(
        default=None,
        description="Build only the configs under this folder, not the built-in ones and ./configs.",
    )
    out: str = Field(default=str(DEFAULT_OUT), description="The folder to publish in.")
    scheduler: str | None = Field(
        default=None,
        description="A Dask scheduler's address. Without one, the work is done in the run itself.",
    )

    @property
    def configs_folder(self) -> Path | None:
        return Path(self.configs) if self.configs else None

    @contextmanager
    def yield_for_execution(self, context: dg.InitResourceContext) -> Iterator[Any]:
        log = context.log or dg.get_dagster_logger()
        try:
            configs = CATALOG.load_all(self.configs_folder, notify=log.warning)
        except InputError as error:
            log.error(str(error))
            raise dg.Failure(str(error)) from None
        with (
            workers_at(self.scheduler) as workers,
            open_build(configs, OutputFolder(Path(self.out)), log.info, workers) as build,
        ):
            yield build
