"""The list of games. Adding one is a folder and a line here.

A registration is imported only when it is needed, so that a command starts quickly.
"""

from collections.abc import Iterator, Mapping
from importlib import import_module

from boardmath.core.registration import ConfigType, Game
from boardmath.inputs.catalog import Catalog

GAMES = {
    "monopoly.board": ["monopoly-board"],
    "monopoly.exact": ["monopoly-sweep"],
    "monopoly.engine": ["monopoly-tournament", "monopoly-position"],
    "monopoly.studies": ["monopoly-study"],
    "monopoly.design": [],
    "monopoly.studies.trades": ["monopoly-trade-study"],
    "catan.board": ["catan-board", "catan-generated"],
    "catan.exact": [],
    "catan.engine": ["catan-tournament"],
    "catan.studies": ["catan-study"],
    "wheeler_dealer": ["exchange"],
    "puzzles": ["coins", "markov-chain", "pagerank", "race-game", "mixing"],
}
"""Each package with a `registration.py`, and the types of config that it defines."""

PLAYED = ("monopoly", "catan")
"""The games that are played to the end. Each has a `play.py`."""

_PACKAGE_OF = {name: package for package, names in GAMES.items() for name in names}


def registration(package: str) -> Game:
    game: Game = import_module(f"boardmath.{package}.registration").GAME
    return game


def registrations(config_type: str | None = None) -> Iterator[Game]:
    """All of them, or only those of the game that a type of config belongs to."""
    game = _PACKAGE_OF[config_type].partition(".")[0] if config_type else ""
    return (registration(package) for package in GAMES if package.startswith(game))


class _ConfigTypes(Mapping[str, ConfigType]):
    def __getitem__(self, name: str) -> ConfigType:
        return {kind.name: kind for kind in registration(_PACKAGE_OF[name]).config_types}[name]

    def __iter__(self) -> Iterator[str]:
        return iter(_PACKAGE_OF)

    def __len__(self) -> int:
        return len(_PACKAGE_OF)


CONFIG_TYPES = _ConfigTypes()
CATALOG = Catalog(CONFIG_TYPES)
