import math
import random
import sys
from collections import defaultdict
from itertools import combinations, pairwise, product

import pytest

from boardmath.dataset.results import Results
from boardmath.puzzles import counting
from boardmath.puzzles.config.coins import CoinSet
from boardmath.puzzles.counting import ways, ways_up_to
from boardmath.puzzles.fewest import fewest, fewest_up_to, smallest_counterexample
from boardmath.puzzles.tables.change import CHANGE_COUNTS, COIN_SETS
from tests.puzzles.checks import assert_sound
from tests.support import problems_of

UK = [1, 2, 5, 10, 20, 50, 100, 200]
EURO = [*UK, 500, 1000, 2000, 5000, 10000, 20000, 50000]


def random_coins(seed):
    draw = random.Random(seed)
    unit = draw.choice([1, 1, 1, 2, 3])
    coins = sorted(unit * coin for coin in draw.sample(range(1, 16), draw.randint(1, 4)))
    return coins, {coin: draw.randint(0, 9) for coin in coins if draw.random() < 0.4}


def worth(handful, coins):
    return sum(count * coin for count, coin in zip(handful, coins, strict=True))


def greedy(amount, coins, supplies):
    count = 0
    for coin in reversed(coins):
        taken = min(amount // coin, supplies.get(coin, amount))
        amount, count = amount - taken * coin, count + taken
    return None if amount else count


@pytest.mark.parametrize("seed", range(60))
def test_every_method_matches_listing_the_handfuls(seed, monkeypatch):
    coins, supplies = random_coins(seed)
    # Treat some supplies as large, so that both ways of handling them are tried.
    monkeypatch.setattr(counting, "_SMALL_SUPPLY", seed % 3 * 15)
    listed = defaultdict(list)
    for handful in product(*(range(min(50 // coin, supplies.get(coin, 50)) + 1) for coin in coins)):
        listed[worth(handful, coins)].append(list(handful))
    counts, (payable, handfuls) = ways_up_to(50, coins, supplies), fewest_up_to(50, coins, supplies)
    for amount in range(51):
        assert counts[amount] == ways(amount, coins, supplies) == len(listed[amount])
        least = min(map(sum, listed[amount]), default=None)
        best = [handful for handful in listed[amount] if sum(handful) == least] or [None]
        assert fewest(amount, coins, supplies) in best
        assert (handfuls[amount].tolist() if payable[amount] else None) in best


@pytest.mark.parametrize(
    ("coins", "supplies"),
    [(EURO, {}), (UK, {1: 30_000, 5: 7, 200: 150}), ([97, 101, 343, 1024], {}), ([6, 9, 20, 45], {45: 999})],
)
def test_single_amounts_match_the_table(coins, supplies):
    counts, (payable, handfuls) = ways_up_to(120_000, coins, supplies), fewest_up_to(120_000, coins, supplies)
    for amount in random.Random(0).sample(range(50_000, 120_000), 4):
        assert ways(amount, coins, supplies) == counts[amount]
        assert payable[amount]
        assert sum(fewest(amount, coins, supplies)) == handfuls[amount].sum()


def test_a_huge_count_matches_extrapolating_the_table():
    # On amounts that differ by multiples of every coin, the count is a polynomial of degree 7.
    periods, rest = divmod(10**18 - 37, 200)
    differences, total = ways_up_to(rest + 1400, UK, {})[rest::200], 0
    for order in range(8):
        total += math.comb(periods, order) * differences[0]
        differences = [b - a for a, b in pairwise(differences)]
    assert ways(10**18 - 37, UK, {}) == total


def test_huge_amounts_keep_the_recurrence():
    amount = 10**18 - 1
    assert ways(amount, EURO, {}) == ways(amount - 50_000, EURO, {}) + ways(amount, EURO[:-1], {})
    assert ways(10**18, [1, 2], {1: 10**17, 2: 48 * 10**16}) == 3 * 10**16 + 1


def test_fewest_coins_for_huge_amounts():
    assert sum(fewest(10**18 - 1, EURO, {})) == greedy(10**18 - 1, EURO, {})
    assert fewest(10**18 + 2, [1, 3, 4], {}) == [0, 2, 25 * 10**16 - 1]
    assert fewest(10**18, [1, 3, 4], {4: 10**17}) == [0, 2 * 10**17, 10**17]
    assert fewest(10**18 + 1, [2, 6], {}) is None
    small = 10**18 * pow(9973, -1, 10_007) % 10_007
    assert fewest(10**18, [9973, 10_007], {}) == [small, (10**18 - small * 9973) // 10_007]


def test_the_smallest_counterexample_matches_a_search():
    for coins in (each for size in (1, 2, 3, 4, 5) for each in combinations(range(1, 13), size)):
        least = {0: 0}
        for amount in range(1, 40):
            if options := [least[amount - coin] + 1 for coin in coins if amount - coin in least]:
                least[amount] = min(options)
        failures = ((n, count) for n, count in least.items() if greedy(n, coins, {}) != count)
        assert smallest_counterexample(coins) == next(failures, None), coins


@pytest.mark.parametrize(
    ("coins", "supplies", "verdict"),
    [
        (UK, {}, (True, None, None, None)),
        ([1, 3, 6, 12, 24, 30], {}, (False, 48, 2, 3)),
        ([2, 5], {}, (False, 6, 3, None)),
        ([1, 5, 10, 25], {5: 0}, (False, 30, 3, 6)),
        ([1, 5, 10, 25], {5: 0, 1: 4}, (False, 30, 3, None)),
        ([1, 2], {1: 3, 2: 3}, (True, None, None, None)),
        ([1, 2], {2: 3}, (None, None, None, None)),
    ],
)
def test_the_verdict_on_greedy(coins, supplies, verdict):
    rows = Results(CoinSet(name="set", coins=coins, supplies=supplies)).rows(COIN_SETS)
    assert rows.select("greedy_is_best", "^counterexample.*$").row(0) == verdict


def test_a_count_beyond_a_double_and_the_limit_on_digits_keeps_every_digit():
    coins, limit = list(range(1, 46)), sys.get_int_max_str_digits()
    results = Results(CoinSet(name="many", coins=coins, up_to=45, also=[10**18]))
    sys.set_int_max_str_digits(640)
    try:
        assert_sound(results)
    finally:
        sys.set_int_max_str_digits(limit)
    partitions, huge = results.rows(CHANGE_COUNTS).tail(2).to_dicts()
    assert partitions["ways"] == "89134"
    assert huge["ways_approx"] is None
    leading_term = 10 ** (18 * 44) // (math.factorial(44) * math.factorial(45))
    assert int(huge["ways"]) / leading_term == pytest.approx(1, rel=1e-12)


@pytest.mark.parametrize("seed", range(12))
def test_odd_coin_sets_are_sound(seed):
    coins, supplies = random_coins(seed)
    also = [0, 77, 10**18]
    assert_sound(
        Results(CoinSet(name="odd", coins=coins[::-1], supplies=supplies, up_to=seed * 4, also=also))
    )


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"coins": [1, 2, 1]}, "listed twice"),
        ({"coins": [1], "supplies": {2: 1}}, "not one of the coins"),
        ({"coins": range(1, 21), "up_to": 10**6}, "the limit is 500,000"),
        ({"coins": [999_999_937, 999_999_929], "also": [10**18]}, "too long"),
        (
            {
                "coins": range(1, 101),
                "supplies": {c: 10**15 // c**2 for c in range(1, 100)},
                "also": [10**18],
            },
            "too long",
        ),
    ],
)
def test_mistakes_are_named(settings, cause):
    (problem,) = problems_of(CoinSet(**settings))
    assert cause in problem.message
