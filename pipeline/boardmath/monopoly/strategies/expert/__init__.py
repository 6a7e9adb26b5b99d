"""The strategy `expert`: it does whatever the evaluator says leaves it the best chance of winning."""

from boardmath.monopoly.evaluator.tables import write_tables as prepare
from boardmath.monopoly.strategies.expert.buying import bid, buy
from boardmath.monopoly.strategies.expert.jail import leave_jail
from boardmath.monopoly.strategies.expert.managing import (
    bid_for_building,
    build,
    buildings_wanted,
    raise_cash,
)
from boardmath.monopoly.strategies.expert.trading import accept, propose

__all__ = [
    "accept",
    "bid",
    "bid_for_building",
    "build",
    "buildings_wanted",
    "buy",
    "leave_jail",
    "prepare",
    "propose",
    "raise_cash",
]
