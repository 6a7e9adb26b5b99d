"""Strategies, and whole games from the start, as configs."""

from collections.abc import Iterator
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BeforeValidator, Field

from boardmath.catan.board.checks.play import island_problems
from boardmath.catan.board.components import MAX_SEATS
from boardmath.catan.board.config import CatanBoard
from boardmath.catan.board.generated import GeneratedBoards
from boardmath.catan.strategies import StrategyName
from boardmath.core.config import Config, Model, Name, Problem
from boardmath.play.tournaments import Games, Reviewed, Seed, numbered


def _lower(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


class Strategy(Model):
    strategy: Annotated[StrategyName, BeforeValidator(_lower)]
    trades: bool = True
    """Whether it trades with other players."""
    name: Name | None = None
    """What the results call this player."""

    def describe(self) -> str:
        return self.strategy if self.trades else f"{self.strategy}, no trades"


def _named(value: Any) -> Any:
    return {"strategy": value} if isinstance(value, str) else value


StrategyChoice = Annotated[Strategy, BeforeValidator(_named, json_schema_input_type=StrategyName | Strategy)]


class CatanTournament(Config):
    """Whole games from an empty island, with seats shuffled every game."""

    references: ClassVar = {"board": CatanBoard | GeneratedBoards}

    type: Literal["catan-tournament"] = "catan-tournament"
    board: CatanBoard | GeneratedBoards
    """A board, whose pieces are cleared away, or a generated set."""
    strategies: Annotated[tuple[StrategyChoice, ...], Field(min_length=2, max_length=MAX_SEATS)]
    """One for each player: a strategy's name, or a mapping."""
    games: Games = 1000
    seed: Seed = 1
    review: Reviewed | None = None
    """Also finds what each kind of decision costs these strategies, and puzzles."""

    def names(self) -> list[str]:
        return numbered([each.name or each.describe() for each in self.strategies])

    def problems(self) -> Iterator[Problem]:
        board = self.board.board if isinstance(self.board, GeneratedBoards) else self.board
        for cause in island_problems(board, len(self.strategies)):
            yield Problem(("board",), cause)
