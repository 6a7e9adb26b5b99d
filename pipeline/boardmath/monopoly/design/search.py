"""The nearest board that meets the goals.

The exact tables give a start, and SciPy's `differential_evolution` a rough board of the right length. Paired
games then measure how each change moves each figure, and `least_squares` finds the smallest changes that meet
the goals on those slopes. That board is rounded and played, and the step is taken again from what it does.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.linalg import hadamard
from scipy.optimize import differential_evolution, least_squares

from boardmath.core.markov import Floats
from boardmath.core.progress import progress
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.design.goals import TRADERS, evened_out, wanted_length
from boardmath.monopoly.design.levers import MOST_FACTORS, Levers, Payback
from boardmath.monopoly.design.trial import CHOOSING, Trial, affordable, try_out

_PROBING = 22
_PLAN = [_PROBING, 3, 3, 3, _PROBING, 4, 4, 5, 5, 5, 6, 6, 6, 6]
"""The seconds of one core for each step: for measuring slopes, or for playing the next board."""
_PROBE = 0.15
_SMALL, _LARGE = 0.05, 0.15
_NEAR_LENGTH = 0.175
"""The logarithm of a factor on the length that small steps can make up."""
_LONGEST_STEP, _SHORTEST_STEP = 0.35, 0.08
# What counts as one unit of missing each goal.
_WIN_RATE, _PAYBACK, _LENGTH, _KEPT_LENGTH, _UNFINISHED, _DISORDER = 0.02, 0.02, 0.003, 0.08, 0.005, 0.005
_RELUCTANCE = {"rents": 0.3, "house_costs": 0.35, "prices": 0.6, "salary": 1.0, "starting_cash": 1.0}
_MIDDLE, _TYPICAL, _NEVER_ENDS = 0, 1, 2
"""The first figures that are measured. Each strategy's win rates follow."""


class _Tried(NamedTuple):
    board: Board
    sizes: Floats
    figures: Floats
    badness: float


def strategies_for(board: Board) -> list[str]:
    """Those that the search plays."""
    own = board.balance.strategy
    has_others = evened_out(board.balance) == "wins" and own != "no-trade" and not board.rules.junior
    return list(dict.fromkeys([own, *TRADERS * has_others]))


def _middle(trial: Trial, unit: str, trimmed: float) -> float:
    """The mean logarithm of the lengths, less that share at each end: a median with no steps in it."""
    lengths = np.log(np.sort(trial.lengths(unit)).clip(min=1e-3))
    return float(lengths[int(trimmed * trial.games) : int((1 - trimmed) * trial.games) + 1].mean())


