"""What the assets are given: the config files, and a build of them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import dagster as dg
from pydantic import Field

from boardmath.core.cluster import workers_at
from boardmath.dataset.build import Afterwards, Build, open_build
from boardmath.dataset.output_folder import DEFAULT_OUT, OutputFolder
from boardmath.games import CATALOG
from boardmath.inputs.catalog import Survey
from boardmath.inputs.findings import report
from boardmath.orchestration.history import take_news
from boardmath.orchestration.sources import Source, observe
from boardmath.site.preparing import THE_SITE

SITE = dg.AssetKey(["published", "site"])


class ConfigFiles(dg.ConfigurableResource[Any]):
    """Where the configs are."""

    configs: str | None = Field(
        default=None,
        description="Take only the configs under this folder, not the built-in ones and ./configs.",
    )

    @property
    def folder(self) -> Path | None:
        return Path(self.configs) if self.configs else None


class SurveyResource(ConfigFiles):
    """Reads the configs, and takes no lock."""

    def create_resource(self, context: dg.InitResourceContext) -> Survey:
        return CATALOG.survey(self.folder)


@dataclass(frozen=True)
class Run:
    """A build of the configs that have no mistake."""

    build: Build
    survey: Survey

    def needing(self, *sources: Source) -> Build:
        if mistakes := "\n".join(filter(None, (source.mistakes(self.survey) for source in sources))):
            raise dg.Failure(mistakes)
        return self.build


class BuildResource(ConfigFiles):
    """Reads the configs, and locks the output folder, for the length of a run."""

    out: str = Field(default=str(DEFAULT_OUT), description="The folder to publish in.")
    scheduler: str | None = Field(
        default=None,
        description="A Dask scheduler's address. Without one, the work is done in the run itself.",
    )

    @contextmanager
    def yield_for_execution(self, context: dg.InitResourceContext) -> Iterator[Any]:
        notify = (context.log or dg.get_dagster_logger()).info
        survey = CATALOG.survey(self.folder)
        for line in report(survey.findings()):
            notify(line)
        selected = context.run and context.run.asset_selection
        afterwards = THE_SITE if not selected or SITE in selected else Afterwards()
        with (
            workers_at(self.scheduler) as workers,
            open_build(survey.configs, OutputFolder(Path(self.out)), notify, workers, afterwards) as build,
        ):
            assert context.instance
            take_news(context.instance)
            observe(context.instance, survey)
            yield Run(build, survey)
