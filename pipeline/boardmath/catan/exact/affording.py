"""How long a hand takes to afford something, exactly, counting trades with the bank.

A hand is kept as what it has toward the cost, its odd cards, and how many trades its spare cards make.
Hands only grow, so the mean wait solves a triangular system.
"""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import spsolve_triangular

from boardmath.catan.board.island import Island
from boardmath.catan.board.position import Player
from boardmath.catan.board.terrain import NUMBERS, PIPS, RESOURCES, THROWS


class Wait(NamedTuple):
    mean_rolls: float
    """Infinite if the player produces nothing."""
    within: list[float]
    """The chance of affording it after 0, 1, 2... rolls."""


def yields_of(island: Island, player: Player) -> dict[int, list[int]]:
    """The cards that each number brings, with no robber."""
    yields = {number: [0] * len(RESOURCES) for number in NUMBERS}
    for site, cards in player.income.items():
        for terrain, number in (island.tiles[h] for h in island.shape.hexes_around[site]):
            if number:
                yields[number][RESOURCES.index(terrain)] += cards
    return yields


def wait_for(
    cost: Sequence[int],
    hand: Sequence[int],
    yields: Mapping[int, Sequence[int]],
    rates: Sequence[int],
    rolls: int = 0,
) -> Wait:
    needs, rate = np.array(cost), np.array(rates)
    # The trades made come first, so that a later hand always has a higher number.
    shape = (int(needs.sum()) + 1, *(needs + rate))
    trades, *held = np.indices(shape).reshape(len(shape), -1)
    hands = np.array(held).T

    def number_of(made: np.ndarray, cards: np.ndarray) -> np.ndarray:
        more = np.maximum(cards - needs, 0) // rate
        made = np.minimum(made + more.sum(axis=-1), needs.sum())
        return np.asarray(np.ravel_multi_index((made, *(cards - more * rate).T), shape))

    is_short = trades < np.maximum(needs - hands, 0).sum(axis=1)
    short, start = np.flatnonzero(is_short), int(number_of(np.array(0), np.array(hand)))
    paying = {number: cards for number, cards in yields.items() if any(cards)}
    if not is_short[start] or not paying:
        return Wait(math.inf if is_short[start] else 0.0, [float(not is_short[start])] * (rolls + 1))
    onward = np.concatenate([number_of(trades[short], hands[short] + cards) for cards in paying.values()])
    odds = np.repeat([PIPS[number] / THROWS for number in paying], len(short))
    steps = sparse.csr_array((odds, (np.tile(short, len(paying)), onward)), shape=(len(hands),) * 2)
    steps = steps[short][:, short]
    p_pays, here = sum(PIPS[number] for number in paying) / THROWS, int(np.searchsorted(short, start))
    system = sparse.csr_array(sparse.identity(len(short)) * p_pays - steps)
    mean = spsolve_triangular(system, np.ones(len(short)), lower=False)[here]
    still_short, within = np.ones(len(short)), [0.0]
    for _ in range(rolls):
        still_short = (1 - p_pays) * still_short + steps @ still_short
        within.append(max(0.0, 1 - float(still_short[here])))
    return Wait(float(mean), within)
