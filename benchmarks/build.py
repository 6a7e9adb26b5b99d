"""Whole commands, each in a process of its own.

python benchmarks/build.py default   # a cold default build against one with nothing changed
python benchmarks/build.py sweep     # a sweep of 10,000 boards against one of 1,000: time and memory

Against another checkout, which has boardmath installed in its own .venv:

python benchmarks/build.py analyze CHECKOUT   # `analyze us-classic` without games, with compiled code cached
python benchmarks/build.py advise CHECKOUT    # `advise ventnor-for-water-works`, likewise
python benchmarks/build.py cold CHECKOUT      # a default build, with compiling and installing Quarto
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

COMMANDS = {"analyze": ("us-classic", 9), "advise": ("ventnor-for-water-works", 3)}
"""The argument of each, and the runs that count."""


def run(python: str, folder: Path, *arguments: str, **settings: str) -> tuple[float, float]:
    """Seconds, and peak memory in GB."""
    folder.mkdir(exist_ok=True)
    started = time.perf_counter()
    process = subprocess.Popen(
        [python, "-m", "boardmath", *arguments],
        cwd=folder,
        env=os.environ | settings,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"`{python} -m boardmath {' '.join(arguments)}` failed.")
    return time.perf_counter() - started, usage.ru_maxrss / (1e9 if sys.platform == "darwin" else 1e6)


def build(folder: Path, *options: str) -> tuple[float, float]:
    return run(sys.executable, folder, "build", *options)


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


def _exact_only(python: str, root: Path) -> list[str]:
    """A checkout whose `analyze` plays no games lacks the option."""
    path = {"PYTHONPATH": str(root.resolve() / "pipeline")}
    usage = subprocess.check_output([python, "-m", "boardmath", "analyze", "--help"], env=os.environ | path)
    return ["--no-games"] if b"--no-games" in usage else []


def compare(which: str, checkout: Path, scratch: Path) -> None:
    theirs = checkout.resolve() / ".venv" / "bin" / "python"
    if not theirs.exists():
        sys.exit(f"There is no {theirs}. Run `make .venv/installed` in that checkout.")
    sides = {"ours": (sys.executable, Path(__file__).resolve().parents[1]), "theirs": (str(theirs), checkout)}

    def measured(side: str, *arguments: str) -> tuple[float, float]:
        python, root = sides[side]
        own = {
            "PYTHONPATH": str(root.resolve() / "pipeline"),
            "BOARDMATH_CACHE": str(scratch / f"{side}-cache"),
        }
        return run(python, scratch / side, *arguments, PYTHONDONTWRITEBYTECODE="", **own)

    if which == "cold":
        (here, our_peak), (there, their_peak) = (measured(side, "build") for side in sides)
        print(f"the largest process: here {our_peak:.2f} GB; {checkout} {their_peak:.2f} GB")
    else:
        # The first pair of runs fills the caches.
        argument, runs = COMMANDS[which]
        options = {side: _exact_only(*sides[side]) if which == "analyze" else [] for side in sides}
        pairs = [
            [measured(side, which, argument, *options[side])[0] for side in sides] for _ in range(1 + runs)
        ]
        here, there = map(statistics.median, zip(*pairs[1:], strict=True))
    print(f"here {here:.2f} s; {checkout} {there:.2f} s; ratio {here / there:.2f}")


def main(scratch: Path) -> None:
    match sys.argv[1:]:
        case ["default"]:
            (cold, memory), (warm, _) = build(scratch), build(scratch)
            print(f"cold {cold:.0f} s in {memory:.2f} GB; nothing changed {warm:.1f} s")
            print(f"ratio {warm / cold:.3f}")
        case ["sweep"]:
            sweep(scratch / "compile", 100)
            (few, few_gb), (many, many_gb) = sweep(scratch / "few", 1_000), sweep(scratch / "many", 10_000)
            print(f"1,000 boards {few:.0f} s in {few_gb:.2f} GB; 10,000: {many:.0f} s in {many_gb:.2f} GB")
            print(f"ratio {many / few:.1f}")
        case ["analyze" | "advise" | "cold" as which, checkout]:
            compare(which, Path(checkout), scratch)
        case _:
            sys.exit(__doc__)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
