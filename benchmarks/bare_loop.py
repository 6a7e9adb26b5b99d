"""The simulator's baseline: the least that can be called Monopoly. Roll, move, buy, pay rent."""

import numba
import numpy as np

from boardmath.monopoly.board import Board

PLAYERS, SQUARES, UNOWNED = 4, 40, -1

STATE = np.dtype(
    [
        ("cash", np.int64, PLAYERS),
        ("at", np.int64, PLAYERS),
        ("owner", np.int64, SQUARES),
        ("price", np.int64, SQUARES),
        ("rent", np.int64, SQUARES),
    ]
)


def bare_state(board: Board) -> np.ndarray:
    states = np.zeros(1, STATE)
    for position, deed in board.deeds().items():
        states["price"][0, position] = deed.price
        states["rent"][0, position] = 28 if deed.kind == "utility" else deed.rents[0]
    return states


@numba.njit(nogil=True, error_model="numpy")
def play_bare(states, games, rounds):
    """Returns the turns played. A turn is one roll, and nobody goes bankrupt."""
    state, stream = states[0], np.uint64(1)
    for _ in range(games):
        state.cash[:], state.at[:], state.owner[:] = 1500, 0, UNOWNED
        for _ in range(rounds):
            for me in range(PLAYERS):
                stream += np.uint64(0x9E3779B97F4A7C15)
                bits = (stream ^ (stream >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
                bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
                bits ^= bits >> np.uint64(31)
                high, low = np.int64(bits >> np.uint64(32)), np.int64(bits & np.uint64(0xFFFFFFFF))
                at = state.at[me] + 2 + (high * 6 >> 32) + (low * 6 >> 32)
                if at >= SQUARES:
                    at -= SQUARES
                    state.cash[me] += 200
                state.at[me] = at
                owner = state.owner[at]
                if owner == UNOWNED:
                    if 0 < state.price[at] <= state.cash[me]:
                        state.cash[me] -= state.price[at]
                        state.owner[at] = me
                elif owner != me:
                    state.cash[me] -= state.rent[at]
                    state.cash[owner] += state.rent[at]
    return games * rounds * PLAYERS
