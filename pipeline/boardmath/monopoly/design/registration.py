from boardmath.core.registration import Game, Supplement
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.design import printing, published, tables
from boardmath.monopoly.exact.sweeps.config import Sweep
from boardmath.monopoly.exact.tables.views import named_only

GAME = Game(
    supplements={
        Board: Supplement(printing.board_sections, printing.board_play),
        Sweep: Supplement(printing.sweep_sections, printing.sweep_play),
    },
    recipes=[*tables.RECIPES, published.RECIPE],
    views=[named_only("board_play")],
)
