"""Whole builds, each in a process of its own.

python benchmarks/build.py default   # a cold default build against one with nothing changed
python benchmarks/build.py sweep     # a sweep of 10,000 boards against one of 1,000: time and memory
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def build(folder: Path, *options: str) -> tuple[float, float]:
    """Seconds, and peak memory in GB."""
    folder.mkdir(exist_ok=True)
    started = time.perf_counter()
    command = [sys.executable, "-m", "boardmath", "build", *options]
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"The build in {folder} failed.")
    return time.perf_counter() - started, usage.ru_maxrss / (1e9 if sys.platform == "darwin" else 1e6)


def sweep(folder: Path, boards: int) -> tuple[float, float]:
    """Every variant has a chain of its own to solve."""
    vary = {
        "decks.chance.go_to_jail.copies": list(range(10)),
        "decks.chest.go_to_jail.copies": list(range(10)),
        "decks.chance.move.copies": list(range(boards // 100)),
    }
    (folder / "configs").mkdir(parents=True)
    config = {"type": "monopoly-sweep", "board": "us-classic", "vary": vary}
    (folder / "configs" / "cards.json").write_text(json.dumps(config))
    return build(folder, "--configs", "configs", "--no-reports")


def main(which: str, scratch: Path) -> None:
    if which == "default":
        (cold, memory), (warm, _) = build(scratch), build(scratch)
        print(f"cold {cold:.0f} s in {memory:.2f} GB; nothing changed {warm:.1f} s; ratio {warm / cold:.3f}")
    else:
        sweep(scratch / "compile", 100)
        (few, few_gb), (many, many_gb) = sweep(scratch / "few", 1_000), sweep(scratch / "many", 10_000)
        print(f"1,000 boards {few:.0f} s in {few_gb:.2f} GB; 10,000 boards {many:.0f} s in {many_gb:.2f} GB")
        print(f"ratio {many / few:.1f}")


if __name__ == "__main__":
    if sys.argv[1:] not in (["default"], ["sweep"]):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as temporary:
        main(sys.argv[1], Path(temporary))
