from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from boardmath.core.dice import chance_of, doubles_totals, ways_by_total


@pytest.mark.parametrize("dice", [(1,), (6,), (6, 6), (4, 8), (1, 1), (2, 3, 5), (6, 6, 6, 6)])
def test_odds_match_every_throw(dice):
    throws = list(product(*(range(1, faces + 1) for faces in dice)))
    totals = Counter(map(sum, throws))
    assert ways_by_total(dice) == tuple(totals[total] for total in range(sum(dice) + 1))
    assert doubles_totals(dice) == tuple(sum(t) for t in throws if len(t) > 1 and len(set(t)) == 1)
    for total in range(-2, sum(dice) + 3):
        assert chance_of(total, dice) == Fraction(totals[total], len(throws))


def test_the_largest_handful_stays_exact():
    assert sum(ways_by_total((100,) * 8)) == 100**8
