"""Spreading work over a Dask cluster. Pieces and results travel by value, so no disk is shared."""

import logging
import platform
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from typing import Any

from boardmath.core.progress import interject
from boardmath.core.source_hash import library_versions, package_hash
from boardmath.core.words import listed
from boardmath.core.workers import IN_PROCESS, Piece, Result, Workers
from boardmath.errors import BuildError

CONNECT_SECONDS = 15
WORKER_SECONDS = 60
"""How long to wait whenever the cluster has no workers."""
POLL_SECONDS = 1


class Cluster:
    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address
        self._failure: BuildError | None = None

    def map(self, work: Callable[[Piece], Result], pieces: Iterable[Piece]) -> Iterator[Result]:
        pending: deque[Any] = deque()
        in_flight = 0
        with self._explaining():
            for piece in pieces:
                # A short queue keeps the workers busy without holding a whole sweep in memory.
                in_flight = in_flight or 3 * self.threads()
                pending.append(self._client.submit(_run, _installation(), work, [piece], pure=False))
                if len(pending) >= in_flight:
                    yield self._result(pending.popleft())
            while pending:
                yield self._result(pending.popleft())

    def threads(self) -> int:
        """How many the workers have in all. If there are none, it says so and waits a while."""
        deadline = None
        with self._explaining():
            while not (threads := sum(self._client.nthreads().values())):
                problem = f"The Dask scheduler at {self._address} has no workers."
                if deadline is None:
                    deadline = time.monotonic() + WORKER_SECONDS
                    interject(f"{problem} Waiting up to {WORKER_SECONDS} s for one.")
                elif time.monotonic() > deadline:
                    self._failure = BuildError(f"{problem} Start one with: dask worker {self._address}")
                    raise self._failure
                time.sleep(POLL_SECONDS)
        return int(threads)

    def _result(self, future: Any) -> Any:
        while not future.done():
            try:
                return future.result(timeout=POLL_SECONDS)
            except TimeoutError:
                self.threads()
        return future.result()

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        from distributed import KilledWorker
        from distributed.comm import CommClosedError

        # The rest of a build's steps don't each wait for a cluster that has gone.
        if self._failure:
            raise self._failure
        try:
            yield
        except KilledWorker as error:
            raise BuildError(
                "One task killed several Dask workers in turn. They may need more memory: see their logs."
            ) from error
        except Exception as error:
            # Dask's error depends on what it was doing when the connection broke.
            if isinstance(error, CancelledError | CommClosedError) or self._client.status != "running":
                self._failure = BuildError(f"Lost the Dask scheduler at {self._address}. Start it again.")
                raise self._failure from error
            raise


def _installation() -> dict[str, str]:
    """All that must match for a worker's results to be ours."""
    python = ".".join(platform.python_version_tuple()[:2])
    return {"boardmath": f"with the code {package_hash()[:8]}", "Python": python, **library_versions()}


def _run(expected: dict[str, str], work: Callable[[Piece], Result], boxed: list[Piece]) -> Result:
    found = _installation()
    if others := [
        f"{k} {found.get(k)} (here, {here})" for k, here in expected.items() if found.get(k) != here
    ]:
        raise BuildError(f"A Dask worker has {listed(others)}. Install the same on every machine.")
    return work(boxed[0])


@contextmanager
def workers_at(scheduler: str | None) -> Iterator[Workers]:
    """The cluster behind a scheduler's address, or this process if there is no address."""
    if not scheduler:
        yield IN_PROCESS
        return
    from distributed import Client

    # These log tracebacks of a lost connection, which we explain ourselves.
    for name in ("distributed.client", "distributed.batched"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        client = Client(scheduler, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise BuildError(f"Can't reach a Dask scheduler at {scheduler}: {error}") from error
    with client:
        cluster = Cluster(client, scheduler)
        cluster.threads()
        yield cluster
