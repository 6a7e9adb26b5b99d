"""The strategies, by name. Each is imported only to play, as numba is slow to load."""

STRATEGIES = {
    "no-trade": "boardmath.monopoly.play.maths.strategies.no_trade",
    "trading": "boardmath.monopoly.play.maths.strategies.trading",
    "npv": "boardmath.monopoly.play.maths.strategies.npv",
    "growth": "boardmath.monopoly.play.maths.strategies.growth",
    "frontier": "boardmath.monopoly.play.maths.strategies.best_odds",
    "expert": "boardmath.monopoly.play.maths.strategies.expert",
}
NAMES = tuple(STRATEGIES)
