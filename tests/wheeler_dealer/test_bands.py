from fractions import Fraction
from functools import cache

import pytest

from boardmath.games import CATALOG
from boardmath.wheeler_dealer.bands import band_grid, bands
from boardmath.wheeler_dealer.exchange import Exchange
from tests.wheeler_dealer.cards import random_exchange


def exact_tree(exchange, target):
    """Recursion in fractions on the actual cash: the worth of each allowed (commodity, stake)."""
    bets = exchange.bets()

    @cache
    def best(turns, cash):
        if turns:
            return max(options(turns, cash).values())
        return Fraction(cash if target is None else cash >= target)

    def options(turns, cash):
        worth = {
            (bet.commodity, bet.stake): bet.p_win * best(turns - 1, cash - bet.stake + bet.total_return)
            + (1 - bet.p_win) * best(turns - 1, cash - bet.stake)
            for bet in bets
            if bet.stake <= cash
        }
        return worth if worth and exchange.compulsory else worth | {(None, 0): best(turns - 1, cash)}

    return options


def band_of(plan, cash):
    return [band for band in plan if band.cash <= cash][-1]


def assert_matches_the_tree(exchange, target, sums, most_turns):
    options = exact_tree(exchange, target)
    for turns, plan in zip(range(1, most_turns + 1), bands(exchange, target), strict=False):
        for cash in sums:
            band, worth = band_of(plan, cash), options(turns, cash)
            top = max(worth.values())
            assert worth[band.commodity, band.stake] == top
            if target is None:
                assert abs(band.worth - (top - cash)) < 0.501
            else:
                assert abs(band.worth - top) < 0.000501
                assert (band.worth == 0, band.worth == 1) == (top == 0, top == 1)
            others = [value for (name, _), value in worth.items() if name not in (None, band.commodity)]
            assert (band.runner_up is None) == (not others)
            if others:
                assert worth[band.runner_up, band.runner_up_stake] == max(others)
                assert abs(band.margin - (top - max(others))) < (0.0000501 if target else 0.501)
                assert (band.margin == 0) == (top == max(others))


@pytest.mark.parametrize("seed", range(30))
def test_every_sum_of_cash_gets_the_game_trees_answer(seed):
    exchange = random_exchange(seed)
    for target in (None, *exchange.targets):
        assert_matches_the_tree(exchange, target, [*range(70), 10**6], exchange.most_turns)


@pytest.mark.parametrize("target", [1_000, 1_037])
def test_so_do_sums_and_targets_between_the_cards_steps(target):
    lines = [
        {"name": "A", "investment": 100, "total_return": 300, "wins_on": [5, 6, 7]},
        {"name": "B", "investment": 300, "total_return": 400, "wins_on": [4, 5, 6, 7, 8, 9, 10]},
    ]
    assert_matches_the_tree(Exchange(commodities=lines, turns=8), target, range(2_400), 4)


@pytest.mark.parametrize("name", ["alameda", "made-up-early-edition"])
@pytest.mark.parametrize("target", [None, 2_000_000])
def test_so_do_the_built_in_cards_beyond_their_published_bankrolls(name, target):
    exchange = CATALOG.builtin(name)
    assert band_grid(exchange, target).exact
    sums = [19_999, 104_999, 1_000_001, 1_800_000, 1_999_999, 2_000_000, 2_045_678, 2_500_000, 10**14]
    assert_matches_the_tree(exchange, target, sums, 5 if name == "alameda" else 3)


def test_a_sure_thing_beats_a_risk_too_small_for_a_float():
    *_, plan = bands(CATALOG.builtin("alameda"), 2_000_000)
    assert (band_of(plan, 2_500_000).worth, band_of(plan, 2_500_000).stake) == (1, 20_000)
    assert band_of(plan, 2_499_999).worth < 1


def test_awkward_sums_are_rounded_but_a_stake_is_within_reach_to_the_unit():
    lines = [{"name": "A", "investment": 1_234_567, "total_return": 2_000_003, "wins_on": [5, 6, 7, 8, 9]}]
    exchange = Exchange(commodities=lines, turns=8)
    plan = next(bands(exchange, None))
    assert not band_grid(exchange, None).exact
    assert [band_of(plan, cash).commodity for cash in (1_234_566, 1_234_567)] == [None, "A"]
