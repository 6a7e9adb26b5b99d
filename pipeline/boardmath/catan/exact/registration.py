from boardmath.catan.board.config import CatanBoard
from boardmath.catan.board.generated import GeneratedBoards
from boardmath.catan.exact import published
from boardmath.catan.exact.printing import analyze_board, analyze_set
from boardmath.catan.exact.tables import purchases, recipes, robber
from boardmath.catan.exact.tables.views import VIEWS
from boardmath.core.registration import Game

GAME = Game(
    summaries={CatanBoard: analyze_board, GeneratedBoards: analyze_set},
    recipes=[robber.RECIPE, *recipes.RECIPES, *purchases.RECIPES, *published.RECIPES],
    views=VIEWS,
)
