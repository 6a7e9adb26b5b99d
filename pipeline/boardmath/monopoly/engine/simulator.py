"""Playing games from Python."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boardmath.core.records import dtype_of
from boardmath.core.sharing import paced
from boardmath.errors import InputError
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.engine.config.settings import Strategy
from boardmath.monopoly.engine.entry import PLAY, play_games
from boardmath.monopoly.engine.record import MAX_PLAYERS
from boardmath.monopoly.engine.state import GameState, opening_state
from boardmath.monopoly.engine.state_record import new_record, read_state, write_start
from boardmath.monopoly.engine.tally import MonopolyTally, Outcome, counts_of
from boardmath.monopoly.evaluator.luck import ledger_of
from boardmath.monopoly.evaluator.tables import write_tables, write_weights
from boardmath.monopoly.judge.case import Case
from boardmath.play.engine import Engine, Runs
from boardmath.play.tally import Outcomes
from boardmath.play.tournaments import MAX_ROUNDS
from boardmath.play.weights import Weights

_MOST_TOTALS = 40
NO_CASE: Any = np.zeros(0, dtype_of(Case))
NO_OUTCOMES: Any = np.zeros(0, dtype_of(Outcome))


def can_weigh_luck(board: Board) -> bool:
    """It takes a look at every total of every throw, and knows nothing of the speed die."""
    return not board.rules.speed_die and sum(board.dice) <= _MOST_TOTALS


class Simulator(Engine[GameState | None, MonopolyTally]):
    """Plays on one board. With no state to start from, games are from the opening, with seats shuffled."""

    outcome, games_for_a_worker = Outcome, 2500

    def __init__(
        self,
        board: Board,
        strategies: Sequence[Strategy | str],
        max_rounds: int = 500,
        *,
        audit: bool = False,
        replace_cards: bool = False,
        weigh_luck: bool = False,
        weights: Sequence[Weights] = (),
    ) -> None:
        """`audit` recounts everything after every turn. `replace_cards` draws as the exact model does.

        `weigh_luck` fills each outcome's `luck`. `weights` are each player's own, if not the shipped.
        """
        if not 2 <= len(strategies) <= MAX_PLAYERS:
            raise InputError(f"a game takes 2 to {MAX_PLAYERS} players, not {len(strategies)}")
        if not 0 <= max_rounds <= MAX_ROUNDS:
            raise InputError(f"a game can last up to {MAX_ROUNDS:,} rounds, not {max_rounds:,}")
        self.board, self.max_rounds = board, max_rounds
        self.strategies = tuple(Strategy(strategy=s) if isinstance(s, str) else s for s in strategies)
        self.audit, self.replace_cards = audit, replace_cards
        self.weigh_luck, self.weights = weigh_luck, weights
        self._opening = opening_state(board, len(strategies))
        self._idle = [self._new_record()]
        self._last_checked: GameState | None = None

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_idle": [], "_last_checked": None}

    def _play_runs(self, start: GameState | None, seed: int, runs: Runs) -> None:
        record, pace = self._record(start, self.max_rounds), _rounds_per_call()
        for first, outcomes in runs:
            _run(record, seed, first, outcomes, pace)
        self._idle.append(record)

    def count(self, outcomes: Outcomes) -> MonopolyTally:
        return counts_of(outcomes, len(self.strategies), len(self.board.groups()), self.max_rounds)

    def state_after(self, state: GameState | None, rounds: int, *, seed: int, game: int = 0) -> GameState:
        """Where a game stands after so many rounds. With no state, from the opening, player 0 first."""
        record = self._record(state or replace(self._opening, to_move=0), rounds)
        _run_one(record, seed, game)
        reached = read_state(record[0])
        self._idle.append(record)
        return reached

    def marked(self, state: GameState, rounds: int, *, seed: int, game: int) -> tuple[GameState, Any, Any]:
        """For training: where a game stands after so many rounds, its outcome, and its `luck.Mark`s."""
        record = self._record(state, rounds)
        outcome, marks = _run_marking(record, seed, game)
        reached = read_state(record[0])
        self._idle.append(record)
        return reached, outcome, marks

    def looked_ahead(self, state: GameState, rounds: int, *, seed: int, game: int) -> tuple[Any, Any]:
        """As `marked`, without the state, which takes as long to read as a few rounds do to play."""
        record = self._record(state, rounds)
        found = _run_marking(record, seed, game)
        self._idle.append(record)
        return found

    def replay(self, state: GameState | None, *, seed: int, game: int = 0) -> tuple[NDArray[np.void], Any]:
        """One game's events, as many as the log holds, and its outcome."""
        record = self._record(state, self.max_rounds)
        record["logging"] = True
        outcome = _run_one(record, seed, game)
        return record[0].events[: record[0].event_count].copy(), outcome

    def set_out(self, state: GameState) -> Any:
        """A new `record.Game` in this state, for calling rules and decisions from Python."""
        record = self._record(state, 0)
        _run_one(record, 0, 0)
        return record[0]

    def _record(self, state: GameState | None, rounds: int) -> Any:
        """An array of one game, for this thread alone. Handing it back to `_idle` saves making another."""
        if state is not None:
            self._check(state)
        try:
            record = self._idle.pop()
        except IndexError:
            record = self._new_record()
        game = record[0]
        write_start(game, state or self._opening)
        game["start"]["shuffle_seats"], game["max_rounds"] = state is None, rounds
        return record

    def _new_record(self) -> Any:
        record = new_record(self.board, self.strategies)
        game = record[0]
        game["auditing"], game["rules"]["replace_cards"] = self.audit, self.replace_cards
        if self.weigh_luck:
            game["weighs_luck"] = True
            write_tables(game, self.board)
        write_weights(game, self.weights)
        return record

    def _check(self, state: GameState) -> None:
        if len(state.players) != len(self.strategies):
            raise ValueError(f"the state has {len(state.players)} players, not {len(self.strategies)}")
        # A search plays a few games at a time from the same state.
        if state is not self._last_checked:
            state.check(self.board)
            self._last_checked = state


def _rounds_per_call() -> Iterator[int]:
    """Python can't answer Ctrl-C until compiled code returns, and a round can take 0.1 µs or 10 ms."""
    return paced(first=16, most=200_000, seconds=0.02)


def _run_one(record: Any, seed: int, game: int) -> Any:
    outcomes = np.zeros(1, dtype_of(Outcome))
    _run(record, seed, game, outcomes, _rounds_per_call())
    return outcomes[0]


def _run_marking(record: Any, seed: int, game: int) -> tuple[Any, Any]:
    ledger: Any = ledger_of(record[0])
    ledger["is_marking"] = True
    outcome = _run_one(record, seed, game)
    ledger["is_marking"] = False
    return outcome, ledger["marks"][: ledger["mark_count"]].copy()


def _run(record: Any, seed: int, first: int, outcomes: Any, pace: Iterator[int]) -> None:
    done = 0
    while done < len(outcomes):
        # Any other type of integer would compile the whole engine again.
        rest = outcomes[done:]
        done += play_games(record, NO_CASE, PLAY, int(seed), int(first + done), len(rest), rest, next(pace))
