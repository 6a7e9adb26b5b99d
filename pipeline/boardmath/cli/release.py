from pathlib import Path

import click

from boardmath.cli.options import out_option
from boardmath.cli.output import notice
from boardmath.dataset.output_folder import OutputFolder


@click.command()
@out_option
@click.option(
    "--to",
    type=click.Path(file_okay=False, path_type=Path),
    default="dist",
    show_default=True,
    help="The folder for the archive.",
)
def command(out: Path, to: Path) -> None:
    """Pack the database, Parquet files and site into a versioned zip archive."""
    from boardmath.dataset.release import pack

    click.echo(pack(OutputFolder(out), to, notice))
