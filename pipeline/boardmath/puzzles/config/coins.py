"""The config of a set of coins."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Annotated, Any, Literal

from pydantic import Field, WithJsonSchema, model_validator

from boardmath.core.amounts import parts_of
from boardmath.core.config import Config, Name, Problem, Whole
from boardmath.puzzles.counting import counting_work
from boardmath.puzzles.fewest import fewest_work

MAX_AMOUNT = 10**18
MAX_TABLE_CELLS = 10_000_000

# Each is some seconds of work. The second is also bytes of memory.
_MOST_ADDITIONS = 100_000_000
_MOST_COMPARISONS = 500_000_000
_MOST_DECIMALS = 8

Coin = Annotated[Whole, Field(ge=1, le=10**9), WithJsonSchema({"type": "number", "exclusiveMinimum": 0})]
Amount = Annotated[Whole, Field(ge=0, le=MAX_AMOUNT), WithJsonSchema({"type": "number", "minimum": 0})]


def _number(value: object) -> Decimal | None:
    text = parts_of(str(value))["digits"] if isinstance(value, str) else repr(value)
    is_number = re.fullmatch(r"\d{0,19}\.?\d{1,9}(e-0\d)?", text) and not str(value).startswith("-")
    return Decimal(text) if is_number else None


def _decimals_in(value: object) -> int:
    """0 for one that has too many, which is then refused as no whole number."""
    number = _number(value)
    digits = -int(number.normalize().as_tuple().exponent) if number else 0
    return digits if 0 < digits <= _MOST_DECIMALS else 0


class CoinSet(Config):
    """Coins or notes, and the amounts to pay with them."""

    type: Literal["coins"] = "coins"
    coins: Annotated[tuple[Coin, ...], Field(min_length=1, max_length=100)]
    """The value of each coin or note, in the smallest unit or with decimals."""
    unit: Name | None = None
    """What that unit is called."""
    supplies: dict[Coin, Amount] = Field(default_factory=dict, max_length=100)
    """How many there are of each coin. Those not listed are unlimited."""
    up_to: Annotated[Amount, Field(le=1_000_000)] = 100
    """Every amount from 0 to this is worked out."""
    also: Annotated[tuple[Amount, ...], Field(max_length=100)] = ()
    """Single amounts beyond it."""

    decimals: Annotated[Whole, Field(ge=0, le=_MOST_DECIMALS)] = 0
    """How many to show amounts with. Coins written with decimals set it, and are counted in the last one."""

    @model_validator(mode="before")
    @classmethod
    def _in_smallest_units(cls, data: Any) -> Any:
        if not (isinstance(data, dict) and isinstance(coins := data.get("coins"), list)):
            return data
        if not (digits := max((_decimals_in(coin) for coin in coins), default=0)):
            return data
        digits = max(2, digits)

        def scaled(value: Any) -> Any:
            if isinstance(value, list):
                return list(map(scaled, value))
            if (number := _number(value)) is None:
                return value
            if (units := number.scaleb(digits)) != units.to_integral_value():
                raise ValueError(f"{value} has more decimals than the coins' {digits}")
            return int(units)

        changed = {key: scaled(data[key]) for key in ("coins", "up_to", "also") if key in data}
        if isinstance(data.get("supplies"), dict):
            changed["supplies"] = {scaled(coin): held for coin, held in data["supplies"].items()}
        return data | changed | {"decimals": digits}

    def written(self, amount: int) -> str:
        return f"{Decimal(amount).scaleb(-self.decimals):f}"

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
            limit = f"with {len(self.coins)} coins the limit is {MAX_TABLE_CELLS // len(self.coins):,}"
            yield Problem(("up_to",), f"{limit}; put larger amounts under 'also'")
        if not found:
            yield from self._work_problems()

    def _coin_problems(self) -> Iterator[Problem]:
        for index, coin in enumerate(self.coins):
            if coin in self.coins[:index]:
                message = f"{self.written(coin)} is listed twice; to say how many there are, use 'supplies'"
                yield Problem(("coins", index), message)
        for coin in self.supplies:
            if coin not in self.coins:
                message = f"there is a supply of {self.written(coin)}, which is not one of the coins"
                yield Problem(("supplies", str(coin)), message)

    def _work_problems(self) -> Iterator[Problem]:
        coins, additions, comparisons = self.ascending, 0.0, 0
        for amount in self.single_amounts:
            additions += counting_work(amount, coins, self.supplies)
            comparisons += (work := fewest_work(amount, coins, self.supplies))
            if additions > _MOST_ADDITIONS or max(work, comparisons / 10) > _MOST_COMPARISONS:
                advice = "use fewer or smaller amounts, coins or limited supplies"
                place = ("also", self.also.index(amount))
                yield Problem(place, f"it would take too long to reach {amount:,}; {advice}")
                return
