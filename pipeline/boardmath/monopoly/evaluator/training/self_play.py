"""Examples to learn from: scenes of games among experts, each labelled by how the game went on."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.signal import lfilter

from boardmath.monopoly.board.config import Board
from boardmath.monopoly.engine.record import MAX_PLAYERS
from boardmath.monopoly.engine.simulator import Simulator
from boardmath.monopoly.engine.state import GameState, opening_state, solvent
from boardmath.monopoly.evaluator.training.boards import random_board
from boardmath.monopoly.evaluator.training.upsets import Upsets
from boardmath.play.generations import GENERATIONS_TO_FULL_EFFORT
from boardmath.play.weights import Examples, Weights

TABLE_SIZES = {2: 0.05, 3: 0.16, 4: 0.6, 5: 0.09, 6: 0.06, 7: 0.02, 8: 0.02}
OPENERS = ["no-trade", "no-trade", "trading", "npv", "growth", "growth", "frontier"]
ALL_EXPERTS = 0.72
"""The share of tables. At the rest, one expert meets players of one other strategy."""
RIVALS = ["frontier", "frontier", "frontier", "growth"]
PROBES, PROBE_ROUNDS = 2, 6
"""Brief games, which each give an example of a position that other strategies have led to."""
GAMES_ON_A_BOARD = 25
MOST_STRETCHES = 5
FADING = 0.98
"""TD(λ)'s λ, for each throw."""
KEPT = 0.25
"""The share of the scenes after throws that are kept. Those after upsets and trades all are."""


def examples_from(classic: Board, weights: Weights, numbers: tuple[int, int, int]) -> Examples:
    """Some games on one random board, given the seed, the generation and the board's number.

    In the first generation nothing has been learnt, so `growth` plays, and only the winner is a label.
    Once play has settled, more of the games go to strange boards.
    """
    random, is_first = np.random.default_rng(numbers), numbers[1] == 0
    board = random_board(classic, random, is_late=numbers[1] >= GENERATIONS_TO_FULL_EFFORT)
    players = random.choice([*TABLE_SIZES], p=[*TABLE_SIZES.values()])
    playing = ["growth"] * players if is_first else _lineup(players, random)
    table = Simulator(board, playing, weigh_luck=True, weights=[weights] * players)
    opening = random.choice(OPENERS, random.choice([1, players]))
    openers = Simulator(board, opening.repeat(players)[:players].tolist())
    upsets, seed, found = Upsets(board, random), int(random.integers(2**62)), []
    for game in range(0, GAMES_ON_A_BOARD * MOST_STRETCHES, MOST_STRETCHES):
        state = replace(opening_state(board, players), to_move=0)
        for probe in range(game, game + (0 if is_first else PROBES)):
            start = openers.state_after(state, int(random.integers(5, 40)), seed=seed + 2, game=probe)
            if not _is_over(start):
                _, outcome, marks = table.marked(start, PROBE_ROUNDS, seed=seed + 3, game=probe)
                found.append(_examples(marks, _labels(marks, outcome, 1.0), np.arange(len(marks)) == 0))
        if random.random() < 0.5:
            state = openers.state_after(state, int(random.integers(3, 45)), seed=seed + 1, game=game)
        for stretch in range(MOST_STRETCHES):
            if _is_over(state):
                break
            rounds = 150 if is_first else int(random.integers(12, 36))
            state, outcome, marks = table.marked(upsets.upset(state), rounds, seed=seed, game=game + stretch)
            if outcome["finished"] or not is_first:
                labels = _labels(marks, outcome, 1.0 if is_first else FADING)
                found.append(_examples(marks, labels, _sample(marks, outcome, random)))
    if not found:
        return {}
    rows, labels, is_in = (np.concatenate(each) for each in zip(*found, strict=True))
    sizes = is_in.sum(axis=1)
    chosen = {size: is_in & (sizes == size)[:, None] for size in range(2, MAX_PLAYERS + 1) if size in sizes}
    return {
        size: (rows[each].reshape(-1, size, rows.shape[-1]), labels[each].reshape(-1, size))
        for size, each in chosen.items()
    }


def _lineup(players: int, random: np.random.Generator) -> list[str]:
    if random.random() < ALL_EXPERTS:
        return ["expert"] * players
    lineup = [str(random.choice(RIVALS))] * players
    lineup[random.integers(players)] = "expert"
    return lineup


def _is_over(state: GameState) -> bool:
    return len(solvent(state)) < 2


def _labels(marks: Any, outcome: Any, fading: float) -> Any:
    """A label is a fading mean of the later scenes' chances, each less the luck that came in between."""
    fair, won = marks["chances"] - marks["luck"], np.arange(MAX_PLAYERS) == outcome["winner"]
    last = won - outcome["luck"] if outcome["finished"] else fair[-1]
    later = np.vstack([last, fair[:0:-1]])
    return lfilter([1 - fading], [1, -fading], later, axis=0, zi=fading * last[None])[0][::-1] + marks["luck"]


def _sample(marks: Any, outcome: Any, random: np.random.Generator) -> NDArray[np.bool_]:
    had_luck = np.diff(marks["luck"], axis=0, prepend=0).any(axis=1)
    is_open = marks["chances"].max(axis=1) < 0.99
    shares = np.where(is_open, np.where(had_luck, KEPT, 1), KEPT / 4)
    kept: NDArray[np.bool_] = random.random(len(marks)) < shares
    if not outcome["finished"]:
        kept[-20:] = False  # their labels would say little but what the evaluator thinks already
    return kept


def _examples(marks: Any, labels: Any, kept: NDArray[np.bool_]) -> tuple[Any, ...]:
    rows = marks["rows"]["softened"][kept].astype(np.float16)
    return rows, labels[kept].astype(np.float32), marks["is_in"][kept] > 0
