"""One step of the frontier's multiple-choice knapsack, compiled.

It is Nemhauser and Ullmann's method with two more resources: partial layouts are extended in order of
cost, and one is dropped if another earns as much for no more money, houses and hotels, and with a strain on
the bank (see `shortage`) that is no worse.
"""

import numpy as np
from numpy.typing import NDArray

from boardmath.core.compiled import compiled, jitable
from boardmath.core.markov import Floats

Ints = NDArray[np.int64]

COST, HOUSES, HOTELS, STRAIN, PARENT, OPTION = range(6)
_STEP_WORK = 8  # keeping a sum takes about as long as testing this many
_NEVER = np.iinfo(np.int64).max


@jitable
def _record(best: Floats, strain: int, houses: int, hotels: int, ept: float) -> int:
    """Keeps `best[s, h, t]` the highest EPT so far from at most h houses and t hotels. Returns the work."""
    width, work = best.shape[2], 0
    for h in range(houses, best.shape[1]):
        t = hotels
        while t < width and best[strain, h, t] < ept:
            best[strain, h, t] = ept
            t += 1
        if t == hotels:
            break
        width = t
        work += t - hotels
    return work


@compiled
def extend(
    points: Ints,
    ept: Floats,
    options: Ints,
    option_ept: Floats,
    strain_after: Ints,
    no_worse: NDArray[np.bool_],
    stock: tuple[int, int],
    free: tuple[int, int],
    floor: Floats,
    tie: float,
    out: Ints,
    out_ept: Floats,
    budget: int,
) -> tuple[int, int]:
    """Writes to `out` the unbeaten sums of a point and an option, in order of cost.

    `stock` is the most houses and hotels that may stand. Up to `free` of each can never run the bank short
    later, so smaller counts are rounded up to it. A sum must earn more than `floor` has for its counts, which
    run from `free` to `stock`. Returns the number written, or -1 if `out` is too short, and what is left of
    the budget of work, which is negative if it ran out first.
    """
    best = np.empty((len(no_worse), *floor.shape))
    for s, h, t in np.ndindex(best.shape):
        best[s, h, t] = floor[h, t]
    cursor = np.zeros(len(options), dtype=np.int64)
    due = np.zeros(len(options), dtype=np.int64)  # the cost of each option's next promising sum
    cost, count, margin = 0, 0, 1 + tie
    budget -= best.size
    while cost != _NEVER and budget >= 0:
        first, next_cost = count, _NEVER
        for option in range(len(options)):
            if due[option] > cost:
                next_cost = min(next_cost, due[option])
                continue
            due[option] = _NEVER
            price, more_houses, more_hotels = options[option, 0], options[option, 1], options[option, 2]
            at, more_ept = cursor[option], option_ept[option]
            while at < len(points) and more_houses <= stock[0] and more_hotels <= stock[1]:
                houses, hotels = points[at, HOUSES] + more_houses, points[at, HOTELS] + more_hotels
                s = strain_after[points[at, STRAIN], option]
                if houses <= stock[0] and hotels <= stock[1] and s >= 0:
                    h, t, earns = max(houses - free[0], 0), max(hotels - free[1], 0), ept[at] + more_ept
                    if earns > best[s, h, t] * margin:
                        if points[at, COST] + price > cost:
                            due[option] = points[at, COST] + price
                            break
                        if count == len(out):
                            return -1, budget
                        out[count, COST], out[count, PARENT], out[count, OPTION] = cost, at, option
                        out[count, HOUSES], out[count, HOTELS] = h + free[0], t + free[1]
                        out[count, STRAIN], out_ept[count] = s, earns
                        count += 1
                        for worse in range(len(no_worse)):
                            if no_worse[s, worse]:
                                budget -= _record(best, worse, h, t, earns)
                at += 1
            budget -= at - cursor[option]
            cursor[option], next_cost = at, min(next_cost, due[option])
        budget -= len(options) // 4 + (_STEP_WORK + len(no_worse) // 2) * (count - first)
        # A sum can still be beaten by a later one of the same cost.
        written, count = count, first
        for at in range(first, written):
            h, t, earns = out[at, HOUSES] - free[0], out[at, HOTELS] - free[1], out_ept[at]
            s = out[at, STRAIN]
            fewer = (h and best[s, h - 1, t] >= earns) or (t and best[s, h, t - 1] >= earns)
            if fewer or best[s, h, t] > earns:
                continue
            for column in range(OPTION + 1):
                out[count, column] = out[at, column]
            out_ept[count] = earns
            count += 1
        cost = next_cost
    return count, budget
