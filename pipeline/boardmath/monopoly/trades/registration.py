from boardmath.core.recipe import Recipe
from boardmath.core.registration import ConfigType, Game
from boardmath.core.reproductions import REPRODUCTIONS
from boardmath.monopoly.board.config.board import Board
from boardmath.monopoly.play.config.position import Position
from boardmath.monopoly.play.config.study import Study
from boardmath.monopoly.play.config.tournament import Tournament
from boardmath.monopoly.play.tables.games import GROUP_TRAP, TOURNAMENT_WINS
from boardmath.monopoly.trades.config.study import TradeStudy
from boardmath.monopoly.trades.published import claims
from boardmath.monopoly.trades.published.figures import split_orange_figures
from boardmath.monopoly.trades.tables.ahead import APPROACH_ORDERS
from boardmath.monopoly.trades.tables.claims import TRADE_CLAIMS
from boardmath.monopoly.trades.tables.growth import BEST_GROUPS, GROWTH_NPV, growth_counts, growth_tables
from boardmath.monopoly.trades.tables.recipes import (
    POSITION_TABLES,
    analyze_position,
    position_counts,
    position_tables,
)
from boardmath.monopoly.trades.tables.standing import POSITION_PLAYERS
from boardmath.monopoly.trades.tables.study import (
    ACCEPTANCE_RULES,
    FAIR_TRADE_OUTCOMES,
    IMPACT_SHARES,
    STUDY_POSITIONS,
    STUDY_TABLES,
    STUDY_TRADES,
)
from boardmath.monopoly.trades.tables.study_recipes import analyze_trade_study, study_counts, study_tables
from boardmath.monopoly.trades.tables.trades import TRADE_EFFECTS, TRADE_SEARCHES

GAME = Game(
    config_types=[ConfigType(TradeStudy, TradeStudy.problems)],
    summaries={Position: analyze_position, TradeStudy: analyze_trade_study},
    recipes=[
        Recipe(Board, [GROWTH_NPV, BEST_GROUPS], growth_tables, row_counts=growth_counts),
        Recipe(Position, POSITION_TABLES, position_tables, shares_work=True, row_counts=position_counts),
        Recipe(TradeStudy, STUDY_TABLES, study_tables, shares_work=True, row_counts=study_counts),
        Recipe(Position, [REPRODUCTIONS], split_orange_figures, only="split-orange",
               reads=[POSITION_PLAYERS, TRADE_EFFECTS]),
        Recipe(Board, [TRADE_CLAIMS], claims.board_claims, only="us-classic",
               reads=[GROWTH_NPV, BEST_GROUPS]),
        Recipe(Position, [TRADE_CLAIMS], claims.scenario_claims, only="split-orange",
               reads=[POSITION_PLAYERS, TRADE_EFFECTS, APPROACH_ORDERS]),
        Recipe(Position, [TRADE_CLAIMS], claims.search_claims, only="ventnor-for-water-works",
               reads=[TRADE_SEARCHES]),
        Recipe(TradeStudy, [TRADE_CLAIMS], claims.study_claims, only="mid-game-trades",
               reads=[STUDY_POSITIONS, STUDY_TRADES, FAIR_TRADE_OUTCOMES, ACCEPTANCE_RULES, IMPACT_SHARES]),
        Recipe(Study, [TRADE_CLAIMS], claims.trap_claims, only="classic-games", reads=[GROUP_TRAP]),
        Recipe(Tournament, [TRADE_CLAIMS], claims.tournament_claims, only="four-strategies",
               reads=[TOURNAMENT_WINS]),
    ],
)  # fmt: skip
