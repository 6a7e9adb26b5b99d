"""Tells standard error how far long work has got: with a bar on a terminal, and otherwise with a line."""

import shutil
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import ExitStack
from typing import Any, TypeVar

from tqdm import tqdm

Item = TypeVar("Item")

QUIET_SECONDS = 2
SECONDS_BETWEEN_LINES = 10


class _Meter(tqdm):  # type: ignore[misc]
    monitor_interval = 0  # it needs no thread to watch it

    def display(self, msg: str | None = None, pos: int | None = None) -> Any:
        """Left alone, tqdm would draw its bar over and over in a log too."""
        if self.fp.isatty():
            return super().display(msg, pos)
        if msg is None:
            print(self, file=self.fp, flush=True)
            self.mininterval = SECONDS_BETWEEN_LINES
        return False


# tqdm's own lock would fix how the user's program starts its processes.
_Meter.set_lock(threading.RLock())
_outermost: list[_Meter] = []


def progress(
    items: Iterable[Item], label: str, total: int | None = None, size: Callable[[Item], int] = lambda item: 1
) -> Iterator[Item]:
    """Yields the items. Only the outermost loop of several items is shown, and only once it proves slow.

    `size` is how much of the total an item stands for.
    """
    total = len(items) if total is None and isinstance(items, Sized) else total
    # A Dask worker runs its tasks on other threads, and nobody is watching it.
    if total == 1 or threading.current_thread() is not threading.main_thread():
        yield from items
        return
    with ExitStack() as cleanup:
        if is_outermost := not _outermost:
            _outermost.append(cleanup.enter_context(_meter(label, total)))
            cleanup.callback(_outermost.clear)
        shown = _outermost[0]
        for item in items:
            shown.update(0)  # an inner loop speaks for the outer one, whose items may each be long
            yield item
            shown.n += size(item) if is_outermost else 0


def interject(line: str) -> None:
    """Says something on a line of its own, where a bar may be showing."""
    for meter in _outermost if sys.stderr.isatty() else ():
        meter.clear()
    print(line, file=sys.stderr, flush=True)


def _meter(label: str, total: int | None) -> _Meter:
    words = "{desc}: {n:,} of {total:,}, {remaining} left" if total else "{desc}: {n:,}"
    columns, rows = shutil.get_terminal_size()  # tqdm would show nothing on a terminal that claims no size
    shape, width = ("{bar:20} " + words, columns - 1) if sys.stderr.isatty() else (words, sys.maxsize)
    pace = {"delay": QUIET_SECONDS, "miniters": 0, "smoothing": 0}  # the estimate is from the mean pace
    return _Meter(desc=label, total=total, bar_format=shape, ncols=width, nrows=rows, leave=False, **pace)
