"""Tells standard error how far long work has got: with a bar on a terminal, and otherwise with a line."""

import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import ExitStack
from time import monotonic
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from rich.progress import Progress

Item = TypeVar("Item")

QUIET_SECONDS = 2
SECONDS_BETWEEN_LINES = 10

_outermost: list["_Meter"] = []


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
        mine = _Meter(label, total, cleanup)
        if not _outermost:
            _outermost.append(mine)
            cleanup.callback(_outermost.clear)
        shown = _outermost[0]
        for item in items:
            # An inner loop speaks for the outer one, whose items may each be long.
            shown.show()
            yield item
            mine.advance(size(item))


class _Meter:
    def __init__(self, label: str, total: int | None, cleanup: ExitStack) -> None:
        self.label, self.total, self.cleanup = label, total, cleanup
        self.done, self.start, self.seconds_each = 0, monotonic(), 0.0
        self.due = self.start + QUIET_SECONDS
        self.bar: Progress | None = None

    def advance(self, count: int) -> None:
        self.done += count
        self.seconds_each = (monotonic() - self.start) / self.done

    def show(self) -> None:
        if monotonic() < self.due:
            return
        if sys.stderr.isatty():
            self.bar = self.bar or self._new_bar()
            self.bar.update(self.bar.task_ids[0], completed=self.done, description=self._words())
        else:
            print(self._words(), file=sys.stderr, flush=True)
            self.due = monotonic() + SECONDS_BETWEEN_LINES

    def _words(self) -> str:
        words = f"{self.label}: {self.done:,}" + (f" of {self.total:,}" if self.total else "")
        if not self.total or not self.done:
            return words
        left = max(1, (self.total - self.done) * self.seconds_each)
        return f"{words}, about {f'{left:.0f} s' if left < 100 else f'{left / 60:.0f} min'} left"

    def _new_bar(self) -> "Progress":
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TextColumn

        columns = BarColumn(20), TextColumn("{task.description}", markup=False)
        bar = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
        bar.add_task(self._words(), total=self.total, completed=self.done)
        return self.cleanup.enter_context(bar)
