"""What a designer asks of a board, as its `balance` settings and the command's options give it."""

from collections.abc import Mapping
from typing import Any

from boardmath.inputs.mappings import refuse_any, validated
from boardmath.monopoly.board.checks import board_problems
from boardmath.monopoly.board.config import Balance, Board
from boardmath.monopoly.engine.config.settings import unplayable

MAX_ROUNDS = 500
"""A game that lasts this long is taken never to end."""
MAX_GROUPS = 40
"""The search has three figures to find for each."""
EVEN_ENOUGH = 0.08
"""A spread of win rates."""
NEAR_ENOUGH = 0.1
"""A share of a length or a payback."""
SLOWER_THAN_BEFORE, SLOWER_THAN_USUAL = 1.25, 1.15
"""A group has become a trap if its payback passes both: of its own before, and of the median group's."""


def with_goals(board: Board, options: Mapping[str, Any]) -> Board:
    """Raises InputError if they don't suit the board."""
    goals = board.balance.model_dump()
    if options.keys() & {"rounds", "minutes"}:
        goals |= {"rounds": None, "minutes": None}
    if "target_payback" in options:
        goals["even_out"] = None
    board = board.model_copy(update={"balance": validated(Balance, goals | dict(options))})
    refuse_any([*board_problems(board), *unplayable(board)])
    return board


def evened_out(goals: Balance) -> str:
    return goals.even_out or ("payback" if goals.target_payback else "wins")


def evens_wins(board: Board) -> bool:
    return evened_out(board.balance) == "wins" and len(board.groups()) > 1


def wants_an_end(goals: Balance) -> bool:
    return bool(goals.rounds or goals.minutes) or goals.most_unfinished is not None


def wanted_length(goals: Balance) -> tuple[int | None, str]:
    """Of the median game, and its unit."""
    return goals.rounds or goals.minutes, "minutes" if goals.minutes else "rounds"


def is_played(board: Board) -> bool:
    return board.balance.games != 0 and not any(unplayable(board))
