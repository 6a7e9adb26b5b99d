"""What a game offers in order to be played a decision at a time."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from boardmath.core.words import listed, quoted, suggestion
from boardmath.errors import InputError

Action = dict[str, Any]
NOBODY = -1


class Steward(ABC):
    """One game. Until `go_live` it is being replayed, and every throw and card must be given as a move."""

    names: Sequence[str]
    order: Sequence[int]
    """The players, from the one who moved first."""
    asked: int
    """The player whose decision it is, or NOBODY once the game is over."""

    @abstractmethod
    def go_live(self) -> None: ...

    @abstractmethod
    def moves(self) -> list[Action]: ...

    @abstractmethod
    def play(self, move: Mapping[str, Any]) -> None:
        """An illegal move raises InputError, and changes nothing."""

    @abstractmethod
    def hint(self, strategy: str) -> Action: ...

    @abstractmethod
    def question(self) -> dict[str, Any]:
        """Its `kind`, and whatever the position doesn't say about it."""

    @abstractmethod
    def position(self, seen_by: int | None = None) -> dict[str, Any]: ...

    @property
    @abstractmethod
    def winner(self) -> int:
        """NOBODY until the game is over."""

    @property
    @abstractmethod
    def is_cut_short(self) -> bool:
        """Whether it ended at the round limit."""

    @property
    @abstractmethod
    def turns(self) -> int: ...

    @abstractmethod
    def record(self) -> dict[str, Any]: ...

    @abstractmethod
    def copy(self) -> Self: ...

    @abstractmethod
    def observe(self, me: int) -> NDArray[np.float32]:
        """What the player can see, with the seats counted from their own. Its length never changes."""

    @abstractmethod
    def slots(self) -> tuple[list[int], int]:
        """A number for each of `moves`, which means the same in every position, and how many there can be."""

    def refusal(self, words: str, action: str, legal: Iterable[str], cause: str = "") -> InputError:
        if self.asked == NOBODY:
            return InputError(f"the game is over: {self.names[self.winner]} has won")
        name, actions = self.names[self.asked], list(dict.fromkeys(legal))
        if action not in actions:
            cause = f"the legal actions are {listed(map(quoted, actions))}"
        return InputError(f"{name} can't {words} now{': ' * bool(cause)}{cause}")


def seat_of(names: Sequence[str], name: object) -> int:
    if name not in names:
        hint = suggestion(str(name), names) or f"; the players are {listed(names)}"
        raise InputError(f"there is no player {quoted(name)}{hint}")
    return names.index(name)
