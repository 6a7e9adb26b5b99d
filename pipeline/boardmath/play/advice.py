"""What advice on any game has: whom it is for, and how its figures hang on the way that everyone plays on.

That way usually matters more than the dice do.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, Generic, Literal

from boardmath.core.intervals import Estimate
from boardmath.play.engine import Start
from boardmath.play.play_outs import PlayOuts

AS_STATED = "as stated"
Ruling = Literal["accept", "decline", "depends"]


class Spread:
    """One figure under each way of playing on. The first is the position's own."""

    def __init__(self, by_way: Mapping[str, Estimate]) -> None:
        self.by_way = by_way
        self.main = next(iter(by_way.values()))

    @property
    def range(self) -> tuple[float, float]:
        """With only the evaluator's figure to go by, its interval."""
        values = [each.value for each in self.by_way.values()]
        return (min(values), max(values)) if len(values) > 1 else (self.main.low, self.main.high)

    @property
    def gains(self) -> list[str]:
        """The ways in which it is clearly above 0."""
        return [way for way, each in self.by_way.items() if each.low > 0]

    @property
    def losses(self) -> list[str]:
        return [way for way, each in self.by_way.items() if each.high < 0]

    @property
    def ruling(self) -> Ruling:
        if self.gains and self.losses:
            return "depends"
        return "accept" if self.gains or (self.main.value > 0 and not self.losses) else "decline"


class Advice(ABC, Generic[Start]):
    """Each part of it is worked out when it is first asked for."""

    ways: ClassVar[Mapping[str, Any]]
    """The usual ways of playing on, by name: in each, every player has that strategy."""

    def __init__(
        self, names: Sequence[str], strategies: Sequence[Any], player: int | None, quick: bool
    ) -> None:
        """With a `player`, it is for that player alone. If `quick`, no game is played."""
        self.names, self.strategies, self.player, self.quick = list(names), strategies, player, quick
        self.everyone = range(len(names))

    @abstractmethod
    def play_outs_among(self, strategies: Sequence[Any]) -> PlayOuts[Start]: ...

    @cached_property
    def other_ways(self) -> dict[str, PlayOuts[Start]]:
        stated = {each.describe() for each in self.strategies}
        return {
            way: self.play_outs_among([strategy] * len(self.names))
            for way, strategy in self.ways.items()
            if not self.quick and stated != {strategy.describe()}
        }

    def spreads(
        self, main: Sequence[Estimate], figures_by: Callable[[PlayOuts[Start]], Sequence[Estimate]]
    ) -> list[Spread]:
        """For each player: their figure under the position's own way of playing on, and under the others."""
        own = next((way for way in self.ways if way not in self.other_ways), AS_STATED)
        by_way = {own: main} | {way: figures_by(each) for way, each in self.other_ways.items()}
        return [Spread({way: figures[me] for way, figures in by_way.items()}) for me in self.everyone]
