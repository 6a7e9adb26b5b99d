"""Every strategy alone against a table of each other one, and the ratings that fit those games."""

from itertools import permutations

import numpy as np
import polars as pl
from numpy.typing import NDArray

from boardmath.core.columns import SEED, signed, text, with_interval
from boardmath.core.intervals import Estimate, cells, rate, resampled
from boardmath.core.markov import Floats
from boardmath.core.recipe import Frames
from boardmath.core.table import Column, Law, Table, close
from boardmath.core.workers import Workers
from boardmath.monopoly.engine.config.settings import player_names
from boardmath.monopoly.studies.config import League, Study
from boardmath.monopoly.studies.tables import columns as shared
from boardmath.monopoly.studies.tables.rows import TableRows, frames_of
from boardmath.play.engine import tally

RESAMPLES = 400
_STEPS = 300

_STRATEGY = text("strategy", "The strategy, or the name that the study gives it.")

MATCHES = Table(
    "monopoly.strategy_matches",
    "How often each strategy wins alone, at a table where everyone else plays one other.",
    key=[shared.STUDY, _STRATEGY, text("against", "What the others play.")],
    columns=[
        shared.PLAYERS,
        shared.count_column("wins", "Games that the lone player won."),
        *shared.rate_columns("win_rate", "Their share of the games."),
        shared.count_column("unfinished", "Games that reached the round limit, and went to the richest."),
        shared.GAMES,
        SEED,
    ],
    laws=[shared.is_share("win_rate", "wins", "games")],
    caveats=[shared.OUR_PLAYERS],
    may_be_empty=True,
    played_by="the row's `strategy` in one seat, and `against` in the others",
)

RATINGS = Table(
    "monopoly.strategy_ratings",
    "Each strategy's rating. Of two at one table, a player 400 points higher wins ten times as often.",
    key=[shared.STUDY, _STRATEGY],
    columns=[
        *with_interval(signed("rating", "The league's mean is 0.", "points"), "ci"),
        Column("games", pl.Int64, "The games that it took part in.", unit="games", at_least=1),
        SEED,
    ],
    laws=[Law("a league's ratings have a mean of 0", close(pl.col("rating").mean().over("study"), 0))],
    caveats=[
        "One number can't say all that `monopoly.strategy_matches` does. A lone trader among players who "
        "never trade gains little, however good it is."
    ],
    may_be_empty=True,
    played_by="each `strategy` that has a row for the study",
)


def league_frames(study: Study, *, workers: Workers) -> Frames:
    rows = _rows(study, study.league, workers) if study.league else ()
    return frames_of([MATCHES, RATINGS], rows, study=study.name, seed=study.seed)


def league_counts(study: Study) -> dict[Table, int]:
    count = len(study.league.strategies) if study.league else 0
    return {MATCHES: count * (count - 1), RATINGS: count}


def _rows(study: Study, league: League, workers: Workers) -> TableRows:
    """Each match has dice of its own."""
    from boardmath.monopoly.engine.simulator import Simulator  # numba is slow to load

    names, games = player_names(league.strategies), league.games
    wins = np.zeros((len(names), len(names)), np.int64)
    for number, (lone, others) in enumerate(permutations(range(len(names)), 2)):
        lineup = [league.strategies[lone], *[league.strategies[others]] * (league.players - 1)]
        table = Simulator(study.board, lineup, study.max_rounds)
        played = tally(table, None, games, study.seed, workers, first=number << 32)
        wins[lone, others] = won = int(played.wins[0])
        row = {"strategy": names[lone], "against": names[others], "players": league.players, "wins": won}
        row |= {"unfinished": played.unfinished, "games": games}
        yield MATCHES, row | cells("win_rate", rate(won, games), "ci")
    for name, rating in zip(names, ratings(wins, games, league.players, study.seed), strict=True):
        yield (
            RATINGS,
            {"strategy": name, "games": 2 * (len(names) - 1) * games} | cells("rating", rating, "ci"),
        )


def ratings(wins: NDArray[np.int64], games: int, players: int, seed: int) -> list[Estimate]:
    """`wins[a, b]` is what a lone `a` won among `b`s. Intervals come from drawing those games again."""
    again = np.random.default_rng(seed).binomial(games, (wins + 0.5) / (games + 1), (RESAMPLES, *wins.shape))
    points = 400 * np.log10(_strengths(np.concatenate([wins[None], again]), games, players - 1))
    return [resampled(each, 1) for each in (points - points.mean(axis=1, keepdims=True)).T]


def _strengths(wins: NDArray[np.int64], games: int, rivals: int) -> Floats:
    """The most likely, if a player wins by their share of the table's strength: Hunter's iteration.

    Half a game more each way keeps a strategy that never wins finite.
    """
    meets = 1 - np.eye(wins.shape[-1])
    won = ((wins + 0.5) * meets).sum(axis=2) + ((games - wins + 0.5) * meets).sum(axis=1)
    strengths = np.ones(won.shape)
    for _ in range(_STEPS):
        per_strength = meets * (games + 1) / (strengths[:, :, None] + rivals * strengths[:, None, :])
        strengths = won / (per_strength.sum(axis=2) + rivals * per_strength.sum(axis=1))
        strengths /= strengths.mean(axis=1, keepdims=True)
    return strengths
