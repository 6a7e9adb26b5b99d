"""Whole games from the start, as a config."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from boardmath.core.config import Config, Problem
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.engine.config import settings
from boardmath.monopoly.engine.config.settings import Rounds, StrategyChoice
from boardmath.monopoly.engine.record import MAX_PLAYERS
from boardmath.play.tournaments import Games, Reviewed, Seed


class Tournament(Config):
    """Whole games from the start, with seats shuffled every game."""

    references: ClassVar = {"board": Board}

    type: Literal["monopoly-tournament"] = "monopoly-tournament"
    board: Board
    strategies: Annotated[tuple[StrategyChoice, ...], Field(min_length=2, max_length=MAX_PLAYERS)]
    """One for each player: a strategy's name, or a mapping with its parameters."""
    games: Games = 20_000
    max_rounds: Rounds = 500
    """A game that lasts this long is unfinished, and goes to the highest net worth."""
    seed: Seed = 1
    review: Reviewed | None = None
    """Also finds what each kind of decision costs these strategies, and puzzles."""

    def names(self) -> list[str]:
        return settings.player_names(self.strategies)

    def problems(self) -> Iterator[Problem]:
        yield from (settings.unadvisable if self.review else settings.unplayable)(self.board)
        yield from settings.too_much_play(self.games * len(self.strategies) * self.max_rounds)
