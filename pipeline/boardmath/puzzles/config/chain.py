"""The config of a Markov chain."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Annotated, Literal

import numpy as np
from pydantic import BeforeValidator, Field

from boardmath.core.config import Config, Name, Place, Problem, Whole
from boardmath.core.markov import Floats
from boardmath.core.words import suggestion
from boardmath.puzzles.config.fractions import Exact

MAX_STATES = 1_000
MAX_STEP_CELLS = 5_000_000
SUM_TOLERANCE = 1e-6

# Looking for a near name is slow, and a few mistakes are enough to go on with.
_MOST_HINTS = 20

Chances = Annotated[dict[Name, Exact], Field(max_length=MAX_STATES)]


def _certainly(value: object) -> object:
    return {value: 1} if isinstance(value, str | int | float) else value


class MarkovChain(Config):
    """A finite Markov chain."""

    type: Literal["markov-chain"] = "markov-chain"
    transitions: Annotated[dict[Name, Chances], Field(min_length=1, max_length=MAX_STATES)]
    """For each state, the chance of each next state. Those not listed have no chance."""
    start: (
        Annotated[Chances, BeforeValidator(_certainly, json_schema_input_type=Chances | str | int)] | None
    ) = None
    """The first state, or the chance of each. By default, all are equally likely."""
    steps: Annotated[
        tuple[Annotated[Whole, Field(ge=0, le=10**9)], ...], Field(min_length=1, max_length=100)
    ] = (1, 2, 3, 10, 100)
    """The numbers of steps for which to give the chance of going from each state to each other."""
    horizon: Annotated[Whole, Field(ge=0, le=1_000)] = 50
    """How many steps to follow from the start, one by one."""

    @property
    def states(self) -> list[str]:
        return list(self.transitions)

    def matrix(self) -> Floats:
        return np.array([self._spread(row) for row in self.transitions.values()])

    def start_distribution(self) -> Floats:
        return self._spread(self.start or dict.fromkeys(self.transitions, Fraction(1)))

    def _spread(self, chances: Mapping[str, Fraction]) -> Floats:
        spread = np.array([float(chances.get(state, 0)) for state in self.transitions])
        spread /= spread.sum()
        return spread

    def problems(self) -> Iterator[Problem]:
        rows: dict[Place, Chances] = {("transitions", state): row for state, row in self.transitions.items()}
        if self.start is not None:
            rows["start",] = self.start
        unknown = 0
        for place, chances in rows.items():
            for state in chances:
                if state not in self.transitions:
                    unknown += 1
                    near = suggestion(state, self.transitions) if unknown <= _MOST_HINTS else ""
                    hint = near or "; give it a row, with a chance of 1 of staying if it is never left"
                    yield Problem((*place, state), f"'{state}' has no row in transitions{hint}")
            yield from _sum_problems(place, chances)
        if (cells := len(self.transitions) ** 2 * len(set(self.steps))) > MAX_STEP_CELLS:
            yield Problem(
                ("steps",), f"these matrices would have {cells:,} entries; the limit is {MAX_STEP_CELLS:,}"
            )


def _sum_problems(place: Place, chances: Mapping[str, Fraction]) -> Iterator[Problem]:
    if too_high := [state for state, chance in chances.items() if chance > 1]:
        yield from (
            Problem((*place, state), "a chance can't be above 1; write 25% as 0.25") for state in too_high
        )
    elif too_low := [state for state, chance in chances.items() if chance and float(chance) < 1e-300]:
        yield from (Problem((*place, state), "a chance must be 0 or at least 1e-300") for state in too_low)
    elif abs((total := sum(map(float, chances.values()))) - 1) > SUM_TOLERANCE:
        hint = "; a third can be written 1/3" if abs(total - 1) < 0.02 else ""
        yield Problem(place, f"the chances for '{place[-1]}' add up to {total:.8g}, not 1{hint}")
