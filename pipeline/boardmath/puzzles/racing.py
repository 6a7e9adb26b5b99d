"""A race game is an absorbing chain on its squares, and its players never meet.

With Q the moves that don't finish and r the chance of finishing at once, h = (I − Q)⁻¹ r is the chance of
ever finishing, u = (I − Q)⁻¹ h the turns that finishers take, and 2 (I − Q)⁻¹ u − u their squares.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from boardmath.core.dice import ways_by_total
from boardmath.core.markov import Floats

MOST_MEAN_TURNS = 3_000
_NEGLIGIBLE = 1e-13


class Fate(NamedTuple):
    """Of one token. The turns are those of the tokens that finish."""

    p_finish: float
    mean: float = math.nan
    sd: float = math.nan
    longest: float = math.nan
    """The most turns left, on average, from any square."""
    traps: tuple[int, ...] = ()
    """Squares that a token can reach, and from which it can't finish."""


@dataclass(frozen=True)
class Race:
    squares: int
    dice: tuple[int, ...]
    jumps: Mapping[int, int]
    finish: str

    def without(self, start: int) -> "Race":
        return replace(self, jumps={at: end for at, end in self.jumps.items() if at != start})

    def moves(self) -> Any:
        """A sparse matrix, with a row and a column for each square from 0. The last row is empty."""
        from scipy.sparse import csr_array

        last, ways = self.squares, np.array(ways_by_total(self.dice), dtype=float)
        here, throw = (each.ravel() for each in np.meshgrid(np.arange(last), np.flatnonzero(ways)))
        ahead, leads_to = here + throw, np.arange(last + 1)
        leads_to[list(self.jumps)] = list(self.jumps.values())
        over = leads_to[(2 * last - ahead).clip(0, last)] if self.finish == "bounce" else last
        ends = np.where(
            ahead <= last, leads_to[ahead.clip(max=last)], here if self.finish == "exact" else over
        )
        return csr_array((ways[throw] / ways.sum(), (here, ends)), shape=(last + 1, last + 1))

    def fate(self) -> Fate:
        from scipy.sparse import eye_array
        from scipy.sparse.csgraph import breadth_first_order
        from scipy.sparse.linalg import splu

        moves, last = self.moves(), self.squares
        reached = breadth_first_order(moves, 0, return_predecessors=False)
        hopeful = breadth_first_order(moves.T, last, return_predecessors=False)
        if 0 not in hopeful:
            return Fate(0.0)
        live, traps = np.intersect1d(reached, hopeful)[:-1], tuple(np.setdiff1d(reached, hopeful).tolist())
        try:
            solve = splu((eye_array(len(live)) - moves[live][:, live]).tocsc()).solve
        except RuntimeError:  # finishing is too rare for a double to show
            return Fate(math.nan)
        chance = solve(moves[live][:, [last]].toarray().ravel())
        turns = solve(chance)
        # Rounding swamps a game of a billion turns.
        if not ((chance > 0) & (turns > 0.5 * chance) & (turns < 1e9 * chance)).all():
            return Fate(math.nan)
        mean, square = turns[0] / chance[0], (2 * solve(turns) - turns)[0] / chance[0]
        p_finish = min(1.0, chance[0]) if traps else 1.0
        return Fate(p_finish, mean, math.sqrt(max(0, square - mean**2)), (turns / chance).max(), traps)

    def finishing_chances(self) -> Floats:
        """One token's chance of finishing on turn 1, 2 and so on, until what is left is negligible."""
        backward, fate = self.moves().T.tocsr(), self.fate()
        now, chances = np.eye(1, self.squares + 1)[0], []
        while now[:-1].sum() > _NEGLIGIBLE * fate.p_finish:
            now = backward @ now
            now[list(fate.traps)] = 0
            chances.append(now[-1])
        return np.array(chances).clip(max=1)


def still_racing(chances: Floats, p_finish: float) -> Floats:
    """The chance of not having finished after 0, 1, 2… turns. Summing from the tail keeps its digits."""
    return np.asarray(np.append(chances[::-1].cumsum()[::-1], 0).clip(max=p_finish) + (1 - p_finish))


def seat_wins(chances: Floats, p_finish: float, players: int) -> Floats:
    """For each seat and round: it finishes then, earlier seats haven't yet, and later ones hadn't before."""
    racing, earlier = still_racing(chances, p_finish), np.arange(players)[:, None]
    return np.asarray(chances * racing[1:] ** earlier * racing[:-1] ** (players - 1 - earlier))
