"""The mathematics of board games. The names in `__all__` are the public API; the rest is private."""

import importlib
from typing import TYPE_CHECKING

from boardmath.errors import InputError

if TYPE_CHECKING:
    from boardmath.api.analysis import Analysis, analyze
    from boardmath.api.chances import win_chances
    from boardmath.api.game import Game, env
    from boardmath.catan.advice.bot import CatanBot
    from boardmath.monopoly.advice.bot import Bot

__version__ = "0.3.0"
__all__ = ["Analysis", "Bot", "CatanBot", "Game", "InputError", "analyze", "env", "win_chances"]

# Imported on first use, so that commands which need none of them start quickly.
_HOMES = {
    "Analysis": "boardmath.api.analysis",
    "Bot": "boardmath.monopoly.advice.bot",
    "CatanBot": "boardmath.catan.advice.bot",
    "Game": "boardmath.api.game",
    "analyze": "boardmath.api.analysis",
    "env": "boardmath.api.game",
    "win_chances": "boardmath.api.chances",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'boardmath' has no attribute '{name}'")
    return getattr(importlib.import_module(_HOMES[name]), name)
