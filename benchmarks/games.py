"""Whole games on one core, here and in another checkout, which has boardmath installed in its own .venv.

python benchmarks/games.py CHECKOUT
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

RUNS = 5
MONOPOLY = {"type": "monopoly-tournament", "board": "us-classic"}
MATCHES = {
    "Monopoly among experts": (MONOPOLY | {"strategies": ["expert"] * 4}, 2500),
    "Monopoly with no trades": (MONOPOLY | {"strategies": ["no-trade"] * 4, "max_rounds": 100}, 250_000),
    "Catan among experts": (
        {"type": "catan-tournament", "board": "catan-random", "strategies": ["expert"] * 4},
        500,
    ),
}


def seconds(python: Path, root: Path, file: Path, games: int) -> float:
    """Of processor time."""
    command = [str(python), "-m", "boardmath", "simulate", file.name, "--games", str(games), "--threads", "1"]
    settings = os.environ | {"PYTHONPATH": str(root / "pipeline")}
    process = subprocess.Popen(
        command, cwd=file.parent, env=settings, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"`{' '.join(command)}` failed.")
    return usage.ru_utime + usage.ru_stime


def main(checkout: Path, file: Path) -> None:
    sides = [
        (Path(sys.executable), Path(__file__).resolve().parents[1]),
        (checkout / ".venv/bin/python", checkout),
    ]
    for name, (config, games) in MATCHES.items():
        file.write_text(json.dumps(config))
        # The first run may compile, and the others tell what starting up takes.
        starts = [min(seconds(*side, file, 1) for _ in range(3)) for side in sides]
        pairs = [
            [seconds(*side, file, games) - start for side, start in zip(sides, starts, strict=True)]
            for _ in range(RUNS)
        ]
        ratios = sorted(there / here for here, there in pairs)
        print(f"{name}: {statistics.median(ratios):.2f} times as fast ({ratios[0]:.2f} to {ratios[-1]:.2f})")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]).resolve(), Path(folder, "match.json"))
