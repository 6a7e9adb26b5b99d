"""Playing many games from Python."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from boardmath.catan.board.config import CatanBoard
from boardmath.catan.board.dealing import deal
from boardmath.catan.board.generated import GeneratedBoards
from boardmath.catan.engine.config import Strategy
from boardmath.catan.engine.from_board import cleared, empty_island, rules_of
from boardmath.catan.engine.record import Outcome
from boardmath.catan.engine.setups import Setup
from boardmath.catan.engine.umpire import MAX_ROUNDS, Umpire
from boardmath.core.intervals import Estimate, around, steadied
from boardmath.play.engine import Engine, Runs
from boardmath.play.tally import Outcomes, Tally

GAMES_ON_A_BOARD = 20
"""In a tournament on a generated set, before it goes on to the next."""
DOUBT = 0.3
"""About the most that one game's score can be off by, once its luck is out."""
_GAMES_FOR_A_WORKER = {"random": 5000, "greedy": 2000, "expert": 20}

Start = Setup | CatanBoard | GeneratedBoards
"""A position, or an island or a set of them to draft on with seats shuffled."""


@dataclass(frozen=True)
class CatanTally(Tally):
    moves: int


class Simulator(Engine[Start, CatanTally]):
    """Its outcomes give the winner as a place among the strategies, and all else by seat."""

    outcome, max_rounds = Outcome, MAX_ROUNDS

    def __init__(self, strategies: Sequence[Strategy], *, weigh_luck: bool = False) -> None:
        self.strategies, self.weigh_luck = tuple(strategies), weigh_luck
        self.games_for_a_worker = min(_GAMES_FOR_A_WORKER[each.strategy] for each in strategies)

    def umpire(self, start: Start, game: int) -> Umpire:
        """Set out for the game of that number."""
        seats = len(self.strategies)
        if isinstance(start, Setup):
            setup = start
        elif isinstance(start, GeneratedBoards):
            setup = dealt_setup(start, game // GAMES_ON_A_BOARD % start.count + 1, seats)
        else:
            setup = cleared(start, seats)
        return Umpire(setup, self.strategies, weighs_luck=self.weigh_luck, shuffles_seats=setup is not start)

    def _play_runs(self, start: Start, seed: int, runs: Runs) -> None:
        is_set = isinstance(start, GeneratedBoards)
        for first, outcomes in runs:
            new_boards = range(GAMES_ON_A_BOARD - first % GAMES_ON_A_BOARD, len(outcomes), GAMES_ON_A_BOARD)
            for rows in np.split(outcomes, new_boards if is_set else []):
                rows[:] = self.umpire(start, first).play(len(rows), seed, first)
                first += len(rows)
            outcomes["winner"] = outcomes["entrant"][np.arange(len(outcomes)), outcomes["winner"]]

    def count(self, outcomes: Outcomes) -> CatanTally:
        return CatanTally.of(outcomes, len(self.strategies), moves=int(outcomes["moves"].sum()))


def dealt_setup(boards: GeneratedBoards, number: int, seats: int) -> Setup:
    island, _ = deal(boards.board.island(), boards.apart, boards.seed, number)
    rules = rules_of(boards.board)._replace(is_friendly=boards.robber.friendly)
    return empty_island(island, seats, boards.board.pieces, rules)


def chance_from(wins: NDArray[np.float64]) -> Estimate:
    found = change_from(wins)
    return around(min(1.0, max(0.0, found.value)), found.margin, 0, 1)


def change_from(differences: NDArray[np.float64]) -> Estimate:
    return steadied(differences, DOUBT)
