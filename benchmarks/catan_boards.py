"""How the time to generate and score Catan boards grows with their number.

Run as `python benchmarks/catan_boards.py`. Ten times the boards should take at most 12 times as long.
"""

import sys
import time

from boardmath.catan.board.generated import GeneratedBoards
from boardmath.dataset.results import Results
from boardmath.games import CATALOG

FEW, MANY = 1000, 10_000
TARGET = 12
REPEATS = 2


def cpu_seconds(boards: GeneratedBoards, count: int) -> float:
    """The time to make, and keep, every table's rows for that many boards."""
    start = time.process_time()
    results = Results(boards.model_copy(update={"count": count}))
    rows = sum(results.rows(table).height for table in results.tables())
    seconds = time.process_time() - start
    print(f"{count:>6,} boards: {rows:>9,} rows in {seconds:5.2f} CPU-seconds")
    return seconds


def main() -> int:
    boards = CATALOG.builtin("catan-random")
    assert isinstance(boards, GeneratedBoards)
    few, many = zip(
        *((cpu_seconds(boards, FEW), cpu_seconds(boards, MANY)) for _ in range(REPEATS)), strict=True
    )
    ratio = min(many) / min(few)
    print(f"{MANY:,} boards take {ratio:.1f} times as long as {FEW:,} (target: at most {TARGET})")
    return int(ratio > TARGET)


if __name__ == "__main__":
    sys.exit(main())
