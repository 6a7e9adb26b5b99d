from boardmath.catan.config.board import CatanBoard
from boardmath.catan.config.checks import board_problems
from boardmath.catan.config.generated import GeneratedBoards, batches
from boardmath.catan.printing import analyze_board, analyze_set
from boardmath.catan.published import odds_figures, worked_examples
from boardmath.catan.tables import odds, recipes
from boardmath.catan.tables.expansion import EXPANSION_FRONTIER, EXPANSION_OPTIONS
from boardmath.catan.tables.views import VIEWS
from boardmath.core.recipe import Recipe
from boardmath.core.registration import ConfigType, Game
from boardmath.core.reproductions import REPRODUCTIONS

_ODDS = [odds.ROBBER_ODDS, odds.ROBBER_KNIGHTS, odds.ROBBER_BLOCKS, odds.EFFICIENCY_GRID]
_BOARDS = recipes.BOARD_TABLES
_EXPANSION = [EXPANSION_OPTIONS, EXPANSION_FRONTIER]

GAME = Game(
    config_types=[
        ConfigType(CatanBoard, board_problems),
        ConfigType(GeneratedBoards, GeneratedBoards.problems),
    ],
    summaries={CatanBoard: analyze_board, GeneratedBoards: analyze_set},
    recipes=[
        Recipe(None, _ODDS, odds.odds_tables, row_counts=odds.odds_row_counts),
        Recipe(CatanBoard, _BOARDS, recipes.board_tables, row_counts=recipes.board_row_counts),
        Recipe(CatanBoard, _EXPANSION, recipes.board_expansion),
        Recipe(
            GeneratedBoards, _BOARDS, recipes.batch_tables, split=batches, row_counts=recipes.batch_row_counts
        ),
        Recipe(GeneratedBoards, _EXPANSION, recipes.batch_expansion, split=batches),
        Recipe(None, [REPRODUCTIONS], odds_figures, reads=[odds.ROBBER_ODDS]),
        Recipe(CatanBoard, [REPRODUCTIONS], worked_examples, only="catan-beginner"),
    ],
    views=VIEWS,
)
