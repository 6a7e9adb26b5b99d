"""Columns and laws that the tables of positions and studies share."""

import polars as pl

from boardmath.core.table import Column, Law, probability
from boardmath.monopoly.exact.tables.common import MONEY

WIN_CHANCE = "win chance, as a fraction of 1"
TRAJECTORY = (
    "Trajectories follow expected rents, so they show no luck: nobody has to sell houses to meet one big "
    "bill. Deeds bought from the bank cost money but earn nothing."
)
PLAYED = "Played out with the strategies and round limit in `monopoly.positions`."

POSITION = Column("game_position", pl.String, "The position's config.")
PLAYER = Column("player", pl.String, "The player's name.")
TRADE = Column("trade", pl.String, "The trade's name.")
UNFINISHED = probability(
    "unfinished", "The share of the games that hit the round limit and went to the highest net worth."
)


def text(name: str, description: str, *, nullable: bool = False) -> Column:
    return Column(name, pl.String, description, nullable=nullable)


def flag(name: str, description: str, *, nullable: bool = False) -> Column:
    return Column(name, pl.Boolean, description, nullable=nullable)


def amount(name: str, description: str, *, nullable: bool = False) -> Column:
    """A sum of money that may be negative."""
    return Column(name, pl.Int64, description, unit=MONEY, nullable=nullable)


def signed(name: str, description: str, unit: str = MONEY, *, nullable: bool = False) -> Column:
    return Column(name, pl.Float64, description, unit=unit, nullable=nullable)


def games(description: str = "The games played from each state.", *, nullable: bool = False) -> Column:
    return Column("games", pl.Int64, description, unit="games", at_least=0, nullable=nullable)


def change(name: str, description: str, *, nullable: bool = False) -> Column:
    return Column(name, pl.Float64, description, unit=WIN_CHANCE, at_least=-1, at_most=1, nullable=nullable)


def with_interval(figure: Column, prefix: str = "ci") -> list[Column]:
    ends = (
        Column(
            f"{prefix}_{end}", figure.dtype, f"The {word} of the 95% interval of `{figure.name}`.",
            unit=figure.unit, at_least=figure.at_least, at_most=figure.at_most, nullable=figure.nullable,
        )
        for end, word in (("low", "bottom"), ("high", "top"))
    )  # fmt: skip
    return [figure, *ends]


def within_interval(name: str, prefix: str = "ci") -> Law:
    value = pl.col(name)
    inside = value.is_between(pl.col(f"{prefix}_low") - 1e-12, pl.col(f"{prefix}_high") + 1e-12)
    return Law(f"`{name}` lies within its interval", value.is_null() | inside)


def spread(
    name: str, figure: tuple[float, float, float] | None, prefix: str = "ci"
) -> dict[str, float | None]:
    """The cells of `with_interval`."""
    return dict(zip([name, f"{prefix}_low", f"{prefix}_high"], figure or [None] * 3, strict=True))
