"""The config of a Markov chain."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import BeforeValidator, Field, model_validator
from pydantic.json_schema import SkipJsonSchema

from boardmath.core.config import Config, Name, Place, Problem, Whole
from boardmath.core.markov import Floats
from boardmath.core.words import counted, listed, quoted, suggestion
from boardmath.puzzles.config.fractions import Exact, exact

MAX_STATES = 1_000
MAX_STEP_CELLS = 5_000_000
SUM_TOLERANCE = 1e-6
_WIDEST_ROUNDING = 0.05

# Looking for a near name is slow, and a few mistakes are enough to go on with.
_MOST_HINTS = 20

Chances = Annotated[dict[Name, Exact], Field(max_length=MAX_STATES)]


BY_COLUMNS = "the columns add up to 1 and the rows don't, so each column is read as the chances from a state"


def adds_up(chances: Collection[Fraction]) -> bool:
    """To 1, or as nearly as rounding to the digits shown explains. One digit is too few to tell."""
    gap = abs(sum(map(float, chances)) - 1)
    if gap <= SUM_TOLERANCE:
        return True
    decimals = [each for each in chances if each and 10**6 % each.denominator == 0]
    digits = next(n for n in range(7) if all(10**n % each.denominator == 0 for each in decimals))
    return digits > 1 and gap < min(_WIDEST_ROUNDING, len(decimals) * 0.5 * 10**-digits) - 1e-12


def is_by_columns(matrix: Sequence[Sequence[Fraction]]) -> bool:
    def suits(lines: Iterable[Sequence[Fraction]]) -> bool:
        return all(not any(line) or (max(line) <= 1 and adds_up(line)) for line in lines)

    return not suits(matrix) and suits(zip(*matrix, strict=True))


def _certainly(value: object) -> object:
    return {value: 1} if isinstance(value, str | int | float) else value


def _odd_rows(rows: list[Any]) -> list[int]:
    """The numbers of those that keep a matrix from being square."""
    return [n for n, row in enumerate(rows, 1) if not isinstance(row, list) or len(row) != len(rows)]


def _unless_a_matrix(value: object) -> object:
    if isinstance(value, list):
        message = f"a matrix of {counted(len(value), 'row')} needs as many chances in each"
        raise ValueError(f"{message}; look at row {min(_odd_rows(value), default=1)}")
    return value


class MarkovChain(Config):
    """A finite Markov chain."""

    type: Literal["markov-chain"] = "markov-chain"
    transitions: Annotated[
        dict[Name, Chances],
        Field(min_length=1, max_length=MAX_STATES),
        BeforeValidator(_unless_a_matrix, json_schema_input_type=dict[Name, Chances] | list[list[Exact]]),
    ]
    """For each state, the chance of each next state. Or a list of rows, or the name of a sheet."""
    states: Annotated[tuple[Name, ...], Field(max_length=MAX_STATES)] | None = None
    """The names of a list of rows. By default, they are numbered from 1."""
    is_transposed: SkipJsonSchema[bool] = Field(default=False, exclude=True)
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

    @model_validator(mode="before")
    @classmethod
    def _from_matrix(cls, data: Any) -> Any:
        rows = data.get("transitions") if isinstance(data, dict) else None
        if not isinstance(rows, list) or _odd_rows(rows):
            return data
        names = data.get("states")
        if not (isinstance(names, list) and len(set(map(str, names))) == len(names) == len(rows)):
            names = range(1, len(rows) + 1)  # `problems` reports any others
        try:
            is_transposed = len(rows) <= MAX_STATES and is_by_columns([list(map(exact, row)) for row in rows])
        except ValueError:
            is_transposed = False
        named = [str(name).strip() for name in names]
        lines = zip(named, zip(*rows, strict=True) if is_transposed else rows, strict=True)
        transitions = {
            state: {k: v for k, v in zip(named, row, strict=True) if v != 0 or v is False}
            for state, row in lines
        }
        return data | {"transitions": transitions, "is_transposed": is_transposed}

    @property
    def names(self) -> list[str]:
        return list(self.transitions)

    def matrix(self) -> Floats:
        rows = (row if any(row.values()) else {state: Fraction(1)} for state, row in self.transitions.items())
        return np.array([self._spread(row) for row in rows])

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
        if self.states is not None and sorted(self.states) != sorted(self.transitions):
            states = counted(len(self.transitions), "state")
            yield Problem(("states",), f"this must name each of the {states} once")
        yield from self._assumptions()
        unknown = 0
        for place, chances in rows.items():
            for state in chances:
                if state not in self.transitions:
                    unknown += 1
                    near = suggestion(state, self.transitions) if unknown <= _MOST_HINTS else ""
                    hint = near or "; give it a row, with a chance of 1 of staying if it is never left"
                    yield Problem((*place, state), f"'{state}' has no row in transitions{hint}")
            if any(chances.values()) or place == ("start",):
                yield from _sum_problems(place, chances)
        if (cells := len(self.transitions) ** 2 * len(set(self.steps))) > MAX_STEP_CELLS:
            message = f"these matrices would have {cells:,} entries; the limit is {MAX_STEP_CELLS:,}"
            yield Problem(("steps",), message)

    def _assumptions(self) -> Iterator[Problem]:
        rows, place = self.transitions.items(), ("transitions",)
        if self.is_transposed:
            yield Problem(place, BY_COLUMNS, "notice")
        empty = [quoted(state) for state, row in rows if not any(row.values())]
        if len(empty) == len(rows):
            yield Problem(place, "all the chances add up to 0")
        elif empty:
            message = f"no chance leads on from {listed(empty)}, so the chain stays there for ever"
            yield Problem(place, message, "notice")
        sums = {
            state: sum(map(float, row.values())) for state, row in rows if max(row.values(), default=0) <= 1
        }
        rounded = [s for s, row in rows if abs(sums.get(s, 1) - 1) > SUM_TOLERANCE and adds_up(row.values())]
        if rounded:
            totals = listed((f"{quoted(state)} ({sums[state]:.8g})" for state in rounded), most=6)
            yield Problem(place, f"rescaled to 1, as rounding explains the gap: {totals}", "notice")


def _sum_problems(place: Place, chances: Mapping[str, Fraction]) -> Iterator[Problem]:
    if too_high := [state for state, chance in chances.items() if chance > 1]:
        for state in too_high:
            yield Problem((*place, state), "a chance can't be above 1; write 25% as 0.25")
    elif too_low := [state for state, chance in chances.items() if chance and float(chance) < 1e-300]:
        yield from (Problem((*place, state), "a chance must be 0 or at least 1e-300") for state in too_low)
    elif not adds_up(chances.values()):
        total = sum(map(float, chances.values()))
        hint = "; a third can be written 1/3" if abs(total - 1) < 0.02 else ""
        yield Problem(place, f"the chances for '{place[-1]}' add up to {total:.8g}, not 1{hint}")
