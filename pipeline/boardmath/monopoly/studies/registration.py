from boardmath.core.recipe import Recipe
from boardmath.core.registration import ConfigType, Game
from boardmath.core.reproductions import REPRODUCTIONS
from boardmath.core.table import tables_in
from boardmath.monopoly.engine.config.tournament import Tournament
from boardmath.monopoly.studies import printing, published
from boardmath.monopoly.studies.config import Study
from boardmath.monopoly.studies.tables import league, recipes, win_chances
from boardmath.monopoly.studies.tables import tournaments as tables

GAME = Game(
    config_types=[ConfigType(Study, Study.problems)],
    summaries={Tournament: printing.analyze_tournament, Study: printing.analyze_study},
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
