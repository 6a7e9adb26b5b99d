"""Starting a match: from a board, a position, a record or one of a contest's games."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from boardmath.core.words import listed
from boardmath.errors import InputError
from boardmath.inputs.mappings import refuse_any, validated
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.engine import entry
from boardmath.monopoly.engine.config.from_values import board_from, position_from
from boardmath.monopoly.engine.config.position import Position
from boardmath.monopoly.engine.config.position_checks import rule_problems
from boardmath.monopoly.engine.config.settings import EXPERT, Strategy, unplayable
from boardmath.monopoly.engine.record import MAX_PLAYERS
from boardmath.monopoly.engine.state import GameState, opening_state
from boardmath.monopoly.engine.state_record import write_state
from boardmath.monopoly.steward.desk import desk_for, new_match
from boardmath.monopoly.steward.game import MonopolySteward
from boardmath.monopoly.steward.vocabulary import Record
from boardmath.play.positions import kept_as
from boardmath.play.records import within

MAX_ROUNDS = 500


def begin(
    board: Board,
    state: GameState | None,
    names: Sequence[str],
    strategies: Sequence[Strategy],
    max_rounds: int,
    dice: tuple[int, int],
    reference: str | None = None,
    weighs_luck: bool = False,
) -> MonopolySteward:
    """With no state, from the opening with the seats shuffled. `dice` are a seed and a game's number."""
    desk, matches = desk_for(board), new_match()
    match = matches[0]
    match["player_count"], match["max_rounds"], match["weighs_luck"] = len(names), max_rounds, weighs_luck
    write_state(match["saved"]["start"], state or opening_state(board, len(names)))
    match["saved"]["start"]["shuffle_seats"] = state is None
    desk.seat(matches, 0, strategies)
    desk.run(matches, entry.BEGIN, *dice)
    return MonopolySteward(desk, matches, names, reference)


def start_game(
    start: Any, players: int | Sequence[str] | None, seed: int, path: str | None
) -> MonopolySteward:
    if isinstance(start, Mapping) and start.get("type") == "monopoly-board":
        start = board_from(start)
    elif isinstance(start, Mapping):
        path = str(start.get("board"))
        start = position_from(start, lambda file: kept_as(Board, file))
    if isinstance(start, Board):
        refuse_any(unplayable(start))
        count = len(players) if isinstance(players, Sequence) else 4 if players is None else players
        if not 2 <= count <= MAX_PLAYERS:
            raise InputError(f"a game takes 2 to {MAX_PLAYERS} players, not {count}")
        names = players if isinstance(players, Sequence) else "ABCDEFGH"[:count]
        state, reference = replace(opening_state(start, count), to_move=0), _reference(start, path)
        return begin(start, state, list(names), [EXPERT] * count, MAX_ROUNDS, (seed, 0), reference)
    names = start.names()
    if players not in (None, len(names), tuple(names)):
        raise InputError(f"players: this position has its own, who are {listed(names)}")
    reference, state = _reference(start.board, path), sound_state(start)
    return begin(start.board, state, names, start.strategies(), start.max_rounds, (seed, 0), reference)


def sound_state(position: Position) -> GameState:
    """A bot is lenient about another engine's positions, but ours can't play on from those."""
    refuse_any([*unplayable(position.board), *rule_problems(position)])
    return position.state()


def _reference(board: Board, path: str | None) -> str | None:
    """A name or a file that gives this very board, if there is one."""
    for each in filter(None, (path, board.name)):
        with suppress(InputError, OSError):
            if kept_as(Board, each) == board:
                return each
    return None


def board_of(record: Record) -> Board:
    with within("board"):
        return board_from(record.board)


def position_on(board: Board, values: Mapping[str, Any]) -> Position:
    return validated(Position, {**values, "board": board})


def start_replay(record: Record, seed: int, weighs_luck: bool = False) -> MonopolySteward:
    board = board_of(record)
    with within("start"):
        position = position_on(board, record.start or {})
        state, names = sound_state(position), position.names()
    players = tuple(replace(each, has_passed_go=not record.opening) for each in state.players)
    state, experts = replace(state, players=players), [EXPERT] * len(names)
    return begin(
        board, state, names, experts, record.max_rounds, (seed, 0), _reference(board, None), weighs_luck
    )
