"""How soon each group pays back, exactly, under any changes to a board's money."""

import numpy as np

from boardmath.core.markov import Floats
from boardmath.monopoly.design.goals import NEAR_ENOUGH, SLOWER_THAN_BEFORE, SLOWER_THAN_USUAL, wants_an_end
from boardmath.monopoly.design.levers import Change, Levers
from boardmath.monopoly.exact.income import deed_ept

_HOUSES = 3
_IN_LINE = 0.25


class Payback:
    """Of each group with 3 houses on every street, or with none where the bank has none.

    Money doesn't move the landing odds, so they are found once.
    """

    def __init__(self, levers: Levers) -> None:
        self.levers, self.houses = levers, _HOUSES * levers.builds
        squares = [
            square.model_copy(update={"rents": (1,) * 6}) if square.kind == "street" else square
            for square in levers.board.squares
        ]
        landings = deed_ept(levers.board.model_copy(update={"squares": tuple(squares)}))
        self._landings = np.array([landings[at][self.houses + 1] for at in levers.positions])
        shape = len(levers.members), len(levers.positions)
        self._members = np.array(list(levers.members.values()), float).reshape(shape)
        cost, ept = self.cost_and_ept(levers.no_change())
        self.earning = cost * ept > 0
        """No factor changes the payback of a group that costs or earns nothing."""
        self._before = self.log_turns(levers.no_change())

    def cost_and_ept(self, sizes: Floats) -> tuple[Floats, Floats]:
        figures = self.levers.scaled(sizes)
        costs = figures[..., 0] + self.houses * figures[..., 1]
        return costs @ self._members.T, (self._landings * figures[..., 2 + self.houses]) @ self._members.T

    def turns(self) -> dict[str, float | None]:
        """On the board as it is. None for a group that earns nothing."""
        costs, epts = self.cost_and_ept(self.levers.no_change())
        each = zip(self.levers.members, costs.tolist(), epts.tolist(), strict=True)
        return {group: cost / ept if ept else None for group, cost, ept in each}

    def log_turns(self, sizes: Floats) -> Floats:
        """Of the earning groups."""
        cost, ept = self.cost_and_ept(sizes)
        return np.log(cost[..., self.earning] / ept[..., self.earning])

    def ceilings(self, log_turns: Floats) -> Floats:
        """Above its own, a group has become a trap. A goal for length may slow all the groups alike."""
        usual = np.median(self._before)
        slower = (np.median(log_turns, axis=-1, keepdims=True) - usual).clip(min=0)
        slower = slower * wants_an_end(self.levers.board.balance)
        own = self._before + np.maximum(np.log(SLOWER_THAN_BEFORE), slower + np.log1p(NEAR_ENOUGH))
        return np.asarray(np.maximum(own, usual + slower + np.log(SLOWER_THAN_USUAL)))

    def brought_into_line(self) -> Floats:
        """The rents that bring each group near the board's own trend of earnings against cost."""
        sizes = self.levers.no_change()
        (cost, ept), earning = self.cost_and_ept(sizes), self.earning
        if earning.sum() < 2:
            return sizes
        x, y = np.log(cost[earning]), np.log(ept[earning])
        # Medians, so that a group far out of line doesn't pull the trend with it.
        rises, runs = np.subtract.outer(y, y), np.subtract.outer(x, x)
        slope = np.median(rises[runs > 0] / runs[runs > 0]) if len(x) > 4 and np.ptp(x) else 1
        excess = y - slope * x - np.median(y - slope * x)
        for group, off in zip(np.array(list(self.levers.members))[earning], excess, strict=True):
            if (change := Change("rents", str(group))) in self.levers.changes:
                sizes[self.levers.changes.index(change)] = np.clip(off, -_IN_LINE, _IN_LINE) - off
        return self.levers.within_reach(sizes)
