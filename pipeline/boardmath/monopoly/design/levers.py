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
from boardmath.monopoly.design.rounding import Rounding
from boardmath.monopoly.engine.config.settings import MAX_AMOUNT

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
_LEAST_RISE = 0.02
_NOT_WORTH_MAKING = 0.03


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
        locked = {street.group for street in ordered if goals.locks(street)}
        self.free = dict.fromkeys(COLUMNS, np.array([not goals.locks(street) for street in ordered], bool))
        """By lever. A group has one house cost, so locking any of its streets fixes that."""
        self.free["house_costs"] = np.array([street.group not in locked for street in ordered], bool)
        every = (
            Change(lever, group)
            for lever in MOST_FACTORS
            if lever in goals.may_change and (self.builds or lever != "house_costs")
            for group in (prices if lever in COLUMNS else [None])
        )
        self.changes = [change for change in every if self._total(change, board)]
        self.reach = np.log([MOST_FACTORS[change.lever] for change in self.changes])
        self.rounding = Rounding(board)
        self._moves = np.zeros((len(self.changes), *self.figures.shape))
        for moves, (lever, group) in zip(self._moves, self.changes, strict=True):
            if group is not None:
                moves[self.members[group] & self.free[lever], self.columns[lever]] = 1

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
        """The streets' figures, unrounded. Like `disorder`, it also takes a row of sizes for each board."""
        return np.asarray(self.figures * np.exp(np.tensordot(sizes, self._moves, 1)))

    def disorder(self, sizes: Floats) -> Floats:
        """For each figure of two neighboring groups, how far the dearer one's is from standing above."""
        return self._rises_needed - self._rises(self.scaled(sizes))

    @cached_property
    def _rises_needed(self) -> Floats:
        return self._rises(self.figures).clip(0, _LEAST_RISE)

    def _rises(self, figures: Floats) -> Floats:
        """From each group's dearest street to the next one's cheapest, at the level where it is least."""
        starts = np.array([self.members[name].argmax() for name in self.rising[1:]], int)
        rises = np.log(figures[..., starts, :].clip(min=0.5) / figures[..., starts - 1, :].clip(min=0.5))
        levers = [lever for lever in COLUMNS if lever in self.board.balance.may_change]
        least = [rises[..., self.columns[lever]][..., -3:].min(axis=-1) for lever in levers]
        return np.concatenate([np.zeros((*figures.shape[:-2], 0)), *least], axis=-1)

    def rough(self, sizes: Floats) -> Board:
        """For measuring what each change does."""
        return self._board(self.scaled(sizes), {key: round(n) for key, n in self._rules(sizes).items()})

    def finished(self, sizes: Floats, *, in_order: bool = True) -> Board:
        from scipy.optimize import isotonic_regression  # slow to import

        sizes = np.where(abs(sizes) < _NOT_WORTH_MAKING, 0, sizes)
        figures = self.scaled(sizes)
        for lever in COLUMNS.keys() & self.board.balance.may_change if len(figures) else ():
            part, original = figures[:, self.columns[lever]], self.figures[:, self.columns[lever]]
            free = self.free[lever]
            for column in part.T if in_order else ():
                column[free] = isotonic_regression(column, weights=np.where(free, 1, 1e9)).x[free]
            rounded = [[self.rounding.rounded(lever, figure) for figure in row] for row in part]
            kept, step = np.isclose(part, original), self.board.balance.price_step
            if step and in_order and lever != "rents":  # the designer's own step holds for old figures too
                kept &= ~free[:, None] | (original % step == 0)
            part[:] = np.where(kept, original, rounded)
            if in_order:
                self._mend_ties(lever, part)
            for own in self.members.values() if lever == "house_costs" else ():
                if (part[own] != original[own]).any():
                    part[own] = self.rounding.rounded(lever, part[own].max())
        rules = {k: n for k, n in self._rules(sizes).items() if n != getattr(self.board.rules, k)}
        return self._board(figures, {key: self.rounding.rounded(key, n) for key, n in rules.items()})

    def _mend_ties(self, lever: Lever, part: Floats) -> None:
        """Rounding can leave a rent level with the one for fewer houses, or under a cheaper street's."""
        free = self.free[lever]
        for row, column in np.ndindex(part.shape):
            if free[row]:
                if row and free[row - 1] and part[row, column] < (cheaper := part[row - 1, column]):
                    step = self.rounding.step(lever, cheaper)
                    part[row, column] = -(-cheaper // step) * step
                if column and part[row, column] <= (fewer := part[row, column - 1]) and self.builds:
                    step = self.rounding.step(lever, fewer)
                    part[row, column] = (fewer // step + 1) * step

    def _rules(self, sizes: Floats) -> dict[str, float]:
        pairs = zip(self.changes, sizes, strict=True)
        return {
            c.lever: getattr(self.board.rules, c.lever) * math.exp(n) for c, n in pairs if c.group is None
        }

    def _total(self, change: Change, board: Board) -> float:
        if change.group is None:
            return float(getattr(board.rules, change.lever))
        unlocked = compress(self.positions, self.members[change.group] & self.free[change.lever])
        return float(total(board, unlocked, self.columns[change.lever]))

    def _board(self, figures: Floats, rules: dict[str, int]) -> Board:
        squares = list(self.board.squares)
        rows = figures.round().clip(0, MAX_AMOUNT).astype(int).tolist()
        for at, (price, house_cost, *rents) in zip(self.positions, rows, strict=True):
            own = {"price": price, "house_cost": max(1, house_cost), "rents": tuple(rents)}
            squares[at] = squares[at].model_copy(update=own)
        limited = self.board.rules.model_copy(update={key: min(n, MAX_AMOUNT) for key, n in rules.items()})
        return self.board.model_copy(update={"squares": tuple(squares), "rules": limited})
