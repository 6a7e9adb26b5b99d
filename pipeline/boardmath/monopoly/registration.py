from boardmath.dataset.recipe import ConfigType, Game
from boardmath.monopoly.board import Board

GAME = Game(config_types=[ConfigType(Board, lambda board, rows_of: [])])
