"""Puts each question to the player's own strategy. `strategies/no_trade.py` says what each one means."""

from collections.abc import Callable
from importlib import import_module
from inspect import getmembers, isfunction, signature
from types import ModuleType
from typing import Any

from boardmath.core.compiled import jitable
from boardmath.core.words import suggestion
from boardmath.monopoly.engine.record import Game
from boardmath.monopoly.strategies import STRATEGIES, no_trade

Decision = Callable[..., Any]


def _is_imported(function: Decision, module: ModuleType) -> bool:
    """One that a factory such as `haggler` made has a dot in its name, and counts as the module's own."""
    return function.__module__ != module.__name__ and "." not in function.__qualname__


def _public_functions(module: ModuleType) -> dict[str, Decision]:
    return {
        name: function
        for name, function in getmembers(module, isfunction)
        if name in getattr(module, "__all__", ()) or not (name[0] == "_" or _is_imported(function, module))
    }


DEFAULTS = _public_functions(no_trade)


def decisions_in(module: ModuleType) -> dict[str, Decision]:
    """A strategy's decisions. Any that it doesn't define, it makes as `no-trade` does."""
    own = _public_functions(module)
    for name, function in own.items():
        if name not in DEFAULTS:
            hint = suggestion(name, DEFAULTS) or "; a helper's name starts with an underscore"
            raise TypeError(f"{module.__name__}: there is no decision '{name}'{hint}")
        given, wanted = (", ".join(signature(each).parameters) for each in (function, DEFAULTS[name]))
        if given != wanted:
            raise TypeError(f"{module.__name__}: {name} must take ({wanted}), not ({given})")
    return DEFAULTS | own


PLUG_INS = {name: decisions_in(import_module(module)) for name, module in STRATEGIES.items()}


def _by_strategy(name: str) -> Any:
    decide = DEFAULTS[name]
    for index, decisions in enumerate(PLUG_INS.values()):
        if decisions[name] is not DEFAULTS[name]:
            decide = _either(index, decisions[name], decide)
    return decide


def _either(strategy: int, own: Decision, otherwise: Decision) -> Decision:
    @jitable
    def decide(game: Game, me: int, *details: Any) -> Any:
        if game.players[me].strategy == strategy:
            return own(game, me, *details)
        return otherwise(game, me, *details)

    return decide


buy = _by_strategy("buy")
bid = _by_strategy("bid")
leave_jail = _by_strategy("leave_jail")
build = _by_strategy("build")
buildings_wanted = _by_strategy("buildings_wanted")
bid_for_building = _by_strategy("bid_for_building")
pay_percent = _by_strategy("pay_percent")
raise_cash = _by_strategy("raise_cash")
accept = _by_strategy("accept")
propose = _by_strategy("propose")
appeal = _by_strategy("appeal")
