"""Using spare cores for work that only fills a cache."""

import pickle
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from subprocess import DEVNULL
from typing import NamedTuple

from boardmath.core.processes import end_process
from boardmath.core.sharing import all_cores

# Compiling makes many objects and little garbage, so the collector seldom runs.
_PROGRAM = "import gc, pickle, sys; gc.set_threshold(200_000); pickle.load(sys.stdin.buffer)()"


class Chore(NamedTuple):
    work: Callable[[], object]
    seconds: float
    """About what it adds to a first build on two cores."""


class Meanwhile:
    """Does chores in turn, each in a process of its own, until the block ends. A failure says nothing."""

    def __init__(self, chores: Sequence[Chore]) -> None:
        self._chores, self._pool = chores, ThreadPoolExecutor(max(1, all_cores() - 1))
        self._due = {index: float("inf") for index in range(len(chores))}
        self._running: set[int] = set()
        self._lock, self._is_over = threading.Lock(), False

    def __enter__(self) -> "Meanwhile":
        for index in range(len(self._chores)):
            self._pool.submit(self._do, index)
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._is_over = True
            for pid in self._running:
                end_process(pid)
        self._pool.shutdown(cancel_futures=True)

    def seconds_left(self) -> float:
        now = time.monotonic()
        return sum(max(0, min(self._chores[at].seconds, (due - now) / 2)) for at, due in [*self._due.items()])

    def _do(self, index: int) -> None:
        work, seconds = self._chores[index]
        with tempfile.TemporaryFile() as pickled:
            pickle.dump(work, pickled)
            pickled.seek(0)
            with self._lock:
                if self._is_over:
                    return
                command = [sys.executable, "-P", "-c", _PROGRAM]
                process = subprocess.Popen(command, stdin=pickled, stdout=DEVNULL, stderr=DEVNULL)
                self._running.add(process.pid)
        self._due[index] = time.monotonic() + 2 * seconds  # it has one of the two cores
        process.wait()
        with self._lock:
            self._running.remove(process.pid)
        self._due[index] = 0
