from boardmath.dataset.recipe import ConfigType, Game
from boardmath.monopoly.game.tournament import Tournament
from boardmath.monopoly.position import Position

GAME = Game(
    config_types=[
        ConfigType(Tournament, lambda config, rows_of: []),
        ConfigType(Position, lambda config, rows_of: []),
    ]
)
