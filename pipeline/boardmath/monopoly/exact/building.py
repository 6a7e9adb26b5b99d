"""Greedy ways to build, and the EPT that they give up against the frontier."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from boardmath.core.markov import Floats
from boardmath.monopoly.board.config import HOTEL
from boardmath.monopoly.exact.layouts import Group, HouseCounts, best_first, standing, ties


class Purchase(NamedTuple):
    position: int
    buildings: int
    """On the street after this purchase. 5 is a hotel."""
    cost: int
    gain: float


class _Run(NamedTuple):
    """Purchases in a row within one group."""

    rate: float
    cost: int
    purchases: list[Purchase]
    layout: HouseCounts
    houses: int
    """Taken from the bank, less those that hotels give back."""
    hotels: int


@dataclass(frozen=True)
class Order:
    """Legal purchases of one building each, until nothing more can be bought."""

    purchases: Sequence[Purchase]
    runs: Sequence[int]
    """For each purchase, the run that it is part of, from 1."""
    total_cost: NDArray[np.int64]
    """Before any purchase, and after each one."""
    total_ept: Floats

    def ept_at(self, cash: NDArray[np.int64]) -> Floats:
        """The EPT of a player who follows the order and stops at the first building that is too dear."""
        return self.total_ept[np.searchsorted(self.total_cost, cash, side="right") - 1]


class Builder:
    """Always buys the run of purchases within one group that gains the most EPT per dollar.

    Ties go to the cheaper run, then to board order. With `one_step`, a run is a single building. One
    builder can serve many portfolios of the same groups, and remembers each group's best runs.
    """

    def __init__(self, *, one_step: bool = False) -> None:
        self.one_step = one_step
        self._known: dict[tuple[Group, HouseCounts, int, int], _Run | None] = {}

    def order(self, groups: Sequence[Group], houses: int, hotels: int) -> Order:
        layouts = {group: group.built for group in groups}
        purchases: list[Purchase] = []
        runs: list[int] = []
        while choice := self._choose(layouts, houses, hotels):
            group, run = choice
            layouts[group] = run.layout
            houses, hotels = houses - run.houses, hotels - run.hotels
            purchases += run.purchases
            runs += [runs[-1] + 1 if runs else 1] * len(run.purchases)
        unbuilt = sum(group.ept_of(group.built) for group in groups)
        total_cost = np.array([0, *[each.cost for each in purchases]]).cumsum()
        total_ept = np.array([unbuilt, *[each.gain for each in purchases]]).cumsum()
        return Order(purchases, runs, total_cost, total_ept.clip(min=0))

    def _choose(
        self, layouts: dict[Group, HouseCounts], houses: int, hotels: int
    ) -> tuple[Group, _Run] | None:
        best = None
        for group, layout in layouts.items():
            size = len(layout)
            key = (group, layout, min(houses, 4 * size), min(hotels, size))
            if key not in self._known:
                self._known[key] = _best_run(*key, one_step=self.one_step)
            run = self._known[key]
            if run and (not best or _better(run.rate, run.cost, best[1].rate, best[1].cost)):
                best = group, run
        return best


def _better(rate: float, cost: int, best_rate: float, best_cost: int) -> bool:
    return cost < best_cost if ties(rate, best_rate) else rate > best_rate


def _best_run(group: Group, layout: HouseCounts, houses: int, hotels: int, *, one_step: bool) -> _Run | None:
    """The best run takes each level's streets best first, so it is some start of that one path."""
    path: list[tuple[int, int]] = []
    gain, cost, best = 0.0, 0, (0.0, 0, 0)
    for level in range(min(layout) + 1, HOTEL + 1):
        waiting = [street for street in group.by_rate[level] if layout[street] < level]
        stock = hotels if level == HOTEL else houses - len(path)
        short = stock < len(waiting)
        if one_step:
            waiting = waiting[: min(stock, 1)]
        elif short:
            waiting = _best_few(group, level, waiting, stock, gain, cost)
        for street in waiting:
            path.append((street, level))
            gain, cost = gain + group.gain(street, level), cost + group.house_costs[street]
            if len(path) == 1 or _better(gain / cost, cost, *best[:2]):
                best = gain / cost, cost, len(path)
        if one_step or short:
            break
    return _run(group, layout, path[: best[2]], *best[:2]) if path else None


def _best_few(group: Group, level: int, streets: list[int], most: int, gain: float, cost: int) -> list[int]:
    """At most this many streets, to end a run at the highest rate (Dinkelbach's method).

    Those with the best rates of their own need not be the answer, if house costs differ.
    """

    def rate_with(chosen: list[int]) -> float:
        more_gain = sum(group.gain(street, level) for street in chosen)
        return (gain + more_gain) / (cost + sum(group.house_costs[street] for street in chosen))

    chosen = streets[:most]
    while chosen:
        rate = rate_with(chosen)
        surplus = {street: group.gain(street, level) - rate * group.house_costs[street] for street in streets}
        first, *others = best_first(surplus)[:most]
        rival = [first, *(street for street in others if surplus[street] > 0)]
        if rate_with(rival) < rate or ties(rate_with(rival), rate):
            break
        chosen = rival
    return [street for street in streets if street in chosen]


def _run(group: Group, layout: HouseCounts, path: list[tuple[int, int]], rate: float, cost: int) -> _Run:
    after, purchases = list(layout), []
    for street, level in path:
        after[street] = level
        price, gain = group.house_costs[street], group.gain(street, level)
        purchases.append(Purchase(group.positions[street], level, price, gain))
    (houses, hotels), (old_houses, old_hotels) = standing(after), standing(layout)
    return _Run(rate, cost, purchases, tuple(after), houses - old_houses, hotels - old_hotels)


class GroupStep(NamedTuple):
    """One more building on every street of a group."""

    group: str
    buildings: int
    cost: int
    gain: float


def marginal_ranking(groups: Sequence[Group]) -> list[GroupStep]:
    """Whole-group steps by EPT gained per dollar, whether or not they can be played in that order."""
    steps = [
        GroupStep(group.name, level, sum(group.house_costs), group.level_gain(level))
        for group in groups
        for level in range(1, HOTEL + 1)
    ]
    steps.sort(key=lambda step: step.cost)
    return [steps[index] for index in best_first({i: step.gain / step.cost for i, step in enumerate(steps)})]
