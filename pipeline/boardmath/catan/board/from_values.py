"""A board that a program hands over as a dict."""

import os
from collections.abc import Mapping
from typing import Any

from boardmath.catan.board.catanatron.reading import from_catanatron
from boardmath.catan.board.checks.board import board_problems
from boardmath.catan.board.config import CatanBoard
from boardmath.errors import InputError
from boardmath.inputs.mappings import refuse_any, validated
from boardmath.inputs.tree import merged_values
from boardmath.play.positions import load_as


def board_from(given: Mapping[str, Any]) -> CatanBoard:
    try:
        values = from_catanatron(given) or dict(given)
    except ValueError as error:
        raise InputError(str(error)) from error
    if isinstance(values.get("extends"), str | os.PathLike):
        parent = load_as(CatanBoard, values.pop("extends"))
        values = merged_values(parent.model_dump(exclude_unset=True), values)
    board = validated(CatanBoard, values)
    refuse_any(board_problems(board))
    return board
