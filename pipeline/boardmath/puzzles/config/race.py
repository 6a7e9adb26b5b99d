"""The config of Snakes and Ladders, or any race of its kind."""

from typing import Annotated, Literal

from pydantic import Field

from boardmath.core.config import Config, Dice, Whole

MAX_SQUARES = 1_000

Square = Annotated[Whole, Field(ge=0, le=MAX_SQUARES)]


class RaceGame(Config):
    """A race from off the board to its last square, in which nobody has a choice."""

    type: Literal["race-game"] = "race-game"
    squares: Annotated[Whole, Field(ge=1, le=MAX_SQUARES)]
    """How many there are, numbered from 1. Tokens start before the first, on 0."""
    dice: Dice = (6,)
    jumps: dict[Square, Square] = Field(default_factory=dict, max_length=MAX_SQUARES)
    """Each snake and ladder: the square that it starts on, and the one that it leads to."""
    finish: Literal["exact", "bounce", "past"] = "exact"
    """A throw past the last square is lost (`exact`), counts back from it (`bounce`), or wins (`past`)."""
    players: Annotated[Whole, Field(ge=1, le=20)] = 2
