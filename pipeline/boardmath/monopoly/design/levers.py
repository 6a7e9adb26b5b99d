"""The figures that may change, and the board that some changes give.

A change is the logarithm of a factor on one group's rents, prices or house costs, on the salary or on the
starting cash. A finished board has round figures, which rise with each house and from group to group.
"""

import math
from collections.abc import Iterable
from functools import cached_property
from itertools import compress
from typing import NamedTuple

import numpy as np

from boardmath.core.markov import Floats
from boardmath.core.words import listed
from boardmath.monopoly.board.config import Board, Lever, Street
from boardmath.monopoly.engine.config.settings import MAX_AMOUNT
from boardmath.monopoly.exact.income import deed_ept

MOST_FACTORS: dict[Lever, float] = {
    "rents": 10,
    "prices": 2,
    "house_costs": 4,
    "salary": 4,
    "starting_cash": 3,
}
"""How far each may move, either way."""
COLUMNS: dict[Lever, slice] = {"prices": slice(0, 1), "house_costs": slice(1, 2), "rents": slice(2, 8)}
"""Of a street's figures."""
_HOUSES = 3
_IN_LINE = 0.25
_LEAST_RISE = 0.02
_NOT_WORTH_MAKING = 0.03
_RENT_STEPS = [(30, 1), (100, 5), (600, 10), (1500, 25)]
_PRICE_STEPS = [(20, 1), (100, 5), (500, 10), (1000, 50)]


class Change(NamedTuple):
    lever: Lever
    group: str | None = None

    def words(self) -> str:
        return named(self.lever) + (f" of {self.group}" if self.group else "")


def named(*levers: str) -> str:
    return "the " + listed(lever.replace("_", " ") for lever in levers)


def figures_of(street: Street) -> list[int]:
    return [street.price, street.house_cost, *street.rents]


def total(board: Board, positions: Iterable[int], columns: slice) -> int:
    """Of some figures of some streets."""
    streets = board.streets()
    return sum(sum(figures_of(streets[at])[columns]) for at in positions)


