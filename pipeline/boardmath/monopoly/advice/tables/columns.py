"""Columns that the tables of positions and studies share."""

from dataclasses import replace

import polars as pl

from boardmath.core.columns import probability, text
from boardmath.core.table import Column, Law
from boardmath.monopoly.exact.tables.common import MONEY

WIN_CHANCE = "win chance, as a fraction of 1"
PLAYED = (
    "Played out with the strategies and round limit in `monopoly.positions`, which also says whether the "
    "luck was taken out, and whether games after a trade were stopped early."
)

POSITION = text("game_position", "The position's config.", links_to="monopoly.positions")
PLAYER = text("player", "The player's name.", links_to="monopoly.position_players")
TRADE = text("trade", "The trade's name.", links_to="monopoly.trades")
SEED = Column("seed", pl.Int64, "The random seed.", unit="seed", at_least=0)
UNFINISHED = probability(
    "unfinished", "The share of the games that hit the round limit and went to the highest net worth."
)


def amount(name: str, description: str, *, nullable: bool = False) -> Column:
    """A sum of money that may be negative."""
    return Column(name, pl.Int64, description, unit=MONEY, nullable=nullable)


def signed(name: str, description: str, unit: str = MONEY, *, nullable: bool = False) -> Column:
    return Column(name, pl.Float64, description, unit=unit, nullable=nullable)


def games(description: str, *, nullable: bool = False) -> Column:
    return Column("games", pl.Int64, description, unit="games", at_least=0, nullable=nullable)


def sampled(
    description: str = "The games played from each state.", *, nullable: bool = False
) -> list[Column]:
    """The games behind a row's simulated figures, and their seed."""
    return [games(description, nullable=nullable), SEED]


def change(name: str, description: str, *, nullable: bool = False) -> Column:
    return Column(name, pl.Float64, description, unit=WIN_CHANCE, at_least=-1, at_most=1, nullable=nullable)


def with_range(figure: Column) -> list[Column]:
    """The two ends of a figure's range over ways of playing on."""
    about = f"`{figure.name}` over these players and tables that trade expertly, freely and reluctantly."
    within = Law(
        f"`{figure.name}` lies within its range", pl.col(figure.name).is_between("range_low", "range_high")
    )
    return [
        replace(figure, name="range_low", description=f"The lowest {about}", law=within),
        replace(figure, name="range_high", description=f"The highest {about}"),
    ]
