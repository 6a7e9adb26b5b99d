"""Exact odds for a handful of fair dice, each numbered from 1."""

import math
from fractions import Fraction
from functools import lru_cache


@lru_cache(maxsize=256)
def ways_by_total(dice: tuple[int, ...]) -> tuple[int, ...]:
    """How many throws give each total. The index is the total."""
    ways = [1]
    for faces in dice:
        ways = [sum(ways[max(0, total - faces) : total]) for total in range(len(ways) + faces)]
    return tuple(ways)


def doubles_totals(dice: tuple[int, ...]) -> tuple[int, ...]:
    """The totals of the throws in which two or more dice are all equal. Each is one throw."""
    if len(dice) < 2:
        return ()
    return tuple(face * len(dice) for face in range(1, min(dice) + 1))


def chance_of(total: int, dice: tuple[int, ...] = (6, 6)) -> Fraction:
    ways = ways_by_total(dice)
    return Fraction(ways[total] if 0 <= total < len(ways) else 0, math.prod(dice))
