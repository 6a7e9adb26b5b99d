"""Room for a strategy's own workings and tables. It follows the game's record, and the rules never see it."""

from collections.abc import Callable
from typing import Any, TypeVar

from boardmath.core.compiled import inlined
from boardmath.monopoly.engine.record import Game

Space = TypeVar("Space")

SPACES: dict[str, type] = {}


def name_of(space: type) -> str:
    """Its field in the record."""
    return f"{space.__module__}.{space.__qualname__}"


def scratch(space: type[Space]) -> Callable[[Game], Space]:
    """Gives each record one of this class, zeroed, and returns the function that finds it.

    It lasts from one game to the next, so no answer may depend on what an earlier question left there.
    """
    name = name_of(space)
    SPACES[name] = space

    @inlined
    def space_of(game: Any) -> Any:
        return game[name]

    space_of.__qualname__ = f"{space.__name__}_of"  # so that it isn't taken for a decision
    return space_of
