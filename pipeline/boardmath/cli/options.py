"""Options that several commands take."""

from collections.abc import Callable
from pathlib import Path

import click

from boardmath.dataset.output_folder import DEFAULT_OUT
from boardmath.play.tournaments import MAX_GAMES, MAX_ROUNDS, MAX_SEED

MAX_THREADS = 1024
Command = Callable[..., None]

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
    help="Use only the configs in this folder. The default is the built-in ones and those in ./configs.",
)
scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Run on the Dask cluster whose scheduler has this address."
)


def play_options(games_help: str) -> Callable[[Command], Command]:
    """The settings of the games that `simulate` and `advise` play."""
    options = [
        ("--games", 1, MAX_GAMES, games_help),
        ("--seed", 0, MAX_SEED, "The random seed, in place of the file's."),
        ("--max-rounds", 1, MAX_ROUNDS, "Stop a game after this many rounds, and let the richest win."),
        ("--threads", 1, MAX_THREADS, "How many cores to use. The default is all, with the same results."),
    ]

    def add(command: Command) -> Command:
        for flag, lowest, highest, words in reversed(options):
            command = click.option(flag, type=click.IntRange(lowest, highest), help=words)(command)
        return command

    return add
