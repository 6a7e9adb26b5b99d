"""Columns that several of the exchange's tables share."""

import polars as pl

from boardmath.core.table import Column

MONEY = "money"

EXCHANGE = Column("exchange", pl.String, "The config's name.")
COMMODITY = Column("commodity", pl.String, "The commodity's name.")


def money(name: str, description: str, *, at_least: int | None = None, nullable: bool = False) -> Column:
    return Column(name, pl.Int64, description, unit=MONEY, at_least=at_least, nullable=nullable)
