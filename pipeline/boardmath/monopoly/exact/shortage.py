"""Whether the bank's houses last while several groups are built, and in what order they do.

Nothing is gained by breaking off one group to build on another, so each is a *job*: it takes houses up to a
peak, and then its hotels hand four each back. If any order works, this one does (Johnson's rule): first the
jobs that leave the bank no poorer, lowest peak first; then the rest, those that hand most back first.

So some jobs can be done exactly when
- the peak of each of the first kind is within the bank's houses and what those before it have freed, and
- for each number r that one of the second kind hands back, r plus the houses kept by all that hand back r or
  more is within the bank's houses and all that the first kind have freed.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from boardmath.monopoly.board.config import HOTEL
from boardmath.monopoly.exact.layouts import TooManyLayouts, standing

Ints = NDArray[np.int64]
_Strain = tuple[int, ...]  # minus the houses freed, then the houses kept for each r: less is better

MOST_STRAINS = 2000


def jobs(built: Sequence[int], houses: Ints, hotels: Ints) -> tuple[Ints, Ints]:
    """For layouts of a group in which these stand: the houses that each keeps from the bank, and returns."""
    houses_before, hotels_before = standing(built)
    return houses - houses_before, 4 * (hotels - hotels_before)


def houses_to_fill(built: Sequence[int]) -> int:
    """The peak of any job on this group that buys a hotel."""
    return sum(4 - count for count in built if count < HOTEL)


def building_order(kept: Ints, returned: Ints) -> Ints:
    """The jobs along the last axis, in the order that needs the fewest houses in the bank."""
    frees = (kept <= 0) & (returned > 0)
    return np.lexsort((np.where(frees, kept + returned, -returned), ~frees))


def runs_short(kept: Ints, returned: Ints, houses: int) -> NDArray[np.intp]:
    """The rows whose jobs can't all be done with this many houses in the bank."""
    doubtful = np.flatnonzero(kept.clip(min=0).sum(axis=1) + returned.max(axis=1) > houses)
    kept, returned = kept[doubtful], returned[doubtful]
    order = np.arange(len(doubtful))[:, None], building_order(kept, returned)
    needed: Ints = (kept[order].cumsum(axis=1) + returned[order]).max(axis=1)
    return doubtful[needed > houses]


class Strains(NamedTuple):
    """One group's step in a knapsack that keeps to the two conditions above.

    A *strain* is all that they need to know of the jobs chosen so far: the houses freed, and for each r the
    houses kept. Strains are numbered afresh after each group.
    """

    after: Ints
    """By strain and option: the next strain, or -1 if the bank would run out."""
    no_worse: NDArray[np.bool_]
    """Whether whatever can follow the column's strain can follow the row's."""


@cache
def unstrained(options: int) -> Strains:
    """The step of a knapsack that looks only at the final counts."""
    return Strains(np.zeros((1, options), dtype=np.int64), np.ones((1, 1), dtype=bool))


def strains(groups: Sequence[tuple[Ints, Ints]], houses: int) -> list[Strains]:
    """`groups` has the `jobs` of each group's options, and is in order of `houses_to_fill`."""
    return _strains(tuple(tuple(zip(k.tolist(), r.tolist(), strict=True)) for k, r in groups), houses)


@lru_cache(maxsize=2)  # the variants of a sweep mostly differ only in what they earn
def _strains(options: tuple[tuple[tuple[int, int], ...], ...], houses: int) -> list[Strains]:
    returns = sorted({back for each in options for kept, back in each if kept > 0 and back > 0})
    known, steps = [(0,) * (1 + len(returns))], []
    for index, jobs_now in enumerate(options):
        later = [set(each) for each in options[index + 1 :]]
        can_free = -sum(min(kept for kept, _ in each) for each in later)
        can_keep = [sum(max(kept * (back >= r) for kept, back in each) for each in later) for r in returns]
        # Keeping so few that no later job can run the bank short is as good as keeping none.
        harmless = [houses - r - more for r, more in zip(returns, can_keep, strict=True)]
        numbers: dict[_Strain, int] = {}
        after = {job: [-1] * len(known) for job in jobs_now}
        for job, (row, strain) in product(after, enumerate(known)):
            if reached := _after_job(strain, *job, returns, houses, can_free):
                reached = (reached[0], *map(max, reached[1:], harmless)) if later else known[0]
                after[job][row] = numbers.setdefault(reached, len(numbers))
        if len(known := list(numbers)) > MOST_STRAINS:
            raise TooManyLayouts("its hotels can be bought in too many orders")
        rows = np.array(known)
        no_worse = np.asarray((rows[:, None] <= rows).all(axis=-1))
        steps.append(Strains(np.array([after[job] for job in jobs_now], dtype=np.int64).T.copy(), no_worse))
    return steps


def _after_job(
    strain: _Strain, kept: int, returned: int, returns: Sequence[int], houses: int, can_free: int
) -> _Strain | None:
    """None if the bank runs out, even should later jobs free all that they can."""
    stock = houses - strain[0]
    if kept <= 0 and kept + returned > stock:
        return None
    freed = max(-kept, 0)
    held = [so_far + max(kept, 0) * (returned >= r) for so_far, r in zip(strain[1:], returns, strict=True)]
    if any(each and each + r > stock + freed + can_free for each, r in zip(held, returns, strict=True)):
        return None
    return strain[0] - freed, *held
