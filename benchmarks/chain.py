"""Building and solving Monopoly chains, against QuantEcon only solving the roll-by-roll chain.

Our time runs from a checked config to the landing odds. QuantEcon is handed its matrix ready made.
"""

import time

import numpy as np
from quantecon import MarkovChain

from boardmath.games import CATALOG
from boardmath.monopoly.exact.movement import landing_odds, turns
from boardmath.monopoly.exact.sweeps.config import Batch

BOARDS = 200
REPEATS = 9
TARGET = 5


def roll_by_roll(board):
    """The 123-state chain of a prisoner who stays: 40 squares at each count of doubles, and 3 jail turns."""
    turn = turns(board)["stay"]
    plain, doubles = np.split(turn.throws.chances @ turn.cards.rests, 2)
    matrix = np.zeros((123, 123))
    for count in range(3):
        rows = matrix[40 * count : 40 * count + 40]
        rows[:, :40] = plain[:, :40]
        rows[:, 120] = plain[:, 40] + (doubles[:, 40] if count < 2 else 1 / 6)
        if count < 2:
            rows[:, 40 * count + 40 : 40 * count + 80] = doubles[:, :40]
        leaving = doubles[10] + (plain[10] if count == 2 else 0)
        matrix[120 + count, :40], matrix[120 + count, 120] = leaving[:40], leaving[40]
    matrix[120, 121] = matrix[121, 122] = 5 / 6
    return matrix


def by_place(shares):
    return np.append(shares[:120].reshape(3, 40).sum(axis=0), shares[120:].sum())


def main():
    boards = Batch(CATALOG.builtin("movement-cards"), range(BOARDS)).boards()
    matrices = [roll_by_roll(board) for board in boards]
    assert len({matrix.tobytes() for matrix in matrices}) == BOARDS, "the boards must be distinct"
    chains = [MarkovChain(matrix) for matrix in matrices]
    contenders = {
        "quantecon": lambda: [chain.stationary_distributions[0] for chain in chains],
        "one": lambda: [landing_odds(board, "stay").per_roll for board in boards],
        "both": lambda: [[turn.long_run() for turn in turns(board).values()] for board in boards],
    }
    gap = np.abs(np.array(contenders["one"]()) - [by_place(x) for x in contenders["quantecon"]()]).max()
    assert gap < 1e-12, gap

    best = dict.fromkeys(contenders, np.inf)
    for _ in range(REPEATS):
        # A chain remembers its answer, so each repeat needs new ones.
        chains[:] = [MarkovChain(matrix) for matrix in matrices]
        for name, work in contenders.items():
            start = time.process_time()
            work()
            best[name] = min(best[name], (time.process_time() - start) / BOARDS * 1e6)
    theirs = best["quantecon"]
    print(f"{BOARDS} distinct boards, best of {REPEATS} in CPU time; answers agree within {gap:.0e}")
    print(f"QuantEcon, solving one chain: {theirs:.0f} µs")
    for what, ours in (("one chain", best["one"]), ("a board's two chains, each", best["both"] / 2)):
        print(f"boardmath, building and solving {what}: {ours:.0f} µs, {theirs / ours:.1f} times as fast")
    print(f"Target: {TARGET} times as fast")


if __name__ == "__main__":
    main()
