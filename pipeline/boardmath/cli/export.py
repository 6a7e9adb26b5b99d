import json
from pathlib import Path

import click

from boardmath.cli.output import notice
from boardmath.cli.workbooks import board_for, check_saved, destination_for, exported, force_option, write
from boardmath.errors import InputError
from boardmath.games import CATALOG
from boardmath.play.registration import game_with


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--to", "target", type=click.Path(dir_okay=False, path_type=Path), required=True, metavar="OUT",
    help="The file to write: .xlsx for a board, or .json for a position.",
)  # fmt: skip
@force_option
def command(file: Path, target: Path, force: bool) -> None:
    """Write a Monopoly board as a workbook, or a game in progress as JSON that the site opens."""
    if target.suffix.lower() == ".json" or game_with(CATALOG.load(file, notify=lambda _: None)):
        click.echo(_save_position(file, target, force))
        return
    board, destination = board_for(file, target, force)
    check_saved(board, write(exported(board), destination))
    click.echo(destination.shown)


def _save_position(file: Path, target: Path, force: bool) -> Path:
    position = CATALOG.load(file)
    if not (game := game_with(position)):
        raise InputError(f"{file} is of type {position.type}, and only a game in progress can be JSON")
    if target.suffix.lower() != ".json":
        raise InputError(f"{target}: a game in progress is written as JSON, so the name must end in .json")
    destination, (plain, left_out) = destination_for(file, target, force), game.plainly(position)
    if left_out:
        notice(f"{file}: notice: the site has no use for {left_out}, so {target} goes without")
    return write(f"{json.dumps(plain, indent=2, ensure_ascii=False)}\n".encode(), destination)
