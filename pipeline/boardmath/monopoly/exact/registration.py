from boardmath.core.recipe import Recipe
from boardmath.core.registration import ConfigType, Game
from boardmath.core.reproductions import REPRODUCTIONS
from boardmath.monopoly.board.config.board import Board
from boardmath.monopoly.exact import published
from boardmath.monopoly.exact.config.checks import sweep_problems
from boardmath.monopoly.exact.config.sweep import Sweep, batches
from boardmath.monopoly.exact.printing import analyze_board, analyze_sweep
from boardmath.monopoly.exact.tables.balance import (
    BALANCE,
    BALANCED_RENTS,
    balanced_rent_counts,
    balanced_rents,
)
from boardmath.monopoly.exact.tables.building import BUILDING_TABLES, board_building, building_counts
from boardmath.monopoly.exact.tables.frontiers import FRONTIER, PORTFOLIOS
from boardmath.monopoly.exact.tables.income import GROUP_EPT, PROPERTY_EPT
from boardmath.monopoly.exact.tables.landing import LANDING
from boardmath.monopoly.exact.tables.long_run import LONG_RUN_TABLES, board_long_run, long_run_counts
from boardmath.monopoly.exact.tables.sensitivity import GROUP_SENSITIVITY, SQUARE_SENSITIVITY, sensitivity
from boardmath.monopoly.exact.tables.short_run import (
    OPENING,
    RISK,
    SETTLING,
    next_turn_risk,
    opening,
    opening_counts,
    risk_counts,
)
from boardmath.monopoly.exact.tables.variants import (
    SETTINGS,
    VARIANT_TABLES,
    variant_counts,
    variants_frontiers,
    variants_long_run,
)
from boardmath.monopoly.exact.tables.views import VIEWS

GAME = Game(
    config_types=[ConfigType(Sweep, sweep_problems)],
    summaries={Board: analyze_board, Sweep: analyze_sweep},
    recipes=[
        Recipe(Board, LONG_RUN_TABLES, board_long_run, row_counts=long_run_counts),
        Recipe(Board, BUILDING_TABLES, board_building, row_counts=building_counts),
        Recipe(Board, [OPENING, SETTLING], opening, row_counts=opening_counts),
        Recipe(Board, [RISK], next_turn_risk, row_counts=risk_counts),
        Recipe(Board, [BALANCED_RENTS], balanced_rents, reads=[PROPERTY_EPT, BALANCE],
               row_counts=balanced_rent_counts),
        Recipe(Sweep, VARIANT_TABLES, variants_long_run, split=batches, row_counts=variant_counts),
        Recipe(Sweep, [PORTFOLIOS, FRONTIER], variants_frontiers, split=batches),
        Recipe(Sweep, [SQUARE_SENSITIVITY, GROUP_SENSITIVITY], sensitivity,
               reads=[SETTINGS, LANDING, GROUP_EPT]),
        Recipe(Board, [REPRODUCTIONS], published.classic_figures, only="us-classic",
               reads=[LANDING, PROPERTY_EPT, FRONTIER]),
        Recipe(Board, [REPRODUCTIONS], published.markovopoly_figures, only="markovopoly",
               reads=[LANDING, PROPERTY_EPT, GROUP_EPT]),
        Recipe(Board, [REPRODUCTIONS], published.four_sided_figures, only="euler-four-sided",
               reads=[LANDING]),
    ],
    views=VIEWS,
)  # fmt: skip
