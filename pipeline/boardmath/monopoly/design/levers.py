"""The figures that may change, and the board that some changes give.

A change is the logarithm of a factor on one group's rents, prices or house costs, on the salary or on the
starting cash. A finished board has round figures, which rise with each house and from group to group.
"""

import math
from functools import cached_property
from typing import NamedTuple

import numpy as np

from boardmath.core.markov import Floats
from boardmath.monopoly.board.config import Board, Lever, Street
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
_RENT_STEPS = [(30, 1), (100, 5), (600, 10), (1500, 25)]
_PRICE_STEPS = [(20, 1), (100, 5), (500, 10), (1000, 50)]


class Change(NamedTuple):
    lever: Lever
    group: str | None = None

    def words(self) -> str:
        what = self.lever.replace("_", " ")
        return f"the {what} of {self.group}" if self.group else f"the {what}"


def figures_of(street: Street) -> list[int]:
    return [street.price, street.house_cost, *street.rents]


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
        return np.asarray(self._rises_needed - self._rises(self.scaled(sizes)))

    @cached_property
    def _rises_needed(self) -> Floats:
        return np.asarray(self._rises(self.figures).clip(0, _LEAST_RISE))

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
            steps, moved = _RENT_STEPS if lever == "rents" else _PRICE_STEPS, ~np.isclose(part, original)
            part[:] = original * ~moved + moved * np.vectorize(lambda n, steps=steps: self._round(n, steps))(
                part
            )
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
        coarse = (
            5 * 10 ** int(math.log10(max(units, 1) / 50))
            if steps is _RENT_STEPS
            else 10 ** (len(str(int(units))) - 2)
        )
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
        streets, rows = board.streets(), np.flatnonzero(self.members[change.group] & self.free)
        return float(
            sum(sum(figures_of(streets[self.positions[row]])[self.columns[change.lever]]) for row in rows)
        )

    def _board(self, figures: Floats, rules: dict[str, int]) -> Board:
        squares = list(self.board.squares)
        rows = figures.round().clip(0, MAX_AMOUNT).astype(int).tolist()
        for at, (price, house_cost, *rents) in zip(self.positions, rows, strict=True):
            own = {"price": price, "house_cost": max(1, house_cost), "rents": tuple(rents)}
            squares[at] = squares[at].model_copy(update=own)
        limited = self.board.rules.model_copy(update={key: min(n, MAX_AMOUNT) for key, n in rules.items()})
        return self.board.model_copy(update={"squares": tuple(squares), "rules": limited})