class Levers:
    def __init__(self, board: Board) -> None:
        self.board, goals, streets = board, board.balance, board.streets()
        self.builds = bool(board.rules.houses or board.rules.unlimited_houses)
        self.columns = COLUMNS if self.builds else COLUMNS | {"rents": slice(2, 3)}
        """With no houses, only the bare rent is ever paid."""
        prices = {name: np.mean([streets[at].price for at in own]) for name, own in board.groups().items()}
        self.rising = sorted(prices, key=lambda name: prices[name])
        """The groups from the cheapest up, which on most boards is their order of play."""
        self.positions = sorted(
            streets, key=lambda at: (self.rising.index(streets[at].group), streets[at].price)
        )
        ordered = [streets[at] for at in self.positions]
        self.figures = np.array([figures_of(street) for street in ordered], float).reshape(-1, 8)
        self.members = {name: np.array([street.group == name for street in ordered]) for name in prices}
        self.free = np.array([not goals.locks(street) for street in ordered], bool)
        every = (
            Change(lever, group)
            for lever in MOST_FACTORS
            if lever in goals.may_change and (self.builds or lever != "house_costs")
            for group in (prices if lever in COLUMNS else [None])
        )
        self.changes = [change for change in every if self._total(change, board)]
        self.reach = np.log([MOST_FACTORS[change.lever] for change in self.changes])
        common = math.gcd(*map(int, self.figures[:, 2:].ravel())) or 1
        self._unit = 10 ** (len(str(common)) - len(str(common).rstrip("0")))
        """1, or 10,000 on an edition in millions."""

    def no_change(self) -> Floats:
        return np.zeros(len(self.changes))

    def within_reach(self, sizes: Floats) -> Floats:
        return sizes.clip(-self.reach, self.reach)

    def made(self, board: Board) -> Floats:
        """The changes that a board truly has, once it is rounded."""
        return np.log(
            [max(self._total(each, board), 0.5) / self._total(each, self.board) for each in self.changes]
        )

    def scaled(self, sizes: Floats) -> Floats:
        """The streets' figures, unrounded."""
        figures = self.figures.copy()
        for (lever, group), size in zip(self.changes, sizes, strict=True):
            if group is not None:
                figures[self.members[group] & self.free, self.columns[lever]] *= math.exp(size)
        return figures

    def disorder(self, sizes: Floats) -> Floats:
        """For each figure of two neighboring groups, how far the dearer one's is from standing above."""
        return self._rises_needed - self._rises(self.scaled(sizes))

    @cached_property
    def _rises_needed(self) -> Floats:
        return self._rises(self.figures).clip(0, _LEAST_RISE)

    def _rises(self, figures: Floats) -> Floats:
        """From each group's dearest street to the next one's cheapest, at the level where it is least."""
        starts = np.array([self.members[name].argmax() for name in self.rising[1:]], int)
        logs = np.log(figures.clip(min=0.5))
        rises = logs[starts] - logs[starts - 1]
        levers = [lever for lever in COLUMNS if lever in self.board.balance.may_change]
        return np.array([rises[:, self.columns[lever]][:, -3:].min(axis=1) for lever in levers]).ravel()

    def rough(self, sizes: Floats) -> Board:
        """For measuring what each change does."""
        return self._board(self.scaled(sizes), {key: round(n) for key, n in self._rules(sizes).items()})

    def finished(self, sizes: Floats, *, in_order: bool = True) -> Board:
        from scipy.optimize import isotonic_regression  # slow to import

        sizes = np.where(abs(sizes) < _NOT_WORTH_MAKING, 0, sizes)
        figures = self.scaled(sizes)
        for lever in COLUMNS.keys() & self.board.balance.may_change if len(figures) else ():
            part, original = figures[:, self.columns[lever]], self.figures[:, self.columns[lever]]
            for column in part.T if in_order else ():
                fitted = isotonic_regression(column, weights=np.where(self.free, 1, 1e9)).x
                column[self.free] = fitted[self.free]
            steps = _RENT_STEPS if lever == "rents" else _PRICE_STEPS
            rounded = [[self._round(figure, steps) for figure in row] for row in part]
            part[:] = np.where(np.isclose(part, original), original, rounded)
            if in_order:
                self._mend_ties(part, steps)
        rules = self._rules(sizes).items()
        return self._board(
            figures, {k: self._round(n, _PRICE_STEPS) for k, n in rules if n != getattr(self.board.rules, k)}
        )

    def _mend_ties(self, part: Floats, steps: list[tuple[int, int]]) -> None:
        """Rounding can leave a rent level with the one for fewer houses, or under a cheaper street's."""
        for row, column in np.ndindex(part.shape):
            if self.free[row]:
                if row and self.free[row - 1]:
                    part[row, column] = max(part[row, column], part[row - 1, column])
                if column and part[row, column] <= (fewer := part[row, column - 1]) and self.builds:
                    step = self._step(fewer, steps)
                    part[row, column] = (fewer // step + 1) * step

    def _step(self, figure: float, steps: list[tuple[int, int]]) -> int:
        units = figure / self._unit
        if steps is _RENT_STEPS:
            coarse = 5 * 10 ** int(math.log10(max(units, 1) / 50))
        else:
            coarse = 10 ** (len(str(int(units))) - 2)
        return int(self._unit * next((step for below, step in steps if units < below), coarse))

    def _round(self, figure: float, steps: list[tuple[int, int]]) -> int:
        step = self._step(figure, steps)
        return max(1, round(figure / step)) * step

    def _rules(self, sizes: Floats) -> dict[str, float]:
        pairs = zip(self.changes, sizes, strict=True)
        return {
            c.lever: getattr(self.board.rules, c.lever) * math.exp(n) for c, n in pairs if c.group is None
        }

    def _total(self, change: Change, board: Board) -> float:
        if change.group is None:
            return float(getattr(board.rules, change.lever))
        unlocked = compress(self.positions, self.members[change.group] & self.free)
        return float(total(board, unlocked, self.columns[change.lever]))

    def _board(self, figures: Floats, rules: dict[str, int]) -> Board:
        squares = list(self.board.squares)
        rows = figures.round().clip(0, MAX_AMOUNT).astype(int).tolist()
        for at, (price, house_cost, *rents) in zip(self.positions, rows, strict=True):
            own = {"price": price, "house_cost": max(1, house_cost), "rents": tuple(rents)}
            squares[at] = squares[at].model_copy(update=own)
        limited = self.board.rules.model_copy(update={key: min(n, MAX_AMOUNT) for key, n in rules.items()})
        return self.board.model_copy(update={"squares": tuple(squares), "rules": limited})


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

    def cost_and_ept(self, sizes: Floats) -> tuple[Floats, Floats]:
        figures = self.levers.scaled(sizes)
        costs = figures[:, 0] + self.houses * figures[:, 1]
        return self._members @ costs, self._members @ (self._landings * figures[:, 2 + self.houses])

    def turns(self) -> dict[str, float | None]:
        """On the board as it is. None for a group that earns nothing."""
        costs, epts = self.cost_and_ept(self.levers.no_change())
        each = zip(self.levers.members, costs.tolist(), epts.tolist(), strict=True)
        return {group: cost / ept if ept else None for group, cost, ept in each}

    def log_turns(self, sizes: Floats) -> Floats:
        """Without the groups that cost or earn nothing, which no factor changes."""
        cost, ept = self.cost_and_ept(sizes)
        return np.log(cost[cost * ept > 0] / ept[cost * ept > 0])

    def brought_into_line(self) -> Floats:
        """The rents that bring each group near the board's own trend of earnings against cost."""
        sizes = self.levers.no_change()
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
        return self.levers.within_reach(sizes)
