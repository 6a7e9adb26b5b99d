from boardmath.catan.board.catanatron.reading import from_catanatron
from boardmath.catan.board.checks.board import board_problems
from boardmath.catan.board.config import CatanBoard
from boardmath.catan.board.generated import GeneratedBoards
from boardmath.core.registration import ConfigType, Game

GAME = Game(
    config_types=[
        ConfigType(CatanBoard, board_problems, foreign=from_catanatron),
        ConfigType(GeneratedBoards, GeneratedBoards.problems),
    ]
)
