"""Room for a strategy's own workings and tables. It follows the game's record, and the rules never see it."""

from collections.abc import Callable
from typing import Any, TypeVar

from boardmath.core.compiled import inlined
from boardmath.monopoly.engine.record import Game

Space = TypeVar("Space")

SPACES: dict[str, type] = {}


def scratch(space: type[Space]) -> Callable[[Game], Space]:
    """Gives each record one of this class, zeroed, and returns the function that finds it.

    It lasts from one game to the next, so no answer may depend on what an earlier question left there.
    """
    name = f"{space.__module__}.{space.__qualname__}"
    SPACES[name] = space

    @inlined
    def space_of(game: Any) -> Any:
        return game[name]

    space_of.__qualname__ = f"{space.__name__}_of"  # so that it isn't taken for a decision
    return space_of
