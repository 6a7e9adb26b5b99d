"""Starting a match: from an island, a position, a record or one of a contest's games."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from boardmath.catan.board.checks.play import island_problems, play_problems
from boardmath.catan.board.components import MAX_SEATS
from boardmath.catan.board.config import CatanBoard
from boardmath.catan.board.from_values import board_from
from boardmath.catan.board.generated import GeneratedBoards
from boardmath.catan.board.position import SEATS
from boardmath.catan.engine import moves
from boardmath.catan.engine.cards import count
from boardmath.catan.engine.from_board import cleared, setup_of
from boardmath.catan.engine.moves import kind_of, what_of
from boardmath.catan.engine.setups import Setup
from boardmath.catan.engine.simulator import dealt_setup
from boardmath.catan.engine.umpire import Umpire
from boardmath.catan.steward.game import CatanSteward
from boardmath.catan.steward.vocabulary import Record, entry_of_logged
from boardmath.core.config import Problem
from boardmath.core.words import listed
from boardmath.errors import InputError
from boardmath.inputs.mappings import refuse_any
from boardmath.play.records import within


def start_game(start: Any, players: int | Sequence[str] | None, seed: int) -> CatanSteward:
    if isinstance(start, GeneratedBoards):
        names = _names(start.board, 4 if players is None else players)
        return CatanSteward(dealt_setup(start, (seed - 1) % start.count + 1, len(names)), names, seed)
    board = board_from(start) if isinstance(start, Mapping) else start
    return CatanSteward(*_set_up(board.model_dump_json(), players), seed)


@lru_cache(maxsize=16)
def _set_up(board_json: str, players: int | Sequence[str] | None) -> tuple[Setup, Sequence[str]]:
    """Other players than a board's own begin on its empty island, unless it is in the middle of a game."""
    board = CatanBoard.model_validate_json(board_json)
    names = board.names_in_play
    if players in (None, len(names), tuple(names)):
        return playable_setup(board), names
    if board.players or board.to_move:
        raise InputError(f"players: this position has its own, who are {listed(names)}")
    others = _names(board, players or 0)
    return cleared(board, len(others)), others


def playable_setup(board: CatanBoard) -> Setup:
    refuse_any(play_problems(board))
    return setup_of(board)


def _names(board: CatanBoard, players: int | Sequence[str]) -> Sequence[str]:
    seats = players if isinstance(players, int) else len(players)
    if not 2 <= seats <= MAX_SEATS:
        raise InputError(f"a game takes 2 to {MAX_SEATS} players, not {seats}")
    refuse_any(Problem((), cause) for cause in island_problems(board, seats))
    return SEATS[:seats] if isinstance(players, int) else players


def start_replay(record: Record, seed: int, **settings: bool) -> CatanSteward:
    with within("start"):
        board = board_from(record.start or {})
        setup = playable_setup(board)
        if any(setup.unknown_cards) or any(setup.unknown_development):
            raise InputError("a record gives every player's cards by kind")
    return CatanSteward(setup, board.names_in_play, seed, **settings)


def replayed(table: Umpire, entrants: Sequence[str], seed: int, number: int) -> CatanSteward:
    """One of the games that the table plays."""
    table.game["is_logging"] = True
    names = [entrants[each] for each in table.play(1, seed, number)[0]["entrant"][: len(entrants)]]
    steward, log = CatanSteward(table.setup, names, seed, number), table.log()
    for move, following in zip(log, [*log[1:], moves.NO_MOVE], strict=True):
        rates = int(steward.match["now"]["players"][steward.asked]["rates"])
        rate = count(rates, what_of(move)) if kind_of(move) == moves.BANK_TRADE else 0
        if kind_of(move) != moves.STEAL and not steward.take(
            entry_of_logged(steward.asked, rate, move, following)
        ):
            raise AssertionError("a strategy's move can't be recorded")
    return steward
