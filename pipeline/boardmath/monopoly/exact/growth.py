"""Growth NPV: what a color group is worth to an owner who builds on it out of its own rent."""

from collections.abc import Sequence
from dataclasses import dataclass

from boardmath.monopoly.board.config import HOTEL, Rules, Street
from boardmath.monopoly.exact.income import street_rents


@dataclass(frozen=True)
class Growth:
    npv: float
    buildings: int
    """On each street when the horizon is reached. 5 is a hotel."""
    rounds_to_hotels: int | None
    """The round at whose end the hotels are bought, if they are."""


def growth_npv(
    streets: Sequence[Street],
    odds: Sequence[float],
    opponents: int,
    cash: float,
    rules: Rules,
    *,
    horizon: int = 50,
    discount_rate: float = 0.02,
    count_building_costs: bool = True,
    highest_level: int = HOTEL,
) -> Growth:
    """Σ (round t's rent − what is built in round t) / (1 + discount_rate)^t, for t from 1 to `horizon`.

    `odds` is each street's landings per opponent's turn. The group starts unbuilt. After each round's rent
    comes in, the owner buys whole levels while cash allows, up to the highest that the bank can supply.
    """
    by_level = zip(*(street_rents(street, rules)[1:] for street in streets), strict=True)
    income = [opponents * sum(p * rent for p, rent in zip(odds, rents, strict=True)) for rents in by_level]
    level_cost = sum(street.house_cost for street in streets)
    npv, level, rounds_to_hotels = 0.0, 0, None
    for t in range(1, horizon + 1):
        flow = income[level]
        cash += flow
        while level < highest_level and cash >= level_cost:
            cash -= level_cost
            level += 1
            flow -= level_cost if count_building_costs else 0
            rounds_to_hotels = t if level == HOTEL else None
        npv += flow / (1 + discount_rate) ** t
    return Growth(npv, level, rounds_to_hotels)
