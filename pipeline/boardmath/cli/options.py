"""Options that several commands take."""

from pathlib import Path

import click

from boardmath.dataset.output_folder import DEFAULT_OUT

MAX_THREADS = 1024

out_option = click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default=DEFAULT_OUT,
    show_default=True,
    help="The folder of the published dataset and site.",
)
configs_option = click.option(
    "--configs",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Take the configs under this folder, and not the built-in ones and ./configs.",
)
scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Spread the work over the Dask cluster with this scheduler."
)
