"""The list of games. Adding one is a folder and a line here."""

from boardmath.catan import registration as catan
from boardmath.dataset.recipe import Recipe
from boardmath.dataset.table import Table
from boardmath.monopoly import registration as monopoly
from boardmath.monopoly.game import registration as monopoly_games
from boardmath.monopoly.trades import registration as monopoly_trades
from boardmath.puzzles import registration as puzzles
from boardmath.wheeler_dealer import registration as wheeler_dealer

GAMES = [
    monopoly.GAME,
    monopoly_games.GAME,
    monopoly_trades.GAME,
    catan.GAME,
    wheeler_dealer.GAME,
    puzzles.GAME,
]

CONFIG_TYPES = {kind.name: kind for game in GAMES for kind in game.config_types}
RECIPES = [recipe for game in GAMES for recipe in game.recipes]
TABLES = list(dict.fromkeys(table for recipe in RECIPES for table in recipe.makes))
SHORTCUTS = [shortcut for game in GAMES for shortcut in game.shortcuts]


def recipes_of(table: Table) -> list[Recipe]:
    return [recipe for recipe in RECIPES if table in recipe.makes]
