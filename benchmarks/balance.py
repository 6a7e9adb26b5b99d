"""Balance some boards, and judge each on fresh dice, also among players that the search never saw.

python benchmarks/balance.py [BOARD ...]    # such as classic, pink:3 or orange:0.5
"""

import sys
import time

import numpy as np

from boardmath.games import CATALOG
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.design.levers import Change, Levers
from boardmath.monopoly.design.panel import examiners
from boardmath.monopoly.design.search import Search
from boardmath.monopoly.design.trial import REPORTING, try_out

GAMES, BOARDS = 20_000, ("classic", "pink:3", "green:3", "orange:0.5")


def board_called(name: str) -> Board:
    """The classic board, with one group's rents scaled."""
    classic = CATALOG.load("us-classic")
    assert isinstance(classic, Board)
    levers, (group, _, factor) = Levers(classic), name.partition(":")
    return levers.rough(np.log([float(factor) if c == Change("rents", group) else 1 for c in levers.changes]))


def main() -> None:
    try_out(board_called("classic"), 1, REPORTING)  # compiles
    for name in sys.argv[1:] or BOARDS:
        before, started = board_called(name), time.perf_counter()
        after = Search(before).nearest()
        print(f"{name}: the search took {time.perf_counter() - started:.0f} s")
        for company in examiners(before):
            trials = [try_out(board, GAMES, REPORTING, company.players) for board in (before, after)]
            spreads = ("{:.1%} ({:.1%} to {:.1%})".format(*each.spread() or ()) for each in trials)
            rounds = (f"{each.median_length('rounds')[0]:.0f}" for each in trials)
            print(f"  {company.name:33}{' → '.join(spreads)}, {' → '.join(rounds)} rounds", flush=True)


if __name__ == "__main__":
    main()
