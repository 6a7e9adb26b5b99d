"""Examples to learn from: scenes of games among experts, each labelled by how the game went on."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boardmath.monopoly.board.config import Board
from boardmath.monopoly.engine.simulator import Simulator
from boardmath.monopoly.engine.state import GameState, opening_state, solvent
from boardmath.monopoly.evaluator.training.boards import random_board
from boardmath.monopoly.evaluator.training.marks import (
    Found,
    by_table_size,
    follows_luck,
    found_in,
    labels_of,
)
from boardmath.monopoly.evaluator.training.probes import probe
from boardmath.monopoly.evaluator.training.upsets import Upsets
from boardmath.play.generations import GENERATIONS_TO_FULL_EFFORT
from boardmath.play.weights import Examples, Weights

TABLE_SIZES = {2: 0.05, 3: 0.16, 4: 0.6, 5: 0.09, 6: 0.06, 7: 0.02, 8: 0.02}
OPENERS = ["no-trade", "no-trade", "trading", "npv", "growth", "growth", "frontier"]
ALL_EXPERTS, LONE_EXPERT = 0.66, 0.22
"""Shares of the tables. At the rest, any number of experts meet players of one other strategy."""
RIVALS = ["frontier", "frontier", "frontier", "growth"]
PROBES, DEALT = 4, 0.6
"""For each game. That share has its deeds dealt at random, and other strategies have led to the rest."""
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
    upsets, seed, found = Upsets(board, random), int(random.integers(2**62)), list[Found]()
    for game in range(0, GAMES_ON_A_BOARD * MOST_STRETCHES, MOST_STRETCHES):
        state = replace(opening_state(board, players), to_move=0)
        for number in range(game, game + (0 if is_first else PROBES)):
            rounds = int(random.integers(5, 40))
            if random.random() < DEALT:
                start = upsets.dealt(state)
            else:
                start = openers.state_after(state, rounds, seed=seed + 2, game=number)
            if not _is_over(start):
                found += probe(table, upsets, start, seed + 3, number)
        if random.random() < 0.5:
            state = openers.state_after(state, int(random.integers(3, 45)), seed=seed + 1, game=game)
        for stretch in range(MOST_STRETCHES):
            if _is_over(state):
                break
            rounds = 150 if is_first else int(random.integers(12, 36))
            state, outcome, marks = table.marked(upsets.upset(state), rounds, seed=seed, game=game + stretch)
            if outcome["finished"] or not is_first:
                labels = labels_of(marks, outcome, 1.0 if is_first else FADING)
                found.append(found_in(marks, labels, _sample(marks, outcome, random)))
    return by_table_size(found)


def _lineup(players: int, random: np.random.Generator) -> list[str]:
    kind, rival = random.random(), str(random.choice(RIVALS))
    mixed = 1 if kind < ALL_EXPERTS + LONE_EXPERT else random.integers(players // 2, players)
    experts = players if kind < ALL_EXPERTS else mixed
    return ["expert" if place < experts else rival for place in random.permutation(players)]


def _is_over(state: GameState) -> bool:
    return len(solvent(state)) < 2


def _sample(marks: Any, outcome: Any, random: np.random.Generator) -> NDArray[np.bool_]:
    is_open = marks["chances"].max(axis=1) < 0.99
    shares = np.where(is_open, np.where(follows_luck(marks), KEPT, 1), KEPT / 4)
    kept: NDArray[np.bool_] = random.random(len(marks)) < shares
    if not outcome["finished"]:
        kept[-20:] = False  # their labels would say little but what the evaluator thinks already
    return kept
