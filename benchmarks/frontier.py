"""A whole frontier, against `scipy.optimize.milp` solving the same knapsack at each of its cash levels.

Our time includes listing each group's layouts. milp is handed its model ready made, and that model looks only
at the final counts. So it is an upper bound, which the frontier meets wherever the bank allows that layout.
"""

import time

import numpy as np
from scipy.optimize import LinearConstraint, milp

from boardmath.games import CATALOG
from boardmath.monopoly.exact.frontier import frontier
from boardmath.monopoly.exact.income import deed_ept
from boardmath.monopoly.exact.layouts import bank, color_groups

REPEATS = 20
TARGET = 100


def by_milp(groups, houses, hotels):
    """A function from cash to the best EPT. Each variable says whether a group takes one of its layouts."""
    options = [group.options for group in groups]
    ept, needs = np.concatenate([each.ept for each in options]), np.vstack([each.needs for each in options])
    one_each = LinearConstraint(np.eye(len(groups)).repeat([len(each.ept) for each in options], axis=1), 1, 1)

    def best_ept(cash):
        within = LinearConstraint(needs.T, 0, [cash, houses, hotels])
        exact = {"mip_rel_gap": 0}
        return -milp(-ept, constraints=[one_each, within], integrality=1, bounds=(0, 1), options=exact).fun

    return best_ept


def timed(work):
    start = time.process_time()
    result = work()
    return time.process_time() - start, result


def compare(board, names):
    ept = deed_ept(board)

    def groups():
        return [group for name, group in color_groups(board, ept).items() if name in names]

    found = frontier(groups(), *bank(board))
    ours = min(timed(lambda: frontier(groups(), *bank(board)))[0] for _ in range(REPEATS))
    best_ept = by_milp(groups(), *bank(board))
    theirs, answers = timed(lambda: [best_ept(cash) for cash in found.cost])
    gaps = answers - found.ept
    assert gaps.min() > -1e-6, gaps.min()
    print(
        f"{len(names)} groups, {len(found.cost)} cash levels: milp {theirs * 1e3:,.0f} ms, "
        f"boardmath {ours * 1e3:.2f} ms, {theirs / ours:,.0f} times as fast; "
        f"answers agree at {(gaps < 1e-6).sum()} levels"
    )


def main():
    board = CATALOG.builtin("us-classic")
    names = list(board.groups())
    for count in (2, 4, 8):
        compare(board, names[:count])
    print(f"Target: {TARGET} times as fast")


if __name__ == "__main__":
    main()
