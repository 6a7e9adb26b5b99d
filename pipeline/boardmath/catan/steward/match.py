"""A game that is played a decision at a time, and its *entries*: moves as a player or a record gives them.

An entry is one of the engine's moves, with its player in the top byte. A robbery has its victim as its
`more`, a trade with the bank has its rate too, and whatever comes up by chance is in a byte of its own.
"""

from typing import Annotated

import numpy as np

from boardmath.catan.board.components import MAX_SEATS
from boardmath.catan.engine import moves
from boardmath.catan.engine.moves import kind_of, more_of, move_of, what_of
from boardmath.catan.engine.rules.building import Trail
from boardmath.catan.engine.rules.legal import Moves
from boardmath.catan.engine.state import Map, State
from boardmath.core.compiled import inlined, jitable

NO_VICTIM = MAX_SEATS
MAX_PLAN, MAX_ENTRIES = 160, 65_536
MOST_OFFERS = 10
"""In one turn."""
GO_ON, REFUSED = -1, -2
"""In place of an entry, and of the player who is next."""
OUTCOME, PLAYER = 32, 56
"""Their lowest bits."""


class Script:
    count: int
    moves: Annotated[list[int], MAX_PLAN]


class Dilemma:
    """One player's moves, as far as the first whose result they can't know."""

    number: int
    """How many entries came before it."""
    player: int
    position: State
    script: Script
    is_open: bool
    """Whether their next move would be part of it."""


class Match:
    island: Map
    now: State
    key: Annotated[int, np.uint64]
    choices: int
    """The random choices that setting out took."""
    max_turns: int
    is_live: bool
    """Whether the steward rolls, draws and makes forced moves. If not, entries say all that happened."""
    is_catanatrons: bool
    """There a card can be played as soon as it is bought, and a bank that is short pays nobody."""
    hides_hands: bool
    """Whether nobody knows what the others start with."""
    winner: int
    turn_start: State
    turn_from: int
    """The first entry since then."""
    dilemma: Dilemma
    trail: Trail
    legal: Moves
    menu: Moves
    count: int
    entries: Annotated[list[int], MAX_ENTRIES]
    """Last, so that a copy can stop where they do."""


@inlined
def player_of(entry: int) -> int:
    return entry >> PLAYER


@inlined
def outcome_of(entry: int) -> int:
    return entry >> OUTCOME & 0xFF


@inlined
def victim_of(entry: int) -> int:
    return more_of(entry) & 0xFF


@inlined
def has_outcome(entry: int) -> bool:
    kind = kind_of(entry)
    return kind <= moves.BUY_CARD or (kind == moves.MOVE_ROBBER and victim_of(entry) != NO_VICTIM)


@inlined
def without_outcome(entry: int) -> int:
    return entry & ~(0xFF << OUTCOME) if has_outcome(entry) else entry


@jitable
def first_move(entry: int) -> int:
    """The engine's, with no outcome. A steal may follow it."""
    kind = kind_of(entry)
    if kind == moves.BANK_TRADE:
        return entry & 0xFFFFFF
    return move_of(kind, what_of(entry), 0) if kind <= moves.MOVE_ROBBER else entry & (1 << PLAYER) - 1


@inlined
def chance_move(entry: int) -> int:
    """The engine's roll, purchase or steal, with no outcome."""
    return (
        move_of(moves.STEAL, victim_of(entry), 0) if kind_of(entry) == moves.MOVE_ROBBER else kind_of(entry)
    )
