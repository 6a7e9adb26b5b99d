"""The chain as a textbook writes it: a step is one roll, and a state counts the doubles thrown this turn.

`movement` sums the doubles out, which is quicker. This form is the one that is published. A missed turn has
no roll, so it is no step.
"""

from typing import NamedTuple

import numpy as np

from boardmath.core.markov import Floats, reachable
from boardmath.core.words import counted
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.exact.cards import resolve
from boardmath.monopoly.exact.movement import JailPolicy, doubles_onward, throws

MAX_STATES = 1_250
"""400 squares under the usual rules. The matrix and its eigenvalues grow with the square and the cube."""


class State(NamedTuple):
    position: int
    in_jail: bool = False
    doubles: int = 0
    failed_rolls: int = 0

    def name(self, board: Board) -> str:
        parts = [f"{self.position:0{len(str(len(board.squares) - 1))}} {board.squares[self.position].name}"]
        parts += ["prisoner"] * self.in_jail
        parts += [f"after {counted(self.doubles, 'double')}"] * bool(self.doubles)
        parts += [f"after {counted(self.failed_rolls, 'miss', 'misses')}"] * bool(self.failed_rolls)
        return ", ".join(parts)


def has_matrix(board: Board) -> bool:
    return len(board.squares) * max(1, board.doubles_limit) + board.rules.jail_turns <= MAX_STATES


def roll_chain(board: Board, policy: JailPolicy) -> tuple[list[State], Floats]:
    """The states that a token from position 0 can reach, in board order, and the matrix among them."""
    size, jail, limit = len(board.squares), board.jail or 0, board.doubles_limit
    runs, tries = max(1, limit), board.rules.jail_turns if policy == "stay" else 1
    states = [State(position, doubles=run) for run in range(runs) for position in range(size)]
    states += [State(jail, True, failed_rolls=missed) for missed in range(tries)]
    dice, jailed = throws(board.dice, size), runs * size
    cards = resolve(board)
    plain, doubles = np.split(dice.chances @ cards.rests, 2)
    onward, cut_short = doubles_onward(dice, cards), dice.chances[size:] @ cards.missed

    matrix = np.zeros((len(states), len(states)))

    def add(rows: int | slice, ends: Floats, run: int) -> None:
        matrix[rows, run * size : (run + 1) * size] += ends[..., :size]
        matrix[rows, jailed] += ends[..., size]

    for run in range(runs):
        rows = slice(run * size, (run + 1) * size)
        add(rows, plain, 0)
        if run + 1 == limit:
            matrix[rows, jailed] += dice.p_doubles
        else:
            add(rows, onward, run + 1 if limit else 0)
            matrix[rows, cards.stops] += cut_short
    if policy == "leave":
        matrix[jailed] = matrix[jail]
    else:
        for state in range(jailed, len(states)):
            add(state, doubles[jail], 0)  # doubles that free a prisoner give no second roll
            if state + 1 < len(states):
                matrix[state, state + 1] = dice.p_plain
        add(len(states) - 1, plain[jail], 0)
    kept = sorted(np.flatnonzero(reachable(matrix, np.eye(len(states))[0])), key=lambda index: states[index])
    return [states[index] for index in kept], matrix[np.ix_(kept, kept)].clip(max=1)


def second_eigenvalue(matrix: Floats) -> float:
    """Its modulus: each step leaves about this share of the gap between the odds and their long run."""
    moduli = np.sort(abs(np.linalg.eigvals(matrix)))
    return float(min(1, moduli[-2])) if len(moduli) > 1 else 0.0
