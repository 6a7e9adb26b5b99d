"""The judge's arithmetic, which knows no game, run as plain Python on made-up figures."""

import numpy as np
import pytest
from scipy.optimize import isotonic_regression

from boardmath.core.records import dtype_of
from boardmath.play.judge import prices, verdicts
from boardmath.play.judge.docket import Docket, Judged
from boardmath.play.judge.sitting import VERDICTS

GAIN, LOSS, DOUBT = (0.05, 0.03), (-0.05, 0.03), (-0.01, 0.03)


def record(kind):
    return np.zeros(1, dtype_of(kind)).view(np.recarray)[0]


@pytest.mark.parametrize(
    ("ways", "verdict", "may_advise"),
    [
        ([GAIN, GAIN], "accept", True),
        ([GAIN, DOUBT], "accept", False),
        ([GAIN, LOSS], "depends", False),
        ([LOSS, DOUBT], "decline", False),
        ([DOUBT, GAIN], "close", False),
        ([DOUBT, GAIN, LOSS], "depends", False),
    ],
)
def test_one_rule_gives_verdicts(ways, verdict, may_advise):
    docket, trade = record(Docket), record(Judged)
    docket.players, docket.way_count, trade.parties = 1, len(ways), 1
    for found, (value, margin) in zip(trade.by_way, ways, strict=False):
        found.value[0], found.margin[0] = value, margin
    verdicts.give_verdicts(docket, trade)
    assert VERDICTS[trade.verdicts[0]] == verdict
    assert verdicts.may_advise(docket, trade, 0, len(ways)) == may_advise


@pytest.mark.parametrize("seed", range(20))
def test_straightening_is_isotonic_regression(seed):
    ladder, noisy = record(prices.Ladder), np.random.default_rng(seed).normal(np.arange(9) / 4, 1)
    ladder.count, ladder.stated, ladder.prices[:9] = 9, -1, range(9)
    ladder.rungs["value"][:9, 0] = noisy
    prices.straighten(ladder, 0, 1.0)
    assert ladder.rungs["value"][:9, 0] == pytest.approx(isotonic_regression(noisy).x)


def test_prices_on_a_worked_example():
    docket, ladder, rungs = record(Docket), record(prices.Ladder), np.array([0, 200, 400, 1000])
    docket.players, docket.chances.by_way[0].value[:3] = 3, 1 / 3
    ladder.buyer, ladder.seller, ladder.stated, ladder.count, ladder.prices[:4] = 0, 1, 200, 4, rungs
    ladder.rungs["value"][:4, :2] = np.column_stack([(700 - rungs) / 8192, (rungs - 300) / 8192])
    ladder.rungs["margin"], ladder.step, ladder.printed = 100 / 8192, 10, 200
    prices.find_prices(docket, ladder)
    found = [(each.value, each.low, each.high) for each in (ladder.floor, ladder.nash, ladder.cap)]
    assert found == [(300, 200, 400), (500, 400, 600), (700, 600, 800)]
    assert ladder.rungs["value"][:4].sum(axis=1) == pytest.approx(0)
