"""A study of games among experts, as a config."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from boardmath.catan.board.checks.play import island_problems
from boardmath.catan.board.components import MAX_SEATS
from boardmath.catan.board.generated import GeneratedBoards
from boardmath.core.config import Config, Problem, Whole
from boardmath.play.tournaments import Seed


class CatanStudy(Config):
    """What wins among experts: openings, seats, cards, harbors, trading and the robber."""

    references: ClassVar = {"board": GeneratedBoards}

    type: Literal["catan-study"] = "catan-study"
    board: GeneratedBoards
    """The set to play on."""
    players: Annotated[Whole, Field(ge=3, le=MAX_SEATS)] = 4
    boards: Annotated[Whole, Field(ge=4, le=30_000)] = 60
    """How many of the set's boards, from the first."""
    games: Annotated[Whole, Field(ge=4, le=10_000)] = 100
    """On each board. Each is played a second time with gifts."""
    positions: Annotated[Whole, Field(ge=10, le=100_000)] = 600
    """Moves of the robber to judge."""
    seed: Seed = 1

    def problems(self) -> Iterator[Problem]:
        for cause in island_problems(self.board.board, self.players):
            yield Problem(("board",), cause)
        if self.boards > self.board.count:
            yield Problem(("boards",), f"{self.board.name} has only {self.board.count:,} boards")
        if self.boards * self.games > 1_000_000:
            yield Problem(("games",), "a study plays at most 1,000,000 games over all its boards")
