"""How much a figure hangs on the way that everyone plays on. That is usually more than on the dice."""

from collections.abc import Mapping
from typing import Literal

from boardmath.core.intervals import Estimate
from boardmath.monopoly.engine.config.settings import EXPERT, Strategy

AS_STATED, EXPERTLY, FREELY, RELUCTANTLY = "as stated", "expertly", "freely", "reluctantly"
WAYS = {
    EXPERTLY: EXPERT,
    FREELY: Strategy(strategy="growth"),
    RELUCTANTLY: Strategy(strategy="growth", seller_share=0.8, patience=10),
}
"""How a table might trade."""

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
