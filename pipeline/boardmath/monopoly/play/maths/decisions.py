"""Puts each question to the player's own strategy. `strategies/no_trade.py` says what each one means."""

from collections.abc import Callable
from typing import Any

from boardmath.core.compiled import jitable
from boardmath.monopoly.play.maths.record import Game
from boardmath.monopoly.play.maths.strategies import no_trade, strategy_modules

Decision = Callable[..., Any]


def _by_strategy(default: Decision, name: str) -> Any:
    """A strategy that doesn't define a decision makes it as `no-trade` does."""
    decide = default
    for index, module in enumerate(strategy_modules()):
        if (own := getattr(module, name, default)) is not default:
            decide = _either(index, own, decide)
    return decide


def _either(strategy: int, own: Decision, otherwise: Decision) -> Decision:
    @jitable
    def decide(game: Game, me: int, *details: Any) -> Any:
        if game.players[me].strategy == strategy:
            return own(game, me, *details)
        return otherwise(game, me, *details)

    return decide


buy = _by_strategy(no_trade.buy, "buy")
bid = _by_strategy(no_trade.bid, "bid")
leave_jail = _by_strategy(no_trade.leave_jail, "leave_jail")
build = _by_strategy(no_trade.build, "build")
bid_for_building = _by_strategy(no_trade.bid_for_building, "bid_for_building")
raise_cash = _by_strategy(no_trade.raise_cash, "raise_cash")
accept = _by_strategy(no_trade.accept, "accept")
propose = _by_strategy(no_trade.propose, "propose")
appeal = _by_strategy(no_trade.appeal, "appeal")
