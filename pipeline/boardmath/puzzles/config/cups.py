"""The config of a mixing puzzle, and its pours, in exact fractions."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, ConfigDict, Field

from boardmath.core.config import Config, Model, Name, Problem, Whole
from boardmath.core.progress import progress
from boardmath.core.words import suggestion
from boardmath.puzzles.config.fractions import Exact

MAX_POURS = 2_000
MAX_ROWS = 100_000
MAX_DIGITS = 2_000
MAX_VOLUME = 10**18

Cups = dict[str, dict[str, Fraction]]
"""How much of each liquid is in each cup."""

_Liquids = Annotated[dict[Name, Exact], Field(max_length=50)]
_TOO_LONG = 10**MAX_DIGITS
_MOST_BITS = 100_000_000


def _name_the_liquids(cups: Any) -> Any:
    if not isinstance(cups, dict):
        return cups
    return {cup: held if isinstance(held, dict) else {cup: held} for cup, held in cups.items()}


class Pour(Model):
    """Some of one cup, well stirred, goes into another. Give `amount` or `share`."""

    model_config = ConfigDict(serialize_by_alias=True)

    origin: Name = Field(alias="from")
    """The cup that is poured from."""
    to: Name
    """The cup that is poured into."""
    amount: Exact | None = None
    """How much is poured."""
    share: Exact | None = None
    """The part of the cup that is poured, from 0 to 1."""

    def volume(self, cups: Cups) -> Fraction:
        return self.amount or (self.share or Fraction(0)) * sum(cups[self.origin].values())

    def made(self, cups: Cups) -> Cups:
        """The cups afterwards. Each liquid moves in proportion to its share."""
        source, volume = cups[self.origin], self.volume(cups)
        part = volume and volume / sum(source.values())
        return cups | {
            self.origin: {liquid: held * (1 - part) for liquid, held in source.items()},
            self.to: {liquid: held + source[liquid] * part for liquid, held in cups[self.to].items()},
        }


class Mixing(Config):
    """Cups of liquids, and pours between them."""

    type: Literal["mixing"] = "mixing"
    cups: Annotated[
        dict[Name, _Liquids],
        Field(min_length=1, max_length=50),
        BeforeValidator(_name_the_liquids, json_schema_input_type=dict[str, Exact | _Liquids]),
    ]
    """What each cup holds: an amount of a liquid named after the cup, or an amount of each liquid."""
    pours: Annotated[tuple[Pour, ...], Field(max_length=MAX_POURS)]
    """The pours, in order."""
    rounds: Annotated[Whole, Field(ge=1, le=MAX_POURS)] = 1
    """How many times to go through them."""
    unit: Name | None = None
    """What amounts are measured in."""

    @property
    def liquids(self) -> list[str]:
        return list(
            dict.fromkeys(liquid for cup in self.cups.values() for liquid, held in cup.items() if held)
        )

    @property
    def steps(self) -> int:
        return len(self.pours) * self.rounds

    @property
    def content_rows(self) -> int:
        return (self.steps + 1) * len(self.cups) * len(self.liquids)

    def first_cups(self) -> Cups:
        liquids = self.liquids
        return {
            name: {each: cup.get(each, Fraction(0)) for each in liquids} for name, cup in self.cups.items()
        }

    def problems(self) -> Iterator[Problem]:
        yield from [*self._pour_problems(), *self._size_problems()] or self._problems_on_the_way()

    def _pour_problems(self) -> Iterator[Problem]:
        for at, pour in enumerate(self.pours):
            for key, cup in (("from", pour.origin), ("to", pour.to)):
                if cup not in self.cups:
                    yield Problem(("pours", at, key), f"there is no cup '{cup}'{suggestion(cup, self.cups)}")
            if pour.origin == pour.to:
                yield Problem(("pours", at, "to"), "a cup can't be poured into itself")
            if (pour.amount is None) == (pour.share is None):
                yield Problem(("pours", at), "a pour needs an amount or a share, and not both")
            if (pour.share or 0) > 1:
                yield Problem(("pours", at, "share"), "a share can't be above 1")

    def _size_problems(self) -> Iterator[Problem]:
        place = ("rounds",) if self.rounds > 1 else ("pours",)
        if not self.liquids:
            yield Problem(("cups",), "every cup is empty")
        for name, cup in self.cups.items():
            if sum(cup.values()) > MAX_VOLUME:
                yield Problem(("cups", name), f"a cup can start with at most {MAX_VOLUME:,}")
        if self.steps > MAX_POURS:
            yield Problem(place, f"that is {self.steps:,} pours in all; the limit is {MAX_POURS:,}")
        elif self.content_rows > MAX_ROWS:
            yield Problem(
                place, f"steps × cups × liquids is {self.content_rows:,}; the limit is {MAX_ROWS:,}"
            )

    def _problems_on_the_way(self) -> Iterator[Problem]:
        cups, bits = self.first_cups(), 0
        for step, pour in enumerate(progress(self.pours * self.rounds, "Pours checked")):
            turn, at = divmod(step, len(self.pours))
            when = f"in round {turn + 1}, " if turn else ""
            if (volume := pour.volume(cups)) > (held := sum(cups[pour.origin].values())):
                cause = f"{when}'{pour.origin}' holds only {float(held):.10g} by now"
                yield Problem(("pours", at, "amount"), cause)
                return
            cups = pour.made(cups)
            amounts = [volume, *(held for cup in cups.values() for held in cup.values())]
            sizes = [max(amount.as_integer_ratio()) for amount in amounts]
            bits += sum(size.bit_length() for size in sizes)
            if max(sizes) >= _TOO_LONG or bits > _MOST_BITS:
                yield Problem(("pours", at), f"{when}the exact fractions grow too long; use fewer pours")
                return