class Search:
    def __init__(self, board: Board, effort: float = 1) -> None:
        self.levers, self.goals, self.effort = Levers(board), board.balance, effort
        self.payback, self.strategies = Payback(self.levers), strategies_for(board)
        self._next_game, self._none = CHOOSING, self.levers.no_change()
        self._reluctance = np.array([_RELUCTANCE[change.lever] for change in self.levers.changes])
        can_even = len(board.groups()) > 1 or self.goals.target_payback
        self._evens = evened_out(self.goals) if can_even else "nothing"
        self._length, self._unit = wanted_length(self.goals)
        self._wants_an_end = bool(self._length) or self.goals.most_unfinished is not None
        self._length_before: float | None = None

    def nearest(self) -> Board:
        if not self.levers.changes:
            return self.levers.board
        if self._evens != "wins" and not self._wants_an_end:
            return self.levers.finished(self._solve(self._none))
        before = self._measure(self.levers.board, self._games(self.levers.board, 2))
        if before[_NEVER_ENDS] ** 2 < 0.5 and self._overrun(before) == 0:
            self._length_before = before[_MIDDLE]
        return self._descend(self._start())

    def _descend(self, sizes: Floats) -> Board:
        """Some strategies change habit at a threshold, so a step that makes things worse is taken back."""
        best = self._try(sizes, 3)
        slopes, stride = np.zeros(0), _LONGEST_STEP
        for seconds in progress(_PLAN, "Searching", sum(_PLAN), size=int):
            if seconds == _PROBING:
                fresh = self._slopes(best.sizes)
                slopes = 0.6 * fresh + 0.4 * slopes if slopes.size else fresh
                continue
            tried = self._try(self._solve(best.sizes, (best.figures, slopes), stride), seconds)
            # Broyden's update, held back where the step is too short to outweigh the dice.
            move = tried.sizes - best.sizes
            surprise = tried.figures - best.figures - slopes @ move
            slopes = slopes + np.outer(surprise, move) / (move @ move + 0.1)
            if tried.badness < best.badness:
                best = tried
            else:
                stride = max(0.6 * stride, _SHORTEST_STEP)
        return best.board

    def _try(self, sizes: Floats, seconds: float) -> _Tried:
        board = self.levers.finished(sizes)
        made, figures = self.levers.made(board), self._measure(board, self._games(board, seconds))
        return _Tried(board, made, figures, float(np.square(self._misses(made, figures)).sum()))

    def _start(self) -> Floats:
        sizes = self.payback.brought_into_line() if self._evens == "wins" else self._solve(self._none)
        # Where most games never end, small changes show no slope.
        pinch = [{"rents": 0.25, "salary": -0.25}.get(each.lever, 0) for each in self.levers.changes]
        for _ in range(8 * self._wants_an_end):
            if try_out(self.levers.rough(sizes), 100, self._next_game).unfinished().value < 0.4:
                break
            sizes = self.levers.within_reach(sizes + pinch)
        return self._near_length(sizes, self._length) if self._length else sizes

    def _near_length(self, sizes: Floats, length: float) -> Floats:
        """Each lever moves for all the groups at once. Far from the board, slopes lead to dead ends."""
        names = list(dict.fromkeys(change.lever for change in self.levers.changes))
        spread = np.array([[change.lever == name for name in names] for change in self.levers.changes], float)
        games = max(20, affordable(self.levers.rough(sizes), 0.06 * self.effort))
        # Two players have the most rounds to the minute, and games far over the goal needn't be finished.
        rounds = 3 * max(20, self.goals.rounds or math.ceil(30 * length / self.goals.seconds_per_turn))

        def moved(by: Floats) -> Floats:
            return self.levers.within_reach(sizes + spread @ by)

        def miss(new: Floats) -> float:
            trial = try_out(self.levers.rough(new), games, self._next_game, most_rounds=rounds)
            return _middle(trial, self._unit, 0.25) - math.log(length)

        def badness(by: Floats) -> float:
            return float(np.square(self._misses(moved(by), None)).sum() + (miss(moved(by)) / _LENGTH) ** 2)

        if abs(miss(sizes)) < _NEAR_LENGTH:
            return sizes
        bounds = [(-math.log(MOST_FACTORS[name]), math.log(MOST_FACTORS[name])) for name in names]
        generations, dice = round(15 * min(1, self.effort)), np.random.default_rng(self.goals.seed)
        found = differential_evolution(
            badness, bounds, popsize=5, maxiter=generations, polish=False, x0=np.zeros(len(names)), seed=dice
        )
        return moved(found.x)

    def _games(self, board: Board, seconds: float) -> int:
        """With each strategy."""
        costs = [1 / max(1, affordable(board, 100, strategy)) for strategy in self.strategies]
        return max(20, int(self.effort * seconds / 100 / sum(costs)))

    def _measure(self, board: Board, games: int, *, paired: bool = False) -> Floats:
        """On new dice, or with `paired` on those of the last measure."""
        self._next_game += 0 if paired else 10**7
        trials = [try_out(board, games, self._next_game, strategy) for strategy in self.strategies]
        lengths = [_middle(trials[0], self._unit, trimmed) for trimmed in (0.45, 0)]
        wins = [trial.steady_wins() for trial in trials if self._evens == "wins"]
        return np.concatenate([lengths, [np.sqrt(trials[0].unfinished().value)], *wins])

    def _slopes(self, sizes: Floats) -> Floats:
        """Every probe moves every figure, up or down. Hadamard's signs keep their effects apart."""
        signs = hadamard(2 ** len(sizes).bit_length())[:, 1 : len(sizes) + 1]
        signs = signs * np.random.default_rng(self._next_game).choice([-1, 1], len(sizes))
        each = max(20, self._games(self.levers.rough(sizes), _PROBING) // (2 * len(signs)))
        gaps = [
            self._measure(self.levers.rough(sizes + _PROBE * row), each)
            - self._measure(self.levers.rough(sizes - _PROBE * row), each, paired=True)
            for row in progress(list(signs), "Probes")
        ]
        slopes: Floats = np.array(gaps).T @ signs / (2 * _PROBE * len(signs))
        slopes[_MIDDLE] = slopes[_TYPICAL]  # the mean moves with the median, and is steadier
        return slopes

    def _solve(
        self, sizes: Floats, played: tuple[Floats, Floats] | None = None, stride: float = np.inf
    ) -> Floats:
        """`played` has the figures that games gave at `sizes`, and their slopes."""

        def misses(new: Floats) -> Floats:
            return self._misses(new, played[0] + played[1] @ (new - sizes) if played else None)

        start, reach = self.levers.within_reach(sizes), self.levers.reach
        bounds = np.maximum(start - stride, -reach), np.minimum(start + stride, reach)
        return np.asarray(least_squares(misses, start, bounds=bounds, max_nfev=60).x)

    def _misses(self, sizes: Floats, figures: Floats | None) -> Floats:
        """The squares of these add up to how bad a board is. With no games, by the exact figures alone."""
        # A small change costs in proportion to its size, which favors few. A large one costs by its square.
        distance = np.sign(sizes) * np.sqrt(np.hypot(1, sizes / _SMALL) - 1 + (sizes / _LARGE) ** 2)
        disorder = self.levers.disorder(sizes).clip(min=0)
        parts: list[Floats | Sequence[float]] = [self._reluctance * distance, disorder / _DISORDER]
        if self._evens == "payback" and len(turns := self.payback.log_turns(sizes)):
            usual = np.median(self.payback.log_turns(self._none))
            target = self.goals.target_payback
            aim = np.log(target) if target else turns.mean() if self._wants_an_end else usual
            parts.append((turns - aim) / _PAYBACK)
        if figures is None:
            return np.concatenate(parts)
        if self._evens == "wins":
            for index, wins in enumerate(np.split(figures[_NEVER_ENDS + 1 :], len(self.strategies))):
                parts.append((wins - wins.mean()) / _WIN_RATE * (1 if index else 2))
        if self._length:
            # The dice alone can move it this much.
            parts.append([max(0, abs(figures[_MIDDLE] - np.log(self._length)) - 0.015) / _LENGTH])
        elif self._length_before is not None:
            parts.append([(figures[_MIDDLE] - self._length_before) / _KEPT_LENGTH])
        return np.concatenate([*parts, [self._overrun(figures) / _UNFINISHED]])

    def _overrun(self, figures: Floats) -> float:
        """It aims under the cap, to leave room for chance."""
        cap = self.goals.most_unfinished
        return 0.0 if cap is None else max(0.0, float(figures[_NEVER_ENDS] - np.sqrt(0.7 * cap)))
