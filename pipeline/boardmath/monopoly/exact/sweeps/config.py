"""A sweep as a config, and its variants, which are made only when they are needed."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field, JsonValue

from boardmath.core.config import Config, Name, Whole, errors_in
from boardmath.errors import InputError
from boardmath.monopoly.board.checks import board_problems
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.exact.frontier import Portfolio, every_portfolio, singles_and_all
from boardmath.monopoly.exact.sweeps.settings import changed, find_setting, label

MAX_VARIANTS = 1_000_000
_BATCH_SQUARES = 8000  # 200 classic boards

Values = Annotated[tuple[JsonValue, ...], Field(min_length=1, max_length=10_000)]
Portfolios = Annotated[
    tuple[Annotated[tuple[Name, ...], Field(min_length=1, max_length=1000)], ...], Field(max_length=1024)
]


class Sweep(Config):
    """One board for each combination of some settings' values."""

    references: ClassVar = {"board": Board}

    type: Literal["monopoly-sweep"] = "monopoly-sweep"
    board: Board
    """The board to vary."""
    vary: dict[Name, Values] = Field(min_length=1, max_length=50)
    """Each setting, and the values to try. Settings look like `dice`, `rules.jail_turns`,
    `squares.Boardwalk.price`, `groups.orange.rent_percent` and `decks.chance.go_to_jail.copies`."""
    portfolios: Literal["singles-and-all", "every", "none"] | Portfolios = "singles-and-all"
    """Which portfolios get frontiers: each group alone and all together, every one, none, or a list."""
    games: Annotated[Whole, Field(ge=0, le=200_000)] = 0
    """Games to play on each variant, with the board's `balance` settings."""

    @property
    def size(self) -> int:
        return math.prod(map(len, self.vary.values()))

    def portfolios_of(self, variant: Board) -> list[Portfolio]:
        groups = list(variant.groups())
        if isinstance(self.portfolios, str):
            choose = {"singles-and-all": singles_and_all, "every": every_portfolio}.get(self.portfolios)
            return choose(groups) if choose else []
        wanted = [set(each) for each in self.portfolios if set(each) <= set(groups)]
        return list(dict.fromkeys(tuple(group for group in groups if group in each) for each in wanted))


Choice = Sequence[int]
"""For each setting of a sweep, the index of one of its values."""


class Variants:
    """Makes a sweep's variants. They are numbered with the last setting changing fastest."""

    def __init__(self, sweep: Sweep) -> None:
        self.sweep = sweep
        self.data = sweep.board.model_dump()
        self.settings = [find_setting(sweep.board, self.data, name) for name in sweep.vary]
        self.values = list(sweep.vary.values())

    def choice(self, number: int) -> Choice:
        indexes = []
        for values in reversed(self.values):
            number, index = divmod(number, len(values))
            indexes.append(index)
        return indexes[::-1]

    def chosen(self, choice: Choice) -> dict[str, Any]:
        return {name: values[i] for (name, values), i in zip(self.sweep.vary.items(), choice, strict=True)}

    def board(self, choice: Choice) -> Board:
        data, chosen = self.data, self.chosen(choice)
        for setting in self.settings:
            data = changed(data, setting, chosen[setting.name])
        settings = ",".join(f"{name}={label(value)}" for name, value in chosen.items())
        currency = self.sweep.currency or self.sweep.board.currency
        labels = {"name": f"{self.sweep.name}/{settings}", "title": None, "note": None, "currency": currency}
        return Board.model_validate(data | labels)


@dataclass(frozen=True)
class Batch:
    """Some of a sweep's variants: a piece of work."""

    sweep: Sweep
    numbers: range

    def boards(self) -> list[Board]:
        variants = Variants(self.sweep)
        return [variants.board(variants.choice(number)) for number in self.numbers]

    def checked_boards(self) -> list[Board]:
        """A vast sweep can hold a bad combination that was not among those tried when it was loaded."""
        boards = self.boards()
        for board in boards:
            if errors := errors_in(board_problems(board)):
                raise InputError(f"the variant {board.name} is not a valid board: {errors[0]}")
        return boards


def batches(sweep: Sweep) -> Iterator[Batch]:
    """Pieces that each give about as many rows as 200 classic boards with their usual portfolios."""
    portfolios = len(sweep.portfolios_of(sweep.board))
    usual = len(sweep.board.groups()) + 1
    weight = max(len(sweep.board.squares), 40) * max(portfolios / usual, 1) ** 1.5
    return batches_of(sweep, max(int(_BATCH_SQUARES / weight), 1))


def batches_of(sweep: Sweep, step: int) -> Iterator[Batch]:
    return (Batch(sweep, range(start, min(start + step, sweep.size))) for start in range(0, sweep.size, step))
