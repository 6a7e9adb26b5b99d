"""What the games put in the dataset."""

from boardmath.core.recipe import Recipe
from boardmath.core.table import Table, View
from boardmath.games import registrations

RECIPES = [recipe for game in registrations() for recipe in game.recipes]
TABLES = list(dict.fromkeys(table for recipe in RECIPES for table in recipe.makes))
START_HERE = View(
    "start_here",
    "The questions that people ask most, each with its table, and then every other table, view and macro.",
    """
    SELECT question,
        CASE kind WHEN 'macro' THEN name || '(' || array_to_string(parameters, ', ') || ')' ELSE name END
        AS name, kind, headline, method, description
    FROM meta.tables ORDER BY headline DESC, starts_with(name, 'meta.'), kind = 'table', name
    """,
)
VIEWS = [START_HERE, *(view for game in registrations() for view in game.views)]


def recipes_of(table: Table) -> list[Recipe]:
    return [recipe for recipe in RECIPES if table in recipe.makes]
