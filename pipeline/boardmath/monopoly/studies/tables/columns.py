"""Columns and laws that the tables of simulated games share."""

import polars as pl
from polars import col

from boardmath.core.columns import count, probability, text, with_interval
from boardmath.core.table import Column, Law, close
from boardmath.monopoly.engine.record import MAX_PLAYERS

STUDY = text("study", "The study's config.")
GAMES = count("games", "Games played.", "games", pl.Int64, at_least=1)
PLAYERS = count("players", "Players in each game.", "players", pl.Int16, at_least=2, at_most=MAX_PLAYERS)
OUR_PLAYERS = "The figures are for boardmath's strategies. People play differently."
TRAJECTORY = (
    "Trajectories follow expected rents, so they show no luck: nobody has to sell houses to meet one big "
    "bill. Deeds bought from the bank cost money but earn nothing."
)


def count_column(name: str, description: str, unit: str = "games") -> Column:
    return count(name, description, unit, pl.Int64)


def rate_columns(name: str, description: str, prefix: str = "ci", *, nullable: bool = False) -> list[Column]:
    figure = probability(name, description, nullable=nullable)
    return with_interval(figure, prefix, "the 95% interval for `{}`")


def is_share(name: str, part: str, whole: str) -> Law:
    exact = close(col(name) * col(whole), col(part))
    return Law(
        f"{name} is {part} over {whole}", pl.when(col(whole) > 0).then(exact).otherwise(col(name).is_null())
    )
