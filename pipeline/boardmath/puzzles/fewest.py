"""The fewest coins that pay an amount, and whether taking the largest coin first finds them.

Coins are in ascending order, and a handful is how many of each. A supply is split into bundles of
1, 2, 4... coins, each taken or left, which makes the problem a 0/1 knapsack.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from boardmath.core.progress import progress
from boardmath.puzzles.counting import Supplies

Counts = NDArray[np.int64]

# With limited supplies, greedy change is tried at least this far.
GREEDY_SEARCH = 100_000
_UNPAYABLE = 2**62


def fewest_up_to(top: int, coins: Sequence[int], supplies: Supplies) -> tuple[NDArray[np.bool_], Counts]:
    """For each amount from 0 to `top`, whether it can be paid, and a smallest handful."""
    fewest = np.full(top + 1, _UNPAYABLE)
    fewest[0] = 0
    # used[i, n]: how many of coin i go into the best way to pay n without larger coins.
    used = np.zeros((len(coins), top + 1), dtype=np.int32)
    for coin, most, row in zip(
        progress(coins, "Coins tried"), _most_needed(top, coins, supplies), used, strict=True
    ):
        for bundle in _bundles(most):
            worth = coin * bundle
            taking = fewest[:-worth] + bundle
            better = taking <= fewest[worth:]
            row[worth:] = np.where(better, row[:-worth] + bundle, row[worth:])
            fewest[worth:] = np.where(better, taking, fewest[worth:])
    payable = fewest < _UNPAYABLE
    left = np.arange(top + 1) * payable
    handfuls = np.zeros((top + 1, len(coins)), dtype=np.int64)
    for index in reversed(range(len(coins))):
        handfuls[:, index] = used[index, left]
        left -= handfuls[:, index] * coins[index]
    return payable, handfuls


def fewest(amount: int, coins: Sequence[int], supplies: Supplies) -> list[int] | None:
    """A smallest handful for one amount, however large, or None if it can't be paid.

    Settles the amount's binary digits from the lowest. A bundle is decided at the lowest digit that it
    changes, so the state is only the carry, which stays below about four times the sum of the coins.
    """
    if amount % math.gcd(*coins):
        return None
    amount, coins, supplies = _in_lowest_terms(amount, coins, supplies)
    cost = np.zeros(1, dtype=np.int64)
    levels = _bundles_by_digit(amount, coins, supplies)
    taken = []
    for digit, bundles in enumerate(progress(levels, "Digits tried")):
        length = min((amount >> digit) + 1, len(cost) + sum(worth for _, _, worth in bundles))
        cost = np.concatenate([cost, np.full(length, _UNPAYABLE)])[:length]
        for _, bundle, worth in bundles:
            taking = cost[:-worth] + bundle
            taken.append(taking < cost[worth:])
            np.minimum(cost[worth:], taking, out=cost[worth:])
        cost = cost[amount >> digit & 1 :: 2]
    if len(cost) == 0 or cost[0] >= _UNPAYABLE:
        return None

    handful, carry = [0] * len(coins), 0
    for digit, bundles in reversed(list(enumerate(levels))):
        carry = 2 * carry + (amount >> digit & 1)
        for index, bundle, worth in reversed(bundles):
            better = taken.pop()
            if carry >= worth and better[carry - worth]:
                handful[index] += bundle
                carry -= worth
    return handful


def fewest_work(amount: int, coins: Sequence[int], supplies: Supplies) -> int:
    """How many comparisons `fewest` would make. It keeps a byte for each."""
    amount, coins, supplies = _in_lowest_terms(amount, coins, supplies)
    work, length = 0, 1
    for digit, bundles in enumerate(_bundles_by_digit(amount, coins, supplies)):
        length = min((amount >> digit) + 1, length + sum(worth for _, _, worth in bundles))
        work += length * (len(bundles) + 8)
        length = length // 2 + 1
    return work


def _in_lowest_terms(
    amount: int, coins: Sequence[int], supplies: Supplies
) -> tuple[int, list[int], Supplies]:
    unit = math.gcd(*coins)
    return amount // unit, [coin // unit for coin in coins], {coin // unit: n for coin, n in supplies.items()}


def _bundles_by_digit(
    amount: int, coins: Sequence[int], supplies: Supplies
) -> list[list[tuple[int, int, int]]]:
    """Each binary digit's bundles: the coin's index, how many, and their worth in that digit's unit."""
    levels: list[list[tuple[int, int, int]]] = [[] for _ in range(amount.bit_length())]
    for index, (coin, most) in enumerate(zip(coins, _most_needed(amount, coins, supplies), strict=True)):
        for bundle in _bundles(most):
            worth = coin * bundle
            digit = (worth & -worth).bit_length() - 1
            levels[digit].append((index, bundle, worth >> digit))
    return levels


