from fractions import Fraction

import numpy as np
import pytest

from boardmath.catan.exact.robber import RobberOdds
from boardmath.catan.exact.tables.robber import EFFICIENCY_GRID, ROBBER_BLOCKS, ROBBER_KNIGHTS, ROBBER_ODDS
from tests.catan.boards import NUMBERS, builtin_results, pips

STAYS = 40_000


def test_the_odds_without_knights_are_the_articles_fractions():
    assert RobberOdds(2).p_no_effect == Fraction(6, 7)
    assert RobberOdds(8).p_no_effect == Fraction(6, 11)
    assert RobberOdds(6).expected_blocks == Fraction(5, 6)
    odds = builtin_results(None).rows(ROBBER_ODDS)
    assert odds["number"].to_list() == NUMBERS
    assert odds["expected_blocks"].to_list() == pytest.approx([pips(number) / 6 for number in NUMBERS])


def test_a_certain_knight_leaves_nothing_to_block():
    odds = RobberOdds(6, Fraction(1))
    assert (odds.expected_blocks, odds.p_exactly(0), odds.p_at_least(1)) == (0, 1, 0)


def simulated_stays(number, knight_chance):
    rng = np.random.default_rng(number)
    blocks, rolls, staying = np.zeros(STAYS), np.zeros(STAYS), np.arange(STAYS)
    while staying.size:
        staying = staying[rng.random(staying.size) >= knight_chance]
        totals = rng.integers(1, 7, (2, staying.size)).sum(axis=0)
        rolls[staying] += 1
        blocks[staying] += totals == number
        staying = staying[totals != 7]
    return blocks, rolls


@pytest.mark.parametrize(("number", "knight_chance"), [(2, 0.0), (8, 0.0), (6, 0.1), (10, 0.35)])
def test_the_distribution_agrees_with_rolling_dice(number, knight_chance):
    blocks, rolls = simulated_stays(number, knight_chance)
    results, which = builtin_results(None), {"number": number, "knight_chance": knight_chance}
    (summary,) = results.rows(ROBBER_KNIGHTS).filter(**which).to_dicts()
    four_errors = 4 / STAYS**0.5
    assert summary["expected_blocks"] == pytest.approx(blocks.mean(), abs=four_errors * blocks.std())
    assert summary["expected_rolls"] == pytest.approx(rolls.mean(), abs=four_errors * rolls.std())
    assert summary["sd_blocks"] == pytest.approx(blocks.std(), rel=0.04)
    for row in results.rows(ROBBER_BLOCKS).filter(**which).head(6).to_dicts():
        assert row["probability"] == pytest.approx((blocks == row["blocks"]).mean(), abs=four_errors / 2)
        assert row["p_at_least"] == pytest.approx((blocks >= row["blocks"]).mean(), abs=four_errors / 2)


def test_the_grid_has_a_city_and_a_settlement_on_an_ore_8():
    cell = builtin_results(None).rows(EFFICIENCY_GRID).filter(number=8, damage=3, tiles=3)
    assert cell["efficiency"].item() == pytest.approx(5 / 6)
