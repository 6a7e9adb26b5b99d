"""Playing games from Python."""

import os
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boardmath.core.records import dtype_of
from boardmath.errors import InputError
from boardmath.monopoly.board.config.board import Board
from boardmath.monopoly.play.config.settings import MAX_ROUNDS, Strategy, unplayable
from boardmath.monopoly.play.maths.board_record import write_board
from boardmath.monopoly.play.maths.engine import play_games
from boardmath.monopoly.play.maths.record import MAX_EVENTS, MAX_PLAYERS, Game, Outcome
from boardmath.monopoly.play.maths.state import GameState, opening_state
from boardmath.monopoly.play.maths.state_record import read_state, write_start, write_strategies

Outcomes = NDArray[np.void]
"""A row for each game, with the fields of `layout.Outcome`."""

_GAMES_PER_TASK = 250
_LOG_OFFSET = dtype_of(Game).fields["events"][1]  # type: ignore[index]


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Simulator:
    """Plays one board with one strategy for each player. Threads can share it, and it pickles small.

    Games are numbered. A game's dice and cards depend only on the seed and its number, so the same numbers
    played from two states are paired, and a range gives the same games however it is divided.
    """

    def __init__(
        self,
        board: Board,
        strategies: Sequence[Strategy | str],
        max_rounds: int = 500,
        *,
        audit: bool = False,
        replace_cards: bool = False,
    ) -> None:
        """`audit` recounts everything after every turn. `replace_cards` draws as the exact model does."""
        if not 2 <= len(strategies) <= MAX_PLAYERS:
            raise InputError(f"a game takes 2 to {MAX_PLAYERS} players, not {len(strategies)}")
        if not 0 <= max_rounds <= MAX_ROUNDS:
            raise InputError(f"a game can last up to {MAX_ROUNDS:,} rounds, not {max_rounds:,}")
        self.board, self.max_rounds = board, max_rounds
        self.strategies = tuple(Strategy(strategy=s) if isinstance(s, str) else s for s in strategies)
        self.audit, self.replace_cards = audit, replace_cards
        self._board_bytes = _board_bytes(board.model_dump_json())
        self._idle: list[Any] = []
        self._last_checked: GameState | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuilt, (self.board, self.strategies, self.max_rounds, self.audit, self.replace_cards)

    def play(
        self, state: GameState | None, games: int, *, seed: int, first: int = 0, threads: int | None = 1
    ) -> Outcomes:
        """Plays games `first` to `first + games - 1`. With no state, from the opening with seats shuffled.

        `threads=None` uses every core.
        """
        outcomes = np.zeros(games, dtype_of(Outcome))
        starts = iter(range(0, games, _GAMES_PER_TASK))
        stop = threading.Event()

        def work() -> None:
            record = self._record(state, self.max_rounds)
            for start in starts:
                if not stop.is_set():
                    _run(record, seed, first + start, outcomes[start : start + _GAMES_PER_TASK])
            self._idle.append(record)

        threads = min(threads or all_cores(), -(-games // _GAMES_PER_TASK))
        if threads <= 1:
            work()
            return outcomes
        with ThreadPoolExecutor(threads) as pool:
            try:
                for task in [pool.submit(work) for _ in range(threads)]:
                    task.result()
            finally:
                stop.set()  # so that an interrupt needn't wait for the remaining games
        return outcomes

    def state_after(self, state: GameState | None, rounds: int, *, seed: int, game: int = 0) -> GameState:
        """Where a game stands after so many rounds. With no state, from the opening, player 0 first."""
        record = self._record(state or self._opening(to_move=0), rounds)
        _run(record, seed, game, np.zeros(1, dtype_of(Outcome)))
        reached = read_state(record[0])
        self._idle.append(record)
        return reached

    def replay(self, state: GameState | None, *, seed: int, game: int = 0) -> tuple[NDArray[np.void], Any]:
        """One game's events, as many as the log holds, and its outcome."""
        record, outcomes = self._record(state, self.max_rounds), np.zeros(1, dtype_of(Outcome))
        record["logging"] = True
        _run(record, seed, game, outcomes)
        return record[0].events[: min(record[0].event_count, MAX_EVENTS)].copy(), outcomes[0]

    def set_out(self, state: GameState) -> Any:
        """A new `layout.Game` record in this state, for calling rules and decisions from Python."""
        record = self._record(state, 0)
        _run(record, 0, 0, np.zeros(1, dtype_of(Outcome)))
        return record[0]

    def _opening(self, to_move: int | None = None) -> GameState:
        state = opening_state(self.board, len(self.strategies))
        return GameState(state.players, state.owners, state.buildings, to_move=to_move)

    def _record(self, state: GameState | None, rounds: int) -> Any:
        """An array of one game, for this thread alone. Handing it back to `_idle` saves making another."""
        if state is not None:
            self._check(state)
        try:
            record = self._idle.pop()
        except IndexError:
            record = self._new_record()
        game = record[0]
        write_start(game, state or self._opening())
        game["start"]["shuffle_seats"], game["max_rounds"] = state is None, rounds
        return record

    def _new_record(self) -> Any:
        record = np.zeros(1, dtype_of(Game))
        record.view(np.uint8)[:_LOG_OFFSET] = self._board_bytes
        game = record[0]
        write_strategies(game, self.board, self.strategies)
        game.auditing, game.rules.replace_cards = self.audit, self.replace_cards
        return record

    def _check(self, state: GameState) -> None:
        if len(state.players) != len(self.strategies):
            raise ValueError(f"the state has {len(state.players)} players, not {len(self.strategies)}")
        # A search plays a few games at a time from the same state.
        if state is not self._last_checked:
            state.check(self.board)
            self._last_checked = state


def _run(record: Any, seed: int, first: int, outcomes: Any) -> None:
    # Any other type of integer would compile the whole engine again.
    play_games(record, int(seed), int(first), outcomes)


def _rebuilt(
    board: Board, strategies: Sequence[Strategy], rounds: int, audit: bool, replace: bool
) -> Simulator:
    return Simulator(board, strategies, rounds, audit=audit, replace_cards=replace)


@lru_cache(maxsize=8)
def _board_bytes(board_json: str) -> NDArray[np.uint8]:
    """A record with only the board in it, and without the log, which is large and starts empty."""
    board = Board.model_validate_json(board_json)
    if problems := list(unplayable(board)):
        raise InputError("\n".join(problem.message for problem in problems))
    record = np.zeros(1, dtype_of(Game))
    write_board(record[0], board)
    return record.view(np.uint8)[:_LOG_OFFSET].copy()
