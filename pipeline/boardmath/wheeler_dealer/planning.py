"""What to invest in, by cash in hand and turns left: dynamic programming backward from the last turn.

With V(t, c) the best that t turns can achieve from cash c, and a bet allowed only if its stake is at most c,
V(t, c) = max over bets of p·V(t − 1, c + gain) + (1 − p)·V(t − 1, c − stake).
A player who can pay for nothing keeps their cash. Only the exchange is modelled: no rents, deeds or cards.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boardmath.core.markov import Floats
from boardmath.core.progress import progress
from boardmath.wheeler_dealer.bets import Bet, round_step
from boardmath.wheeler_dealer.exchange import Exchange

NO_BET = Bet("", 0, 0, Fraction(1))

# The grid of cash may be as fine as these allow, but always gets _FEWEST_CELLS.
_MOST_PAIRS = 2_000_000
_MOST_WORK = 200_000_000
_FEWEST_CELLS = 2_000
_TIE = 1e-12


@dataclass(frozen=True)
class Grid:
    """The cash that plans track: 0 to `top` in steps of `unit`. If not exact, cash rounds down each turn."""

    unit: int
    top: int
    exact: bool

    def cells(self) -> NDArray[np.int64]:
        return np.arange(0, self.top + self.unit, self.unit)


def cash_grid(exchange: Exchange) -> Grid:
    bets, bankrolls, targets = exchange.bets(), exchange.bankrolls(), exchange.target_sums()
    turns = exchange.most_turns
    # More cash changes nothing once a player can lose every turn and still hold every target.
    secure = targets[-1] + turns * exchange.largest_stake
    attainable = bankrolls[-1] + turns * max(0, *(bet.gain for bet in bets))
    top = min(secure, attainable)
    unit = math.gcd(bankrolls.step, *(money for bet in bets for money in (bet.stake, bet.total_return)))
    return grid_within(most_cells(exchange), unit, top)


def most_cells(exchange: Exchange) -> int:
    passes = exchange.most_turns * (1 + 2 * len(exchange.target_sums()))
    return max(_FEWEST_CELLS, min(_MOST_PAIRS, _MOST_WORK // passes) // len(exchange.bets()))


def grid_within(cells: int, unit: int, top: int) -> Grid:
    return Grid(unit, top, True) if top <= cells * unit else Grid(round_step(top, cells), top, False)


class Planner:
    """Yields, for 1 turn left, then 2 and so on, what each bet (row) is worth at each bankroll (column).

    A bet is worth what comes of making it now and playing best afterwards, or −∞ if it is not allowed.
    After each turn, cash rounds down to one of `cells`, which rise from 0.
    """

    def __init__(self, exchange: Exchange, cells: NDArray[np.int64], bankrolls: NDArray[np.int64]) -> None:
        # This order settles ties: the higher mean, then the lower risk, then the card's order.
        self.bets = sorted([*exchange.bets(), NO_BET], key=lambda bet: (-bet.mean, bet.variance))
        self.turns = exchange.most_turns
        self.bankrolls = bankrolls
        self.stakes = np.array([bet.stake for bet in self.bets])
        self.commodities = np.array([bet.commodity for bet in self.bets], dtype=object)

        self._cash = np.concatenate([cells, self.bankrolls])
        self._shown = slice(len(cells), None)
        self._p_win = np.array([[float(bet.p_win)] for bet in self.bets])
        self._p_lose = np.array([[float(1 - bet.p_win)] for bet in self.bets])
        self._means = np.array([[float(bet.mean)] for bet in self.bets])
        left = self._cash - self.stakes[:, None]
        returns = np.array([[bet.total_return] for bet in self.bets])
        self._lost = np.searchsorted(cells[1:], left, side="right")
        self._won = np.searchsorted(cells[1:], left + returns, side="right")
        self._barred = np.where(left < 0, -np.inf, 0)
        if exchange.compulsory:
            can_pay = self._cash >= self.stakes[self.stakes > 0].min()
            self._barred[self.bets.index(NO_BET), can_pay] = -np.inf

    def expected_profits(self) -> Iterator[Floats]:
        best = np.zeros(len(self._cash))
        for _ in progress(range(self.turns), "Turns planned"):
            worth = self._means + self._after_each_bet(best)
            best = worth.max(axis=0)
            yield worth[:, self._shown].copy()

    def target_chances(self, target: int, at_any_time: bool) -> Iterator[Floats]:
        """The chance of holding the target after the last turn, or else of holding it at some time."""
        holds = self._cash >= target
        best = holds.astype(np.float64)
        for _ in progress(range(self.turns), "Turns planned"):
            worth = self._after_each_bet(best)
            np.minimum(worth, 1, out=worth)
            if at_any_time:
                worth[:, holds] = 1 + self._barred[:, holds]
            best = worth.max(axis=0)
            yield worth[:, self._shown].copy()

    def target_risks(self, target: int) -> Iterator[Floats]:
        """The chance of holding the target after the last turn, less 1. Only a certainty gives 0."""
        best = (self._cash >= target).astype(np.float64) - 1
        for _ in range(self.turns):
            worth = self._after_each_bet(best)
            best = worth.max(axis=0)
            yield worth[:, self._shown].copy()

    def sticking_to(self, commodity: str) -> Iterator[tuple[Floats, Floats]]:
        """For a player who stakes all they may on one commodity each turn, and stops when they can't pay:
        the expected profit at each bankroll, and the chance of having to stop."""
        rows = np.flatnonzero(self.commodities == commodity)
        rows = rows[np.argsort(self.stakes[rows])]
        affordable = np.searchsorted(self.stakes[rows], self._cash, side="right")
        bet, point = rows[affordable - 1], np.arange(len(self._cash))
        won, lost, stopped = self._won[bet, point], self._lost[bet, point], affordable == 0
        p_win, p_lose, mean = self._p_win[bet, 0], self._p_lose[bet, 0], self._means[bet, 0]
        profit = p_stop = np.zeros(len(point))
        for _ in range(self.turns):
            profit = np.where(stopped, 0, mean + p_win * profit[won] + p_lose * profit[lost])
            p_stop = np.where(stopped, 1, np.minimum(p_win * p_stop[won] + p_lose * p_stop[lost], 1))
            yield profit[self._shown], p_stop[self._shown]

    def best_two(self, worth: Floats) -> tuple[NDArray[Any], ...]:
        """At each bankroll: the best bet, its worth, the best bet on another commodity, and its shortfall."""
        _, kind = np.unique(self.commodities, return_inverse=True)
        best, top = first_best(worth), worth.max(axis=0)
        others = np.where((kind[:, None] == kind[best]) | (self.stakes[:, None] == 0), -np.inf, worth)
        return best, top, first_best(others), given_up(others.max(axis=0), top)

    def _after_each_bet(self, value: Floats) -> Floats:
        # In place, as the arrays are large and the time goes on moving them.
        worth: Floats = value.take(self._won)
        lost = value.take(self._lost)
        worth *= self._p_win
        worth += np.multiply(lost, self._p_lose, out=lost)
        worth += self._barred
        return worth


def given_up(worth: Floats, best: Floats) -> Floats:
    """How far a bet falls short of the best one. A gap that is only rounding is a tie."""
    gap = best - worth
    return np.where(gap <= _TIE * np.abs(best), 0.0, gap)


def first_best(worth: Floats) -> NDArray[np.intp]:
    """For each column, the first row that ties for the best."""
    with np.errstate(invalid="ignore"):
        rows: NDArray[np.intp] = (given_up(worth, worth.max(axis=0)) == 0).argmax(axis=0)
    return rows
