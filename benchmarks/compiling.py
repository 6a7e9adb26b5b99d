"""What each piece of `core/linking.py` and `core/code_files.py` gains, as ratios of processor time.

Each trial is a new process with an empty cache, which compiles Monopoly's `play_games` with one piece taken
out, and then plays the same games. Only `no-trade` is compiled in, unless other strategies are named:

    python benchmarks/compiling.py [STRATEGY...]
"""

import hashlib
import json
import os
import subprocess
import sys
import tempfile
import time
from functools import partial

from numba.core.codegen import JITCodeLibrary

from boardmath.core import compiled, linking

GAMES, REPEATS, PLAYERS = 2000, 15, 4
OURS = "nothing"


def without_linking() -> None:
    """The two hooks go together, as the second works on what the first leaves."""
    linking._Part = linking._Whole = JITCodeLibrary


TAKEN_OUT = {
    OURS: lambda: None,
    "short argument lists": partial(setattr, linking, "_Arguments", tuple),
    "hints on inlining": partial(setattr, compiled, "part_compiler", lambda *_: linking.part_compiler()),
    "internal linkage": partial(setattr, linking, "_Whole", JITCodeLibrary),
    "both library hooks": without_linking,
}


def seconds(work) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def trial(piece: str, strategies: list[str]) -> dict:
    TAKEN_OUT[piece]()
    from boardmath.monopoly.strategies import STRATEGIES

    for name in STRATEGIES.keys() - {"no-trade", *strategies}:
        STRATEGIES[name] = STRATEGIES["no-trade"]
    from boardmath.games import CATALOG
    from boardmath.monopoly.engine.simulator import Simulator

    table = Simulator(CATALOG.builtin("us-classic"), (strategies * PLAYERS)[:PLAYERS])
    play = partial(table.play, None, seed=1)
    return {
        "first call": seconds(partial(play, 1)),
        "playing": min(seconds(partial(play, GAMES)) for _ in range(REPEATS)),
        "outcomes": hashlib.sha256(play(GAMES).tobytes()).hexdigest(),
    }


def in_new_process(piece: str, strategies: list[str], cache: str) -> dict:
    command = [sys.executable, __file__, "--trial", piece, *strategies]
    done = subprocess.run(
        command, env=os.environ | {"BOARDMATH_CACHE": cache}, capture_output=True, text=True
    )
    if done.returncode:
        sys.exit(done.stderr)
    return json.loads(done.stdout)


def main(strategies: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        ours = in_new_process(OURS, strategies, f"{folder}/{OURS}")
        cached = in_new_process(OURS, strategies, f"{folder}/{OURS}")
        print(f"Compiling takes {ours['first call']:.1f} s, and {GAMES:,} games {ours['playing']:.3f} s.")
        starting = ours["first call"] / cached["first call"]
        print(f"Without the cache: the first game takes {starting:.0f} times as long.")
        for piece in list(TAKEN_OUT)[1:]:
            other = in_new_process(piece, strategies, f"{folder}/{piece}")
            if not other["outcomes"] == ours["outcomes"] == cached["outcomes"]:
                sys.exit(f"Without {piece}, the games come out differently.")
            compiling, playing = (other[each] / ours[each] for each in ("first call", "playing"))
            print(f"Without {piece}: compiling takes {compiling:.2f} times as long, playing {playing:.2f}.")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--trial"]:
        print(json.dumps(trial(sys.argv[2], sys.argv[3:])))
    else:
        main(sys.argv[1:] or ["no-trade"])
