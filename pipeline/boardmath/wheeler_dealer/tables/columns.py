"""Columns that several of the exchange's tables share."""

from functools import partial

import polars as pl

from boardmath.core.columns import count, text
from boardmath.core.table import Column

MONEY = "money"
commodity = partial(text, links_to="wheeler_dealer.commodities")

EXCHANGE = text("exchange", "The config's name.", links_to="wheeler_dealer.exchanges")
COMMODITY = commodity("commodity", "The commodity's name.")


def money(name: str, description: str, *, at_least: int | None = None, nullable: bool = False) -> Column:
    return count(name, description, MONEY, pl.Int64, at_least, nullable=nullable)


def turn_count(name: str, description: str) -> Column:
    return count(name, description, "turns", pl.Int16, at_least=1)
