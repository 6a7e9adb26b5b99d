"""The ways to pay n: the coefficient of xⁿ in the product over coins c of 1 / (1 − xᶜ).

A coin of which there are only s also puts 1 − x^(c(s + 1)) in the numerator.
"""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from boardmath.core.progress import progress

Supplies = Mapping[int, int]
Series = NDArray[np.object_]
"""Coefficients, as Python's integers: counts outgrow 128 bits."""

# A supply worth more than this is handled by inclusion and exclusion, and not multiplied out.
_SMALL_SUPPLY = 20_000
_MOST_TERMS = 20_000
# What one call to numpy costs, in additions.
_CALL = 200


def ways_up_to(top: int, coins: Sequence[int], supplies: Supplies) -> list[int]:
    """The ways to pay each amount from 0 to `top`."""
    series = _padded(np.ones(1, dtype=object), top + 1)
    for coin in progress(coins, "Coins counted"):
        series = _with_coin(series, coin, supplies.get(coin))
    return list(series)


def ways(amount: int, coins: Sequence[int], supplies: Supplies) -> int:
    """The ways to pay one amount, in time that grows with its number of digits."""
    if not _may_be_payable(amount, coins, supplies):
        return 0
    amount, coins, small, large = _in_lowest_terms(amount, coins, supplies)
    numerator = np.ones(1, dtype=object)
    for coin, supply in small.items():
        numerator = _with_coin(_padded(numerator, len(numerator) + coin * supply), coin, supply)
    rest = [coin for coin in coins if coin not in small]
    terms = progress(_overdrafts(amount, large).items(), "Terms of the count")
    return sum(sign * _coefficient(left, numerator, rest) for left, sign in terms)


def counting_work(amount: int, coins: Sequence[int], supplies: Supplies) -> float:
    """About how many additions `ways` would make."""
    if not _may_be_payable(amount, coins, supplies):
        return 0
    amount, coins, small, large = _in_lowest_terms(amount, coins, supplies)
    terms = {amount}
    for coin, supply in large.items():
        terms |= {left - coin * (supply + 1) for left in terms if left >= coin * (supply + 1)}
        if len(terms) > _MOST_TERMS:
            return math.inf
    length = 1 + sum(coin * supply for coin, supply in small.items())
    setup, each = length * len(small), 0
    for radix, carried, _ in _digits([coin for coin in coins if coin not in small]):
        if amount == 0:
            break
        length = min(amount + 1, length + (radix - 1) * sum(carried))
        each += (length + _CALL) * (len(carried) + 1) * (1 if radix == 2 else 2)
        amount, length = amount // radix, length // radix + 1
    return setup + each * len(terms)


def _may_be_payable(amount: int, coins: Sequence[int], supplies: Supplies) -> bool:
    enough = sum(coin * supplies.get(coin, amount) for coin in coins) >= amount
    return enough and amount % math.gcd(*coins) == 0


def _in_lowest_terms(
    amount: int, coins: Sequence[int], supplies: Supplies
) -> tuple[int, list[int], Supplies, Supplies]:
    """The amount and coins without their common factor, and the small and large supplies that can run out."""
    unit = math.gcd(*coins)
    binding = {coin // unit: supply for coin, supply in supplies.items() if coin * (supply + 1) <= amount}
    small = {coin: supply for coin, supply in binding.items() if coin * supply <= _SMALL_SUPPLY}
    large = {coin: supply for coin, supply in binding.items() if coin not in small}
    return amount // unit, [coin // unit for coin in coins if coin <= amount], small, large


def _overdrafts(amount: int, supplies: Supplies) -> dict[int, int]:
    """What is left to pay after overdrawing each set of supplies, with its sign."""
    terms = Counter({amount: 1})
    for coin, supply in supplies.items():
        too_many = coin * (supply + 1)
        terms.subtract({left - too_many: sign for left, sign in terms.items() if left >= too_many})
    return {left: sign for left, sign in terms.items() if sign}


def _coefficient(amount: int, numerator: Series, coins: Sequence[int]) -> int:
    """Takes the amount a digit at a time, after Bostan and Mori (2021).

    For a prime r, 1 / (1 − xᶜ) = (1 + xᶜ + … + x^(c(r − 1))) / (1 − x^(cr)). Once the denominator is a
    function of xʳ, only every rth term of the numerator matters, and xʳ can be renamed x.
    """
    for radix, carried, only_ones in progress(_digits(coins), "Digits counted", amount.bit_length() + 1):
        if amount == 0 or not coins:
            break
        if only_ones and len(numerator) <= 2 * len(coins):
            bars = len(coins) - 1
            return sum(n * math.comb(amount - i + bars, bars) for i, n in enumerate(numerator[: amount + 1]))
        for coin in carried:
            length = min(amount + 1, len(numerator) + coin * (radix - 1))
            numerator = _with_coin(_padded(numerator, length), coin, radix - 1)
        amount, digit = divmod(amount, radix)
        numerator = numerator[digit::radix]
    return int(numerator[amount]) if amount < len(numerator) else 0


def _digits(coins: Sequence[int]) -> Iterator[tuple[int, list[int], bool]]:
    """Each digit's radix, the coins that it doesn't divide, and whether every coin has shrunk to 1.

    A radix that divides a coin shrinks it, so real coins, all made of small primes, soon reach 1.
    """
    while True:
        radix = next((prime for prime in (2, 3, 5) if any(coin % prime == 0 for coin in coins)), 2)
        yield radix, [coin for coin in coins if coin % radix], all(coin == 1 for coin in coins)
        coins = [coin if coin % radix else coin // radix for coin in coins]


def _with_coin(series: Series, coin: int, supply: int | None) -> Series:
    """The series times 1 + xᶜ + x²ᶜ + …, as far as the supply goes, to the same number of terms."""
    length = len(series)
    if coin >= length:
        return series
    if supply == 1:
        return np.concatenate([series[:coin], series[coin:] + series[:-coin]])
    rows = _padded(series, -(-length // coin) * coin).reshape(-1, coin)
    sums: Series = rows.cumsum(axis=0).ravel()[:length]
    if supply is not None and (too_many := coin * (supply + 1)) < length:
        sums[too_many:] = sums[too_many:] - sums[:-too_many]
    return sums


def _padded(series: Series, length: int) -> Series:
    padded = np.zeros(length, dtype=object)
    padded[: len(series)] = series[:length]
    return padded
