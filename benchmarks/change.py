"""One amount's count of ways by digits, against plain dynamic programming over every smaller amount."""

import time
from collections.abc import Callable
from functools import partial

from boardmath.games import CATALOG
from boardmath.puzzles.counting import ways
from boardmath.puzzles.fewest import fewest

COIN_SETS = ["uk-coins", "us-coins", "uk-pre-decimal", "japanese-yen", "euro-coins-and-notes"]
MODEST = 999_999
HUGE = 10**18 - 1
REPEATS = 3


def plain(amount: int, coins: list[int]) -> int:
    counts = [1] + [0] * amount
    for coin in coins:
        for each in range(coin, amount + 1):
            counts[each] += counts[each - coin]
    return counts[amount]


def best_times(*jobs: Callable[[], object]) -> tuple[list[float], list[object]]:
    """Each job's least CPU time over interleaved repeats, and its answer."""
    times, answers = [float("inf")] * len(jobs), []
    for _ in range(REPEATS):
        answers = []
        for index, job in enumerate(jobs):
            started = time.process_time()
            answers.append(job())
            times[index] = min(times[index], time.process_time() - started)
    return times, answers


def main() -> None:
    print(f"CPU milliseconds for {MODEST:,}, and for {HUGE:,} (huge)")
    print(f"{'coins':22}{'plain':>8}{'digits':>8}{'ratio':>9}{'huge':>8}{'huge, fewest':>14}")
    for name in COIN_SETS:
        coins = sorted(CATALOG.builtin(name).coins)
        (slow, fast, huge, least), answers = best_times(
            partial(plain, MODEST, coins),
            partial(ways, MODEST, coins, {}),
            partial(ways, HUGE, coins, {}),
            partial(fewest, HUGE, coins, {}),
        )
        if answers[0] != answers[1]:
            raise SystemExit(f"{name}: the two methods disagree")
        ratio = slow / max(fast, 1e-6)
        print(f"{name:22}{slow * 1e3:8.0f}{fast * 1e3:8.2f}{ratio:8.0f}×{huge * 1e3:8.2f}{least * 1e3:14.2f}")


if __name__ == "__main__":
    main()
