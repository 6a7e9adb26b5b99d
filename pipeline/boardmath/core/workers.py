"""Where pieces of work run: in this process, or on a Dask cluster."""

from collections.abc import Callable, Iterable, Iterator
from typing import Protocol, TypeVar

Piece = TypeVar("Piece")
Result = TypeVar("Result")


class Workers(Protocol):
    def map(self, work: Callable[[Piece], Result], pieces: Iterable[Piece]) -> Iterator[Result]:
        """Each piece's result, in order. `work` and the pieces must pickle."""


class InProcess:
    def map(self, work: Callable[[Piece], Result], pieces: Iterable[Piece]) -> Iterator[Result]:
        return map(work, pieces)


IN_PROCESS: Workers = InProcess()
