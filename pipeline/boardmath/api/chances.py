"""Who is winning."""

import os

from boardmath.errors import InputError
from boardmath.play.positions import GivenPosition, load
from boardmath.play.registration import game_claiming, game_with, played_games


def win_chances(position: GivenPosition) -> dict[str, float]:
    """Each player's chance of winning, by name, if all play on as `expert` does. No game is played out.

    It takes a position as any game's bot does.
    """
    games = list(played_games().values())
    if not isinstance(position, str | os.PathLike):
        return game_claiming(position).win_chances(position)
    config = load(position)
    if game := game_with(config):
        return game.win_chances(config)
    types = " or ".join(each.position_type for each in games)
    raise InputError(f"{position} is of type {config.type}, not {types}")
