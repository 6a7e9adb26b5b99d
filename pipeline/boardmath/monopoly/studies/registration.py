from functools import partial

from boardmath.core.recipe import Recipe
from boardmath.core.registration import ConfigType, Game
from boardmath.core.reproductions import REPRODUCTIONS
from boardmath.monopoly.engine.config.tournament import Tournament
from boardmath.monopoly.studies import lessons, printing, published
from boardmath.monopoly.studies.config import Study
from boardmath.monopoly.studies.group_trap import trap_frame
from boardmath.monopoly.studies.tables import league, recipes, win_chances
from boardmath.monopoly.studies.tables import tournaments as tables

_played = partial(Recipe, shares_work=True, warm_up=recipes.compile_engine)

GAME = Game(
    config_types=[ConfigType(Study, Study.problems)],
    summaries={Tournament: printing.analyze_tournament, Study: printing.analyze_study},
    recipes=[
        _played(Tournament, tables.TOURNAMENT_TABLES, recipes.tournament_frames,
                row_counts=recipes.row_counts, seconds=recipes.usual_seconds),
        _played(Tournament, lessons.TABLES, lessons.lesson_frames,
                seconds=lambda each: 1.5 * each.review.games if each.review else 0),
        _played(Study, tables.STUDY_TABLES, recipes.study_frames, row_counts=recipes.study_counts,
                seconds=lambda study: recipes.usual_seconds(*study.tournaments())),
        _played(Study, [tables.GROUP_TRAP], trap_frame,
                row_counts=lambda study: {tables.GROUP_TRAP: 6 if study.group_trap else 0}),
        _played(Study, [league.MATCHES, league.RATINGS], league.league_frames,
                row_counts=league.league_counts),
        _played(Study, win_chances.TABLES, win_chances.win_chance_frames, seconds=win_chances.usual_seconds),
        Recipe(Tournament, [REPRODUCTIONS], published.tournament_figures, only="four-strategies",
               reads=[tables.TOURNAMENT_WINS], row_counts=lambda each: {REPRODUCTIONS: len(each.strategies)}),
        Recipe(Study, [REPRODUCTIONS], published.brown_trap_figures, only="classic-games",
               reads=[tables.GROUP_TRAP]),
    ],
)  # fmt: skip
