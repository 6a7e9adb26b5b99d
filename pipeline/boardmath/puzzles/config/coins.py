"""The config of a set of coins."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from boardmath.core.config import Config, Name, Problem, Whole
from boardmath.puzzles.maths.counting import counting_work
from boardmath.puzzles.maths.fewest import fewest_work

MAX_AMOUNT = 10**18
MAX_TABLE_CELLS = 10_000_000

# Each is some seconds of work. The second is also bytes of memory.
_MOST_ADDITIONS = 100_000_000
_MOST_COMPARISONS = 500_000_000

Coin = Annotated[Whole, Field(ge=1, le=10**9)]
Amount = Annotated[Whole, Field(ge=0, le=MAX_AMOUNT)]


class CoinSet(Config):
    """Coins or notes, and the amounts to pay with them."""

    type: Literal["coins"] = "coins"
    coins: Annotated[tuple[Coin, ...], Field(min_length=1, max_length=100)]
    """The value of each coin or note, in the smallest unit."""
    unit: Name | None = None
    """What that unit is called."""
    supplies: dict[Coin, Amount] = Field(default_factory=dict, max_length=100)
    """How many there are of each coin. Those not listed are unlimited."""
    up_to: Annotated[Whole, Field(ge=0, le=1_000_000)] = 100
    """Every amount from 0 to this is worked out."""
    also: Annotated[tuple[Amount, ...], Field(max_length=100)] = ()
    """Single amounts beyond it."""

    @property
    def ascending(self) -> list[int]:
        return sorted(self.coins)

    @property
    def single_amounts(self) -> list[int]:
        return sorted({amount for amount in self.also if amount > self.up_to})

    def problems(self) -> Iterator[Problem]:
        found = list(self._coin_problems())
        yield from found
        if self.up_to * len(self.coins) > MAX_TABLE_CELLS:
            most = MAX_TABLE_CELLS // len(self.coins)
            yield Problem(
                ("up_to",),
                f"with {len(self.coins)} coins the limit is {most:,}; put larger amounts under 'also'",
            )
        if not found:
            yield from self._work_problems()

    def _coin_problems(self) -> Iterator[Problem]:
        for index, coin in enumerate(self.coins):
            if coin in self.coins[:index]:
                yield Problem(
                    ("coins", index), f"{coin} is listed twice; to say how many there are, use 'supplies'"
                )
        for coin in self.supplies:
            if coin not in self.coins:
                yield Problem(
                    ("supplies", str(coin)), f"there is a supply of {coin}, which is not one of the coins"
                )

    def _work_problems(self) -> Iterator[Problem]:
        coins, additions, comparisons = self.ascending, 0.0, 0
        for amount in self.single_amounts:
            additions += counting_work(amount, coins, self.supplies)
            comparisons += (work := fewest_work(amount, coins, self.supplies))
            if (
                additions > _MOST_ADDITIONS
                or work > _MOST_COMPARISONS
                or comparisons > 10 * _MOST_COMPARISONS
            ):
                yield Problem(
                    ("also", self.also.index(amount)),
                    f"it would take too long to reach {amount:,}; "
                    "use fewer or smaller amounts, coins or limited supplies",
                )
                return
