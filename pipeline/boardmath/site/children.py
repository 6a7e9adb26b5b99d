"""Running other programs, so that a crash is an error to report and an interrupt leaves nothing behind."""

import os
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from boardmath.errors import BuildError


@contextmanager
def started(
    name: str, command: Sequence[str], folder: Path | None = None, environment: Mapping[str, str] = {}
) -> Iterator[Callable[[], str]]:
    """Starts a program, and gives a function that waits for its output."""

    def output() -> str:
        printed, errors = child.communicate()
        if child.returncode < 0:
            cause = signal.strsignal(-child.returncode)
            raise BuildError(f"{name} crashed ({cause}). It may be short of memory or address space.")
        if child.returncode:
            raise BuildError("\n".join([f"{name} failed:", *errors.strip().splitlines()[-15:]]))
        return printed

    with subprocess.Popen(
        command,
        cwd=folder,
        env={**os.environ, **environment},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
        # Its own process group lets us stop whatever it has started too.
        start_new_session=True,
    ) as child:
        try:
            yield output
        except BaseException:
            with suppress(OSError):
                child.kill() if sys.platform == "win32" else os.killpg(child.pid, signal.SIGKILL)
            child.wait()
            raise
