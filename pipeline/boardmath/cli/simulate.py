from pathlib import Path
from typing import Any

import click

from boardmath.cli.options import play_options, scheduler_option
from boardmath.cli.output import notice, print_json, print_rows
from boardmath.core.cluster import workers_at
from boardmath.core.words import quoted, suggestion
from boardmath.errors import InputError
from boardmath.games import CATALOG
from boardmath.play.registration import Question, game_with, played_games
from boardmath.play.tournaments import MAX_GAMES


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@play_options(games_help="How many games to play, in place of the file's number.")
@click.option("--trade", metavar="NAME", help="Make this one of a position's trades, and then play.")
@click.option(
    "--replay",
    metavar="N",
    type=click.IntRange(1, MAX_GAMES),
    help="Describe game N move by move, in place of the totals.",
)
@click.option(
    "--records",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Also write each game's record here, and games.parquet with a row for each player of each.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the results as JSON.")
@scheduler_option
def command(
    file: Path,
    trade: str | None,
    replay: int | None,
    records: Path | None,
    as_json: bool,
    scheduler: str | None,
    **options: Any,
) -> None:
    """Play a tournament or a position many times, and count who wins."""
    if replay and as_json:
        raise click.UsageError("--replay tells a game in words, so it can't go with --json.")
    if replay and records:
        raise click.UsageError("--replay tells one game, so it can't go with --records.")
    config, asked = CATALOG.load(file), Question(file, **options)
    if not (game := game_with(config, or_tournament=True)):
        raise _unplayable(file, config.type)
    trades = {each.name: each for each in getattr(config, "trades", ())}
    if trade is not None and trade not in trades:
        hint = suggestion(trade, trades) or f"; it has {', '.join(map(repr, trades)) or 'none'}"
        raise InputError(f"{file} has no trade {quoted(trade)}{hint}")
    contest = game.contest(config, asked, trades.get(trade))
    if replay:
        click.echo("\n".join(contest.story(replay - 1)))
        return
    if records:
        from boardmath.play.recording import write_records

        write_records(contest, records, notice)
    with workers_at(scheduler) as workers:
        played, seconds = contest.timed(workers, asked.threads)
    if as_json:
        print_json(contest.as_json(played, seconds))
        return
    click.secho((config.title or config.name) + (f", after '{trade}'" if trade else ""), bold=True)
    standings = contest.standings(played)
    print_rows(standings.columns, standings.rows)
    click.echo("\n".join(["", *contest.notes(played, seconds)]))


def _unplayable(file: Path, kind: str) -> InputError:
    games = played_games()
    types = ", ".join(f"a {game.tournament_type} or a {game.position_type}" for game in games.values())
    nearest = games.get(kind.partition("-")[0]) or next(iter(games.values()))
    return InputError(
        f"{file} is a {kind}, and simulate plays {types}.\n"
        f"Start one with: boardmath new {nearest.tournament_type} NAME"
    )
