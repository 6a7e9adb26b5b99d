"""Columns that many Monopoly tables share."""

import polars as pl

from boardmath.core.columns import count, flag, rises, text
from boardmath.core.table import Column, Law
from boardmath.monopoly.exact.income import STREET_LEVELS
from boardmath.monopoly.exact.movement import JAIL_POLICIES

MONEY = "the board's currency"
TURNS = "opponents' turns"
EPT = "money per opponent's turn"
BUILT_LEVELS = STREET_LEVELS[2:]
EXACT_MODEL = "Cards are drawn with replacement, and nobody keeps a get-out-of-jail card."

BOARD = text("board", "The board's config, or a sweep's variant.", links_to="monopoly.boards")
JAIL_POLICY = text(
    "jail_policy",
    "`leave`: a prisoner pays at once. `stay`: a prisoner rolls for doubles for as long as allowed.",
    one_of=JAIL_POLICIES,
)
POSITION = count(
    "position", "The square's place, counted from 0.", "squares", pl.Int16, links_to="monopoly.squares"
)
IN_JAIL = flag("in_jail", "True for prisoners. The jail square has other rows for visitors.")
SQUARE = text("square", "The square's name.")
PROPERTY = text("property", "The deed's name.")
COLOR_GROUP = text("color_group", "The color group.")
DEED_SET = text("color_group", "The color group, or `railroad` or `utility`.")
PER_POLICY = ["board", "jail_policy"]
PER_GROUP = [*PER_POLICY, "color_group", "level"]


def money(name: str, description: str, *, nullable: bool = False) -> Column:
    return count(name, description, MONEY, pl.Int64, nullable=nullable)


def ratio(top: pl.Expr, bottom: pl.Expr) -> pl.Expr:
    """Null where it is undefined."""
    return pl.when((top / bottom).is_finite()).then(top / bottom)


def frontier_rises(*per: str) -> Law:
    return Law("a frontier rises in cost and in EPT", rises("cost", *per) & rises("ept", *per))
