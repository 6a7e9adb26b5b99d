"""The mistakes that a Monopoly board can have."""

from collections.abc import Iterator

from boardmath.config import Problem, suggestion
from boardmath.monopoly.board import Board, CardSquare


def board_problems(board: Board) -> Iterator[Problem]:
    for position, square in enumerate(board.squares):
        if isinstance(square, CardSquare) and square.deck not in board.decks:
            message = f"there is no deck '{square.deck}'{suggestion(square.deck, board.decks)}"
            yield Problem(("squares", position, "deck"), message)
