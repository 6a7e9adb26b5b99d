from boardmath.catan.engine.config import CatanTournament
from boardmath.core.registration import ConfigType, Game

GAME = Game(config_types=[ConfigType(CatanTournament, CatanTournament.problems)])
