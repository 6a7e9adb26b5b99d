from boardmath.core.recipe import Recipe
from boardmath.core.registration import ConfigType, Game
from boardmath.core.reproductions import REPRODUCTIONS
from boardmath.core.table import tables_in
from boardmath.monopoly.play import published
from boardmath.monopoly.play.config.position import Position
from boardmath.monopoly.play.config.position_checks import position_problems
from boardmath.monopoly.play.config.study import Study
from boardmath.monopoly.play.config.tournament import Tournament
from boardmath.monopoly.play.printing import summary
from boardmath.monopoly.play.tables import games as tables
from boardmath.monopoly.play.tables import league, recipes, win_chances

GAME = Game(
    config_types=[
        ConfigType(Tournament, Tournament.problems),
        ConfigType(Study, Study.problems),
        ConfigType(Position, position_problems),
    ],
    summaries={Tournament: summary.analyze_tournament, Study: summary.analyze_study},
    recipes=[
        Recipe(Tournament, tables.TOURNAMENT_TABLES, recipes.tournament_frames, shares_work=True,
               row_counts=recipes.row_counts, warm_up=recipes.compile_engine),
        Recipe(Study, tables.STUDY_TABLES, recipes.study_frames, shares_work=True,
               row_counts=recipes.study_counts, warm_up=recipes.compile_engine),
        Recipe(Study, [tables.GROUP_TRAP], recipes.group_trap_frame, shares_work=True,
               row_counts=lambda study: {tables.GROUP_TRAP: 6 if study.group_trap else 0},
               warm_up=recipes.compile_engine),
        Recipe(Study, [league.MATCHES, league.RATINGS], league.league_frames, shares_work=True,
               row_counts=league.league_counts, warm_up=recipes.compile_engine),
        Recipe(Study, tables_in(win_chances), win_chances.win_chance_frames, shares_work=True,
               warm_up=recipes.compile_evaluator),
        Recipe(Tournament, [REPRODUCTIONS], published.tournament_figures, only="four-strategies",
               reads=[tables.TOURNAMENT_WINS], row_counts=lambda each: {REPRODUCTIONS: len(each.strategies)}),
        Recipe(Study, [REPRODUCTIONS], published.brown_trap_figures, only="classic-games",
               reads=[tables.GROUP_TRAP]),
    ],
)  # fmt: skip
