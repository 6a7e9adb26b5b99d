"""Many games, shared out among workers. The results don't depend on how."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boardmath.catan.board.config import CatanBoard
from boardmath.catan.board.dealing import deal
from boardmath.catan.board.generated import GeneratedBoards
from boardmath.catan.engine.config import Strategy
from boardmath.catan.engine.from_board import cleared
from boardmath.catan.engine.setups import Setup, empty_island
from boardmath.catan.engine.umpire import Outcomes, Umpire, steady_wins
from boardmath.core.intervals import Estimate, around, steadied
from boardmath.core.progress import progress
from boardmath.core.workers import Workers

GAMES_ON_A_BOARD = 20
"""In a tournament on a generated set, before it goes on to the next."""
_BLOCKS = {"random": 5000, "greedy": 2000, "expert": 20}
_DOUBT = 0.3

Start = Setup | CatanBoard | GeneratedBoards
"""A position, or an island or a set of them to draft on with seats shuffled."""


@dataclass(frozen=True)
class Block:
    start: Start
    strategies: tuple[Strategy, ...]
    seed: int
    numbers: range
    weighs_luck: bool


@dataclass(frozen=True)
class Tally:
    games: int
    turns: int
    turns_squared: int
    moves: int
    trades: int
    unfinished: int
    wins: NDArray[np.int64]
    """By entrant. An unfinished game goes to the most points."""


def dealt_setup(boards: GeneratedBoards, number: int, seats: int) -> Setup:
    island, _ = deal(boards.board.island(), boards.apart, boards.seed, number)
    return empty_island(island, seats, boards.board.pieces, boards.robber.friendly)


def setup_for(start: Start, game: int, seats: int) -> Setup:
    if isinstance(start, GeneratedBoards):
        return dealt_setup(start, game // GAMES_ON_A_BOARD % start.count + 1, seats)
    return start if isinstance(start, Setup) else cleared(start, seats)


def play_block(block: Block) -> Outcomes:
    start, numbers, seats = block.start, block.numbers, len(block.strategies)
    settings: Any = {"weighs_luck": block.weighs_luck, "shuffles_seats": not isinstance(start, Setup)}
    table, parts = (
        Umpire(setup_for(start, numbers.start, seats), block.strategies, **settings),
        list[Outcomes](),
    )
    step = GAMES_ON_A_BOARD if isinstance(start, GeneratedBoards) else len(numbers)
    for first in numbers[::step]:
        if parts:
            table.start_from(setup_for(start, first, seats))
        parts.append(table.play(min(step, numbers.stop - first), block.seed, first))
    return np.concatenate(parts)


def blocks(
    start: Start, strategies: Sequence[Strategy], games: int, seed: int, luck: bool
) -> Iterator[Block]:
    size = min(100 if luck else games, *(_BLOCKS[each.strategy] for each in strategies))
    size += -size % GAMES_ON_A_BOARD
    for first in range(0, games, size):
        yield Block(start, tuple(strategies), seed, range(first, min(games, first + size)), luck)


def tally(start: Start, strategies: Sequence[Strategy], games: int, seed: int, workers: Workers) -> Tally:
    parts = workers.map(_counts, blocks(start, strategies, games, seed, luck=False))
    sums = sum(progress(parts, "Games played", games, size=lambda part: int(part[0])))
    assert isinstance(sums, np.ndarray)
    return Tally(*sums[:6].tolist(), wins=sums[6:])  # type: ignore[misc]


def _counts(block: Block) -> NDArray[np.int64]:
    games = play_block(block)
    winners, turns = games["entrant"][np.arange(len(games)), games["winner"]], games["turns"]
    sums = [
        turns.sum(),
        turns @ turns,
        games["moves"].sum(),
        games["trades"].sum(),
        (~games["finished"]).sum(),
    ]
    return np.array([len(games), *sums, *np.bincount(winners, minlength=len(block.strategies))])


def play_on(setup: Setup, strategy: Strategy, games: int, seed: int, workers: Workers) -> NDArray[np.float64]:
    """Each game's wins by seat, with the luck taken out."""
    parts = workers.map(play_block, blocks(setup, [strategy] * setup.seats, games, seed, luck=True))
    return steady_wins(np.concatenate(list(progress(parts, "Games played", games, size=len))), setup.seats)


def chance_from(wins: NDArray[np.float64]) -> Estimate:
    found = change_from(wins)
    return around(min(1.0, max(0.0, found.value)), found.margin, 0, 1)


def change_from(differences: NDArray[np.float64]) -> Estimate:
    return steadied(differences, _DOUBT)
