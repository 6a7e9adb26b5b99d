"""What the games so far say of the boards near one of them.

Each figure is taken to be linear in the changes, and is fitted by ridge regression, in which a board counts
for less the further off it is. A group's wins go by its own changes and by the whole board's. Its slopes are
drawn toward those of the other groups, so the games needed grow only as the groups do.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit

from boardmath.core.markov import Floats
from boardmath.monopoly.board.config import LEVERS
from boardmath.monopoly.design.levers import COLUMNS, Levers
from boardmath.monopoly.design.trial import Trial

_NEAR = 0.28
"""The distance, as a root mean square of changes, at which a board counts for about a third."""
_CLOSE, _OFF_THE_LINE = 0.08, 0.07
_OWN_SLOPES = {"prices": -0.3, "house_costs": -0.5, "rents": 0.7}
"""A first guess at how a group's log odds of winning go with its own figures."""
_SLOPES_DIFFER = 0.3
_ROUGHNESS = 0.03
"""How far a board's log odds stand from any straight line, however many games it gets."""


class Sample(NamedTuple):
    """A board that has been played. Each figure has a row for each company."""

    sizes: Floats
    owners: Floats
    wins: Floats
    games: Floats
    middle: Floats
    never_ends: Floats
    """The root of the share, which has the same error whatever the share."""

    @classmethod
    def of(cls, sizes: Floats, trials: Sequence[Trial], unit: str) -> "Sample":
        rows = [
            (*each.first_owners, each.games, each.middle(unit), np.sqrt(each.unfinished().value))
            for each in trials
        ]
        return cls(sizes, *(np.array(column, float) for column in zip(*rows, strict=True)))

    def unevenness(self) -> float:
        """The deviation of the groups' win rates, over all the companies."""
        usual = self.wins.sum(axis=1, keepdims=True) / self.owners.sum(axis=1, keepdims=True).clip(min=1)
        return float(np.sqrt(np.square((self.wins - usual * self.owners) / (self.owners + 5)).mean()))


class Figures(NamedTuple):
    """Each has a row for each board asked about, and then one for each company."""

    wins: Floats
    middle: Floats
    never_ends: Floats


class Forecast:
    def __init__(self, levers: Levers, samples: Sequence[Sample], center: Floats) -> None:
        self.center, changes = center, levers.changes
        by_lever = np.array([[each.lever == lever for lever in LEVERS] for each in changes], float)
        self._means = by_lever / by_lever.sum(axis=0).clip(min=1)
        self._own = np.array(
            [[[each == (lever, group) for lever in COLUMNS] for group in levers.members] for each in changes],
            float,
        ).reshape(len(changes), len(levers.members), len(COLUMNS))
        sizes, owners, wins, games, middle, never_ends = map(np.array, zip(*samples, strict=True))
        steps = sizes - center
        distances = np.square(steps).mean(axis=1) + np.square(steps @ self._means).mean(axis=1)
        near = (1 + distances / _NEAR**2) ** -2.0

        self.owners = np.einsum("s,scg->cg", near, owners) / (near @ games)[:, None]
        """For each game."""
        usual = (wins.sum(axis=2) + 1) / (owners.sum(axis=2) + 2)
        rates = (wins + usual[..., None]) / (owners + 1)
        sureness = (owners + 0.01) * (usual * (1 - usual))[..., None]
        # Taken about each group's mean rate, since the log odds of a few games are biased.
        mean = np.einsum("s,scg->cg", near, rates * (owners + 1)) / np.einsum("s,scg->cg", near, owners + 1)
        odds = logit(mean) + (rates - mean) / (mean * (1 - mean))
        weights = near[:, None, None] / (1 / sureness + _ROUGHNESS**2)
        self._wins = self._fit_wins(inputs := self._of_groups(steps), odds, weights)
        # Habits change at thresholds, so the line is shifted to fit the boards at the center itself.
        close = weights * np.exp(-distances / _CLOSE**2)[:, None, None]
        misses = odds - np.einsum("sgi,cgi->scg", inputs, self._wins)
        self._wins[..., 0] += (close * misses).sum(axis=0) / (close.sum(axis=0) + _OFF_THE_LINE**-2)

        whole, firmness = self._of_board(steps), [0, *[1] * len(LEVERS), *[len(changes) ** 2] * len(changes)]
        self._middle, self._never_ends = (
            _ridge(whole, figure, near[:, None] / (spread / games + 0.01**2), np.array(firmness, float))
            for figure, spread in ((middle, 0.4), (never_ends, 0.25))
        )

    def _of_board(self, steps: Floats) -> Floats:
        return np.column_stack([np.ones(len(steps)), steps @ self._means, steps])

    def _of_groups(self, steps: Floats) -> Floats:
        """For each board and group: 1, the mean change of each kind, and how the group's own differ."""
        means = steps @ self._means
        own = np.tensordot(steps, self._own, 1) - means[:, None, [LEVERS.index(each) for each in COLUMNS]]
        shared = np.column_stack([np.ones(len(steps)), means])
        return np.concatenate([shared[:, None].repeat(own.shape[1], axis=1), own], axis=2)

    def _fit_wins(self, inputs: Floats, odds: Floats, weights: Floats) -> Floats:
        squares = np.einsum("scg,sgi,sgj->cgij", weights, inputs, inputs, optimize=True)
        sums = np.einsum("scg,sgi,scg->cgi", weights, inputs, odds, optimize=True)
        firmness = np.array([1e-6, *[_SLOPES_DIFFER**-2] * (inputs.shape[2] - 1)])
        guess = np.array([0] * (1 + len(LEVERS)) + [_OWN_SLOPES[each] for each in COLUMNS])
        shared = guess
        for _ in range(4):
            slopes = np.linalg.solve(squares + np.diag(firmness), (sums + firmness * shared)[..., None])[
                ..., 0
            ]
            shared = (slopes.sum(axis=1, keepdims=True) + guess) / (slopes.shape[1] + 1)
        return slopes

    def at(self, sizes: Floats) -> Figures:
        steps = sizes - self.center
        wins, whole = (
            expit(np.einsum("bgi,cgi->bcg", self._of_groups(steps), self._wins)),
            self._of_board(steps),
        )
        return Figures(wins, whole @ self._middle.T, whole @ self._never_ends.T)


def _ridge(inputs: Floats, figures: Floats, weights: Floats, firmness: Floats) -> Floats:
    """A row of slopes for each company."""
    return np.array(
        [
            np.linalg.solve((inputs.T * w) @ inputs + np.diag(firmness), inputs.T @ (w * y))
            for y, w in zip(figures.T, weights.T, strict=True)
        ]
    )
