"""Stopping on Ctrl-C or SIGTERM: soon, with one line, and with no process left behind.

Python runs a signal's handler only between native calls, and Dagster swaps in handlers of its own. So a
thread hears of each signal through the wakeup socket, and ends the process if the command doesn't.
"""

import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

from boardmath.core.processes import end_children

TIDYING_SECONDS = 1
"""How long a command has to remove its temporary files. Those in the output folder go in the next build."""

# Wipes a progress bar.
_CLEAN_LINE = b"\r\x1b[K"
_spared = threading.Semaphore(0)
"""The Ctrl-Cs that are not to end the process."""


def run_until_stopped(command: Callable[[], object]) -> None:
    """Runs the process's one command."""
    watch = _Watch()
    status = None
    try:
        watch.listen()
        command()
    except SystemExit as leaving:
        status = leaving.code
        raise
    finally:
        if watch.heard.is_set():
            # A command that runs until it is stopped can call that a success.
            _end(0 if status == 0 else watch.status)


@contextmanager
def asked_to_finish() -> Iterator[Callable[[], bool]]:
    """Here the first Ctrl-C only asks the command to finish with what it has. Gives whether it has come."""
    asked = threading.Event()

    def ask(*_: object) -> None:
        asked.set()
        signal.signal(signal.SIGINT, usual)

    _spared.release()
    usual = signal.signal(signal.SIGINT, ask)
    try:
        yield asked.is_set
    finally:
        signal.signal(signal.SIGINT, usual)
        _spared.acquire(blocking=False)


class _Watch(threading.Thread):
    def __init__(self) -> None:
        super().__init__(daemon=True)
        self.heard = threading.Event()
        self.status = 1
        self._ear, self._bell = socket.socketpair()

    def listen(self) -> None:
        self._bell.setblocking(False)
        signal.set_wakeup_fd(self._bell.fileno(), warn_on_full_buffer=False)
        self.start()
        for number in signal.SIGINT, signal.SIGTERM:
            signal.signal(number, self._interrupt)

    def _interrupt(self, *_: object) -> NoReturn:
        self.heard.wait(TIDYING_SECONDS)
        raise KeyboardInterrupt

    def run(self) -> None:
        while (number := self._ear.recv(1)[0]) != signal.SIGTERM:
            if number == signal.SIGINT and not _spared.acquire(blocking=False):
                break
        self.status = 128 + number
        with suppress(OSError):
            _say_last(_CLEAN_LINE * (os.isatty(2) and sys.platform != "win32") + b"Stopped.\n")
        self.heard.set()
        time.sleep(TIDYING_SECONDS)
        _end(self.status)


def _say_last(line: bytes) -> None:
    """Whatever the libraries have to say about being interrupted goes nowhere."""
    errors = os.dup(2)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    os.write(errors, line)


def _end(status: int) -> NoReturn:
    try:
        end_children(os.getpid())
    finally:
        # An ordinary exit would wait for threads that are still computing.
        os._exit(status)
