from boardmath.catan.engine.config import CatanTournament
from boardmath.catan.studies import published, tables
from boardmath.catan.studies.config import CatanStudy
from boardmath.catan.studies.printing import analyze_study, analyze_tournament
from boardmath.core.registration import ConfigType, Game

GAME = Game(
    config_types=[ConfigType(CatanStudy, CatanStudy.problems)],
    summaries={CatanTournament: analyze_tournament, CatanStudy: analyze_study},
    recipes=[*tables.RECIPES, published.RECIPE],
)
