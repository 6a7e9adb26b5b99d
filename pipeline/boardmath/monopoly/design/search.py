"""The nearest board that meets the goals, for a whole panel of players.

Each round plays a finished board and some rough ones about it. A forecast is fitted to all the games so far,
and the next board is the best that it sees within a stride. The strides shrink from round to round.
"""

from collections.abc import Callable, Sequence

import numpy as np

from boardmath.core.markov import Floats
from boardmath.core.progress import progress
from boardmath.core.sharing import Threads
from boardmath.monopoly.board.config import LEVERS, Board
from boardmath.monopoly.design import budget
from boardmath.monopoly.design.aims import Aims
from boardmath.monopoly.design.forecast import Forecast, Sample
from boardmath.monopoly.design.goals import evens_wins, wanted_length
from boardmath.monopoly.design.levers import Levers
from boardmath.monopoly.design.panel import panel
from boardmath.monopoly.design.start import other_starts, rough_start
from boardmath.monopoly.design.trial import CHOOSING, Trial, try_out

_STRIDES, _PROBES = (0.35, 0.05), (0.2, 0.07)
"""In the first round and in the last."""
_FAR = 0.02
"""The unevenness that a start must save for each unit of change."""
_PILOT_GAMES = 12


class Search:
    def __init__(
        self, board: Board, effort: float = 1, is_stopped: Callable[[], bool] = lambda: False
    ) -> None:
        self.board, self.effort, self.is_stopped = board, effort, is_stopped
        self.levers, self.panel = Levers(board), panel(board)
        self._dice, self._next_game = np.random.default_rng(board.balance.seed), CHOOSING
        self._samples: list[Sample] = []
        self._turns = [0.0] * len(self.panel)

    def nearest(self) -> Board:
        """Once it is stopped, the best of the boards that it has played."""
        if not self.levers.changes:
            return self.board
        aims, none = Aims(self.levers), self.levers.no_change()
        if not budget.needs_games(self.board):
            return self._finished(aims, none, np.inf, None)
        rounds, boards = budget.rounds_and_boards(self.effort)
        share = budget.search_seconds(self.board, self.effort) / (rounds + 2) / (boards + budget.OWN_SHARE)
        self._play([(self.board, [_PILOT_GAMES] * len(self.panel))])
        self._samples.clear()
        self._play([(self.board, self._games(share))] * (boards + budget.OWN_SHARE))
        if self.is_stopped():
            return self.board
        aims.before = Forecast(self.levers, self._samples, none).at(none[None])
        played, board = [self.board], self._first_board(aims, share)
        for done in progress(np.linspace(0, 1, rounds), "Rounds of the search"):
            stride, probe = (first * (last / first) ** done for first, last in (_STRIDES, _PROBES))
            sizes, games, count = self.levers.made(board), self._games(share), len(self._samples)
            probes = self._probes(round(boards * (1 - done**2 / 2)))
            rough = [self.levers.rough(sizes + probe * each) for each in probes]
            self._play([(each, games) for each in [board] * (boards + budget.OWN_SHARE - len(rough)) + rough])
            played += [board] * (len(self._samples) > count)
            if self.is_stopped() or done == 1:
                break
            board = self._finished(aims, sizes, stride, Forecast(self.levers, self._samples, sizes))
        return min(played, key=lambda each: self._badness(aims, each))

    def _first_board(self, aims: Aims, share: float) -> Board:
        """The start with the most even groups, allowing for how far it is from the original."""
        sizes = rough_start(aims, self.effort, self.is_stopped)
        if evens_wins(self.board):
            starts, count = other_starts(self.levers, sizes), len(self._samples)
            self._play([(self.levers.rough(each), self._games(2 * share)) for each in starts])
            scores = [each.unevenness() + _FAR * abs(each.sizes).mean() for each in self._samples[count:]]
            sizes = starts[int(np.argmin(scores))] if len(scores) == len(starts) else sizes
        return self.levers.finished(sizes)

    def _badness(self, aims: Aims, board: Board) -> float:
        sizes = self.levers.made(board)
        return float(
            aims.badness(sizes[None], Forecast(self.levers, self._samples, sizes), is_finished=True)[0]
        )

    def _finished(self, aims: Aims, sizes: Floats, stride: float, forecast: Forecast | None) -> Board:
        """Rents have the finest steps, so they make up for the rounding of the rest."""
        rounded = self.levers.made(self.levers.finished(aims.best_near(sizes, stride, forecast)))
        strides = np.array([0.2 * (change.lever == "rents") for change in self.levers.changes])
        return self.levers.finished(aims.best_near(rounded, strides, forecast))

    def _probes(self, count: int) -> Floats:
        """In opposite pairs. Each lever moves a little for all the groups, and more for each."""
        kinds = [LEVERS.index(change.lever) for change in self.levers.changes]
        own, shared = (self._dice.choice([-1, 1], (-(-count // 2), n)) for n in (len(kinds), len(LEVERS)))
        half = 0.8 * own + 1.1 * shared[:, kinds]
        return np.vstack([half, -half])[:count]

    def _games(self, seconds: float) -> list[int]:
        return budget.games_in(seconds, self.board, self.panel, self._turns)

    def _play(self, boards: Sequence[tuple[Board, list[int]]]) -> None:
        """Each board on dice of its own, with so many games for each company."""
        first, self._next_game = self._next_game, self._next_game + len(boards) * 10**7

        def play(job: tuple[int, int]) -> Trial:
            (board, games), company = boards[job[0]], job[1]
            return try_out(board, games[company], first + job[0] * 10**7, self.panel[company].players)

        trials: list[Trial] = []
        jobs = list(np.ndindex(len(boards), len(self.panel)))
        for at, trial in enumerate(progress(Threads().map(play, jobs), "Trying the first boards", len(jobs))):
            if self.is_stopped():
                return
            trials.append(trial)
            if len(trials) == len(self.panel):
                unit = wanted_length(self.board.balance)[1]
                self._samples.append(Sample.of(self.levers.made(trial.board), trials, unit))
                if at < len(self.panel):
                    self._turns = [float(each.outcomes["turns"].mean()) for each in trials]
                trials = []
