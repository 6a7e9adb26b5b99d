"""Reviews of whole games: how they rank strategies, their luck and chances, and their time beside `advise`.

python benchmarks/review.py monopoly|catan [GAMES]
"""

import json
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np

from boardmath import Game
from boardmath.play.registration import story_of

SEED, LUCK_GAMES, WHOLE_GAMES = 2027, 300, 600
TABLES = {
    "monopoly": ("us-classic", ["expert", "growth", "trading", "no-trade"], "split-orange"),
    "catan": ("catan-random", ["expert", "greedy", "random"], "catan-turn"),
}


def command(*arguments: object) -> tuple[str, float]:
    start = time.perf_counter()
    words = [sys.executable, "-m", "boardmath", *map(str, arguments)]
    return subprocess.run(
        words, capture_output=True, text=True, check=True
    ).stdout, time.perf_counter() - start


def errors_of(record: dict[str, Any], readings: list[dict[str, Any]], file: Path) -> list[tuple[float, bool]]:
    """Of the chances halfway through a game, against whole games from there."""
    reading = readings[len(readings) // 2]
    game = Game(record | {"moves": record["moves"][: reading["number"] - 1], "winner": None})
    file.write_text(json.dumps(game.position()))
    found = []
    for each in json.loads(command("simulate", file, "--games", WHOLE_GAMES, "--seed", SEED, "--json")[0])[
        "players"
    ]:
        name, truth = each["name"], each["win_rate"]
        error, noise = (
            abs(reading["chances"][name] - truth),
            1.96 * np.sqrt(truth * (1 - truth) / WHOLE_GAMES),
        )
        found.append((error, error <= np.hypot(reading["margins"][name], noise)))
    return found


def main(game: str, games: int, folder: Path) -> None:
    board, strategies, position = TABLES[game]
    config = folder / "table.json"
    config.write_text(json.dumps({"type": f"{game}-tournament", "board": board, "strategies": strategies}))
    command("simulate", config, "--games", LUCK_GAMES, "--seed", SEED, "--records", folder / "games")
    files = sorted((folder / "games").glob("*.json"))
    advice = min(command("advise", position)[1] for _ in range(2))
    tallies, times, errors = defaultdict(list), [], []
    for file in files[:: LUCK_GAMES // games][:games]:
        text, seconds = command("review", file, "--json")
        times.append(seconds / advice)
        errors += errors_of(json.loads(file.read_text()), json.loads(text)["chances"], folder / "middle.json")
        for each in json.loads(text)["players"]:
            tallies[each["name"]].append((each["error_rate"] * each["decisions"], each["decisions"]))
    print(
        f"A review takes as long as {np.median(times):.1f} answers of `advise`, and at most {max(times):.1f}."
    )
    sizes, are_held = np.array(errors).T
    print(
        f"Midway, the chances are {100 * sizes.mean():.1f} points out. Intervals hold {are_held.mean():.0%}."
    )
    lucks = [story_of(json.loads(file.read_text())).luck for file in files]
    for name in strategies:
        (lost, made), luck = np.array(tallies[name]).T, np.array([each[name] for each in lucks])
        rate = lost.sum() / made.sum()
        margin = 1.96 * (lost - rate * made).std(ddof=1) / made.mean() / np.sqrt(games)
        print(
            f"{name}: error rate {100 * rate:.2f} ±{100 * margin:.2f} in {games} games, and luck "
            f"{100 * luck.mean():+.1f} ±{196 * luck.std(ddof=1) / np.sqrt(len(luck)):.1f} in {len(luck)} "
            f"(seed {SEED})"
        )


if __name__ == "__main__":
    if not 2 <= len(sys.argv) <= 3 or sys.argv[1] not in TABLES:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1], int(sys.argv[2]) if sys.argv[2:] else 30, Path(scratch))
