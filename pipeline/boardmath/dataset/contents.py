"""What the games put in the dataset."""

from boardmath.core.recipe import Recipe
from boardmath.core.table import Table
from boardmath.games import registrations

RECIPES = [recipe for game in registrations() for recipe in game.recipes]
TABLES = list(dict.fromkeys(table for recipe in RECIPES for table in recipe.makes))
VIEWS = [view for game in registrations() for view in game.views]


def recipes_of(table: Table) -> list[Recipe]:
    return [recipe for recipe in RECIPES if table in recipe.makes]
