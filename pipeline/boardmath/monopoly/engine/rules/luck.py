"""The dice, and the streams that a game draws on.

A game's key depends only on the seed and the game's number. The seating, each deck and each player's dice in
each round have streams of their own, so two games with one key throw alike however else they differ.
"""

import numpy as np

from boardmath.core.compiled import inlined, jitable
from boardmath.core.streams import GAMMA, HALF, below, mix
from boardmath.monopoly.engine import events
from boardmath.monopoly.engine.record import MAX_PLAYERS, Game, Player
from boardmath.monopoly.steward.chance import as_thrown

ROUND_STRIDE = np.uint64((int(GAMMA) << 20) % 2**64)
SEATING_STREAM, REPLACEMENT_STREAM, FIRST_DECK_STREAM = range(MAX_PLAYERS, MAX_PLAYERS + 3)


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
        bits = bits << HALF if die % 2 else next_bits(game.players[me])
        face = 1 + below(bits, game.faces[die])
        total, doubles = total + face, doubles & (face == first)
    if game.is_stepped:
        total, doubles, first = as_thrown(game, me, total, doubles, first)
    events.note(game, events.THROW, me, total, int(doubles))
    return total, doubles, first
