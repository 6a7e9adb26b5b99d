"""Short ways to declare the commonest kinds of column and law."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypedDict, Unpack

import polars as pl

from boardmath.core.intervals import end_names
from boardmath.core.table import Column, DataType, Law, close


class Details(TypedDict, total=False):
    one_of: Sequence[Any]
    nullable: bool
    caveat: str | None
    links_to: str | None


def text(name: str, description: str, **details: Unpack[Details]) -> Column:
    return Column(name, pl.String, description, **details)


def flag(name: str, description: str, **details: Unpack[Details]) -> Column:
    return Column(name, pl.Boolean, description, **details)


def probability(name: str, description: str, **details: Unpack[Details]) -> Column:
    return Column(name, pl.Float64, description, unit="fraction of 1", at_least=0, at_most=1, **details)


class Bounded(Details, total=False):
    at_most: float


def count(
    name: str,
    description: str,
    unit: str,
    dtype: DataType = pl.Int32,
    at_least: int | None = 0,
    **details: Unpack[Bounded],
) -> Column:
    return Column(name, dtype, description, unit=unit, at_least=at_least, **details)


def figure(
    name: str, description: str, unit: str, at_least: float | None = 0, **details: Unpack[Bounded]
) -> Column:
    """A figure that can't be negative, unless `at_least` says so."""
    return Column(name, pl.Float64, description, unit=unit, at_least=at_least, **details)


def signed(name: str, description: str, unit: str, **details: Unpack[Details]) -> Column:
    return figure(name, description, unit, None, **details)


TITLE = text("title", "What the reports call it.")
SEED = count("seed", "The random seed.", "seed", pl.Int64)
CURRENCY = text("currency", "The sign on its money.", nullable=True)


def sums_to_1(name: str, *over: str) -> pl.Expr:
    """For a law: whether a column adds up to 1 among the rows that share these others."""
    return close(pl.col(name).sum().over(*over), 1)


def with_interval(figure: Column, prefix: str = "", of: str = "the 95% interval of `{}`") -> list[Column]:
    """A simulated figure `X`, and the ends `X_low` and `X_high` that `intervals.cells` fills.

    `prefix` is only for columns that were released under other names.
    """
    value, (low, high), interval = (
        pl.col(figure.name),
        end_names(prefix or figure.name),
        of.format(figure.name),
    )
    # An end that is NULL is beyond what was played, or has too few games to be known.
    outside = (value < pl.col(low) - 1e-12) | (value > pl.col(high) + 1e-12)
    within = Law(f"`{figure.name}` lies within its interval", ~outside.fill_null(False))
    return [
        replace(figure, law=within, interval=(low, high)),
        replace(figure, name=low, description=f"The bottom of {interval}.", caveat=None),
        replace(figure, name=high, description=f"The top of {interval}.", caveat=None),
    ]


def rises(name: str, *over: str, order_by: str | None = None) -> pl.Expr:
    """For a law: whether a column is above that of the row before, among the rows that share these others."""
    return (pl.col(name).diff().over(*over, order_by=order_by) > 0).fill_null(True)
