"""The strategies, by name. Each is imported only to play, as numba is slow to load."""

STRATEGIES = {
    "no-trade": "boardmath.monopoly.strategies.no_trade",
    "trading": "boardmath.monopoly.strategies.trading",
    "npv": "boardmath.monopoly.strategies.npv",
    "growth": "boardmath.monopoly.strategies.growth",
    "frontier": "boardmath.monopoly.strategies.frontier",
    "expert": "boardmath.monopoly.strategies.expert",
}
NAMES = tuple(STRATEGIES)
