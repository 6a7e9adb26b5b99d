"""Monopoly's board, which every other part builds on."""

from boardmath.core.registration import Game
from boardmath.inputs.sheets.sheet_type import SheetType
from boardmath.monopoly.board.checks import board_problems, set_aside
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.board.sheet.board import board_keys
from boardmath.monopoly.board.sheet.headings import BOARD_HEADINGS

GAME = Game(
    config_types=[
        SheetType(
            Board,
            board_problems,
            set_aside=set_aside,
            key="squares",
            headings=BOARD_HEADINGS,
            keys_from=board_keys,
            completed_from="us-classic",
        )
    ]
)
