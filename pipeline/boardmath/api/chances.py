"""Who is winning."""

import os
from collections.abc import Mapping
from typing import Any

from boardmath.errors import InputError
from boardmath.play.positions import GivenPosition, load
from boardmath.play.registration import PlayedGame, game_with, played_games


def win_chances(position: GivenPosition) -> dict[str, float]:
    """Each player's chance of winning, by name, if all play on as `expert` does. No game is played out.

    It takes a position as any game's bot does.
    """
    games = list(played_games().values())
    if not isinstance(position, str | os.PathLike):
        # Whatever no game claims is left to the first, which says what is wrong with it.
        return next((game for game in games if _claims(game, position)), games[0]).win_chances(position)
    config = load(position)
    if game := game_with(config):
        return game.win_chances(config)
    types = " or ".join(each.position_type for each in games)
    raise InputError(f"{position} is of type {config.type}, not {types}")


def _claims(game: PlayedGame, values: Any) -> bool:
    if not isinstance(values, Mapping):
        return False
    if "type" in values:
        return bool(values["type"] == game.position_type)
    if isinstance(parent := values.get("extends"), str | os.PathLike):
        return load(parent).type == game.position_type
    return any(key in values for key in game.position_keys)
