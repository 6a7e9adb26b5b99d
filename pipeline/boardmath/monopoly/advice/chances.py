"""Who is winning a position that a program hands over."""

import threading
from functools import lru_cache, partial

from boardmath.monopoly.advice.judge import MonopolyJudge
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.engine.config.from_values import position_from
from boardmath.monopoly.engine.config.position import Position
from boardmath.monopoly.engine.config.settings import EXPERT
from boardmath.monopoly.engine.strays import razed
from boardmath.play.positions import kept_as, read

KEPT_BOARDS = 8


def win_chances(position: object) -> dict[str, float]:
    now = read(position, Position, partial(position_from, load_board=partial(kept_as, Board)))
    judge, lock = _judge_for(now.board.model_dump_json(), len(now.players))
    deals = [now.deal(each.transfers) for each in now.trades]
    with lock:
        chances = judge.put(razed(now.board, now.state()), seed=now.seed, trades=deals).weigh_chances().main
    return {name: chances[me].value for me, name in enumerate(now.names())}


@lru_cache(KEPT_BOARDS)
def _judge_for(board_json: str, players: int) -> tuple[MonopolyJudge, threading.Lock]:
    return MonopolyJudge(Board.model_validate_json(board_json), [EXPERT] * players), threading.Lock()
