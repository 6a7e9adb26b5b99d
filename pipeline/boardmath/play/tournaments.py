"""What tournaments of every game have in common."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from boardmath.core.config import Model, Whole

MAX_GAMES = 10_000_000
MAX_ROUNDS = 10_000
MAX_SEED = 2**63 - 1

Games = Annotated[Whole, Field(ge=1, le=MAX_GAMES)]
Seed = Annotated[Whole, Field(ge=0, le=MAX_SEED)]


class Reviewed(Model):
    """Some of a tournament's games, put to the judge a decision at a time."""

    games: Annotated[Whole, Field(ge=2, le=1000)] = 12
    """How many, evenly spaced. Each takes some seconds."""
    puzzles: Annotated[Whole, Field(ge=0, le=500)] = 36
    """The most puzzles to take from them."""


def numbered(wanted: Sequence[str]) -> list[str]:
    """Players who would share a name are numbered."""
    counts, names = Counter(wanted), list[str]()
    for name in wanted:
        free = (f"{name} {number}" for number in range(1, 2 * len(wanted)))
        names.append(name if counts[name] == 1 else next(n for n in free if n not in (*names, *wanted)))
    return names
