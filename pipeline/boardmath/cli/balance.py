from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from boardmath.cli.output import notice, print_parts
from boardmath.cli.workbooks import board_for, force_option, save, to_option
from boardmath.errors import InputError
from boardmath.monopoly.board.sheet.settings import GOALS

Command = Callable[..., None]


def _as_on_a_worksheet(context: click.Context, option: click.Parameter, text: str | None) -> Any:
    setting = next(each for each in GOALS if each.key == f"balance.{option.name}")
    try:
        return None if text is None else setting.read(text)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


def _goal(flag: str, metavar: str, help: str) -> Callable[[Command], Command]:
    return click.option(flag, metavar=metavar, help=help, callback=_as_on_a_worksheet)


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@to_option
@_goal("--even-out", "WHAT", "What to make equal among the groups: wins (the default), payback or nothing.")
@_goal("--rounds", "N", "How many rounds the median game should last.")
@_goal("--minutes", "N", "How long the median game should last, by the clock.")
@_goal("--players", "N", "How many people play. The default is 4.")
@_goal("--most-unfinished", "SHARE", "The largest share of games that may never end, such as 2%.")
@_goal(
    "--target-payback",
    "TURNS",
    "Make each group, with 3 houses, earn back its cost in this many opponents' turns.",
)
@_goal(
    "--may-change",
    "LIST",
    "What may be changed: all (the default), none, or any of rents, prices, house-costs, salary and "
    "starting-cash.",
)
@click.option(
    "--lock",
    "locked",
    multiple=True,
    metavar="NAME",
    help="Leave this group or street as it is. It can be repeated.",
)
@_goal("--strategy", "NAME", "How the simulated players play. The default is growth.")
@_goal("--seed", "N", "The random seed of the simulated games.")
@click.option(
    "--effort",
    type=click.FloatRange(0.01, 100),
    default=1,
    help="Play this many times the usual number of games. More is slower and more precise.",
)
@force_option
def command(
    file: Path, target: Path, locked: tuple[str, ...], effort: float, force: bool, **goals: Any
) -> None:
    """Write the nearest Monopoly board that meets the goals. It takes a minute or two.

    The goals come from the board's worksheet Goals, or its key `balance`. An option overrides a goal.
    """
    from boardmath.monopoly.design.comparison import before_and_after, compare, doubts, shortfall
    from boardmath.monopoly.design.goals import MAX_GROUPS, with_goals
    from boardmath.monopoly.design.search import Search

    board, destination = board_for(file, target, force)
    options = {key: value for key, value in goals.items() if value is not None}
    board = with_goals(board, options | {"locked": tuple(dict.fromkeys([*board.balance.locked, *locked]))})
    if (groups := len(board.groups())) > MAX_GROUPS:
        raise InputError(f"{file} has {groups} color groups, and the limit for balancing is {MAX_GROUPS}")
    warnings = [f"Warning: {doubt}." for doubt in doubts(board)]
    for warning in warnings:
        notice(warning)
    balanced = Search(board, effort).nearest()
    comparison = compare(board, balanced, effort)
    if balanced != board:
        title = f"{board.title or board.name}"[:180].removesuffix(", balanced")
        balanced = balanced.model_copy(update={"title": f"{title}, balanced", "made_up": True})
    report = list(before_and_after(comparison))
    try:
        save(balanced, destination, board, [*warnings, *report])
    finally:
        print_parts(report)
    missed = ", which misses a goal" if shortfall(comparison) else ""
    notice(f"Wrote {destination.shown}{missed}.{' Changed cells are yellow.' * (balanced != board)}")
