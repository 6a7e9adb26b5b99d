"""The best bet for every sum of cash, as bands within which the advice is the same.

Bets move cash by multiples of one unit. So a plan can change only at a multiple of that unit, where a stake
may come within reach, or at a multiple away from the target. It stops changing once a player could lose the
largest stake on every turn and still hold the target.
"""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from boardmath.core.markov import Floats
from boardmath.wheeler_dealer.exchange import Exchange
from boardmath.wheeler_dealer.planning import Grid, Planner, grid_within, most_cells

# One turn's bands are a download for a phone.
_MOST_CELLS = 10_000


class Band(NamedTuple):
    """From `cash` up to the next band. Figures are rounded, but never to a tie, a certainty or no chance."""

    cash: int
    commodity: str | None
    stake: int
    worth: float
    """The expected profit, or the chance of ending with the target."""
    runner_up: str | None
    runner_up_stake: int | None
    margin: float | None


def band_grid(exchange: Exchange, target: int | None) -> Grid:
    unit = math.gcd(*(money for bet in exchange.bets() for money in (bet.stake, bet.total_return)))
    top = (target or 0) + exchange.most_turns * exchange.largest_stake
    return grid_within(min(_MOST_CELLS, most_cells(exchange)), unit, top)


def bands(exchange: Exchange, target: int | None) -> Iterator[list[Band]]:
    """For 1 turn left, then 2 and so on. With no target, the aim is the most expected cash."""
    grid = band_grid(exchange, target)
    # The stakes are there for a grid that isn't exact, so that it still knows what a player can pay for.
    edges = grid.cells(), grid.cells() + (target or 0) % grid.unit, [bet.stake for bet in exchange.bets()]
    sums = np.unique(np.concatenate(edges))
    planner = Planner(exchange, sums, sums)
    if target is None:
        for profits in planner.expected_profits():
            best, profit, runner_up, margin = planner.best_two(profits)
            yield _merged(planner, best, profit.round(), runner_up, _rounded(margin, 0))
        return
    for chances, risks in zip(
        planner.target_chances(target, False), planner.target_risks(target), strict=True
    ):
        # Floats are finest near 0, so a likely target goes by the risk of missing it.
        likely = chances.max(axis=0) > 0.5
        best, top, runner_up, margin = planner.best_two(np.where(likely, risks, chances))
        near = _rounded(np.abs(top), 3)
        yield _merged(
            planner, best, np.where(likely, 1 - near, near).round(4), runner_up, _rounded(margin, 4)
        )


def _rounded(figures: Floats, decimals: int) -> Floats:
    """Only 0 rounds to 0."""
    return np.where(figures > 0, np.maximum(figures.round(decimals), 1 / 10 ** (decimals + 1)), 0)


def _merged(
    planner: Planner, best: NDArray[Any], worth: Floats, runner_up: NDArray[Any], margin: Floats
) -> list[Band]:
    figures = np.array([best, worth, runner_up, margin])
    starts = np.flatnonzero([True, *(figures[:, 1:] != figures[:, :-1]).any(axis=0)])
    merged = []
    for at in starts:
        bet, other = planner.bets[best[at]], planner.bets[runner_up[at]]
        second = (other.commodity, other.stake, float(margin[at])) if margin[at] < np.inf else (None,) * 3
        cash = int(planner.bankrolls[at])
        merged.append(Band(cash, bet.commodity or None, bet.stake, float(worth[at]), *second))
    return merged
