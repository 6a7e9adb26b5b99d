"""Spreading work over a Dask cluster. Pieces and results travel by value, so no disk is shared."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from boardmath.core.source_hash import package_hash
from boardmath.core.workers import IN_PROCESS, Piece, Result, Workers
from boardmath.errors import BuildError

CONNECT_SECONDS = 15
FIRST_WORKER_SECONDS = 60


class Cluster:
    def __init__(self, client: Any) -> None:
        self._client = client

    def map(self, work: Callable[[Piece], Result], pieces: Iterable[Piece]) -> Iterator[Result]:
        # A short queue keeps the workers busy without holding a whole sweep in memory.
        in_flight = 3 * max(1, sum(self._client.nthreads().values()))
        pending: deque[Any] = deque()
        for piece in pieces:
            pending.append(self._client.submit(_run, package_hash(), work, [piece], pure=False))
            if len(pending) >= in_flight:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


def _run(expected_code: str, work: Callable[[Piece], Result], boxed: list[Piece]) -> Result:
    if package_hash() != expected_code:
        raise BuildError("A Dask worker has a different boardmath from this one. Install the same on both.")
    return work(boxed[0])


@contextmanager
def workers_at(scheduler: str | None) -> Iterator[Workers]:
    """The cluster behind a scheduler's address, or this process if there is no address."""
    if not scheduler:
        yield IN_PROCESS
        return
    from distributed import Client

    try:
        client = Client(scheduler, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise BuildError(f"Can't reach a Dask scheduler at {scheduler}: {error}") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=FIRST_WORKER_SECONDS)
        except TimeoutError as error:
            raise BuildError(f"The Dask scheduler at {scheduler} has no workers.") from error
        yield Cluster(client)
