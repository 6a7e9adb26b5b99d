from pathlib import Path
from typing import Any

import click

from boardmath.catan.board.checks.play import refuse_unplayable
from boardmath.catan.board.config import CatanBoard
from boardmath.catan.engine.config import STRATEGIES
from boardmath.catan.engine.config import Strategy as CatanStrategy
from boardmath.cli.options import MAX_THREADS
from boardmath.cli.output import notice, print_json, print_parts
from boardmath.core.config import errors_in
from boardmath.core.sharing import Threads
from boardmath.core.tournaments import MAX_GAMES, MAX_SEED
from boardmath.errors import InputError
from boardmath.inputs.mappings import validated
from boardmath.monopoly.engine.config.settings import MAX_ROUNDS, Strategy
from boardmath.monopoly.strategies import NAMES

FINEST_PRECISION = 0.001


def _fraction(ctx: click.Context, option: click.Parameter, value: float | None) -> float | None:
    if value is not None and not FINEST_PRECISION <= value <= 0.2:
        raise click.BadParameter(f"give a fraction from {FINEST_PRECISION} to 0.2: half a point is 0.005")
    return value


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--player", metavar="NAME", help="Advise this player, and search only for their trades.")
@click.option(
    "--strategy",
    type=click.Choice([*NAMES, *(name for name in STRATEGIES if name not in NAMES)]),
    help="How everyone plays on. By default as the file says, or expert.",
)
@click.option(
    "--games",
    type=click.IntRange(1, MAX_GAMES),
    help="The effort for each win chance, in plain games. The rest scales with it.",
)
@click.option(
    "--precision",
    type=float,
    callback=_fraction,
    metavar="FRACTION",
    help="Play the file's trades until every interval is within ± this: 0.005 is half a point.",
)
@click.option(
    "--max-rounds", type=click.IntRange(1, MAX_ROUNDS), help="A game this long goes to the richest player."
)
@click.option("--seed", type=click.IntRange(0, MAX_SEED), help="The random seed.")
@click.option(
    "--threads",
    type=click.IntRange(1, MAX_THREADS),
    help="By default, one for each core. Results are the same.",
)
@click.option(
    "--search/--no-search", default=True, help="Whether to look for trades that the file doesn't state."
)
@click.option("--brief", is_flag=True, help="Leave out prices, deeds, paths and orders of approach.")
@click.option("--quick", is_flag=True, help="Go by the evaluator alone, and play no games. Implies --brief.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def command(
    file: Path,
    player: str | None,
    strategy: str | None,
    precision: float | None,
    threads: int | None,
    search: bool,
    brief: bool,
    quick: bool,
    as_json: bool,
    **settings: Any,
) -> None:  # fmt: skip
    """Advise on a Monopoly or Catan position: who is winning, what to build, and what to trade."""
    if quick and (precision or strategy not in (None, "expert")):
        raise click.UsageError(
            "--quick plays no games, so it can't go with --precision or another --strategy."
        )
    from boardmath.games import CATALOG
    from boardmath.monopoly.engine.config.position import Position
    from boardmath.monopoly.engine.config.position_checks import position_problems

    position = CATALOG.load(file)
    if isinstance(position, CatanBoard):
        if precision or settings["max_rounds"]:
            raise click.UsageError(
                "--precision and --max-rounds are for Monopoly. More --games narrow the intervals."
            )
        refuse_unplayable(position, file)
        effort = {"games": 0 if quick else settings["games"], "seed": settings["seed"]}
        _advise_on_catan(position, player, strategy, threads, search, as_json, effort)
        return
    if not isinstance(position, Position):
        raise InputError(
            f"{file} is a {position.type}, but advise needs a monopoly-position or a catan-board. "
            "`boardmath new monopoly-position NAME` writes one to start from."
        )
    changes = {name: value for name, value in settings.items() if value is not None}
    if strategy:
        changes["strategy"] = validated(Strategy, {"strategy": strategy})
        changes["players"] = tuple(each.model_copy(update={"strategy": None}) for each in position.players)
    position = position.model_copy(update=changes)
    if errors := errors_in(position_problems(position)):
        raise InputError("\n".join(errors))
    me = None if player is None else position.player_index(player)

    from boardmath.monopoly.advice.advice import Advice
    from boardmath.monopoly.advice.printing.advice import in_words
    from boardmath.monopoly.advice.printing.as_json import report

    advice, brief = Advice(position, Threads(threads), me, precision, notice, quick=quick), brief or quick
    if as_json:
        print_json(report(advice, brief=brief, searched=search))
        return
    print_parts(in_words(advice, brief=brief, searched=search))


def _advise_on_catan(
    board: CatanBoard,
    player: str | None,
    strategy: str | None,
    threads: int | None,
    search: bool,
    as_json: bool,
    effort: dict[str, Any],
) -> None:
    from boardmath.catan.advice.advice import Advice
    from boardmath.catan.advice.printing import advice_as_json, advice_in_words
    from boardmath.catan.board.checks.board import seated_player

    given = {key: value for key, value in effort.items() if value is not None}
    playing = validated(CatanStrategy, {"strategy": strategy or "expert"})
    advice = Advice(
        board, Threads(threads), player and seated_player(board, player), strategy=playing, **given
    )
    if as_json:
        print_json(advice_as_json(advice, searched=search))
    else:
        print_parts(advice_in_words(advice, searched=search))
