from boardmath.core.registration import ConfigType, Game
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.exact import printing, published
from boardmath.monopoly.exact.sweeps.checks import sweep_problems
from boardmath.monopoly.exact.sweeps.config import Sweep
from boardmath.monopoly.exact.tables import balance, building, landing, long_run, sweeps, views

GAME = Game(
    config_types=[ConfigType(Sweep, sweep_problems)],
    summaries={Board: printing.analyze_board, Sweep: printing.analyze_sweep},
    recipes=[
        long_run.RECIPE,
        building.RECIPE,
        *landing.RECIPES,
        balance.RECIPE,
        *sweeps.RECIPES,
        *published.RECIPES,
    ],
    views=views.VIEWS,
)
