from pathlib import Path

import click

from boardmath.cli.options import configs_option, out_option, scheduler_option
from boardmath.cli.output import notice
from boardmath.core.words import counted
from boardmath.dataset.output_folder import OutputFolder


@click.command()
@configs_option
@out_option
@click.option("--no-reports", is_flag=True, help="Publish the dataset and leave the site as it is.")
@scheduler_option
def command(configs: Path | None, out: Path, no_reports: bool, scheduler: str | None) -> None:
    """Compute, check and publish the dataset and its site."""
    from boardmath.games import CATALOG

    # Before the slow imports, so that a bad config is reported at once.
    survey = CATALOG.survey(configs).tell(notice)

    from boardmath.core.cluster import workers_at
    from boardmath.dataset.build import Afterwards, open_build
    from boardmath.dataset.folders import inputs_id_of
    from boardmath.orchestration.running import materialize
    from boardmath.site.preparing import THE_SITE

    folder, afterwards = OutputFolder(out), Afterwards() if no_reports else THE_SITE
    notice(f"Building {counted(len(survey.configs), 'config')} into {out}.")
    with (
        workers_at(scheduler) as workers,
        open_build(survey.configs, folder, notice, workers, afterwards) as build,
    ):
        materialize(build, survey, reports=not no_reports)
        site_id = inputs_id_of(folder.site)
    if site_id != build.inputs_id:
        state = "it still shows an earlier dataset" if site_id else "there is none yet"
        notice(f"The site was left behind: {state}. Build without --no-reports to render it.")
    click.echo(f"Database  {folder.database}\nParquet   {folder.parquet}")
    if site_id == build.inputs_id:
        click.echo(f"Reports   {folder.site / 'index.html'}")
