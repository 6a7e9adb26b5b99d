"""Positions on the classic board, written briefly."""

from boardmath.monopoly.game.simulator import Simulator
from boardmath.monopoly.position import Position
from boardmath.monopoly.trades.appraiser import Appraiser
from boardmath.monopoly.trades.referee import Referee
from tests.monopoly.game.boards import classic

LIGHT_BLUE = ["Oriental", "Vermont", "Connecticut"]
PINK = ["St. Charles", "States", "Virginia"]


def player(cash, *deeds, houses=None, **keys):
    return {"cash": cash, "owns": dict.fromkeys(deeds, 0) | (houses or {})} | keys


def position(*players, board=None, **keys):
    named = [{"name": name} | each for name, each in zip("ABCDEFGH", players, strict=False)]
    made = Position.model_validate({"name": "test", "board": board or classic(), "players": named} | keys)
    assert not list(made.problems())
    return made


def appraiser(game, **keys):
    return Appraiser(Referee(Simulator(game.board, game.strategies(), game.max_rounds), game.seed, **keys))


def with_rules(**rules):
    board = classic()
    return board.model_copy(update={"rules": board.rules.model_copy(update=rules)})


def swap_against_a_leader(**keys):
    """A and B can each complete a group, and C already has one."""
    return position(
        player(900, "St. James", "Tennessee", "Illinois"),
        player(1100, "Kentucky", "Indiana", "New York"),
        player(500, houses=dict.fromkeys(LIGHT_BLUE, 3)),
        **keys,
    )
