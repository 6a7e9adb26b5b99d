"""Who wins a tournament."""

import polars as pl

from boardmath.catan.board.config import CatanBoard
from boardmath.catan.engine.config import CatanTournament
from boardmath.catan.engine.from_board import cleared
from boardmath.catan.engine.simulator import Simulator
from boardmath.catan.engine.umpire import MAX_ROUNDS, Umpire
from boardmath.catan.exact.tables.columns import GAMES, PLAYER, SEED
from boardmath.core.columns import count, figure, probability, text, with_interval
from boardmath.core.intervals import cells
from boardmath.core.recipe import Recipe
from boardmath.core.table import Law, Table, close
from boardmath.core.workers import Workers
from boardmath.play.engine import tally

TOURNAMENTS = Table(
    "catan.tournaments",
    "Each player's share of the wins in whole games of Catan, with seats shuffled.",
    key=[text("tournament", "The config's name."), PLAYER],
    columns=[
        text("strategy", "How they play."),
        *with_interval(probability("win_rate", "Their share of the games.")),
        *with_interval(figure("mean_turns", "A game's length, counting every player's turns.", "turns")),
        count(
            "unfinished", f"Games stopped after {MAX_ROUNDS} rounds. Each goes to the most points.", "games"
        ),
        GAMES,
        SEED,
    ],
    laws=[Law("every game has one winner", close(pl.col("win_rate").sum().over("tournament"), 1.0))],
)


def tournament_frame(tournament: CatanTournament, workers: Workers) -> pl.DataFrame:
    games, seed = tournament.games, tournament.seed
    played = tally(Simulator(tournament.strategies), tournament.board, games, seed, workers)
    shared = {"tournament": tournament.name, "unfinished": played.unfinished, "games": games, "seed": seed}
    shared |= cells("mean_turns", played.mean_turns())
    rows = [
        shared | {"player": name, "strategy": each.describe()} | cells("win_rate", played.win_rate(me))
        for me, (name, each) in enumerate(zip(tournament.names(), tournament.strategies, strict=True))
    ]
    return TOURNAMENTS.from_rows(rows)


def compile_engine(_: object) -> None:
    Umpire(cleared(CatanBoard(rows=(("ore 6", "wool 8"),)), 2))


RECIPE = Recipe(
    CatanTournament, [TOURNAMENTS], tournament_frame, shares_work=True, warm_up=compile_engine,
    row_counts=lambda tournament: {TOURNAMENTS: len(tournament.strategies)},
)  # fmt: skip
