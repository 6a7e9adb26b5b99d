from boardmath.core.recipe import Recipe
from boardmath.core.registration import ConfigType, Game
from boardmath.core.reproductions import REPRODUCTIONS
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.exact import published
from boardmath.monopoly.exact.printing import analyze_board, analyze_sweep
from boardmath.monopoly.exact.sweeps.checks import sweep_problems
from boardmath.monopoly.exact.sweeps.config import Sweep, batches
from boardmath.monopoly.exact.tables import balance, building, long_run, sensitivity, short_run, variants
from boardmath.monopoly.exact.tables.income import GROUP_EPT, PROPERTY_EPT
from boardmath.monopoly.exact.tables.landing import LANDING
from boardmath.monopoly.exact.tables.portfolios import FRONTIER, PORTFOLIOS
from boardmath.monopoly.exact.tables.transitions import STATES, TRANSITIONS, transitions
from boardmath.monopoly.exact.tables.views import VIEWS

GAME = Game(
    config_types=[ConfigType(Sweep, sweep_problems)],
    summaries={Board: analyze_board, Sweep: analyze_sweep},
    recipes=[
        Recipe(Board, long_run.LONG_RUN_TABLES, long_run.board_long_run, row_counts=long_run.long_run_counts),
        Recipe(Board, building.BUILDING_TABLES, building.board_building, row_counts=building.building_counts),
        Recipe(Board, [short_run.OPENING, short_run.SETTLING], short_run.opening,
               row_counts=short_run.opening_counts),
        Recipe(Board, [STATES, TRANSITIONS], transitions),
        Recipe(Board, [short_run.RISK], short_run.next_turn_risk, row_counts=short_run.risk_counts),
        Recipe(Board, [balance.BALANCED_RENTS], balance.balanced_rents, reads=[PROPERTY_EPT, balance.BALANCE],
               row_counts=balance.balanced_rent_counts),
        Recipe(Sweep, variants.VARIANT_TABLES, variants.variants_long_run, split=batches,
               row_counts=variants.variant_counts),
        Recipe(Sweep, [PORTFOLIOS, FRONTIER], variants.variants_portfolios, split=batches,
               row_counts=variants.portfolio_counts),
        Recipe(Sweep, [sensitivity.SQUARE_SENSITIVITY, sensitivity.GROUP_SENSITIVITY],
               sensitivity.sensitivity, reads=[variants.SETTINGS, LANDING, GROUP_EPT]),
        Recipe(Board, [REPRODUCTIONS], published.classic_figures, only="us-classic",
               reads=[LANDING]),
        Recipe(Board, [REPRODUCTIONS], published.markovopoly_figures, only="markovopoly",
               reads=[LANDING, PROPERTY_EPT, GROUP_EPT]),
        Recipe(Board, [REPRODUCTIONS], published.four_sided_figures, only="euler-four-sided",
               reads=[LANDING]),
    ],
    views=VIEWS,
)  # fmt: skip
