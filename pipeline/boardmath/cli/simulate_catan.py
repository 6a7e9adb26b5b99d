"""`boardmath simulate`, for a Catan file."""

import time

import click

from boardmath.catan.board.config import CatanBoard
from boardmath.catan.engine.config import CatanTournament
from boardmath.catan.engine.from_board import setup_of
from boardmath.catan.engine.playouts import Start, setup_for, tally
from boardmath.catan.engine.setups import Setup, around_trade
from boardmath.catan.engine.umpire import EXPERT, MAX_ROUNDS, Umpire
from boardmath.catan.studies.printing import narrate
from boardmath.cli.output import print_json, print_rows
from boardmath.core.cluster import workers_at
from boardmath.core.intervals import cells, rate
from boardmath.core.sharing import Threads
from boardmath.core.words import counted

GAMES, SEED = 1000, 1
"""For a position."""


def simulate(
    config: CatanBoard | CatanTournament, games: int | None, seed: int | None, threads: int | None,
    trade: str | None, replay: int | None, as_json: bool, scheduler: str | None,
) -> None:  # fmt: skip
    start: Start
    if isinstance(config, CatanTournament):
        start, strategies, names = config.board, config.strategies, config.names()
        games, seed = games or config.games, config.seed if seed is None else seed
    else:
        start, names = setup_of(config), config.names_in_play
        for each in config.trades:
            start = around_trade(start, names, each.transfers)[1] if each.name == trade else start
        strategies, games, seed = (EXPERT,) * len(names), games or GAMES, SEED if seed is None else seed
    if replay:
        table = Umpire(
            setup_for(start, replay - 1, len(names)), strategies, shuffles_seats=not isinstance(start, Setup)
        )
        click.echo("\n".join(narrate(table, names, seed, replay - 1)))
        return
    with workers_at(scheduler) as cluster:
        workers = cluster if scheduler else Threads(threads)
        tally(start, strategies, 1, seed, workers)  # so that compiling isn't timed
        began = time.perf_counter()
        played = tally(start, strategies, games, seed, workers)
        seconds = time.perf_counter() - began
    standings = list(
        zip(names, strategies, [rate(wins, games) for wins in played.wins.tolist()], strict=True)
    )
    if as_json:
        players = [
            {"name": name, "strategy": each.strategy, "trades": each.trades} | cells("win_rate", wins)
            for name, each, wins in standings
        ]
        print_json(
            {
                "games": games,
                "seed": seed,
                "max_rounds": MAX_ROUNDS,
                "player_turns": played.turns,
                "moves": played.moves,
                "seconds": seconds,
                "unfinished": played.unfinished,
                "unfinished_rate": played.unfinished / games,
                "trades": played.trades,
                "players": players,
            }
        )
        return
    click.secho((config.title or config.name) + (f", after '{trade}'" if trade else ""), bold=True)
    rows = [
        (name, each.describe(), f"{wins.value:6.1%}", f"{wins.low:5.1%} to {wins.high:5.1%}")
        for name, each, wins in standings
    ]
    print_rows(["player", "strategy", "wins", "95% interval"], rows)
    click.echo(f"\nGames: {games:,}, with seed {seed}. The mean game took {played.turns / games:.0f} turns.")
    if played.unfinished:
        click.echo(
            f"After {MAX_ROUNDS} rounds, {counted(played.unfinished, 'game')} went to the most points."
        )
    click.echo(f"Played {played.turns:,} turns in {seconds:.2f} s.")
