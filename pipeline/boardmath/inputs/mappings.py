"""Configs and parts of configs that a program hands over as plain Python values."""

import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from pydantic import BaseModel, ValidationError

from boardmath.config import FORMAT_VERSION, Problem
from boardmath.errors import InputError
from boardmath.inputs.limits import MAX_LISTED
from boardmath.inputs.mistakes import described, mistakes_in
from boardmath.inputs.tree import path_of
from boardmath.monopoly.position import Position

Part = TypeVar("Part", bound=BaseModel)

_DEEPEST = 6
"""More levels than a position has. The limit stops at a dict that holds itself."""


def validated(model: type[Part], values: Mapping[str, Any]) -> Part:
    """Raises InputError with every mistake in the values' shape, in the words used for files."""
    values = _plain(values)
    try:
        return model.model_validate(values)
    except ValidationError as error:
        mistakes = mistakes_in(error, model, values)
    raise _refusal(
        Problem(each.place[:-1] if each.is_about_key else each.place, each.message) for each in mistakes
    )


def refuse_any(problems: Iterable[Problem]) -> None:
    if errors := [problem for problem in problems if problem.severity == "error"]:
        raise _refusal(errors)


def position_from(values: Mapping[str, Any], load_board: Callable[[Path], object]) -> Position:
    """A position file's keys as a checked position. `type` may be left out."""
    own = {key: value for key, value in values.items() if key != "$schema"}
    if own.pop("format_version", FORMAT_VERSION) not in range(1, FORMAT_VERSION + 1):
        raise InputError(f"format_version: this boardmath reads up to {FORMAT_VERSION}")
    if "extends" in own:
        raise InputError("extends: only a file can extend another; give the whole position")
    if "board" in own:
        if not isinstance(own["board"], str | os.PathLike):
            raise InputError(f"board: expected a board's name or file, not {described(own['board'])}")
        own["board"] = load_board(Path(own["board"]))
    position = validated(Position, own)
    refuse_any(position.problems())
    return position


def _plain(value: Any, depth: int = _DEEPEST) -> Any:
    """With numpy's numbers as Python's, since other engines often keep their state in arrays."""
    if isinstance(value, Mapping) and depth:
        return {key: _plain(item, depth - 1) for key, item in value.items()}
    if isinstance(value, list | tuple) and depth:
        return [_plain(item, depth - 1) for item in value]
    return value.item() if isinstance(value, np.generic) else value


def _refusal(problems: Iterable[Problem]) -> InputError:
    lines = [f"{path_of(each.place)}: {each.message}" if each.place else each.message for each in problems]
    return InputError("\n".join(lines[:MAX_LISTED]))
