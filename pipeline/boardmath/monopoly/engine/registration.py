from boardmath.core.registration import ConfigType, Game
from boardmath.monopoly.engine.config.position import Position
from boardmath.monopoly.engine.config.position_checks import position_problems
from boardmath.monopoly.engine.config.tournament import Tournament

GAME = Game(
    config_types=[ConfigType(Tournament, Tournament.problems), ConfigType(Position, position_problems)]
)
