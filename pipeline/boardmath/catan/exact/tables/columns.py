"""Columns that several Catan tables share."""

from dataclasses import replace

import polars as pl

from boardmath.catan.board.terrain import NUMBERS
from boardmath.core.columns import count, figure, signed, text
from boardmath.core.table import Column

Row = dict[str, object]

GAMES = count("games", "The games played.", "games", at_least=1)
BOARD = text(
    "board",
    "The config's name. A generated board adds its number: `catan-random/17`.",
    links_to="catan.boards",
)
PLAYER = text("player", "The player's name.", links_to="catan.players")
NUMBER = Column("number", pl.Int16, "The token on the hex.", unit="dice total", one_of=NUMBERS)
NUMBER_OR_DESERT = replace(NUMBER, description="The token on the hex. NULL on a desert.", nullable=True)
HEX_ROW = count("hex_row", "The hex's row, from the top.", "position from 1", pl.Int16, at_least=1)
HEX_COLUMN = count(
    "hex_column",
    "The hex's place in its row, from the left, counting any sea.",
    "position from 1",
    pl.Int16,
    at_least=1,
    links_to="catan.hexes",
)

# An independent formula for a token's pips, for laws to check against.
PIPS_OF_NUMBER = (6 - (7 - pl.col("number")).abs()).fill_null(0)


def production(name: str, description: str) -> Column:
    return figure(name, description, "cards per roll", caveat="Ignores the robber and harbors.")


def intersection(name: str, description: str) -> Column:
    return count(
        name, description, "intersection number", pl.Int16, at_least=1, links_to="catan.intersections"
    )


def intersections(name: str, description: str) -> Column:
    return Column(name, pl.List(pl.Int16), description, unit="intersection numbers")


def point(of: str, x: str = "x", y: str = "y") -> tuple[Column, Column]:
    return (
        signed(x, f"How far right of the board's centre {of} is.", "hex sides"),
        signed(y, f"How far above the board's centre {of} is.", "hex sides"),
    )
