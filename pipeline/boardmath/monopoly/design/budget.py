"""How many games a search and its comparison play, and how long they will take.

Work is counted in turns, so every machine plays the same games. It grows as the groups do.
"""

from collections.abc import Sequence

import numpy as np

from boardmath.core.sharing import all_cores
from boardmath.core.words import counted
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.design.goals import evens_wins, wants_an_end
from boardmath.monopoly.design.levers import Levers
from boardmath.monopoly.design.panel import Company, examiners, panel
from boardmath.monopoly.design.trial import turn_cost

_SEARCHING, _COMPARING = 6.4, 1.4
"""Seconds of one slow core, for each group and each company."""
_ROUNDS, _BOARDS = 16, 8
OWN_SHARE = 3
"""A finished board gets the games of so many rough ones, and in the later rounds of more."""
_PACE = 0.5
"""The seconds that one of ours takes for each of those."""
_FEWEST_GAMES = 12
_SETTING_OUT = 0.005
"""The seconds for each group and each company that a board takes, however few its games."""


def needs_games(board: Board) -> bool:
    return bool(Levers(board).changes) and (evens_wins(board) or wants_an_end(board.balance))


def rounds_and_boards(effort: float) -> tuple[int, int]:
    """Of a search. More effort tries more boards, so that no one of them takes long."""
    shrunk = min(1, effort) ** 0.25
    return max(2, round(_ROUNDS * shrunk)), max(3, round(_BOARDS * max(shrunk, effort)))


def search_seconds(board: Board, effort: float) -> float:
    return effort * _SEARCHING * _size(board) * max(2, len(panel(board))) * needs_games(board)


def comparison_seconds(board: Board, effort: float) -> float:
    return min(1, effort) * _COMPARING * _size(board) * len(examiners(board))


def _size(board: Board) -> int:
    return max(4, len(board.groups()))


def games_in(seconds: float, board: Board, companies: Sequence[Company], turns: Sequence[float]) -> list[int]:
    """For each company, whose games have so many turns. Slow companies get nearly as many as quick ones."""
    costs = np.maximum(turns, 100) * [turn_cost(board, each.players) for each in companies]
    return [max(_FEWEST_GAMES, int(n)) for n in seconds * costs**-0.3 / (costs**0.7).sum()]


def time_needed(board: Board, effort: float) -> str:
    rounds, boards = rounds_and_boards(effort)
    played = rounds * (boards + OWN_SHARE) * needs_games(board)
    setting_out = _SETTING_OUT * played * _size(board) * len(panel(board))
    playing = _PACE * (search_seconds(board, effort) + comparison_seconds(board, effort))
    seconds = (setting_out + playing) / all_cores()
    if seconds < 45:
        return "under a minute"
    return f"about {counted(round(seconds / 60), 'minute')}"
