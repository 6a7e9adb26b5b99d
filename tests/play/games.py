"""Games played a decision at a time, for tests."""

import json
import random
from functools import cache

from boardmath import Game

BOARDS = ["us-classic", "catan-random"]


def played_out(game, choose=Game.hint, most=None):
    made = 0
    while game.player and made != most:
        game.play(choose(game))
        made += 1
    return game


def at_random(seed):
    rng = random.Random(seed)
    return lambda game: rng.choice(game.moves())


def until(game, kind, choose=Game.hint):
    while game.question["kind"] != kind:
        game.play(choose(game))
    return game


def short_of_houses():
    """A and B are rich, and could each build more than half of the bank's houses."""
    owns = {
        "A": "St. James Place, Tennessee Avenue, New York Avenue, "
        "Kentucky Avenue, Indiana Avenue, Illinois Avenue",
        "B": "Atlantic Avenue, Ventnor Avenue, Marvin Gardens, Park Place, Boardwalk",
    }
    players = [
        {"name": name, "cash": 4000, "owns": dict.fromkeys(deeds.split(", "), 0)}
        for name, deeds in owns.items()
    ]
    return Game({"type": "monopoly-position", "board": "us-classic", "players": players, "to_move": "A"})


@cache
def _record_text(board, seed, most):
    return json.dumps(played_out(Game(board, seed=seed), most=most).record())


def experts_record(board, seed=3, most=None):
    return json.loads(_record_text(board, seed, most))


def saved(record, folder, name="game.json"):
    (folder / name).write_text(json.dumps(record), encoding="utf-8")
    return folder / name
