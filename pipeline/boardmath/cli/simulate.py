import time
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from boardmath.catan.board.checks.play import refuse_unplayable
from boardmath.catan.board.config import CatanBoard
from boardmath.catan.engine.config import CatanTournament
from boardmath.cli.options import MAX_THREADS, scheduler_option
from boardmath.cli.output import print_json, print_rows
from boardmath.core.tournaments import MAX_GAMES, MAX_SEED
from boardmath.core.words import quoted, suggestion
from boardmath.errors import InputError
from boardmath.monopoly.engine.config.position import Position
from boardmath.monopoly.engine.config.settings import MAX_ROUNDS
from boardmath.monopoly.engine.config.tournament import Tournament

if TYPE_CHECKING:
    from boardmath.monopoly.engine.standings import Contest
    from boardmath.monopoly.engine.tally import Tally


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--games", type=click.IntRange(1, MAX_GAMES), help="Games to play, if not as in the file.")
@click.option("--seed", type=click.IntRange(0, MAX_SEED), help="The random seed, if not as in the file.")
@click.option(
    "--max-rounds", type=click.IntRange(1, MAX_ROUNDS), help="The round limit, if not as in the file."
)
@click.option("--threads", type=click.IntRange(1, MAX_THREADS), help="By default, one for each core.")
@click.option("--trade", metavar="NAME", help="Play a position after this one of its trades.")
@click.option("--replay", metavar="N", type=click.IntRange(1, MAX_GAMES), help="Tell game N move by move.")
@click.option("--json", "as_json", is_flag=True, help="Print the results as JSON.")
@scheduler_option
def command(
    file: Path,
    games: int | None,
    seed: int | None,
    max_rounds: int | None,
    threads: int | None,
    trade: str | None,
    replay: int | None,
    as_json: bool,
    scheduler: str | None,
) -> None:
    """Play a tournament or a position of Monopoly or Catan many times."""
    if replay and as_json:
        raise click.UsageError("--replay tells a game in words, so it can't go with --json.")
    given = {"games": games, "seed": seed, "max_rounds": max_rounds}
    config = _load(file, trade)
    if isinstance(config, CatanBoard | CatanTournament):
        from boardmath.cli.simulate_catan import simulate

        if max_rounds:
            raise click.UsageError("--max-rounds is for Monopoly.")
        simulate(config, games, seed, threads, trade, replay, as_json, scheduler)
        return
    config = config.model_copy(update={key: value for key, value in given.items() if value is not None})

    from boardmath.core.cluster import workers_at
    from boardmath.monopoly.engine.standings import Contest
    from boardmath.monopoly.engine.tally import tally

    contest = Contest.of(config)
    if replay:
        _tell(contest, config.seed, replay - 1)
        return
    play = partial(tally, contest.simulator, contest.state)
    with workers_at(scheduler) as workers:
        play(1, config.seed, workers)  # so that compiling isn't timed
        began = time.perf_counter()
        played = play(config.games, config.seed, workers, threads)
        seconds = time.perf_counter() - began
    (_print_json if as_json else _print_table)(config, contest, played, seconds)


def _load(file: Path, trade: str | None) -> Tournament | Position | CatanBoard | CatanTournament:
    from boardmath.games import CATALOG

    config = CATALOG.load(file)
    if not isinstance(config, Tournament | Position | CatanBoard | CatanTournament):
        game = "catan" if config.type.startswith("catan") else "monopoly"
        raise InputError(
            f"{file} is a {config.type}, and simulate plays a monopoly-tournament or a monopoly-position, "
            f"a catan-tournament or a catan-board.\nStart one with: boardmath new {game}-tournament NAME"
        )
    if isinstance(config, CatanBoard):
        refuse_unplayable(config, file)
    if trade is None:
        return config
    trades = {each.name: each for each in getattr(config, "trades", ())}
    if trade not in trades:
        hint = suggestion(trade, trades) or f"; it has {', '.join(map(repr, trades)) or 'none'}"
        raise InputError(f"{file} has no trade {quoted(trade)}{hint}")
    if not isinstance(config, Position):
        return config
    title = f"{config.title or config.name}, after '{trade}'"
    return config.after(trades[trade].transfers).model_copy(update={"title": title})


def _tell(contest: "Contest", seed: int, game: int) -> None:
    from boardmath.monopoly.engine.narration import narrate
    from boardmath.monopoly.engine.state import opening_state

    board = contest.simulator.board
    log, outcome = contest.simulator.replay(contest.state, seed=seed, game=game)
    start = contest.state or opening_state(board, len(contest.names))
    click.echo("\n".join(narrate(board, contest.names, start, log, outcome)))


def _print_json(config: Tournament | Position, contest: "Contest", played: "Tally", seconds: float) -> None:
    print_json({
        "games": played.games,
        "seed": config.seed,
        "max_rounds": config.max_rounds,
        "player_turns": played.turns,
        "seconds": seconds,
        "unfinished": played.unfinished,
        "unfinished_rate": played.unfinished / played.games,
        "median_rounds": played.median_rounds()[0],
        "players": contest.standings(played),
    })  # fmt: skip


def _print_table(config: Tournament | Position, contest: "Contest", played: "Tally", seconds: float) -> None:
    click.secho(config.title or config.name, bold=True)
    rows = [
        (
            row["name"],
            strategy.describe(),
            f"{row['win_rate']:6.1%}",
            f"{row['ci_low']:5.1%} to {row['ci_high']:5.1%}",
            f"{row['outright_win_rate']:6.1%}",
        )
        for row, strategy in zip(contest.standings(played), contest.simulator.strategies, strict=True)
    ]
    print_rows(["player", "strategy", "wins", "95% interval", "outright"], rows)
    click.echo(f"\nGames: {played.games:,}, with seed {config.seed}. {contest.round_limit_note(played)}")
    if median := played.median_rounds()[0]:
        click.echo(f"The median game ended in round {median:,}.")
    click.echo(f"Played {played.turns:,} turns in {seconds:.2f} s.")
