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


@cache
def _record_text(board, seed, most):
    return json.dumps(played_out(Game(board, seed=seed), most=most).record())


def experts_record(board, seed=3, most=None):
    return json.loads(_record_text(board, seed, most))


def saved(record, folder, name="game.json"):
    (folder / name).write_text(json.dumps(record), encoding="utf-8")
    return folder / name
