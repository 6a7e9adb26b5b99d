"""Dice and shuffles, from SplitMix64 streams.

A game's key depends only on the seed and the game's number. The seating, each deck and each player's dice in
each round have streams of their own, so two games with one key throw alike however else they differ.
"""

import numpy as np

from boardmath.core.compiled import inlined, jitable
from boardmath.monopoly.play.maths import events
from boardmath.monopoly.play.maths.events import note
from boardmath.monopoly.play.maths.record import MAX_PLAYERS, Game, Player

GAMMA = np.uint64(0x9E3779B97F4A7C15)
ROUND_STRIDE = np.uint64((int(GAMMA) << 20) % 2**64)
SEATING_STREAM, REPLACEMENT_STREAM, FIRST_DECK_STREAM = range(MAX_PLAYERS, MAX_PLAYERS + 3)
_FIRST, _SECOND = np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)
_HALF = np.uint64(32)


@inlined
def mix(bits: np.uint64) -> np.uint64:
    bits = (bits ^ (bits >> np.uint64(30))) * _FIRST
    bits = (bits ^ (bits >> np.uint64(27))) * _SECOND
    return bits ^ (bits >> np.uint64(31))


@jitable
def branch(key: np.uint64, number: int) -> np.uint64:
    """The key's nth output, from 0: a random number, or the key of another stream."""
    return mix(key + np.uint64(number + 1) * GAMMA)


@inlined
def below(bits: np.uint64, limit: int) -> int:
    """A number under `limit`, from the high 32 bits."""
    return np.int64(((bits >> _HALF) * np.uint64(limit)) >> _HALF)  # type: ignore[return-value]


@inlined
def dice_for_round(player: Player, round_number: int) -> np.uint64:
    """Where the player's stream starts in a round. Each throw adds GAMMA to it, and mixes that."""
    return player.dice_key + np.uint64(round_number) * ROUND_STRIDE


@jitable
def next_bits(player: Player) -> np.uint64:
    player.dice += GAMMA
    return mix(player.dice)


@jitable
def throw(game: Game, me: int) -> tuple[int, bool, int]:
    """The total, whether it is doubles, and the first die. One random number serves two dice."""
    bits = next_bits(game.players[me])
    first = total = 1 + below(bits, game.faces[0])
    doubles = game.dice_count > 1
    for die in range(1, game.dice_count):
        bits = bits << _HALF if die % 2 else next_bits(game.players[me])
        face = 1 + below(bits, game.faces[die])
        total, doubles = total + face, doubles & (face == first)
    note(game, events.THROW, me, total, int(doubles))
    return total, doubles, first


@jitable
def shuffle(things: list[int], first: int, count: int, key: np.uint64) -> None:
    """Fills `count` places with 0, 1, 2... in random order: Fisher and Yates's method, inside out."""
    for number in range(count):
        place = first + below(branch(key, number), number + 1)
        things[first + number] = things[place]
        things[place] = number
