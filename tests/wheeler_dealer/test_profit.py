from collections import Counter
from fractions import Fraction
from itertools import product
from statistics import NormalDist

import pytest

from boardmath.dataset.results import Results
from boardmath.wheeler_dealer.tables.card import COMMODITIES
from boardmath.wheeler_dealer.tables.profit import DOMINANCE, PROFIT_DISTRIBUTION, PROFIT_SUMMARY, QUANTILES
from tests.wheeler_dealer.cards import random_exchange


def every_game(exchange, name, turns):
    """Each total profit's chance, from every sequence of wins and losses."""
    (line,) = (each for each in exchange.commodities if each.name == name)
    p_win = Fraction(sum(a + b in line.wins_on for a in (1, 2) for b in (1, 2, 3)), 6)
    stake = line.investment or line.max_stake
    payout = line.total_return or stake * round(line.payoff_multiple * 10) // 10
    chances = Counter()
    for rolls in product([0, 1], repeat=turns):
        chances[sum(won * payout - stake for won in rolls)] += p_win ** sum(rolls) * (
            1 - p_win
        ) ** rolls.count(0)
    return chances


def up_to(chances, profit):
    return sum(chance for each, chance in chances.items() if each <= profit)


@pytest.mark.parametrize("seed", range(20))
def test_distributions_match_enumeration(seed):
    exchange = random_exchange(seed)
    results = Results(exchange)
    for row in results.rows(PROFIT_DISTRIBUTION).to_dicts():
        chances = every_game(exchange, row["commodity"], row["turns"])
        assert row["probability"] == float(chances[row["profit"]])
        assert row["cdf"] == float(up_to(chances, row["profit"]))
    for row in results.rows(PROFIT_SUMMARY).to_dicts():
        chances = every_game(exchange, row["commodity"], row["turns"])
        mean = sum(profit * chance for profit, chance in chances.items())
        sd = sum((profit - mean) ** 2 * chance for profit, chance in chances.items()) ** 0.5
        assert (row["mean"], row["sd"]) == pytest.approx((mean, sd))
        assert (row["p_loss"], row["p_ahead"]) == pytest.approx((up_to(chances, -1), 1 - up_to(chances, 0)))
        for name, level in QUANTILES.items():
            assert row[name] == min(x for x in chances if 100 * up_to(chances, x) >= level)
        points = [profit + nudge for profit in chances for nudge in (0, -1e-9)]
        gaps = [abs(NormalDist(float(mean), sd).cdf(x) - up_to(chances, x)) for x in points if sd]
        assert row["normal_error"] == pytest.approx(max(gaps, default=None))


@pytest.mark.parametrize("seed", range(20))
def test_dominance_matches_its_definition(seed):
    exchange = random_exchange(seed)
    results = Results(exchange)
    for row in results.rows(DOMINANCE).to_dicts():
        ours, theirs = (every_game(exchange, row[side], row["turns"]) for side in ("commodity", "rival"))
        points = {*ours, *theirs}
        leads = [up_to(theirs, x) - up_to(ours, x) for x in points]
        # Every rising, concave utility is a mixture of these capped ones.
        capped = [sum(min(x, cap) * (ours[x] - theirs[x]) for x in points) for cap in points]
        assert row["first_order"] == (min(leads) >= 0 < max(leads))
        assert row["second_order"] == (min(capped) >= 0 < max(capped))
        assert row["p_beats"] == pytest.approx(sum(ours[x] * up_to(theirs, x - 1) for x in points))
    dots = results.rows(COMMODITIES).select("mean", "sd", "undominated").rows()
    for mean, sd, undominated in dots:
        assert undominated != any(m >= mean and s <= sd and (m, s) != (mean, sd) for m, s, _ in dots)
