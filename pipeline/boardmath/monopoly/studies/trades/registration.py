from boardmath.core.recipe import Recipe
from boardmath.core.registration import ConfigType, Game
from boardmath.core.reproductions import REPRODUCTIONS
from boardmath.core.table import tables_in
from boardmath.monopoly.advice.tables import standing
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.engine.config.position import Position
from boardmath.monopoly.engine.config.tournament import Tournament
from boardmath.monopoly.studies import published
from boardmath.monopoly.studies.config import Study
from boardmath.monopoly.studies.printing import analyze_position, analyze_trade_study
from boardmath.monopoly.studies.tables import growth, measures, positions
from boardmath.monopoly.studies.tables import trade_study as study
from boardmath.monopoly.studies.tables.recipes import compile_engine
from boardmath.monopoly.studies.tables.tournaments import GROUP_TRAP, TOURNAMENT_WINS
from boardmath.monopoly.studies.trades import claims, findings
from boardmath.monopoly.studies.trades.claims import TRADE_CLAIMS
from boardmath.monopoly.studies.trades.config import TradeStudy

_GROWTH = [growth.GROWTH_NPV, growth.BEST_GROUPS]
_WINS = [standing.POSITION_PLAYERS, measures.TRADE_EFFECTS]

GAME = Game(
    config_types=[ConfigType(TradeStudy, TradeStudy.problems)],
    summaries={Position: analyze_position, TradeStudy: analyze_trade_study},
    recipes=[
        Recipe(Board, _GROWTH, growth.growth_tables, row_counts=growth.growth_counts),
        Recipe(Position, measures.POSITION_TABLES, positions.position_tables,
               row_counts=positions.position_counts, warm_up=compile_engine, seconds=lambda position: 3),
        Recipe(TradeStudy, tables_in(study), findings.study_tables, shares_work=True,
               row_counts=findings.study_counts, warm_up=compile_engine,
               seconds=lambda study: study.positions / 8),
        Recipe(Position, [REPRODUCTIONS], published.split_orange_figures, only="split-orange", reads=_WINS),
        Recipe(Board, [TRADE_CLAIMS], claims.board_claims, only="us-classic", reads=_GROWTH),
        Recipe(Position, [TRADE_CLAIMS], claims.scenario_claims, only="split-orange",
               reads=[*_WINS, measures.APPROACH_ORDERS]),
        Recipe(Position, [TRADE_CLAIMS], claims.search_claims, only="ventnor-for-water-works"),
        *(Recipe(TradeStudy, [TRADE_CLAIMS], claims.study_claims, only=name,
                 reads=[study.STUDY_POSITIONS, study.STUDY_TRADES, study.FAIR_TRADE_OUTCOMES,
                        study.ACCEPTANCE_RULES, study.IMPACT_SHARES])
          for name in ("mid-game-trades", "expert-trades")),
        *(Recipe(Study, [TRADE_CLAIMS], claims.trap_claims, only=name, reads=[GROUP_TRAP])
          for name in ("classic-games", "expert-games")),
        Recipe(Tournament, [TRADE_CLAIMS], claims.tournament_claims, only="four-strategies",
               reads=[TOURNAMENT_WINS]),
    ],
)  # fmt: skip
