"""The config of Snakes and Ladders, or any race of its kind."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from boardmath.core.config import Config, Dice, Problem, Whole
from boardmath.core.words import listed
from boardmath.puzzles.racing import MOST_MEAN_TURNS, Race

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

    def race(self) -> Race:
        return Race(self.squares, self.dice, self.jumps, self.finish)

    def problems(self) -> Iterator[Problem]:
        found = list(self._jump_problems())
        if self.finish == "bounce" and sum(self.dice) > self.squares + 1:
            found.append(Problem(("finish",), f"a throw of {sum(self.dice)} could bounce back off the start"))
        yield from found
        if any(problem.severity == "error" for problem in found):
            return
        fate = self.race().fate()
        if not fate.p_finish:
            yield Problem(("jumps" if self.jumps else "dice",), "no token can ever reach the last square")
        elif not fate.longest <= MOST_MEAN_TURNS:
            message = (
                f"from some squares it takes over {MOST_MEAN_TURNS:,} turns on average, which is the limit"
            )
            yield Problem(("jumps" if self.jumps else "dice",), message)
        elif fate.traps:
            message = f"a token can never finish from square {listed(fate.traps, 'or', most=6)}"
            yield Problem(("finish",), f"{message}, so some games never end", "warning")

    def _jump_problems(self) -> Iterator[Problem]:
        for start, end in self.jumps.items():
            place = ("jumps", str(start))
            if not 0 < start < self.squares:
                yield Problem(place, f"a jump must start on a square from 1 to {self.squares - 1}")
            elif end > self.squares:
                yield Problem(place, f"there is no square {end}; the last is {self.squares}")
            elif end == start:
                yield Problem(place, "this jump leads to its own square")
            elif end in self.jumps:
                yield Problem(place, f"another jump starts on {end}, but a turn takes only one", "warning")
