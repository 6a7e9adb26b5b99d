"""A position that a program hands over as a dict."""

import os
from collections.abc import Callable, Mapping
from functools import lru_cache
from numbers import Integral
from pathlib import Path
from typing import Any

from boardmath.core.config import FORMAT_VERSION
from boardmath.errors import InputError
from boardmath.inputs.mappings import refuse_any, validated
from boardmath.inputs.mistakes import described
from boardmath.monopoly.board.checks import board_problems
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.engine.config.position import Position
from boardmath.monopoly.engine.config.position_checks import position_problems
from boardmath.play.records import within


def position_from(values: Mapping[str, Any], load_board: Callable[[Path], object]) -> Position:
    """A position file's keys as a checked position. `type` may be left out, and the rules may be looser."""
    own = {key: value for key, value in values.items() if key != "$schema"}
    if own.pop("format_version", FORMAT_VERSION) not in range(1, FORMAT_VERSION + 1):
        raise InputError(f"format_version: this boardmath reads up to {FORMAT_VERSION}")
    if "extends" in own:
        raise InputError("extends: only a file can extend another; give the whole position")
    if isinstance(own.get("board"), Mapping):
        with within("board"):
            own["board"] = board_from(own["board"])
    elif "board" in own:
        if not isinstance(own["board"], str | os.PathLike):
            raise InputError(f"board: expected a board's name or file, not {described(own['board'])}")
        own["board"] = load_board(Path(own["board"]))
    if isinstance(own.get("players"), list | tuple):
        own["players"] = [{**each, "cash": 0} if overdraft(each) else each for each in own["players"]]
    position = validated(Position, own)
    refuse_any(position_problems(position, lenient=True))
    return position


def board_from(values: Mapping[str, Any]) -> Board:
    board = validated(Board, values)
    _check(board.model_dump_json())
    return board


@lru_cache(maxsize=8)
def _check(board_json: str) -> None:
    refuse_any(board_problems(Board.model_validate_json(board_json)))


def overdraft(player: object) -> int:
    """Some engines let cash fall below 0 before they raise it."""
    cash = player.get("cash") if isinstance(player, Mapping) else None
    return -int(cash) if isinstance(cash, Integral) and int(cash) < 0 else 0
