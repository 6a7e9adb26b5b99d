"""The engine's record for one board, which all the matches on that board take turns at."""

import threading
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from boardmath.core.records import bytes_of, dtype_of
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.engine import entry
from boardmath.monopoly.engine.config.settings import EXPERT, Strategy
from boardmath.monopoly.engine.decisions import PLUG_INS
from boardmath.monopoly.engine.scratch import name_of
from boardmath.monopoly.engine.simulator import NO_CASE, NO_OUTCOMES
from boardmath.monopoly.engine.state_record import as_played, new_record, write_strategies
from boardmath.monopoly.steward.match import Match
from boardmath.monopoly.steward.vocabulary import Vocabulary

_MATCH = dtype_of(Match)


class Desk:
    def __init__(self, board: Board) -> None:
        self.board, self.vocabulary = board, Vocabulary(board)
        self._table, self._lock, self._prepared = (
            new_record(board, [EXPERT] * 2),
            threading.Lock(),
            set[str](),
        )
        self._bytes = bytes_of(self._table, name_of(Match))

    def index_of(self, strategy: Strategy) -> int:
        return list(PLUG_INS).index(as_played(self.board, [strategy])[0].strategy)

    def seat(self, matches: Any, first: int, strategies: Sequence[Strategy]) -> None:
        strategies = as_played(self.board, strategies)
        write_strategies(matches[0]["saved"]["players"][first:], self.board, strategies)
        with self._lock:
            for name in {EXPERT.strategy, *(each.strategy for each in strategies)} - self._prepared:
                PLUG_INS[name]["prepare"](self._table[0], self.board)
                self._prepared.add(name)

    def run(self, matches: Any, task: int = entry.STEP, seed: int = 0, number: int = 0) -> None:
        """`matches` is an array of one."""
        own = matches.view(np.uint8)
        with self._lock:
            self._bytes[:] = own
            entry.play_games(self._table, NO_CASE, task, int(seed), int(number), 0, NO_OUTCOMES, 0)
            own[:] = self._bytes


def new_match() -> Any:
    return np.zeros(1, _MATCH)


def copied(matches: Any) -> Any:
    """numpy would copy a record field by field."""
    return matches.view(np.uint8).copy().view(_MATCH)


def desk_for(board: Board) -> Desk:
    return _desk(board.model_dump_json())


@lru_cache(maxsize=8)
def _desk(board_json: str) -> Desk:
    return Desk(Board.model_validate_json(board_json))
