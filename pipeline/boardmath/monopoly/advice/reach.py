"""What is within a player's reach: the frontier from their buildings, the bank's stock and mortgages.

Every deed without buildings is first taken to be mortgaged, so that keeping it is a purchase like any other:
it costs the loan forgone. The choice is then the usual multiple-choice knapsack, and is solved exactly.
"""

from dataclasses import dataclass, replace
from functools import cache, cached_property

import numpy as np

from boardmath.monopoly.advice.economy import MORTGAGED, Economy, Holding
from boardmath.monopoly.engine.state import GameState
from boardmath.monopoly.exact.building import Builder
from boardmath.monopoly.exact.frontier import Frontier, frontier
from boardmath.monopoly.exact.layouts import Group, Options, TooManyLayouts, unbeaten

MOST_WORK = 5_000_000  # enough for one player who holds the whole classic board
MOST_WAYS_TO_MORTGAGE = 2000
MOST_KEPT_BYTES = 50_000_000


@dataclass(frozen=True, eq=False)
class _Choice(Group):
    """Deeds that the knapsack decides on together, with their options already listed."""

    listed: Options | None

    @cached_property
    def options(self) -> Options | None:
        return self.listed


def is_exact(found: Frontier) -> bool:
    """False for the build order that stands in for a frontier too large to solve."""
    return found.work >= 0


class Reach:
    """A frontier's `cost` here is cash spent from now, negative where mortgages raise more than is spent.

    Layouts cover all the player's deeds, with MORTGAGED for a mortgaged one.
    """

    def __init__(self, economy: Economy) -> None:
        self.economy = economy
        self._known: dict[object, Frontier] = {}
        self._kept_bytes = 0
        self._choices = cache(self._listed)

    def of(self, state: GameState, player: int) -> Frontier:
        key = tuple(self.economy.holdings(state, player)), self.economy.stock(state)
        if key not in self._known:
            if self._kept_bytes > MOST_KEPT_BYTES:
                self._known, self._kept_bytes = {}, 0
            found = self._known[key] = self._solve(*key)
            self._kept_bytes += found.layouts.nbytes + found.cost.nbytes + found.ept.nbytes
        return self._known[key]

    def at_cash(self, state: GameState, player: int) -> float:
        """The most EPT that the player's cash and mortgages can reach now."""
        return self.of(state, player).ept_at(state.players[player].cash)

    def ceiling(self, state: GameState, player: int) -> float:
        return float(self.of(state, player).ept[-1])

    def _solve(self, holdings: tuple[Holding, ...], stock: tuple[int, int]) -> Frontier:
        choices = [choice for each in holdings for choice in self._choices(each)]
        try:
            found = frontier(choices, *stock, MOST_WORK)
        except TooManyLayouts:
            return self._build_order(holdings, stock)
        unbuilt = (deed for each in holdings if max(each.levels) <= 0 for deed in each.deeds())
        loans = sum(self.economy.loan(at) for at, level in unbuilt if level == 0)
        return replace(found, cost=found.cost - loans)

    def _listed(self, holding: Holding) -> list[_Choice]:
        deeds = holding.deeds()
        if not self.economy.can_build(holding):
            return [_choice([at], [0], self._bare(holding, [(at, level)])) for at, level in deeds]
        group = building_group(self.economy, holding)
        options = group.options
        if options is not None and not any(group.built):
            bare, keeping_all = self._bare(holding, deeds), sum(self._keeping(*deed) for deed in deeds)
            options = bare and Options(
                np.vstack([bare.layouts, options.layouts[1:]]),
                np.vstack([bare.needs, options.needs[1:] + np.array([keeping_all, 0, 0])]),
                np.concatenate([bare.ept, options.ept[1:]]),
            )
        return [_choice(list(holding.positions), list(group.built), options)]

    def _keeping(self, at: int, level: int) -> int:
        return self.economy.loan(at) if level == 0 else self.economy.lifting_cost(at)

    def _bare(self, holding: Holding, deeds: list[tuple[int, int]]) -> Options | None:
        """The unbeaten ways to mortgage some unbuilt deeds. None if there are too many."""
        ways: list[tuple[int, float, int]] = [(0, 0.0, 0)]
        for bit, (at, level) in enumerate(deeds):
            cost, ept = self._keeping(at, level), self.economy.deed_ept(holding, at, 0)
            ways = unbeaten(ways + [(c + cost, e + ept, kept | 1 << bit) for c, e, kept in ways])
            if len(ways) > MOST_WAYS_TO_MORTGAGE:
                return None
        layouts = [[0 if kept >> bit & 1 else MORTGAGED for bit in range(len(deeds))] for *_, kept in ways]
        needs = np.array([(cost, 0, 0) for cost, *_ in ways], dtype=np.int64)
        return Options(np.array(layouts, dtype=np.int8), needs, np.array([ept for _, ept, _ in ways]))

    def _build_order(self, holdings: tuple[Holding, ...], stock: tuple[int, int]) -> Frontier:
        economy = self.economy
        ready = [each for each in holdings if economy.can_build(each) and min(each.levels) >= 0]
        order = Builder().order([building_group(economy, each) for each in ready], *stock)
        deeds = [(each, *deed) for each in holdings for deed in each.deeds()]
        levels = dict(sorted((at, level) for _, at, level in deeds))
        layouts = [list(levels.values())]
        for purchase in order.purchases:
            levels[purchase.position] = purchase.buildings
            layouts.append(list(levels.values()))
        ept = order.total_ept - order.total_ept[0] + sum(economy.deed_ept(*each) for each in deeds)
        rises = np.append(True, ept[1:] > np.maximum.accumulate(ept)[:-1])
        return Frontier(list(levels), order.total_cost[rises], ept[rises], np.int8(layouts)[rises], work=-1)  # type: ignore[arg-type, index]


def building_group(economy: Economy, holding: Holding) -> Group:
    return Group(
        economy.sets[holding.set_index].name,
        holding.positions,
        [economy.streets[at].house_cost for at in holding.positions],
        [economy.income[at][1:] for at in holding.positions],
        tuple(0 if level == MORTGAGED else level for level in holding.levels),
    )


def _choice(positions: list[int], built: list[int], options: Options | None) -> _Choice:
    return _Choice("", positions, (), (), tuple(built), options)
