"""Columns that many Monopoly tables share."""

from typing import Any

import polars as pl

from boardmath.core.columns import flag, text
from boardmath.core.table import Column
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.exact.income import STREET_LEVELS
from boardmath.monopoly.exact.movement import JAIL_POLICIES

MONEY = "the board's currency"
EPT = "money per opponent's turn"
BUILT_LEVELS = STREET_LEVELS[2:]
EXACT_MODEL = "Cards are drawn with replacement, and nobody keeps a get-out-of-jail card."

BOARD = text("board", "The board's config, or a sweep's variant.", links_to="monopoly.boards")
JAIL_POLICY = text(
    "jail_policy",
    "`leave`: a prisoner pays at once. `stay`: a prisoner rolls for doubles for as long as allowed.",
    one_of=JAIL_POLICIES,
)
POSITION = Column(
    "position",
    pl.Int16,
    "The square's place, counted from 0.",
    unit="squares",
    at_least=0,
    links_to="monopoly.squares",
)
IN_JAIL = flag("in_jail", "True for prisoners. The jail square has other rows for visitors.")
SQUARE = text("square", "The square's name.")
PROPERTY = text("property", "The deed's name.")
COLOR_GROUP = text("color_group", "The color group.")
DEED_SET = text("color_group", "The color group, or `railroad` or `utility`.")
PER_POLICY = ["board", "jail_policy"]


def money(name: str, description: str, *, nullable: bool = False) -> Column:
    return Column(name, pl.Int64, description, unit=MONEY, at_least=0, nullable=nullable)


def ratio(top: pl.Expr, bottom: pl.Expr) -> pl.Expr:
    """Null where it is undefined."""
    return pl.when((top / bottom).is_finite()).then(top / bottom)


def places(board: Board) -> tuple[list[int], dict[str, list[Any]]]:
    """The board's places in table order, with prisoners after the jail square, and columns that name them."""
    size, jail = len(board.squares), board.jail
    order, positions = list(range(size)), list(range(size))
    if jail is not None:
        order.insert(jail + 1, size)
        positions.insert(jail + 1, jail)
    names = [board.squares[position].name for position in positions]
    return order, {"position": positions, "in_jail": [place == size for place in order], "square": names}


def place_count(board: Board) -> int:
    return len(board.squares) + (board.jail is not None)
