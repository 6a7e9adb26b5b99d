"""The frontier: the most EPT that each sum of money can build on some color groups.

One even layout is chosen for each group, such that all of them can be reached one legal purchase at a time.
That is a multiple-choice knapsack, solved exactly a group at a time. It is first solved on the final counts
of houses and hotels alone, which is quicker. That answer stands up to its first point that can't be reached.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from boardmath.core.markov import Floats
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.exact import shortage
from boardmath.monopoly.exact.income import deed_ept
from boardmath.monopoly.exact.layouts import TIE, Group, Options, TooManyLayouts, bank, color_groups, standing

# These stop a frontier after some tens of seconds or about a gigabyte.
MOST_WORK = 8 * 10**9
MOST_PARTIAL_LAYOUTS = 80_000_000
MOST_AT_ONCE = 4_000_000
MOST_CELLS = 30_000_000
MOST_POINTS = 1_500_000
MOST_GROUPS_FOR_EVERY = 10
MOST_GROUPS_FOR_PAIRS = 200
_TOO_MANY = "it has too many layouts to compare"

Portfolio = tuple[str, ...]


@dataclass(frozen=True)
class Frontier:
    """Points whose cost and EPT both rise. The first is what already stands, at cost 0."""

    positions: Sequence[int]
    """The streets, in board order."""
    cost: NDArray[np.int64]
    ept: Floats
    layouts: NDArray[np.int8]
    """A row for each point and a column for each street: its buildings, with 5 for a hotel."""
    work: int
    """The comparisons that it took to find."""

    def point_at(self, cash: float) -> int:
        """The best point that this cash can buy."""
        return max(int(np.searchsorted(self.cost, cash, side="right")) - 1, 0)

    def ept_at(self, cash: float) -> float:
        return float(self.ept[self.point_at(cash)])

    def layout_at(self, cash: float) -> dict[int, int]:
        return dict(zip(self.positions, self.layouts[self.point_at(cash)].tolist(), strict=True))


def frontier(groups: Sequence[Group], houses: int, hotels: int, most_work: int = MOST_WORK) -> Frontier:
    """The frontier onward from the groups' present buildings, with this stock left in the bank.

    Raises TooManyLayouts rather than run for minutes.
    """
    found, chosen = _solved(groups, houses, hotels, most_work)
    to_fill = [shortage.houses_to_fill(group.built) for group in groups]
    if houses >= sum(to_fill):
        return found
    jobs = [shortage.jobs(group.built, *_options(group).needs[:, 1:].T) for group in groups]
    kept, returned = (
        np.column_stack([each[rows] for each, rows in zip(side, chosen, strict=True)])
        for side in zip(*jobs, strict=True)
    )
    short = shortage.runs_short(kept, returned, houses)
    if not len(short):
        return found
    sound, order = short[0], np.argsort(to_fill, kind="stable").tolist()
    try:
        strains = shortage.strains([jobs[index] for index in order], houses)
        in_order, work = [groups[index] for index in order], most_work - found.work
        rest, _ = _solved(in_order, houses, hotels, work, strains, found.ept[sound - 1])
    except TooManyLayouts as reason:
        reason.work += found.work
        raise
    return Frontier(
        found.positions,
        np.concatenate([found.cost[:sound], rest.cost]),
        np.concatenate([found.ept[:sound], rest.ept]),
        np.concatenate([found.layouts[:sound], rest.layouts]),
        found.work + rest.work,
    )


def _solved(
    groups: Sequence[Group],
    houses: int,
    hotels: int,
    most_work: int,
    strains: Sequence[shortage.Strains] = (),
    to_beat: float = -1.0,
) -> tuple[Frontier, list[NDArray[np.int32]]]:
    """The knapsack's points that earn over `to_beat`, and each group's option at each of them."""
    from boardmath.monopoly.exact.knapsack import COST, OPTION, PARENT, extend

    built = standing([count for group in groups for count in group.built])
    streets, done = sum(len(group.positions) for group in groups), 0
    houses, hotels = min(houses + built[0], 4 * streets), min(hotels + built[1], streets)
    points, ept = np.zeros((1, OPTION + 1), dtype=np.int64), np.zeros(1)
    trail, kept, budget = [], 0, most_work
    to_come = _most_to_come(groups, houses, hotels) if strains else []
    for index, group in enumerate(groups):
        done += len(group.positions)
        stock = (min(houses, 4 * done), min(hotels, done))
        free = (max(houses - 4 * (streets - done), 0), max(hotels - (streets - done), 0))
        options = _options(group)
        step = strains[index] if strains else shortage.unstrained(len(options.ept))
        shape = stock[0] - free[0] + 1, stock[1] - free[1] + 1
        if len(step.no_worse) * shape[0] * shape[1] > MOST_CELLS:
            raise TooManyLayouts(_TOO_MANY, most_work - budget)
        floor = np.full(shape, to_beat)
        if strains:
            floor -= to_come[index][free[0] : stock[0] + 1, free[1] : stock[1] + 1]
        room = min(len(ept) * len(options.ept), MOST_AT_ONCE, MOST_PARTIAL_LAYOUTS - kept)
        out, earns = np.empty((room, OPTION + 1), dtype=np.int64), np.empty(room)
        count, budget = extend(
            points, ept, options.needs, options.ept, *step, stock, free, floor, TIE, out, earns, budget
        )
        if count < 0 or budget < 0:
            raise TooManyLayouts(_TOO_MANY, most_work - budget)
        points, ept, kept = out[:count], earns[:count], kept + count
        trail.append(points[:, PARENT:].astype(np.int32))
    if len(ept) * streets > MOST_CELLS:
        raise TooManyLayouts("its frontier has too many points to list", most_work - budget)
    positions, chosen = sorted(at for group in groups for at in group.positions), _traced(trail, len(ept))
    column, layouts = {at: i for i, at in enumerate(positions)}, np.empty((len(ept), streets), dtype=np.int8)
    for group, rows in zip(groups, chosen, strict=True):
        layouts[:, [column[at] for at in group.positions]] = _options(group).layouts[rows]
    return Frontier(positions, points[:, COST].copy(), ept.copy(), layouts, most_work - budget), chosen


def _most_to_come(groups: Sequence[Group], houses: int, hotels: int) -> list[Floats]:
    """For each group, by the houses and hotels used up to it: the most that the later groups could earn."""
    if len(groups) * (houses + 1) * (hotels + 1) > MOST_CELLS:
        raise TooManyLayouts(_TOO_MANY)
    bounds = [np.zeros((houses + 1, hotels + 1))]
    for options in map(_options, groups[:0:-1]):
        bound = np.zeros_like(bounds[-1])
        for (_, h, t), ept in zip(options.needs.tolist(), options.ept.tolist(), strict=True):
            if h <= houses and t <= hotels:
                fits = bound[: houses + 1 - h, : hotels + 1 - t]
                np.maximum(fits, bounds[-1][h:, t:] + ept, out=fits)
        bounds.append(bound)
    return bounds[::-1]


def _options(group: Group) -> Options:
    if group.options is None:
        raise TooManyLayouts(f"the group '{group.name}' has too many ways to be built")
    return group.options


def _traced(trail: Sequence[NDArray[np.int32]], points: int) -> list[NDArray[np.int32]]:
    """Follows each point back through the groups."""
    rows, chosen = np.arange(points), []
    for links in reversed(trail):
        rows, options = links[rows].T
        chosen.append(options)
    return chosen[::-1]


def board_frontier(board: Board, portfolio: Collection[str]) -> Frontier:
    """The frontier of some bare groups, with the whole bank to draw on. For many, use `frontier`."""
    groups = color_groups(board, deed_ept(board))
    return frontier([group for name, group in groups.items() if name in portfolio], *bank(board))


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
