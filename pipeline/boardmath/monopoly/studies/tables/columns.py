"""Columns and laws that the tables of simulated games share."""

import polars as pl

from boardmath.core.columns import probability, text, with_interval
from boardmath.core.table import Column, Law, close

col = pl.col

TOURNAMENT = text(
    "tournament",
    "The config's name. One in a study adds its settings after a `/`.",
    links_to="monopoly.tournaments",
)
STUDY = text("study", "The study's config.")
BOARD = text("board", "The board's config.")
GAMES = Column("games", pl.Int64, "Games played.", unit="games", at_least=1)
OUR_PLAYERS = "The figures are for boardmath's strategies. People play differently."
ON_NET_WORTH = (
    "A game that reaches the round limit goes to the highest net worth. "
    "`monopoly.tournaments` has the share of such games."
)
TRAJECTORY = (
    "Trajectories follow expected rents, so they show no luck: nobody has to sell houses to meet one big "
    "bill. Deeds bought from the bank cost money but earn nothing."
)
FINISHED_ONLY = "Only outright wins count here: games that reach the round limit are left out."


def count_column(name: str, description: str, unit: str = "games") -> Column:
    return Column(name, pl.Int64, description, unit=unit, at_least=0)


def rate_columns(name: str, description: str, prefix: str = "ci", *, nullable: bool = False) -> list[Column]:
    figure = probability(name, description, nullable=nullable)
    return with_interval(figure, prefix, "the 95% interval for `{}`")


def estimate_columns(
    name: str, description: str, unit: str, *, nullable: bool = False, whole: bool = False
) -> list[Column]:
    figure = Column(name, pl.Int32 if whole else pl.Float64, description, unit=unit, nullable=nullable)
    return with_interval(figure, f"{name}_ci", "its 95% interval")


def is_share(name: str, part: str, whole: str) -> Law:
    exact = close(col(name) * col(whole), col(part))
    return Law(
        f"{name} is {part} over {whole}", pl.when(col(whole) > 0).then(exact).otherwise(col(name).is_null())
    )


UNFINISHED = rate_columns(
    "unfinished_rate", "The share of games that reached the round limit.", "unfinished_rate_ci"
)
MEAN_ROUNDS = estimate_columns(
    "mean_rounds", "The mean length of the finished games.", "rounds", nullable=True
)
MEDIAN_ROUNDS = estimate_columns(
    "median_rounds",
    "The median length of all games. NULL if beyond the round limit.",
    "rounds",
    nullable=True,
    whole=True,
)
