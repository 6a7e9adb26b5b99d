"""Expected rent. EPT is the rent that one opponent pays in one turn, on average."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from boardmath.core.markov import Floats
from boardmath.monopoly.board.config import Board, Rules, Street
from boardmath.monopoly.exact.movement import JailPolicy, Turn, turns

STREET_LEVELS = ("single", "monopoly", "1 house", "2 houses", "3 houses", "4 houses", "hotel")

FAR_FETCHED = 3
"""A rent that must be multiplied or divided by this much belongs to another game."""

Income = dict[int, list[float]]
"""By a deed's position, its income at each level. For a street: `STREET_LEVELS`, so that b buildings in a
full group are at index b + 1. For a railroad or a utility: 1 owned, 2 owned and so on."""


def street_rents(street: Street, rules: Rules) -> tuple[int, ...]:
    """The rent at each of `STREET_LEVELS`."""
    bare, *built = street.rents
    return bare, rules.full_group_multiplier * bare, *built


def expected_rents(turn: Turn, starts: Floats) -> Income:
    """Each deed's expected rent in a turn that has these odds of starting in each state.

    A utility charges by the total of the roll that led to it, so its arrivals are weighted by their pips.
    """
    board = turn.board
    mean_roll = sum(faces + 1 for faces in board.dice) / 2
    moves = starts @ turn.moves
    arrivals = moves @ turn.throws.chances
    usual = (arrivals @ turn.cards.usual_rents).tolist()
    by_card = (arrivals @ turn.cards.fresh_rolls * mean_roll).tolist()
    if board.rules.utility_fresh_roll:
        pips = [mean_roll * landings for landings in usual]
    else:
        pips = (moves @ turn.throws.pips @ turn.cards.usual_rents).tolist()

    railroads, utilities = len(board.positions_of("railroad")), len(board.positions_of("utility"))
    income: Income = {}
    for at, square in enumerate(board.squares):
        if square.kind == "street":
            income[at] = [usual[at] * rent for rent in street_rents(square, board.rules)]
        elif square.kind == "railroad":
            income[at] = [usual[at] * rent for rent in square.rents[:railroads]]
        elif square.kind == "utility":
            income[at] = [pips[at] * rate + by_card[at] for rate in square.dice_multipliers[:utilities]]
    return income


def deed_ept(board: Board, jail_policy: JailPolicy = "leave") -> Income:
    """Each deed's long-run EPT at each level."""
    turn = turns(board)[jail_policy]
    return expected_rents(turn, turn.long_run().turn_starts)


@dataclass(frozen=True)
class DeedSet:
    """A color group, or all the railroads, or all the utilities."""

    name: str
    kind: str
    positions: Sequence[int]


def deed_sets(board: Board) -> list[DeedSet]:
    """The color groups in board order, then the railroads and the utilities if the board has any."""
    groups = board.groups()
    sets = [DeedSet(name, "street", positions) for name, positions in groups.items()]
    for kind in ("railroad", "utility"):
        name = kind
        while name in groups:
            name += " deeds"
        if positions := board.positions_of(kind):
            sets.append(DeedSet(name, kind, positions))
    return sets


def membership(sets: Sequence[DeedSet], size: int) -> Floats:
    """A row for each square and a column for each set, with 1 for its members."""
    members = np.zeros((size, len(sets)))
    for column, each in enumerate(sets):
        members[list(each.positions), column] = 1
    return members
