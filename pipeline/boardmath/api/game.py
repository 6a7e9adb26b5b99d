"""A game of any of the played games, a decision at a time."""

import os
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from boardmath.core.config import Model, Name, Whole
from boardmath.core.words import quoted
from boardmath.errors import InputError
from boardmath.inputs.mappings import validated
from boardmath.inputs.mistakes import described
from boardmath.play.positions import GivenPosition, load_kept
from boardmath.play.records import is_record, read_json, within
from boardmath.play.registration import game_claiming, game_of_record, played_games
from boardmath.play.steward import NOBODY, Steward, seat_of
from boardmath.play.tournaments import Seed

USUAL_PLAYERS = 4


class _Arguments(Model):
    seed: Seed
    count: Annotated[Whole, Field(ge=0, le=1000, alias="players")] = USUAL_PLAYERS


class _Names(Model):
    players: tuple[Name, ...]


class Game:
    """A game of Monopoly or Catan. It throws the dice itself, and waits at each decision."""

    __module__ = "boardmath"  # so that a pickle names only the public API
    __slots__ = ("_seed", "_steward")

    def __init__(
        self, start: GivenPosition, players: int | Sequence[str] = USUAL_PLAYERS, seed: int = 1
    ) -> None:
        """`start` is a board, a position or a record: a file, a built-in name or a dict.

        `players` is a count or their names, for a start that has none of its own.
        """
        self._seed = validated(_Arguments, {"seed": seed}).seed
        self._steward = _steward_for(start, _checked(players), self._seed)
        self._steward.go_live()

    def __repr__(self) -> str:
        return f"<Game: {f'won by {self.winner}' if self.player is None else f'{self.player} to decide'}>"

    @property
    def players(self) -> list[str]:
        """Their names, in the order of play."""
        return list(self._steward.names)

    @property
    def player(self) -> str | None:
        """Whose decision it is, or None when the game is over."""
        steward = self._steward
        return None if steward.asked == NOBODY else steward.names[steward.asked]

    @property
    def winner(self) -> str | None:
        """None until the game is over. At the round limit, it is whoever is ahead."""
        steward = self._steward
        return steward.names[steward.winner] if steward.asked == NOBODY else None

    @property
    def question(self) -> dict[str, Any] | None:
        """The `kind` of decision, and what it is about, such as an offer's `transfers`."""
        return None if self.player is None else self._steward.question()

    def moves(self) -> list[dict[str, Any]]:
        """The legal moves. Offers and bids are a short menu."""
        return self._steward.moves()

    def play(self, move: Mapping[str, Any]) -> None:
        """Makes any legal move, and goes on to the next decision. Any other raises InputError."""
        self._steward.play(move)

    def hint(self, strategy: str = "expert") -> dict[str, Any]:
        """The move that the strategy would make."""
        if self.player is None:
            raise self._steward.refusal("", "", ())
        return self._steward.hint(strategy)

    def position(self, player: str | None = None) -> dict[str, Any]:
        """As `win_chances` takes it. Given a player, it only counts the cards that they can't see."""
        return self._steward.position(None if player is None else seat_of(self._steward.names, player))

    def record(self) -> dict[str, Any]:
        """The game so far, for JSON, with the dice and cards as they fell."""
        return self._steward.record()

    def copy(self) -> "Game":
        """An independent copy, with the same dice to come."""
        other = object.__new__(Game)
        other._seed, other._steward = self._seed, self._steward.copy()
        return other

    def __copy__(self) -> "Game":
        return self.copy()

    def __deepcopy__(self, _: object) -> "Game":
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return Game, (self.record(), USUAL_PLAYERS, self._seed)


def env(board: GivenPosition, players: int | Sequence[str] = USUAL_PLAYERS) -> Any:
    """A PettingZoo AEC environment, for whatever a `Game` can start from. It needs the extra `env`."""
    from boardmath.api.environment import Environment

    return Environment(partial(Game, board, players))


def _checked(players: Any) -> int | tuple[str, ...] | None:
    """None for the usual count, which gives way to a start's own players."""
    if not isinstance(players, list | tuple):
        count = validated(_Arguments, {"seed": 0, "players": players}).count
        return None if count == USUAL_PLAYERS else count
    names = validated(_Names, {"players": players}).players
    for place, name in enumerate(names):
        if name.casefold() in (each.casefold() for each in names[:place]):
            raise InputError(f"players: {quoted(name)} is there twice")
    return names


def _steward_for(start: object, players: int | tuple[str, ...] | None, seed: int) -> Steward:
    if isinstance(start, Mapping):
        if is_record(start):
            return game_of_record(start).resumed(start, seed)
        return game_claiming(start).steward(start, players, seed)
    if not isinstance(start, str | os.PathLike):
        raise InputError(f"a game starts from a file, a built-in name or a dict, not {described(start)}")
    if (
        (file := Path(start)).suffix.lower() == ".json"
        and file.is_file()
        and is_record(saved := read_json(file))
    ):
        with within(file):
            return _steward_for(saved, players, seed)
    config = load_kept(start)
    for game in played_games().values():
        if config.type in game.start_types:
            return game.steward(config, players, seed, os.fspath(start))
    raise InputError(f"{start} is of type {config.type}, which is neither a board nor a position to play")
