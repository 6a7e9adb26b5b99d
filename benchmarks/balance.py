"""Balance three boards, and judge each on fresh dice, also among strategies that the search never played.

python benchmarks/balance.py
"""

import time

import numpy as np

from boardmath.games import CATALOG
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.design.goals import with_goals
from boardmath.monopoly.design.levers import Change, Levers
from boardmath.monopoly.design.search import Search
from boardmath.monopoly.design.trial import REPORTING, try_out

GAMES, STRATEGIES = 16_000, ("growth", "npv", "trading", "frontier", "expert")


def tripled(board: Board, group: str) -> Board:
    levers = Levers(board)
    return levers.rough(np.log([3 if each == Change("rents", group) else 1 for each in levers.changes]))


def main() -> None:
    classic = CATALOG.load("us-classic")
    assert isinstance(classic, Board)
    boards = {
        "classic": classic,
        "pink's rents tripled": tripled(classic, "pink"),
        "classic, in 23 rounds": with_goals(classic, {"rounds": 23}),
    }
    try_out(classic, 1, REPORTING)  # compiles
    for title, before in boards.items():
        started = time.perf_counter()
        after = Search(before).nearest()
        print(f"{title}: the search took {time.perf_counter() - started:.0f} s")
        for strategy in STRATEGIES:
            for when, board in (("before", before), ("after", after)):
                trial = try_out(board, GAMES, REPORTING, strategy)
                spread = "{:.1%} ({:.1%} to {:.1%})".format(*trial.spread() or ())
                print(
                    f"  {strategy:9}{when:7} spread {spread}, {trial.median_length('rounds')[0]} rounds",
                    flush=True,
                )


if __name__ == "__main__":
    main()
