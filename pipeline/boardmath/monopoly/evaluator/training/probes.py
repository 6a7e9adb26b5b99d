"""Labelling a position as the judge would, by looking ahead, and dwelling on it if the network is far out."""

from collections.abc import Iterator

import numpy as np

from boardmath.monopoly.engine.simulator import Simulator
from boardmath.monopoly.engine.state import GameState
from boardmath.monopoly.evaluator.training.marks import Found, follows_luck, found_in, labels_of
from boardmath.monopoly.evaluator.training.upsets import Upsets

ROUNDS = 4
FAR_OUT = 0.1
ALTERNATIVES = 3
KEPT_TURNS, THROWS_KEPT = 6, 0.3
"""Of the scenes in the first few turns, it keeps a share of those after throws, and all of the rest."""


def probe(table: Simulator, upsets: Upsets, start: GameState, seed: int, game: int) -> Iterator[Found]:
    """A second look is on fresh dice, which the position shares with some trades that could be made in it."""
    first = _look_ahead(table, upsets, start, seed, game)
    yield first[0]
    if first[1] > FAR_OUT:
        for each in start, *(upsets.trade(start) for _ in range(ALTERNATIVES)):
            if min(player.cash for player in each.players) >= 0:
                yield _look_ahead(table, upsets, each, seed + 1, game)[0]


def _look_ahead(
    table: Simulator, upsets: Upsets, start: GameState, seed: int, game: int
) -> tuple[Found, float]:
    """Also says how far the network was from the start's label."""
    outcome, marks = table.looked_ahead(start, ROUNDS, seed=seed, game=game)
    labels = labels_of(marks, outcome, 1.0)
    kept = ~follows_luck(marks) | (upsets.random.random(len(marks)) < THROWS_KEPT)
    found = found_in(marks, labels, kept & (marks["turn"] <= KEPT_TURNS))
    return found, float(np.abs(labels[0] - marks["chances"][0]).max())
