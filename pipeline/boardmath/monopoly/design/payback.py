"""What the exact tables say about a change. Money doesn't move the landing odds, so they are found once."""

import numpy as np

from boardmath.core.markov import Floats
from boardmath.monopoly.design.levers import Change, Levers
from boardmath.monopoly.exact.income import deed_ept

_HOUSES = 3
_IN_LINE = 0.25


class Payback:
    """Of each group with 3 houses on every street, or with none where the bank has none."""

    def __init__(self, levers: Levers) -> None:
        self.levers, self.houses = levers, _HOUSES * levers.builds
        squares = [
            square.model_copy(update={"rents": (1,) * 6}) if square.kind == "street" else square
            for square in levers.board.squares
        ]
        landings = deed_ept(levers.board.model_copy(update={"squares": tuple(squares)}))
        self._landings = np.array([landings[at][self.houses + 1] for at in levers.positions])
        self._members = np.array(list(levers.members.values()), float).reshape(
            len(levers.members), len(levers.positions)
        )

    def cost_and_ept(self, sizes: Floats) -> tuple[Floats, Floats]:
        figures = self.levers.scaled(sizes)
        costs, epts = (
            figures[:, 0] + self.houses * figures[:, 1],
            self._landings * figures[:, 2 + self.houses],
        )
        return self._members @ costs, self._members @ epts

    def turns(self) -> dict[str, float | None]:
        """On the board as it is. None for a group that earns nothing."""
        costs, epts = self.cost_and_ept(np.zeros(len(self.levers.changes)))
        each = zip(self.levers.members, costs.tolist(), epts.tolist(), strict=True)
        return {group: cost / ept if ept else None for group, cost, ept in each}

    def log_turns(self, sizes: Floats) -> Floats:
        """Without the groups that cost or earn nothing, which no factor changes."""
        cost, ept = self.cost_and_ept(sizes)
        return np.log(cost[cost * ept > 0] / ept[cost * ept > 0])

    def brought_into_line(self) -> Floats:
        """The rents that bring each group near the board's own trend of earnings against cost."""
        sizes = np.zeros(len(self.levers.changes))
        cost, ept = self.cost_and_ept(sizes)
        earning = cost * ept > 0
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
        return sizes.clip(-self.levers.reach, self.levers.reach)
