"""The frontier: the most EPT that each sum of money can build on some color groups.

One even layout is chosen for each group, so that the final counts fit the bank's houses and hotels. That
is a multiple-choice knapsack, solved exactly a group at a time.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from boardmath.core.markov import Floats
from boardmath.monopoly.board.config.board import Board
from boardmath.monopoly.exact.maths.income import deed_ept
from boardmath.monopoly.exact.maths.layouts import (
    TIE,
    Group,
    Options,
    TooManyLayouts,
    bank,
    color_groups,
    standing,
)
from boardmath.monopoly.exact.maths.movement import JailPolicy

# These stop a frontier after some tens of seconds or about a gigabyte.
MOST_WORK = 8 * 10**9
MOST_PARTIAL_LAYOUTS = 80_000_000
MOST_AT_ONCE = 4_000_000
MOST_CELLS = 30_000_000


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
    from boardmath.monopoly.exact.maths.knapsack import COST, PARENT, extend

    built = standing([count for group in groups for count in group.built])
    streets, done = sum(len(group.positions) for group in groups), 0
    houses, hotels = min(houses + built[0], 4 * streets), min(hotels + built[1], streets)
    points, ept = np.zeros((1, 5), dtype=np.int64), np.zeros(1)
    trail, kept, budget = [], 0, most_work
    for group in groups:
        done += len(group.positions)
        stock = (min(houses, 4 * done), min(hotels, done))
        free = (max(houses - 4 * (streets - done), 0), max(hotels - (streets - done), 0))
        options = _options(group)
        room = min(len(ept) * len(options.ept), MOST_AT_ONCE, MOST_PARTIAL_LAYOUTS - kept)
        out, earns = np.empty((room, 5), dtype=np.int64), np.empty(room)
        count, budget = extend(points, ept, options.needs, options.ept, stock, free, TIE, out, earns, budget)
        if count < 0 or budget < 0:
            raise TooManyLayouts("it has too many layouts to compare", most_work - budget)
        points, ept, kept = out[:count], earns[:count], kept + count
        trail.append(points[:, PARENT:].astype(np.int32))
    if len(ept) * streets > MOST_CELLS:
        raise TooManyLayouts("its frontier has too many points to list", most_work - budget)
    positions = sorted(at for group in groups for at in group.positions)
    layouts = _traced(groups, positions, trail, len(ept))
    return Frontier(positions, points[:, COST].copy(), ept.copy(), layouts, most_work - budget)


def _options(group: Group) -> Options:
    if group.options is None:
        raise TooManyLayouts(f"the group '{group.name}' has too many ways to be built")
    return group.options


def _traced(
    groups: Sequence[Group], positions: Sequence[int], trail: Sequence[NDArray[np.int32]], points: int
) -> NDArray[np.int8]:
    """Follows each point back through the groups to find its layout."""
    column = {at: index for index, at in enumerate(positions)}
    layouts = np.empty((points, len(positions)), dtype=np.int8)
    rows = np.arange(points)
    for group, links in zip(reversed(groups), reversed(trail), strict=True):
        rows, chosen = links[rows].T
        layouts[:, [column[at] for at in group.positions]] = _options(group).layouts[chosen]
    return layouts


def board_frontier(
    board: Board,
    portfolio: Iterable[str],
    jail_policy: JailPolicy = "leave",
    buildings: Mapping[int, int] | None = None,
) -> Frontier:
    """The frontier of some groups, given everybody's buildings by position. For many, use `frontier`."""
    groups, owned = color_groups(board, deed_ept(board, jail_policy), buildings), set(portfolio)
    full, taken = bank(board), standing(list((buildings or {}).values()))
    chosen = sorted((groups[name] for name in owned), key=lambda group: group.positions[0])
    return frontier(chosen, max(full[0] - taken[0], 0), max(full[1] - taken[1], 0))
