"""What a game registers in order to be played, and finding the game that a config belongs to."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from boardmath.core.config import Config
from boardmath.core.parts import Parts
from boardmath.games import PLAYED
from boardmath.play.generations import Course, Settings

if TYPE_CHECKING:
    from boardmath.play.contest import Contest


@dataclass(frozen=True)
class Question:
    """The options of `simulate` or `advise`. None leaves a setting to the config."""

    file: Path
    games: int | None = None
    seed: int | None = None
    max_rounds: int | None = None
    threads: int | None = None
    player: str | None = None
    strategy: str | None = None
    precision: float | None = None
    search: bool = True
    brief: bool = False
    quick: bool = False
    full: bool = False

    def given(self, *names: str) -> dict[str, Any]:
        return {name: value for name in names if (value := getattr(self, name)) is not None}


class Answer(NamedTuple):
    """Advice, which is worked out only in the form that is wanted."""

    in_words: Callable[[], Parts]
    as_json: Callable[[], dict[str, Any]]


class PlayedGame(ABC):
    """Its methods import what they need, so that a question about one game loads nothing of another."""

    position_type: str
    tournament_type: str
    position_keys: Sequence[str] = ()
    """Any of these marks a dict with no `type` as one of its positions."""
    strategies: Sequence[str]
    training = Settings()

    @abstractmethod
    def contest(self, config: Any, asked: Question, trade: Any) -> "Contest[Any, Any]":
        """A tournament, or a position after any one of its trades."""

    @abstractmethod
    def advice(self, position: Any, asked: Question) -> Answer: ...

    @abstractmethod
    def win_chances(self, position: Any) -> dict[str, float]:
        """For a position's config, or a dict with its keys."""

    @abstractmethod
    def plainly(self, position: Any) -> tuple[dict[str, Any], str]:
        """The position as the site's JSON, and in words, anything that bears on advice and is left out."""

    @abstractmethod
    def course(self) -> Course:
        """How its evaluator is trained."""


def played_games() -> dict[str, PlayedGame]:
    return {name: import_module(f"boardmath.{name}.play").GAME for name in PLAYED}


def game_with(config: Config, *, or_tournament: bool = False) -> PlayedGame | None:
    """The game of which the config is a position."""
    for game in played_games().values():
        if config.type == game.position_type or (or_tournament and config.type == game.tournament_type):
            return game
    return None