def _most_needed(amount: int, coins: Sequence[int], supplies: Supplies) -> Iterator[int]:
    """A smallest handful never has so many of a coin that a larger, unlimited one could replace them."""
    for coin in coins:
        swaps = (big // math.gcd(coin, big) - 1 for big in coins if big > coin and big not in supplies)
        yield min(amount // coin, supplies.get(coin, amount), *swaps)


def _bundles(most: int) -> Iterator[int]:
    """Powers of two, at most two of each, whose subsets sum to every number from 0 to `most`."""
    size = 1
    while most:
        copies = 1 if most % 2 else 2
        yield from [size] * copies
        most, size = (most - copies) // 2, 2 * size


def greedy_counts(amounts: Counts, coins: Sequence[int], supplies: Supplies) -> Counts:
    """The coins used by always taking the largest that fits, or −1 where that leaves something unpaid."""
    left, counts = amounts.copy(), np.zeros_like(amounts)
    for coin in reversed(coins):
        taken = np.minimum(left // coin, supplies.get(coin, _UNPAYABLE))
        left -= taken * coin
        counts += taken
    return np.where(left == 0, counts, -1)


class Verdict(NamedTuple):
    greedy_is_best: bool | None
    counterexample: int | None = None
    counterexample_fewest: int | None = None
    counterexample_greedy: int | None = None


def judge_greedy(coins: Sequence[int], supplies: Supplies, up_to: int) -> Verdict:
    coins = [coin for coin in coins if supplies.get(coin) != 0]
    if any(supplies.values()):
        searched = max(up_to, GREEDY_SEARCH)
        worth = sum(coin * supplies.get(coin, searched + 1) for coin in coins)
        failure, settled = _first_greedy_failure(min(searched, worth), coins, supplies), worth <= searched
    else:
        failure, settled = smallest_counterexample(coins), True
    if failure is None:
        return Verdict(settled or None)
    greedy = int(greedy_counts(np.array(failure[:1]), coins, supplies)[0])
    return Verdict(False, *failure, greedy if greedy >= 0 else None)


def smallest_counterexample(coins: Sequence[int]) -> tuple[int, int] | None:
    """With unlimited coins, the least payable amount that greedy gets wrong, and its fewest coins.

    Its best handful starts as greedy would for one less than some coin, then ends with one extra coin
    (Pearson, 2005). So there are only as many candidates as pairs of coins.
    """
    candidates = []
    for above, ceiling in enumerate(coins):
        paid = count = 0
        for coin in reversed(coins[:above]):
            taken = (ceiling - 1 - paid) // coin
            paid, count = paid + taken * coin, count + taken
            candidates.append((paid + coin, count + 1))
    greedy = greedy_counts(np.array([amount for amount, _ in candidates], dtype=np.int64), coins, {})
    failures = (ours for ours, its in zip(candidates, greedy, strict=True) if not 0 <= its <= ours[1])
    return min(failures, default=None)


def _first_greedy_failure(top: int, coins: Sequence[int], supplies: Supplies) -> tuple[int, int] | None:
    """The same with limited supplies, found by trying every amount up to `top`."""
    payable, handfuls = fewest_up_to(top, coins, supplies)
    counts = handfuls.sum(axis=1)
    failures = np.flatnonzero(payable & (greedy_counts(np.arange(top + 1), coins, supplies) != counts))
    return (int(failures[0]), int(counts[failures[0]])) if len(failures) else None
