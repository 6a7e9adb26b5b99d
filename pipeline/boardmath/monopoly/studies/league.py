"""Every strategy alone against a table of each other one, and the ratings that fit those games."""

from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from boardmath.core.intervals import Estimate, resampled
from boardmath.core.markov import Floats
from boardmath.core.workers import Workers
from boardmath.monopoly.engine.simulator import Simulator
from boardmath.monopoly.studies.config import League, Study
from boardmath.play.engine import tally
from boardmath.play.tally import Tally

RESAMPLES = 400
_STEPS = 300


def matches(study: Study, league: League, workers: Workers) -> dict[tuple[int, int], Tally]:
    """By the lone player's strategy and the others', as places in the league. Each has dice of its own."""
    played: dict[tuple[int, int], Tally] = {}
    for number, (lone, others) in enumerate(permutations(range(len(league.strategies)), 2)):
        lineup = [league.strategies[lone], *[league.strategies[others]] * (league.players - 1)]
        table = Simulator(study.board, lineup, study.max_rounds)
        played[lone, others] = tally(table, None, league.games, study.seed, workers, first=number << 32)
    return played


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
