"""Positions as a program gives them to a bot or to `win_chances`."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from boardmath.core.config import Config, type_names
from boardmath.errors import InputError
from boardmath.games import CATALOG
from boardmath.inputs.mistakes import described

GivenPosition = str | os.PathLike[str] | Mapping[str, Any]
Wanted = TypeVar("Wanted", bound=Config)


def load(path: str | os.PathLike[str]) -> Config:
    # A board's warnings would otherwise be printed at every move.
    return CATALOG.load(Path(path), notify=lambda message: None)


def load_as(wanted: type[Wanted], path: str | os.PathLike[str]) -> Wanted:
    config = load(path)
    if not isinstance(config, wanted):
        raise InputError(f"{path} is of type {config.type}, not {type_names(wanted)}")
    return config


def read(given: object, wanted: type[Wanted], from_values: Callable[[Mapping[str, Any]], Wanted]) -> Wanted:
    if isinstance(given, wanted):
        return given
    if isinstance(given, Mapping):
        return from_values(given)
    if isinstance(given, str | os.PathLike):
        return load_as(wanted, given)
    raise InputError(f"a position is a file, a built-in name or a dict, not {described(given)}")
