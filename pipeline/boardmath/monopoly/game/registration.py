from boardmath.dataset.recipe import ConfigType, Game, Recipe
from boardmath.dataset.reproductions import REPRODUCTIONS
from boardmath.monopoly.game import analyze, published, recipes, tables
from boardmath.monopoly.game.study import Study
from boardmath.monopoly.game.tournament import Tournament

GAME = Game(
    config_types=[
        ConfigType(Tournament, analyze.analyze_tournament),
        ConfigType(Study, analyze.analyze_study),
    ],
    recipes=[
        Recipe(
            Tournament,
            tables.TOURNAMENT_TABLES,
            recipes.tournament_frames,
            spreads=True,
            row_counts=lambda tournament: recipes.row_counts([tournament]),
        ),
        Recipe(
            Study,
            [*tables.TOURNAMENT_TABLES, tables.HOUSE_RULE_EFFECTS],
            recipes.study_frames,
            spreads=True,
            row_counts=lambda study: (
                recipes.row_counts(study.tournaments())
                | {tables.HOUSE_RULE_EFFECTS: len(study.by_house_rule())}
            ),
        ),
        Recipe(
            Study,
            [tables.GROUP_TRAP],
            recipes.group_trap_frame,
            spreads=True,
            row_counts=lambda study: {tables.GROUP_TRAP: 6 if study.group_trap else 0},
        ),
        Recipe(
            Tournament,
            [REPRODUCTIONS],
            published.tournament_figures,
            reads=[tables.TOURNAMENT_WINS],
            only="four-strategies",
        ),
        Recipe(
            Study,
            [REPRODUCTIONS],
            published.brown_trap_figures,
            reads=[tables.GROUP_TRAP],
            only="classic-games",
        ),
    ],
)
