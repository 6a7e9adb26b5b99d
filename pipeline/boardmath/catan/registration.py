"""Catan: boards, the robber and expansion."""

from boardmath.catan import published
from boardmath.catan.config.board import CatanBoard
from boardmath.catan.config.checks import board_problems
from boardmath.catan.config.generated import GeneratedBoards
from boardmath.catan.printing import analyze_board, analyze_set
from boardmath.catan.tables import odds, recipes
from boardmath.catan.tables.views import VIEWS
from boardmath.core.registration import ConfigType, Game

GAME = Game(
    config_types=[
        ConfigType(CatanBoard, board_problems),
        ConfigType(GeneratedBoards, GeneratedBoards.problems),
    ],
    summaries={CatanBoard: analyze_board, GeneratedBoards: analyze_set},
    recipes=[odds.RECIPE, *recipes.RECIPES, *published.RECIPES],
    views=VIEWS,
)
