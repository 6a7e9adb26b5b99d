"""A league's tables: each strategy against each other, and their ratings."""

import numpy as np
import polars as pl

from boardmath.core.columns import text, with_interval
from boardmath.core.intervals import cells, rate
from boardmath.core.recipe import Frames
from boardmath.core.table import Column, Law, Table, close
from boardmath.core.workers import Workers
from boardmath.monopoly.advice.tables.columns import SEED
from boardmath.monopoly.engine.config.settings import player_names
from boardmath.monopoly.engine.record import MAX_PLAYERS
from boardmath.monopoly.studies.config import Study
from boardmath.monopoly.studies.tables import columns as shared

_STRATEGY = text("strategy", "The strategy, or the name that the study gives it.")
_PLAYERS = Column(
    "players", pl.Int16, "Players in each game.", unit="players", at_least=2, at_most=MAX_PLAYERS
)

MATCHES = Table(
    "monopoly.strategy_matches",
    "How often each strategy wins alone, at a table where everyone else plays one other.",
    key=[shared.STUDY, _STRATEGY, text("against", "What the others play.")],
    columns=[
        _PLAYERS,
        shared.count_column("wins", "Games that the lone player won."),
        *shared.rate_columns("win_rate", "Their share of the games."),
        shared.count_column("unfinished", "Games that reached the round limit, and went to the richest."),
        shared.GAMES,
        SEED,
    ],
    laws=[shared.is_share("win_rate", "wins", "games")],
    caveats=[shared.OUR_PLAYERS],
    may_be_empty=True,
)

RATINGS = Table(
    "monopoly.strategy_ratings",
    "Each strategy's rating. Of two at one table, a player 400 points higher wins ten times as often.",
    key=[shared.STUDY, _STRATEGY],
    columns=[
        *with_interval(Column("rating", pl.Float64, "The league's mean is 0.", unit="points"), "ci"),
        Column("games", pl.Int64, "The games that it took part in.", unit="games", at_least=1),
        SEED,
    ],
    laws=[Law("a league's ratings have a mean of 0", close(pl.col("rating").mean().over("study"), 0))],
    caveats=[
        "One number can't say all that `monopoly.strategy_matches` does. A lone trader among players who "
        "never trade gains little, however good it is."
    ],
    may_be_empty=True,
)


def league_frames(study: Study, *, workers: Workers) -> Frames:
    if (league := study.league) is None:
        return {table: table.empty() for table in (MATCHES, RATINGS)}
    from boardmath.monopoly.studies.league import matches, ratings

    names, label = player_names(league.strategies), {"study": study.name, "seed": study.seed}
    wins, rows = np.zeros((len(names), len(names)), np.int64), []
    for (lone, others), tally in matches(study, league, workers).items():
        wins[lone, others] = won = int(tally.wins[0])
        row = {"strategy": names[lone], "against": names[others], "players": league.players, "wins": won}
        row |= {"unfinished": tally.unfinished, "games": league.games}
        rows.append(label | row | cells("win_rate", rate(won, league.games), "ci"))
    rated = [
        label
        | {"strategy": name, "games": 2 * (len(names) - 1) * league.games}
        | cells("rating", rating, "ci")
        for name, rating in zip(names, ratings(wins, league.games, league.players, study.seed), strict=True)
    ]
    return {MATCHES: MATCHES.from_rows(rows), RATINGS: RATINGS.from_rows(rated)}


def league_counts(study: Study) -> dict[Table, int]:
    count = len(study.league.strategies) if study.league else 0
    return {MATCHES: count * (count - 1), RATINGS: count}
