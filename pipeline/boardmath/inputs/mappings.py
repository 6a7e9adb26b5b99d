"""Configs and parts of configs that a program hands over as plain Python values."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

import numpy as np
from pydantic import BaseModel, ValidationError

from boardmath.core.config import Problem
from boardmath.core.words import as_typed
from boardmath.errors import InputError
from boardmath.inputs.limits import MAX_LISTED
from boardmath.inputs.mistakes import mistakes_in
from boardmath.inputs.tree import path_of

Part = TypeVar("Part", bound=BaseModel)

_DEEPEST = 6
"""Deeper values are left as they are, so that a dict may hold itself."""


def validated(model: type[Part], values: Mapping[str, Any]) -> Part:
    """Raises InputError with every mistake in the values' shape, in the words used for files."""
    values = _plain(values)
    try:
        return model.model_validate(values)
    except ValidationError as error:
        mistakes = mistakes_in(error, model, values)
    raise _refusal(Problem(each.subject, each.message) for each in mistakes)


def refuse_any(problems: Iterable[Problem]) -> None:
    if errors := [problem for problem in problems if problem.severity == "error"]:
        raise _refusal(errors)


def _plain(value: Any, depth: int = _DEEPEST) -> Any:
    """With text as a file's would be, and numpy's numbers as Python's: other engines often keep arrays."""
    if isinstance(value, str):
        return as_typed(value)
    if isinstance(value, Mapping) and depth:
        return {_plain(key, 0): _plain(item, depth - 1) for key, item in value.items()}
    if isinstance(value, list | tuple) and depth:
        return [_plain(item, depth - 1) for item in value]
    return value.item() if isinstance(value, np.generic) else value


def _refusal(problems: Iterable[Problem]) -> InputError:
    lines = [f"{path_of(each.place)}: {each.message}" if each.place else each.message for each in problems]
    return InputError("\n".join(lines[:MAX_LISTED]))
