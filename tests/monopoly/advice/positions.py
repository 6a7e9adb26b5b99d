"""Positions on the classic board, written briefly. Nobody trades again in them, which is quick to play."""

from boardmath.monopoly.advice.judge import PLAIN_GAMES, MonopolyJudge
from boardmath.monopoly.engine.config.position import Position
from boardmath.monopoly.studies.trades.appraiser import Appraiser
from tests.monopoly.engine.boards import classic
from tests.support import problems_of

LIGHT_BLUE = ["Oriental", "Vermont", "Connecticut"]
PINK = ["St. Charles", "States", "Virginia"]


def player(cash, *deeds, houses=None, **keys):
    return {"cash": cash, "owns": dict.fromkeys(deeds, 0) | (houses or {})} | keys


def position(*players, board=None, **keys):
    named = [{"name": name} | each for name, each in zip("ABCDEFGH", players, strict=False)]
    usual = {"name": "test", "board": board or classic(), "players": named, "strategy": "no-trade"}
    made = Position.model_validate(usual | keys)
    assert not problems_of(made)
    return made


def appraiser(game, games=400):
    judge = MonopolyJudge(game.board, game.strategies(), game.max_rounds)
    return Appraiser(judge.put(game.state(), games / PLAIN_GAMES, game.seed))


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
