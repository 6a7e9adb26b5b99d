"""Running a game's compiled judge from Python, and reading its figures."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from boardmath.core.intervals import Estimate, around
from boardmath.core.progress import progress
from boardmath.core.sharing import Threads, all_cores, paced
from boardmath.play.judge.docket import PLAN, TRY

Verdict = Literal["close", "accept", "decline", "depends"]
VERDICTS: Sequence[Verdict] = ("close", "accept", "decline", "depends")
AS_STATED = "as stated"
_RUNS_FOR_A_THREAD = 12


@dataclass(frozen=True)
class Figures:
    """By player: win chances, or changes in them."""

    each: tuple[Estimate, ...]
    games: int
    unfinished: float

    def __getitem__(self, player: int) -> Estimate:
        return self.each[player]


class Spread(NamedTuple):
    """Figures under each way of playing on. The first is the position's own."""

    by_way: Mapping[str, Figures]
    verdicts: Mapping[int, Verdict]
    """For each party to a trade."""

    @property
    def main(self) -> Figures:
        return next(iter(self.by_way.values()))

    def range(self, me: int) -> tuple[float, float]:
        values = [each[me].value for each in self.by_way.values()]
        return min(values), max(values)

    def clear_ways(self, me: int) -> tuple[list[str], list[str]]:
        """Those in which the player clearly gains, and those in which they clearly lose."""
        ways = self.by_way.items()
        return [way for way, each in ways if each[me].low > 0], [
            way for way, each in ways if each[me].high < 0
        ]


class Reason(NamedTuple):
    kind: int
    facts: Sequence[int]


def reasons_in(why: Any) -> list[Reason]:
    return [Reason(int(each["kind"]), each["facts"].tolist()) for each in why["each"][: why["count"]]]


def named_ways(stated: Sequence[Any], usual: Mapping[str, Any]) -> dict[str, list[Any]]:
    """The position's own strategies, and then each usual one that they aren't, in every seat."""
    own = {each.describe() for each in stated}
    name = next((way for way, strategy in usual.items() if own == {strategy.describe()}), AS_STATED)
    return {name: list(stated)} | {way: [each] * len(stated) for way, each in usual.items() if way != name}


class Judge(ABC):
    """Takes one question at a time. Its figures depend on the seed, and never on the threads."""

    def __init__(self, cases: Any, ways: Sequence[str], threads: int | None) -> None:
        """`cases` is an array of one record, which has a `docket`. `threads=None` uses every core."""
        self.cases, self.ways, self.threads = cases, list(ways), threads or all_cores()
        self.case, self.docket = cases[0], cases[0]["docket"]
        self._idle: list[Any] = []

    @abstractmethod
    def new_table(self) -> Any:
        """A game's record, for one thread to play on."""

    @abstractmethod
    def _attend(self, table: Any, task: int, first: int, count: int, steps: int) -> int:
        """Calls the entry point. `PLAN` returns the trials that are wanted next, or 0 when it has its answer.

        `TRY` plays so many from the first, pauses after so many steps, and returns how many it finished.
        """

    def ask(self, matter: int, subject: int = 0, *, goes_on: bool = False) -> None:
        slices = self.slices(matter, subject, goes_on=goes_on)
        next(slices, None)  # which may wait for the compiler
        for _ in progress(slices, "Games played", size=int):
            pass

    def slices(self, matter: int, subject: int = 0, *, goes_on: bool = False) -> Iterator[int]:
        """Works on a matter, and yields the trials of each slice. With `goes_on`, on the rest too."""
        docket = self.docket
        docket["matter"], docket["subject"], docket["step"], docket["goes_on"] = matter, subject, 0, goes_on
        docket["hearing"]["games"] = docket["hearing"]["played"] = docket["hearing"]["batch"] = 0
        while trials := self.call(PLAN):
            threads = self.threads if docket["hearing"]["rounds"] else 1
            size = -(-trials // (threads * _RUNS_FOR_A_THREAD)) if threads > 1 else trials
            runs = [range(first, min(trials, first + size)) for first in range(0, trials, size)]
            yield from Threads(threads).map(self.play, runs) if threads > 1 else map(self.play, runs)

    def _table(self) -> Any:
        try:
            return self._idle.pop()
        except IndexError:
            return self.new_table()

    def call(self, task: int) -> int:
        table = self._table()
        answer = self._attend(table, task, 0, 0, 0)
        self._idle.append(table)
        return answer

    def play(self, trials: range) -> int:
        # Python can't answer Ctrl-C until compiled code returns.
        table, done, pace = self._table(), 0, paced(first=256, most=200_000, seconds=0.02)
        while done < len(trials):
            done += self._attend(table, TRY, trials[done], len(trials) - done, next(pace))
        self._idle.append(table)
        return done

    def figures(self, finding: Any, lowest: float = -1.0) -> Figures:
        count = self.docket["players"]
        pairs = zip(finding["value"][:count].tolist(), finding["margin"][:count].tolist(), strict=True)
        each = tuple(around(value, margin, min(value, lowest), max(value, 1)) for value, margin in pairs)
        return Figures(each, int(finding["games"]), float(finding["unfinished"]))

    def spread(self, judged: Any, lowest: float = -1.0) -> Spread:
        by_way = {
            way: self.figures(each, lowest) for way, each in zip(self.ways, judged["by_way"], strict=False)
        }
        parties = (me for me in range(self.docket["players"]) if judged["parties"] >> me & 1)
        return Spread(by_way, {me: VERDICTS[judged["verdicts"][me]] for me in parties})

    def chances(self) -> Spread:
        """Once that matter has been asked. Every other figure is a change from these."""
        return self.spread(self.docket["chances"], 0.0)

    @property
    def favorite(self) -> int:
        return int(self.docket["favorite"])

    def chance_after(self, change: Figures, me: int) -> Estimate:
        """The errors of the chance and of the change are from different dice."""
        now = self.docket["chances"]["by_way"][0]
        value = min(1.0, max(0.0, float(now["value"][me]) + change[me].value))
        return around(value, float(now["margin"][me] ** 2 + change[me].margin ** 2) ** 0.5, 0, 1)

    def found(self, place: int) -> Figures:
        """A finding of the last hearing."""
        return self.figures(self.docket["hearing"]["found"][place])
