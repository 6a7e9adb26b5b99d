"""A position that a program hands over as a dict."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from boardmath.core.config import FORMAT_VERSION
from boardmath.errors import InputError
from boardmath.inputs.mappings import refuse_any, validated
from boardmath.inputs.mistakes import described
from boardmath.monopoly.play.config.position import Position
from boardmath.monopoly.play.config.position_checks import position_problems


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
    refuse_any(position_problems(position))
    return position
