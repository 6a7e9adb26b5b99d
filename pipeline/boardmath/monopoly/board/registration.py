from boardmath.core.registration import ConfigType, Game
from boardmath.monopoly.board.config.board import Board
from boardmath.monopoly.board.config.checks import board_problems

GAME = Game(config_types=[ConfigType(Board, board_problems)])
