import shlex
from pathlib import Path

import click

from boardmath.cli.output import notice


@click.command()
@click.argument("kind", metavar="TYPE")
@click.argument("name")
@click.option(
    "--configs",
    "folder",
    type=click.Path(path_type=Path),
    default="configs",
    show_default=True,
    help="The folder to write in.",
)
def command(kind: str, name: str, folder: Path) -> None:
    """Write a commented starter config, NAME.yaml.

    TYPE is a config type, such as monopoly-board. An unknown one lists them all.
    """
    from boardmath.games import CONFIG_TYPES
    from boardmath.inputs.folders import builtins
    from boardmath.inputs.starter import write_starter

    built_in = builtins()
    path = write_starter(CONFIG_TYPES, kind, name, folder)
    click.echo(path)
    if path.stem in built_in:
        notice(f"In a build, this replaces the built-in config {path.stem}.")
    notice(f"Edit it, then run: boardmath analyze {shlex.quote(str(path))}")
