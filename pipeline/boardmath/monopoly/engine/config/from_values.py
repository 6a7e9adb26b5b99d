"""A position that a program hands over as a dict."""

import os
from collections.abc import Callable, Mapping
from numbers import Integral
from pathlib import Path
from typing import Any

from boardmath.core.config import FORMAT_VERSION
from boardmath.errors import InputError
from boardmath.inputs.mappings import refuse_any, validated
from boardmath.inputs.mistakes import described
from boardmath.monopoly.engine.config.position import Position
from boardmath.monopoly.engine.config.position_checks import position_problems


def position_from(values: Mapping[str, Any], load_board: Callable[[Path], object]) -> Position:
    """A position file's keys as a checked position. `type` may be left out, and the rules may be looser."""
    own = {key: value for key, value in values.items() if key != "$schema"}
    if own.pop("format_version", FORMAT_VERSION) not in range(1, FORMAT_VERSION + 1):
        raise InputError(f"format_version: this boardmath reads up to {FORMAT_VERSION}")
    if "extends" in own:
        raise InputError("extends: only a file can extend another; give the whole position")
    if "board" in own:
        if not isinstance(own["board"], str | os.PathLike):
            raise InputError(f"board: expected a board's name or file, not {described(own['board'])}")
        own["board"] = load_board(Path(own["board"]))
    if isinstance(own.get("players"), list | tuple):
        own["players"] = [{**each, "cash": 0} if overdraft(each) else each for each in own["players"]]
    position = validated(Position, own)
    refuse_any(position_problems(position, lenient=True))
    return position


def overdraft(player: object) -> int:
    """Some engines let cash fall below 0 before they raise it."""
    cash = player.get("cash") if isinstance(player, Mapping) else None
    return -int(cash) if isinstance(cash, Integral) and int(cash) < 0 else 0
