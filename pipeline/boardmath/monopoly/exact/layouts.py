"""The ways to build evenly on one color group."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from boardmath.core.markov import Floats
from boardmath.monopoly.board.config import HOTEL, Board
from boardmath.monopoly.exact.income import Income

TIE = 1e-12
"""Two figures are equal if they differ by less than this share: the rest is rounding."""

_MOST_CHOICES = 2_000_000

HouseCounts = tuple[int, ...]
_Choice = tuple[int, float, int]  # cost, EPT gained, and a bit for each street chosen


class TooManyLayouts(ValueError):
    """An exact answer would take unreasonable time or memory."""

    def __init__(self, reason: str, work: int = 0) -> None:
        super().__init__(reason)
        self.work = work
        """The comparisons that were made before giving up."""


@dataclass(frozen=True)
class Options:
    """A group's layouts that can be part of a best one, cheapest first."""

    layouts: NDArray[np.int8]
    needs: NDArray[np.int64]
    """For each layout: its cost, and the houses and the hotels that stand in it."""
    ept: Floats


@dataclass(frozen=True, eq=False)
class Group:
    """A full color group in one hand."""

    name: str
    positions: Sequence[int]
    house_costs: Sequence[int]
    ept: Sequence[Sequence[float]]
    """For each street, its EPT with 0 to 5 buildings."""
    built: HouseCounts
    """The buildings that already stand on each street. They cost nothing and are never sold."""

    def gain(self, street: int, buildings: int) -> float:
        """The EPT added by the purchase that brings a street to this many buildings."""
        return self.ept[street][buildings] - self.ept[street][buildings - 1]

    def level_gain(self, buildings: int) -> float:
        return sum(self.gain(street, buildings) for street in range(len(self.built)))

    def ept_of(self, layout: HouseCounts) -> float:
        return sum([levels[count] for levels, count in zip(self.ept, layout, strict=True)])

    @cached_property
    def by_rate(self) -> dict[int, list[int]]:
        """For each level, the streets by EPT gained per dollar. Ties: the cheaper, then the earlier."""
        streets = sorted(range(len(self.built)), key=self.house_costs.__getitem__)
        order = {}
        for level in range(1, HOTEL + 1):
            rates = {i: self.gain(each, level) / self.house_costs[each] for i, each in enumerate(streets)}
            order[level] = [streets[i] for i in best_first(rates)]
        return order

    @cached_property
    def options(self) -> Options | None:
        """None if there are too many to list."""
        try:
            layouts = list(dict.fromkeys([self.built, *_even_layouts(self)]))
        except TooManyLayouts:
            return None
        counts = np.array(layouts, dtype=np.int8)
        hotels = (counts == HOTEL).sum(axis=1)
        cost = (counts - np.array(self.built)) @ np.array(self.house_costs)
        needs = np.column_stack([cost, counts.sum(axis=1) - HOTEL * hotels, hotels])
        ept = np.array(self.ept)[np.arange(len(self.built)), counts].sum(axis=1)
        order = np.argsort(cost, kind="stable")
        return Options(counts[order], needs[order], ept[order])


def color_groups(board: Board, ept: Income) -> dict[str, Group]:
    """Every color group, bare, in board order."""
    streets, groups = board.streets(), {}
    for name, positions in board.groups().items():
        house_costs, levels = [streets[at].house_cost for at in positions], [ept[at][1:] for at in positions]
        groups[name] = Group(name, positions, house_costs, levels, (0,) * len(positions))
    return groups


def bank(board: Board) -> tuple[int, int]:
    """The houses and the hotels in a full bank. An unlimited one has enough for every square."""
    rules, size = board.rules, len(board.squares)
    return (4 * size, size) if rules.unlimited_houses else (rules.houses, rules.hotels)


def highest_level(streets: int, houses: int, hotels: int) -> int:
    """The most that a bank with this stock can put on every street of a bare group. 5 is a hotel."""
    level = min(4, houses // streets)
    return HOTEL if level == 4 and hotels >= streets else level


def standing(layout: Sequence[int]) -> tuple[int, int]:
    """The houses and the hotels in a layout."""
    hotels = layout.count(HOTEL)
    return sum(layout) - HOTEL * hotels, hotels


def _even_layouts(group: Group) -> Iterator[HouseCounts]:
    """In an even layout, some streets have reached a level and the rest are one below it."""
    for level in range(max(1, *group.built), HOTEL + 1):
        below = [street for street, count in enumerate(group.built) if count < level]
        layout = [level - (count < level) for count in group.built]
        yield tuple(layout)
        if len({group.house_costs[street] for street in below}) <= 1:
            for street in best_first({street: group.gain(street, level) for street in below}):
                layout[street] = level
                yield tuple(layout)
        else:
            for chosen in _best_choices(group, below, level):
                yield tuple(count + (chosen >> street & 1) for street, count in enumerate(layout))


def best_first(scores: Mapping[int, float]) -> list[int]:
    """The keys from the highest score to the lowest. Among scores that tie, the lowest key is first."""
    tier, rank = np.inf, {}
    for key in sorted(scores, key=scores.__getitem__, reverse=True):
        if not ties(scores[key], tier):
            tier = scores[key]
        rank[key] = (-tier, key)
    return sorted(rank, key=rank.__getitem__)


def ties(a: float, b: float) -> bool:
    return abs(a - b) <= TIE * abs(a)


def _best_choices(group: Group, streets: list[int], level: int) -> list[int]:
    """Where house costs differ: for each number of streets, every choice that no cheaper one matches."""
    by_count: list[list[_Choice]] = [[(0, 0.0, 0)]]
    work = 0
    for street in streets:
        cost, gain = group.house_costs[street], group.gain(street, level)
        more = [[(c + cost, g + gain, bits | 1 << street) for c, g, bits in each] for each in by_count]
        by_count = [unbeaten(a + b) for a, b in zip([*by_count, []], [[], *more], strict=True)]
        count = sum(map(len, by_count))
        work += count
        if max(work, count * len(streets)) > _MOST_CHOICES:
            raise TooManyLayouts(group.name)
    return [bits for each in by_count for _, _, bits in each]


def unbeaten(choices: list[_Choice]) -> list[_Choice]:
    kept: list[_Choice] = []
    for choice in sorted(choices, key=lambda choice: (choice[0], -choice[1])):
        if not kept or (choice[1] > kept[-1][1] and not ties(choice[1], kept[-1][1])):
            kept.append(choice)
    return kept
