"""Columns that the tables of positions and studies share."""

from dataclasses import replace

import polars as pl

from boardmath.core.columns import SEED, count, figure, probability, text, with_interval
from boardmath.core.table import Column, Law
from boardmath.monopoly.exact.tables.common import MONEY

ITS_PLAYERS = "the position's `strategies` in `monopoly.positions`"
PLAYED = (
    "By the judge, with the strategies and round limit in `monopoly.positions`. The players refuse the "
    "position's stated trades for some rounds, unless the row is for making one."
)


def player(name: str, description: str, *, nullable: bool = False) -> Column:
    return text(name, description, nullable=nullable, links_to="monopoly.position_players")


POSITION = text("game_position", "The position's config.", links_to="monopoly.positions")
PLAYER = player("player", "The player's name.")
TRADE = text("trade", "The trade's name.", links_to="monopoly.trades")
BOARD = text("board", "The board's config.")
CURRENCY = text("currency", "The sign on money.", nullable=True)
MAX_ROUNDS = count("max_rounds", "The round limit.", "rounds", at_least=1)
UNFINISHED = probability(
    "unfinished", "The share of the games that hit the round limit and went to the highest net worth."
)


def amount(name: str, description: str, *, nullable: bool = False) -> Column:
    """A sum of money that may be negative."""
    return Column(name, pl.Int64, description, unit=MONEY, nullable=nullable)


def sampled(description: str = "The games played from each state.", nullable: bool = False) -> list[Column]:
    """The games behind a row's simulated figures, and their seed."""
    return [count("games", description, "games", pl.Int64, nullable=nullable), SEED]


def change(name: str, description: str, *, nullable: bool = False) -> Column:
    return figure(name, description, "win chance, as a fraction of 1", -1, at_most=1, nullable=nullable)


def played_change(name: str, description: str, prefix: str = "ci", *, nullable: bool = False) -> list[Column]:
    return with_interval(change(name, description, nullable=nullable), prefix)


def played_share(name: str, description: str, prefix: str = "ci", *, nullable: bool = False) -> list[Column]:
    return with_interval(probability(name, description, nullable=nullable), prefix)


def with_range(column: Column) -> list[Column]:
    """The two ends of a figure's range over ways of playing on."""
    name = column.name
    about = f"`{name}` over these players and tables that trade expertly, freely and reluctantly."
    within = Law(f"`{name}` lies within its range", pl.col(name).is_between("range_low", "range_high"))
    return [
        replace(column, name="range_low", description=f"The lowest {about}", law=within),
        replace(column, name="range_high", description=f"The highest {about}"),
    ]
