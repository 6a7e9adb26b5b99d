"""How bad a board is, by the designer's goals: the one number that the search brings down."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp

from boardmath.core.markov import Floats
from boardmath.monopoly.design.forecast import Figures, Forecast
from boardmath.monopoly.design.goals import (
    EVEN_ENOUGH,
    NEAR_ENOUGH,
    evened_out,
    evens_wins,
    wanted_length,
    wants_an_end,
)
from boardmath.monopoly.design.levers import Levers
from boardmath.monopoly.design.payback import Payback

# What counts as one unit of missing each goal.
LENGTH = 0.005
_WORST_SPREAD, _SPREAD, _RISE, _PAYBACK, _UNFINISHED, _DISORDER = 0.007, 0.02, 0.003, 0.02, 0.005, 0.005
_RELUCTANCE = {"rents": 0.3, "house_costs": 0.3, "prices": 0.5, "salary": 1.0, "starting_cash": 0.7}
_SMALL, _LARGE = 0.05, 0.3
_SOFTNESS = 0.006
"""Win rates this close to the highest share in being it, which keeps the slopes smooth."""
_RARE = 0.003
"""A group with fewer first owners to a game has no rate worth evening."""
_NUDGE = 1e-5


class Aims:
    def __init__(self, levers: Levers) -> None:
        self.levers, self.goals, self.payback = levers, levers.board.balance, Payback(levers)
        self._reluctance = np.array([_RELUCTANCE[change.lever] ** 2 for change in levers.changes])
        self._reluctance *= min(1, 26 / len(levers.changes))
        self._evens_wins = evens_wins(levers.board)
        can_even = len(levers.members) > 1 or self.goals.target_payback
        self._evens_payback = can_even and evened_out(self.goals) == "payback"
        self._paybacks = self.payback.log_turns(levers.no_change())
        self.before: Figures | None = None
        """How the original plays."""

    def badness(
        self, sizes: Floats, forecast: Forecast | None = None, *, is_finished: bool = False
    ) -> Floats:
        """For each row of changes. With no forecast, by the exact figures alone."""
        # A small change costs in proportion to its size, which favors few. A large one costs by its square.
        total = (np.hypot(1, sizes / _SMALL) - 1 + (sizes / _LARGE) ** 2) @ self._reluctance
        # A finished board has been put in order, and needs no room for rounding.
        total += self._by_payback(sizes, room=0.005 if is_finished else 0.03)
        total += 0 if is_finished else _over(self.levers.disorder(sizes), _DISORDER)
        if forecast and self.before:
            figures = forecast.at(sizes)
            total += self._by_length(figures, self.before)
            if self._evens_wins:
                total += _by_wins(*(_spreads(each.wins, forecast.owners) for each in (figures, self.before)))
        return np.asarray(total)

    def best_near(self, sizes: Floats, stride: Floats | float, forecast: Forecast | None = None) -> Floats:
        nudges = _NUDGE * np.vstack([np.zeros(len(sizes)), np.eye(len(sizes))])

        def with_slopes(new: Floats) -> tuple[float, Floats]:
            values = self.badness(new + nudges, forecast)
            return values[0], (values[1:] - values[0]) / _NUDGE

        start, reach = self.levers.within_reach(sizes), self.levers.reach
        bounds = list(zip(np.maximum(start - stride, -reach), np.minimum(start + stride, reach), strict=True))
        found = minimize(with_slopes, start, jac=True, bounds=bounds, options={"maxiter": 150})
        return np.asarray(found.x)

    def _by_payback(self, sizes: Floats, room: float) -> Floats | float:
        if not self._paybacks.size:
            return 0
        turns = self.payback.log_turns(sizes)
        if not self._evens_payback:
            return _over(turns - self.payback.ceilings(turns) + room, _DISORDER)
        usual = turns.mean(axis=1, keepdims=True) if wants_an_end(self.goals) else np.median(self._paybacks)
        target = self.goals.target_payback
        return _over(abs(turns - (np.log(target) if target else usual)), _PAYBACK)

    def _by_length(self, figures: Figures, before: Figures) -> Floats:
        length, cap = wanted_length(self.goals)[0], self.goals.most_unfinished
        total = _over(figures.never_ends - np.hypot(before.never_ends, 0.15), 4 * _UNFINISHED)
        if cap is not None:  # it aims under the cap, to leave room for chance
            total += _over(figures.never_ends[:, :1] - np.sqrt(0.7 * cap), _UNFINISHED)
        if length:
            total += _over(abs(figures.middle[:, :1] - np.log(length)) - 0.015, LENGTH)
        elif cap is None or before.never_ends[0, 0] ** 2 <= cap:
            moves = abs(figures.middle - before.middle) * (before.never_ends**2 < 0.4)
            total += _over(moves[:, :1] - 0.6 * NEAR_ENOUGH, LENGTH) + _over(
                moves - 0.9 * NEAR_ENOUGH, 3 * LENGTH
            )
        return total


def _over(excess: Floats, unit: float) -> Floats:
    return np.asarray(np.square(excess.clip(min=0) / unit).sum(axis=1))


def _spreads(wins: Floats, owners: Floats) -> Floats:
    """For each board and company."""
    counted = (owners >= _RARE) | (owners == owners.max(axis=1, keepdims=True))
    highest, lowest = (
        logsumexp(np.where(counted, way * wins / _SOFTNESS, -np.inf), axis=2) for way in (1, -1)
    )
    return np.asarray(_SOFTNESS * (highest + lowest))


def _by_wins(spreads: Floats, before: Floats) -> Floats:
    """The worst spread counts most. None that is past half the tolerance may rise."""
    worst = _SOFTNESS * logsumexp(spreads / _SOFTNESS, axis=1, keepdims=True)
    enough = EVEN_ENOUGH / 2
    rises = spreads - np.maximum(before, enough)
    return _over(worst - enough, _WORST_SPREAD) + _over(spreads - enough, _SPREAD) + _over(rises, _RISE)
