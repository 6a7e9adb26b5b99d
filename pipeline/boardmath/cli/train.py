from pathlib import Path

import click

from boardmath.cli.options import out_option
from boardmath.cli.output import notice
from boardmath.games import PLAYED


@click.command()
@click.argument("game", type=click.Choice(PLAYED))
@click.option(
    "--seed",
    type=click.IntRange(0, 2**32),
    help="The random seed. The default is that of the shipped weights.",
)
@click.option(
    "--generations",
    type=click.IntRange(1, 1000),
    help="Stop after this many rounds of self-play and fitting, at most.",
)
@click.option(
    "--boards",
    type=click.IntRange(2, 10_000),
    help="How many random boards each generation plays on, with 25 games each.",
)
@click.option(
    "--steps",
    type=click.IntRange(100, 1_000_000),
    help="How many steps of gradient descent each generation takes.",
)
@out_option
def command(game: str, out: Path, **settings: int | None) -> None:
    """Train a game's neural network again, by self-play. It takes half an hour, and can be resumed."""
    from boardmath.orchestration.training import train_now

    click.echo(
        train_now(game, out, {name: value for name, value in settings.items() if value is not None}, notice)
    )
