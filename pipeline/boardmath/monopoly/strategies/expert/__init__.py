"""The strategy `expert`: it does whatever the evaluator says leaves it the best chance of winning."""

from boardmath.monopoly.board.config import Board
from boardmath.monopoly.engine.record import Game
from boardmath.monopoly.evaluator.tables import write_tables
from boardmath.monopoly.strategies.expert.buying import bid, buy
from boardmath.monopoly.strategies.expert.jail import leave_jail
from boardmath.monopoly.strategies.expert.managing import bid_for_building, build, raise_cash
from boardmath.monopoly.strategies.expert.trading import accept, propose

__all__ = [
    "accept",
    "bid",
    "bid_for_building",
    "build",
    "buy",
    "leave_jail",
    "prepare",
    "propose",
    "raise_cash",
]


def prepare(game: Game, board: Board) -> None:
    write_tables(game, board)
