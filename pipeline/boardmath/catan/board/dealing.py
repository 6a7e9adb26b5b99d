"""Shuffling an island's hexes and tokens, while keeping like ones apart.

As at the table, the terrain is shuffled until it passes, and then the tokens are. Every passing
shuffle is equally likely. Where passes are too rare to wait for, the deal is a random walk of swaps
from a layout that is known to pass, so a deal always ends, and always with a legal island.
"""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from boardmath.catan.board.island import Island, shuffled_harbors
from boardmath.catan.board.terrain import DESERT, RED_NUMBERS, Tile
from boardmath.core.progress import progress

# Changing any of these changes the boards that a seed gives.
SHUFFLED_HEXES = 200_000  # tries × hexes, before shuffling gives way to the walk
WALK_SWAPS_PER_HEX = 100
SEARCH_SWAPS = 400_000
COOLING_SWAPS_PER_HEX = 1000
COOLINGS = 20
HOTTEST = 0.4


@dataclass(frozen=True)
class Apart:
    """What may not be adjacent."""

    red_numbers: bool = False
    like_terrain: bool = False
    like_numbers: bool = False

    def kind_of(self, number: int | None) -> int:
        """Tokens of one kind, other than 0, may not touch."""
        return 1 if self.red_numbers and number in RED_NUMBERS else (number or 0) * self.like_numbers


def deal(island: Island, apart: Apart, seed: int, index: int) -> tuple[Island, bool]:
    """Board `index` of a seed, and whether shuffling found it. `passing_layout` must have found one."""
    # Of numpy's random numbers, only a bit generator's raw stream is the same in every version.
    bits = np.random.PCG64([index, seed])
    harbors = shuffled_harbors(island.harbors, seed, index)
    if shuffled := _shuffle(island, apart, bits):
        return replace(shuffled, harbors=harbors), True
    start = passing_layout(island, apart)
    if start is None:
        raise ValueError("no layout of this island keeps those hexes apart")
    swaps = _Swaps(start, apart, int(bits.random_raw()))
    for _ in range(WALK_SWAPS_PER_HEX * len(island.tiles)):
        swaps.attempt(temperature=0)
    return replace(swaps.island(), harbors=harbors), False


@lru_cache(maxsize=32)
def passing_layout(island: Island, apart: Apart) -> Island | None:
    """Some layout with no clash, by simulated annealing of bounded length. None if it finds none."""
    swaps = _Swaps(island, apart, seed=0)
    clashes = swaps.clashes(range(len(island.tiles))) // 2
    cooling = COOLING_SWAPS_PER_HEX * len(island.tiles)
    for step in progress(range(min(SEARCH_SWAPS, COOLINGS * cooling)), "Swaps tried for a legal island"):
        if clashes == 0:
            return swaps.island()
        clashes += swaps.attempt(HOTTEST * (1 - step % cooling / cooling))
    return None


def _shuffle(island: Island, apart: Apart, bits: np.random.PCG64) -> Island | None:
    # Sorted, so that a deal depends on the pieces and not on where they lay.
    terrains = sorted(tile.terrain for tile in island.tiles)
    tokens = sorted(tile.number for tile in island.tiles if tile.number)
    kinds = [terrains.index(terrain) + 1 if apart.like_terrain else 0 for terrain in terrains]
    order = _passing_order(kinds, island.shape.touching, bits)
    if order is None:
        return None
    terrains = [terrains[i] for i in order]

    slots = {h: slot for slot, h in enumerate(h for h, kind in enumerate(terrains) if kind != DESERT)}
    pairs = [(slots[a], slots[b]) for a, b in island.shape.touching if a in slots and b in slots]
    order = _passing_order([apart.kind_of(number) for number in tokens], pairs, bits)
    if order is None:
        return None
    numbers = [tokens[order[slots[h]]] if h in slots else None for h in range(len(terrains))]
    return Island(island.shape, tuple(map(Tile, terrains, numbers)))


def _passing_order(
    kinds: Sequence[int], pairs: Sequence[tuple[int, int]], bits: np.random.PCG64
) -> list[int] | None:
    """The first shuffle in which no pair of places holds one kind, other than kind 0."""
    left, right = np.array(pairs, dtype=np.intp).reshape(-1, 2).T
    labels = np.array(kinds, dtype=np.int16)
    batch, tries_left = 16, SHUFFLED_HEXES // len(kinds)
    while tries_left > 0:
        orders = np.argsort(bits.random_raw((batch, len(kinds))), axis=1)
        laid = labels[orders]
        passes = ~((laid[:, left] == laid[:, right]) & (laid[:, left] != 0)).any(axis=1)
        if passes.any():
            return [int(i) for i in orders[passes.argmax()]]
        tries_left -= batch
        batch = min(2 * batch, 512)
    return None


class _Swaps:
    """A layout that changes by swapping two hexes' terrains, their tokens, or both."""

    def __init__(self, island: Island, apart: Apart, seed: int) -> None:
        self.shape, self.apart = island.shape, apart
        self.terrains = [tile.terrain for tile in island.tiles]
        self.numbers = [tile.number for tile in island.tiles]
        self.kinds = {number: apart.kind_of(number) for number in self.numbers}
        self.random = random.Random(seed).random

    def island(self) -> Island:
        return Island(self.shape, tuple(map(Tile, self.terrains, self.numbers)))

    def clashes(self, hexes: Sequence[int]) -> int:
        count = 0
        for h in hexes:
            beside = self.shape.hexes_beside[h]
            if self.apart.like_terrain:
                count += [self.terrains[other] for other in beside].count(self.terrains[h])
            if kind := self.kinds[self.numbers[h]]:
                count += [self.kinds[self.numbers[other]] for other in beside].count(kind)
        return count

    def attempt(self, temperature: float) -> int:
        """Tries one swap and returns the change in clashes. At temperature 0 none is ever added."""
        a, b = int(self.random() * len(self.terrains)), int(self.random() * len(self.terrains))
        tokens = self.random() < 0.5
        before = self.clashes((a, b))
        self._swap(a, b, tokens)
        added = self.clashes((a, b)) - before
        if added <= 0 or (temperature and self.random() < math.exp(-added / temperature)):
            return added
        self._swap(a, b, tokens)
        return 0

    def _swap(self, a: int, b: int, tokens: bool) -> None:
        # A desert has no token, so it changes places with a hex and its token together.
        both = DESERT in (self.terrains[a], self.terrains[b])
        if both or tokens:
            self.numbers[a], self.numbers[b] = self.numbers[b], self.numbers[a]
        if both or not tokens:
            self.terrains[a], self.terrains[b] = self.terrains[b], self.terrains[a]
