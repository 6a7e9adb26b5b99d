"""The strategies: a file each, registered here."""

from types import ModuleType

NAMES = ("no-trade", "trading", "npv", "growth", "frontier")


def strategy_modules() -> tuple[ModuleType, ...]:
    """In the order of NAMES. They are imported late, as numba is slow to load."""
    from boardmath.monopoly.play.maths.strategies import frontier, growth, no_trade, npv, trading

    return no_trade, trading, npv, growth, frontier
