"""What a game registers in order to be played, and finding the game that a config belongs to."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from boardmath.core.config import Config
from boardmath.core.parts import Parts
from boardmath.core.words import quoted
from boardmath.errors import InputError
from boardmath.games import PLAYED
from boardmath.play.generations import Course, Settings
from boardmath.play.positions import load
from boardmath.play.steward import Steward

if TYPE_CHECKING:
    from boardmath.play.contest import Contest
    from boardmath.play.review.story import Story

Players = int | tuple[str, ...] | None
"""A count or their names. None leaves it to the start."""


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
    start_types: Sequence[str]
    """The types of config that a game can start from."""
    record_type: str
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
    def steward(self, start: Any, players: Players, seed: int, path: str | None = None) -> Steward:
        """For a config, or a dict with its keys. `path` is the name or file that it was given by."""

    @abstractmethod
    def resumed(self, record: Mapping[str, Any], seed: int) -> Steward:
        """At the end of the record. The seed is for the dice that are still to come."""

    @abstractmethod
    def story(self, saved: Mapping[str, Any]) -> "Story":
        """Of a record, or of what another program saved."""

    @abstractmethod
    def record_schema(self) -> dict[str, Any]: ...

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


def game_claiming(values: Any) -> PlayedGame:
    """For a dict with a config's keys. What no game claims is left to the first, to say what is wrong."""
    games = list(played_games().values())
    return next((game for game in games if isinstance(values, Mapping) and _claims(game, values)), games[0])


def _claims(game: PlayedGame, values: Mapping[str, Any]) -> bool:
    if "type" in values:
        return bool(values["type"] == game.position_type)
    if isinstance(parent := values.get("extends"), str | os.PathLike):
        return load(parent).type == game.position_type
    return any(key in values for key in game.position_keys)


def game_of_record(saved: Any) -> PlayedGame:
    games = played_games().values()
    kind = saved.get("type") if isinstance(saved, Mapping) else None
    if game := next((each for each in games if kind == each.record_type), None):
        return game
    found = f"this is a {quoted(kind)}, not" if kind else "this isn't"
    raise InputError(
        f"{found} a {' or a '.join(each.record_type for each in games)}, or a game that Catanatron saved"
    )


def story_of(saved: Any) -> "Story":
    is_foreign = isinstance(saved, Mapping) and "type" not in saved and "player_state" in saved
    return (game_claiming(saved) if is_foreign else game_of_record(saved)).story(saved)
