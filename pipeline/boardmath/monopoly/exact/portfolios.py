"""Which sets of color groups get a frontier."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from boardmath.monopoly.exact.frontier import MOST_CELLS, MOST_WORK, Frontier, frontier
from boardmath.monopoly.exact.layouts import Group, TooManyLayouts

MOST_GROUPS_FOR_EVERY = 10
MOST_GROUPS_FOR_PAIRS = 200
MOST_POINTS = 1_500_000

Portfolio = tuple[str, ...]


def every_portfolio(groups: Sequence[str]) -> list[Portfolio]:
    """All of them, smallest first. With many groups: singles, pairs and all together."""
    count = len(groups)
    if count <= MOST_GROUPS_FOR_EVERY:
        return _of_sizes(groups, range(1, count + 1))
    return _of_sizes(groups, [1, 2, count] if count <= MOST_GROUPS_FOR_PAIRS else [1, count])


def singles_and_all(groups: Sequence[str]) -> list[Portfolio]:
    return _of_sizes(groups, sorted({1, len(groups)} - {0}))


def _of_sizes(groups: Sequence[str], sizes: Iterable[int]) -> list[Portfolio]:
    return [portfolio for size in sizes for portfolio in combinations(groups, size)]


def solve_each(
    portfolios: Iterable[Sequence[Group]], houses: int, hotels: int
) -> Iterator[Frontier | TooManyLayouts]:
    """Each portfolio's frontier, or why it has none. They share one allowance of work and of rows."""
    work, points, cells = MOST_WORK * 5 // 4, MOST_POINTS, MOST_CELLS
    for groups in portfolios:
        if min(work, points, cells) <= 0:
            yield TooManyLayouts("the board's smaller portfolios took all the time or space allowed")
            continue
        try:
            found = frontier(groups, houses, hotels, min(work, MOST_WORK))
        except TooManyLayouts as reason:
            work -= reason.work
            yield reason
        else:
            work, points, cells = work - found.work, points - len(found.cost), cells - found.layouts.size
            yield found
