from pathlib import Path
from typing import Any

import click

from boardmath.cli.options import play_options
from boardmath.cli.output import print_json, print_parts
from boardmath.errors import InputError
from boardmath.games import CATALOG
from boardmath.play.registration import Question, game_with, played_games

FINEST_PRECISION = 0.001
_STRATEGIES = dict.fromkeys(name for game in played_games().values() for name in game.strategies)


def _fraction(ctx: click.Context, option: click.Parameter, value: float | None) -> float | None:
    if value is not None and not FINEST_PRECISION <= value <= 0.2:
        raise click.BadParameter(f"give a fraction from {FINEST_PRECISION} to 0.2: half a point is 0.005")
    return value


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--player", metavar="NAME", help="Advise this player, and search only for their trades.")
@click.option(
    "--strategy",
    type=click.Choice(list(_STRATEGIES)),
    help="How everyone plays the rest of the game. The default is the file's strategy, or else expert.",
)
@play_options(games_help="The judge's effort. More is slower, and narrows every interval.")
@click.option(
    "--precision",
    type=float,
    callback=_fraction,
    metavar="FRACTION",
    help="Play the file's trades until each win chance is known to within this much. Half a point is 0.005.",
)
@click.option(
    "--search/--no-search", default=True, help="Whether to look for trades that the file doesn't state."
)
@click.option("--full", is_flag=True, help="Add the details, and the trade article's measures.")
@click.option(
    "--brief",
    is_flag=True,
    help="With --full or --json, leave out the worth of each deed and plans of several trades.",
)
@click.option(
    "--quick",
    is_flag=True,
    help="Answer with little effort, and so with wider intervals. It implies --brief.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the advice as JSON.")
def command(file: Path, as_json: bool, **options: Any) -> None:
    """Advise on a game in progress: who is winning, what to build, and what to trade."""
    asked = Question(file, **options)
    if asked.quick and asked.precision:
        raise click.UsageError("--quick and --precision both set the effort, so give only one.")
    position = CATALOG.load(file)
    if not (game := game_with(position)):
        types = [each.position_type for each in played_games().values()]
        raise InputError(
            f"{file} is a {position.type}, but advise needs a {' or a '.join(types)}. "
            f"`boardmath new {types[0]} NAME` writes one to start from."
        )
    answer = game.advice(position, asked)
    if as_json:
        print_json(answer.as_json())
    else:
        print_parts(answer.in_words())
