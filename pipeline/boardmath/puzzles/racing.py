"""A race game is an absorbing chain on its squares, and its players never meet.

With Q the moves that don't finish and r the chance of finishing at once, h = (I − Q)⁻¹ r is the chance of
ever finishing, u = (I − Q)⁻¹ h the turns that finishers take, and 2 (I − Q)⁻¹ u − u their squares.
"""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from boardmath.core.config import Problem, errors_in
from boardmath.core.dice import ways_by_total
from boardmath.core.markov import Floats
from boardmath.core.words import listed
from boardmath.puzzles.config.race import RaceGame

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


def _moves(game: RaceGame) -> Any:
    """A sparse matrix, with a row and a column for each square from 0. The last row is empty."""
    from scipy.sparse import csr_array

    last, ways = game.squares, np.array(ways_by_total(game.dice), dtype=float)
    here, throw = (each.ravel() for each in np.meshgrid(np.arange(last), np.flatnonzero(ways)))
    ahead, leads_to = here + throw, np.arange(last + 1)
    leads_to[list(game.jumps)] = list(game.jumps.values())
    over = leads_to[(2 * last - ahead).clip(0, last)] if game.finish == "bounce" else last
    ends = np.where(ahead <= last, leads_to[ahead.clip(max=last)], here if game.finish == "exact" else over)
    return csr_array((ways[throw] / ways.sum(), (here, ends)), shape=(last + 1, last + 1))


def fate_of(game: RaceGame) -> Fate:
    from scipy.sparse import eye_array
    from scipy.sparse.csgraph import breadth_first_order
    from scipy.sparse.linalg import splu

    moves, last = _moves(game), game.squares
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


def mean_turns_with(game: RaceGame, jumps: dict[int, int]) -> float:
    return fate_of(game.model_copy(update={"jumps": jumps})).mean


def finishing_chances(game: RaceGame, fate: Fate) -> Floats:
    """One token's chance of finishing on turn 1, 2 and so on, until what is left is negligible."""
    backward = _moves(game).T.tocsr()
    now, chances = np.eye(1, game.squares + 1)[0], []
    while now[:-1].sum() > _NEGLIGIBLE * fate.p_finish:
        now = backward @ now
        now[list(fate.traps)] = 0
        chances.append(now[-1])
    return np.array(chances).clip(max=1)


def seat_wins(chances: Floats, p_finish: float, players: int) -> Floats:
    """For each seat and round: it finishes then, earlier seats haven't yet, and later ones hadn't before."""
    # The chance of not having finished after 0, 1, 2… turns. Summing from the tail keeps its digits.
    racing = np.append(chances[::-1].cumsum()[::-1], 0).clip(max=p_finish) + (1 - p_finish)
    earlier = np.arange(players)[:, None]
    return np.asarray(chances * racing[1:] ** earlier * racing[:-1] ** (players - 1 - earlier))


def race_problems(game: RaceGame) -> Iterator[Problem]:
    found = list(_jump_problems(game))
    if game.finish == "bounce" and sum(game.dice) > game.squares + 1:
        found.append(Problem(("finish",), f"a throw of {sum(game.dice)} could bounce back off the start"))
    yield from found
    if errors_in(found):
        return
    fate, place = fate_of(game), ("jumps" if game.jumps else "dice",)
    if not fate.p_finish:
        yield Problem(place, "no token can ever reach the last square")
    elif not fate.longest <= MOST_MEAN_TURNS:
        message = f"from some squares it takes over {MOST_MEAN_TURNS:,} turns on average, which is the limit"
        yield Problem(place, message)
    elif fate.traps:
        message = f"a token can never finish from square {listed(fate.traps, 'or', most=6)}"
        yield Problem(("finish",), f"{message}, so some games never end", "warning")


def _jump_problems(game: RaceGame) -> Iterator[Problem]:
    for start, end in game.jumps.items():
        place = ("jumps", str(start))
        if not 0 < start < game.squares:
            yield Problem(place, f"a jump must start on a square from 1 to {game.squares - 1}")
        elif end > game.squares:
            yield Problem(place, f"there is no square {end}; the last is {game.squares}")
        elif end == start:
            yield Problem(place, "this jump leads to its own square")
        elif end in game.jumps:
            yield Problem(place, f"another jump starts on {end}, but a turn takes only one", "warning")
