from functools import cache

import numpy as np
import pytest

from boardmath.dataset.results import Results
from boardmath.games import CATALOG
from boardmath.wheeler_dealer.exchange import Exchange
from boardmath.wheeler_dealer.tables.card import EXCHANGES, LAST_DITCH
from boardmath.wheeler_dealer.tables.plans import BEST_FOR_CASH, BEST_FOR_TARGET, CHOICES
from tests.wheeler_dealer.cards import random_exchange


def game_tree(exchange, prize, won_already=lambda cash: False):
    """Plain recursion on the actual cash: the worth of each allowed (commodity, stake)."""
    bets = [(bet.commodity, bet.stake, bet.gain, float(bet.p_win)) for bet in exchange.bets()]

    @cache
    def best(turns, cash):
        return prize(cash) if turns == 0 else max(options(turns, cash).values())

    @cache
    def options(turns, cash):
        worth = {
            (name, stake): p * best(turns - 1, cash + gain) + (1 - p) * best(turns - 1, cash - stake)
            for name, stake, gain, p in bets
            if stake <= cash
        }
        if not (worth and exchange.compulsory):
            worth[None, 0] = best(turns - 1, cash)
        return dict.fromkeys(worth, 1) if won_already(cash) else worth

    return options


def assert_is_best(row, figure, options):
    worth = options(row["turns_left"], row["bankroll"])
    top = max(worth.values())
    assert abs(figure - top) < 1e-9
    assert abs(worth[row["commodity"], row["stake"]] - top) < 1e-9
    others = [value for (name, _), value in worth.items() if name not in (None, row["commodity"])]
    assert abs(row["margin"] - top + max(others)) < 1e-9 if others else row["runner_up"] is None


@pytest.mark.parametrize("seed", range(30))
def test_plans_match_the_game_tree(seed):
    exchange = random_exchange(seed)
    results, (target,) = Results(exchange), exchange.targets
    for_cash = game_tree(exchange, lambda cash: cash)
    for row in results.rows(BEST_FOR_CASH).to_dicts():
        assert_is_best(row, row["bankroll"] + row["expected_profit"], for_cash)
    for row in results.rows(CHOICES).to_dicts():
        worth = for_cash(row["turns_left"], row["bankroll"])[row["commodity"], row["stake"]]
        assert abs(row["bankroll"] + row["expected_profit"] - worth) < 1e-9

    def holds(cash):
        return cash >= target

    trees = {"at_end": game_tree(exchange, holds), "at_any_time": game_tree(exchange, holds, holds)}
    for row in results.rows(BEST_FOR_TARGET).to_dicts():
        assert_is_best(row, row["p_target"], trees[row["goal"]])


def test_sticking_to_platinum_matches_a_simulation():
    choices = Results(CATALOG.builtin("alameda")).rows(CHOICES)
    row = choices.filter(commodity="Platinum", turns_left=13, bankroll=150_000).row(0, named=True)
    dice, games = np.random.default_rng(1), 100_000
    cash, stopped = np.full(games, 150_000), np.zeros(games, dtype=bool)
    for _ in range(13):
        stopped |= cash < 100_000
        cash += ~stopped * np.where(dice.integers(1, 7, (2, games)).sum(axis=0) == 7, -100_000, 80_000)
    for ours, sample in ((row["expected_profit_sticking"], cash - 150_000), (row["p_priced_out"], stopped)):
        assert ours == pytest.approx(sample.mean(), abs=4 * sample.std() / games**0.5)


def test_awkward_sums_get_a_close_plan_that_says_it_is_rounded():
    lines = [
        {"name": "A", "investment": 1_234_567, "total_return": 2_000_003, "wins_on": [5, 6, 7, 8, 9]},
        {"name": "B", "investment": 700_001, "total_return": 9_000_011, "wins_on": [2, 3, 12]},
    ]
    exchange = Exchange(name="awkward", commodities=lines, turns=8, targets=[10**7])
    results, options = Results(exchange), game_tree(exchange, lambda cash: cash)
    assert not results.rows(EXCHANGES)["plans_are_exact"].item()
    for turns, cash, profit in results.rows(BEST_FOR_CASH)[
        "turns_left", "bankroll", "expected_profit"
    ].rows():
        assert cash + profit == pytest.approx(max(options(turns, cash).values()), rel=0.02)


@pytest.mark.parametrize("seed", range(30))
def test_last_ditch_matches_trying_every_bet(seed):
    exchange = random_exchange(seed)
    bands, bets = Results(exchange).rows(LAST_DITCH).to_dicts(), exchange.bets()
    for cash in range(9):
        for shortfall in range(1, 17):
            (band,) = (
                band
                for band in bands
                if band["cash_from"] <= cash <= (99 if band["cash_to"] is None else band["cash_to"])
                and band["shortfall_from"] <= shortfall <= (band["shortfall_to"] or 99)
            )
            saving = {
                (bet.commodity, bet.stake): float(bet.p_win)
                for bet in bets
                if cash >= max(bet.stake, exchange.last_ditch_minimum) and bet.gain >= shortfall
            }
            assert band["p_saved"] == max(saving.values(), default=0)
            assert band["p_saved"] == saving.get((band["commodity"], band["stake"]), 0)
