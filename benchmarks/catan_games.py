"""Catan's engine and evaluator. Run one measure: speed [PEER], accuracy or duels.

PEER is a program that plays as many random four-player games as its argument says, with no trades between
players, and prints JSON with `seconds` and `player_turns`.
"""

import json
import subprocess
import sys
import time
from functools import partial

import numpy as np

from boardmath.catan.engine.from_board import empty_island
from boardmath.catan.engine.simulator import Simulator, dealt_setup
from boardmath.catan.engine.state import BEFORE_ROLL
from boardmath.catan.engine.umpire import EXPERT, GREEDY, RANDOM, Umpire, steady_wins
from boardmath.catan.evaluator.training.self_play import DUEL
from boardmath.core.intervals import average
from boardmath.games import CATALOG
from boardmath.play.engine import tally

BOARDS = CATALOG.builtin("catan-random")
SEED = 78


def speed(peer=None, games=20_000):
    board = CATALOG.builtin("catan-beginner")
    tally(Simulator([RANDOM] * 4), board, 1, SEED)
    for strategy, count in [(RANDOM, games)] * 3 + [(GREEDY, games // 2), (EXPERT, 200)]:
        began = time.perf_counter()
        played = tally(Simulator([strategy] * 4), board, count, SEED, threads=1)
        seconds = time.perf_counter() - began
        line = f"{strategy.strategy}: {count / seconds:,.0f} games/s, of {played.turns / count:.0f} turns"
        if peer and strategy == RANDOM:
            theirs = json.loads(subprocess.check_output([peer, str(count)]))
            line += f"; peer {count / theirs['seconds']:,.0f}, of {theirs['player_turns'] / count:.0f}"
            ratio = played.turns / seconds * theirs["seconds"] / theirs["player_turns"]
            line += f"; ratio by turns {ratio:.2f}"
        print(line)


def accuracy(positions=100, games=250, seats=4, rules=None):
    """Training deals its own islands, so it has seen none of these. A fifth are reached by `greedy`."""
    random, errors, noise = np.random.default_rng(SEED), [], []
    for number in range(1, BOARDS.count + 1):
        start = dealt_setup(BOARDS, number, seats)
        if rules:
            start = empty_island(start.island, seats, BOARDS.board.pieces, rules)
        table = Umpire(start, [EXPERT if number % 5 else GREEDY] * seats, draft_noise=0.01)
        if not table.play_until(BEFORE_ROLL, int(random.integers(80)), SEED, number):
            continue
        table.now["players"]["hidden"], table.now["players"]["shows_cards"] = 0, True
        experts = Simulator([EXPERT] * seats, weigh_luck=True)
        wins = steady_wins(experts.play(table.snapshot(), games, seed=SEED + number, threads=None), seats)
        errors.append(np.abs(table.chances_now() - wins.mean(axis=0)).mean())
        noise.append(wins.std(axis=0).mean() / np.sqrt(games))
        if len(errors) == positions:
            break
    print(f"The evaluator's mean error is {average(errors)}, and its worst {max(errors):.3f}")
    print(f"A play-out figure's own standard error: {np.mean(noise):.4f}")


if __name__ == "__main__":
    duels = partial(accuracy, seats=2, rules=DUEL)
    {"speed": speed, "accuracy": accuracy, "duels": duels}[sys.argv[1]](*sys.argv[2:])
