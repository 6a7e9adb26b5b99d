"""A balanced board beside the original, on dice that the search never saw."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from boardmath.core.progress import progress
from boardmath.core.sharing import Threads
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.design import budget
from boardmath.monopoly.design.levers import Levers
from boardmath.monopoly.design.panel import Company, examiners
from boardmath.monopoly.design.payback import Payback
from boardmath.monopoly.design.trial import REPORTING, Trial, try_out

_MOST_GAMES, _PILOT_GAMES, _PASSES = 20_000, 50, 8


@dataclass(frozen=True)
class Comparison:
    trials: dict[Company, tuple[Trial, Trial]]
    """Before and after. The designer's own strategy is first."""
    paybacks: dict[str, tuple[float | None, float | None]]

    @property
    def own(self) -> tuple[Trial, Trial]:
        return next(iter(self.trials.values()))


def compare(
    before: Board, after: Board, effort: float = 1, is_stopped: Callable[[], bool] = lambda: False
) -> Comparison:
    """It plays every company in each of several passes. Once it is stopped, it ends after that pass."""
    companies, boards = examiners(before), [before] if after == before else [before, after]
    jobs = [(board, at) for at in range(len(companies)) for board in boards]
    trials: list[Trial] = []

    def play_up_to(games: Sequence[int]) -> list[Trial]:
        def more(job: int) -> Trial:
            (board, at), played = jobs[job], trials[job].outcomes if trials else ()
            new = try_out(board, games[at] - len(played), REPORTING + len(played), companies[at].players)
            return Trial(board, np.concatenate([played, new.outcomes])) if trials else new

        return list(Threads().map(more, range(len(jobs))))

    trials = play_up_to([_PILOT_GAMES] * len(companies))
    turns = [trial.outcomes["turns"].mean() for trial in trials[:: len(boards)]]
    afforded = budget.games_in(budget.comparison_seconds(before, effort) / 2, before, companies, turns)
    wanted = np.clip(np.round(afforded, -2), 2 * _PILOT_GAMES, _MOST_GAMES).astype(int)
    passes = max(1, round(_PASSES * min(1, effort)))
    for done in progress(range(1, passes + 1), "Comparing the boards"):
        trials = play_up_to((_PILOT_GAMES + (wanted - _PILOT_GAMES) * done // passes).tolist())
        if is_stopped():
            break
    pairs = zip(trials[:: len(boards)], trials[len(boards) - 1 :: len(boards)], strict=True)
    old, new = (Payback(Levers(board)).turns() for board in (before, after))
    return Comparison(
        dict(zip(companies, pairs, strict=True)), {each: (old[each], new[each]) for each in old}
    )
