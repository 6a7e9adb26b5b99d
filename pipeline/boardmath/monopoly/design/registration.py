from boardmath.core.recipe import Recipe
from boardmath.core.registration import Game, Supplement
from boardmath.core.reproductions import REPRODUCTIONS
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.design import published
from boardmath.monopoly.design.printing import summary
from boardmath.monopoly.design.tables import recipes
from boardmath.monopoly.design.tables.play import BOARD_PLAY, GROUP_WINS, REMEDIES
from boardmath.monopoly.exact.sweeps.config import Sweep
from boardmath.monopoly.exact.tables.views import named_only

GAME = Game(
    supplements={
        Board: Supplement(summary.board_sections, summary.board_play),
        Sweep: Supplement(summary.sweep_sections, summary.sweep_play),
    },
    recipes=[
        Recipe(Board, [BOARD_PLAY, GROUP_WINS], recipes.board_frames, row_counts=recipes.board_counts,
               warm_up=recipes.warm_up),
        Recipe(Board, [REMEDIES], recipes.remedy_frame, row_counts=recipes.remedy_counts),
        Recipe(Sweep, [BOARD_PLAY, GROUP_WINS], recipes.variant_frames, split=recipes.played_batches,
               row_counts=recipes.variant_counts),
        Recipe(Board, [REPRODUCTIONS], published.no_trade_figures, only="us-classic"),
    ],
    views=[named_only("board_play")],
)  # fmt: skip
