"""One step of the frontier's multiple-choice knapsack, compiled.

It is Nemhauser and Ullmann's method with two more resources: partial layouts are extended in order of
cost, and one is dropped if another earns as much for no more money, houses and hotels.
"""

import numpy as np
from numpy.typing import NDArray

from boardmath.core.compiled import compiled, jitable
from boardmath.core.markov import Floats

Ints = NDArray[np.int64]

COST, HOUSES, HOTELS, PARENT, OPTION = range(5)
_STEP_WORK = 8  # keeping a sum takes about as long as testing this many
_NEVER = np.iinfo(np.int64).max


@jitable
def _record(best: Floats, houses: int, hotels: int, ept: float) -> int:
    """Keeps `best[h, t]` the highest EPT so far from at most h houses and t hotels. Returns the work done."""
    width, work = best.shape[1], 0
    for h in range(houses, len(best)):
        t = hotels
        while t < width and best[h, t] < ept:
            best[h, t] = ept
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
    stock: tuple[int, int],
    free: tuple[int, int],
    tie: float,
    out: Ints,
    out_ept: Floats,
    budget: int,
) -> tuple[int, int]:
    """Writes to `out` the unbeaten sums of a point and an option, in order of cost.

    `stock` is the most houses and hotels that may stand. Up to `free` of each can never run the bank short
    later, so smaller counts are rounded up to it. Returns the number written, or -1 if `out` is too short,
    and what is left of the budget of work, which is negative if it ran out first.
    """
    best = np.full((stock[0] - free[0] + 1, stock[1] - free[1] + 1), -1.0)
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
                if houses <= stock[0] and hotels <= stock[1]:
                    h, t, earns = max(houses - free[0], 0), max(hotels - free[1], 0), ept[at] + more_ept
                    if earns > best[h, t] * margin:
                        if points[at, COST] + price > cost:
                            due[option] = points[at, COST] + price
                            break
                        if count == len(out):
                            return -1, budget
                        out[count, COST], out[count, PARENT], out[count, OPTION] = cost, at, option
                        out[count, HOUSES], out[count, HOTELS] = h + free[0], t + free[1]
                        out_ept[count] = earns
                        count += 1
                        budget -= _record(best, h, t, earns)
                at += 1
            budget -= at - cursor[option]
            cursor[option], next_cost = at, min(next_cost, due[option])
        budget -= len(options) // 4 + _STEP_WORK * (count - first)
        # A sum can still be beaten by a later one of the same cost.
        written, count = count, first
        for at in range(first, written):
            h, t, earns = out[at, HOUSES] - free[0], out[at, HOTELS] - free[1], out_ept[at]
            if best[h, t] > earns or (h and best[h - 1, t] >= earns) or (t and best[h, t - 1] >= earns):
                continue
            for column in range(5):
                out[count, column] = out[at, column]
            out_ept[count] = earns
            count += 1
        cost = next_cost
    return count, budget
