import signal
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from boardmath.cli.output import notice, print_parts
from boardmath.cli.stopping import asked_to_finish
from boardmath.cli.workbooks import (
    board_for,
    check_saved,
    exported,
    force_option,
    sheet_behind,
    to_option,
    write,
)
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
@_goal("--price-step", "SUM", "Make new prices and house costs multiples of this.")
@_goal("--strategy", "NAME", "Whose games the goals for length go by. The default is growth.")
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
    """Write the nearest Monopoly board that meets the goals. Ctrl-C stops with the best board so far.

    The goals come from the board's worksheet Goals, or its key `balance`. An option overrides a goal.
    """
    from boardmath.monopoly.design.budget import time_needed
    from boardmath.monopoly.design.comparison import compare
    from boardmath.monopoly.design.goals import MAX_GROUPS, with_goals
    from boardmath.monopoly.design.search import Search
    from boardmath.monopoly.design.summary import before_and_after
    from boardmath.monopoly.design.verdict import doubts, shortfall
    from boardmath.monopoly.design.workbooks.original import Original
    from boardmath.monopoly.studies.tables.recipes import compile_engine

    given, destination = board_for(file, target, force)
    options = {key: value for key, value in goals.items() if value is not None}
    board = with_goals(given, options | {"locked": tuple(dict.fromkeys([*given.balance.locked, *locked]))})
    if (groups := len(board.groups())) > MAX_GROUPS:
        raise InputError(f"{file} has {groups} color groups, and the limit for balancing is {MAX_GROUPS}")
    original = Original(given, sheet_behind(file), exported)
    for note in original.notes:
        notice(note)
    notice(f"This will take {time_needed(board, effort)}. Ctrl-C stops it with the best board so far.")
    compile_engine(board)
    with asked_to_finish() as is_stopped:
        warnings = [f"Warning: {doubt}." for doubt in doubts(board)]
        for warning in warnings:
            notice(warning)
        balanced = Search(board, effort, is_stopped).nearest()
        if is_cut_short := is_stopped():
            notice("Stopping with the best board so far. Ctrl-C again leaves without it.")
        comparison = compare(board, balanced, effort, is_stopped)
        if balanced != board:
            title = f"{board.title or board.name}"[:180].removesuffix(", balanced")
            balanced = balanced.model_copy(update={"title": f"{title}, balanced", "made_up": True})
        report = list(before_and_after(comparison, is_cut_short))
        try:
            contents, notes = original.changed_to(balanced, [*warnings, *report])
            check_saved(balanced, write(contents, destination), ("title", "made_up", "note"))
        finally:
            print_parts(report)
    for note in (each for each in notes if each not in original.notes):
        notice(note)
    missed = ", which misses a goal" if shortfall(comparison) else ""
    notice(f"Wrote {destination.shown}{missed}.{' Changed cells are yellow.' * (balanced != board)}")
    if is_stopped():
        raise SystemExit(128 + signal.SIGINT)
