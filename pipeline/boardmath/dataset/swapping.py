"""Putting a new database in place of the old one, which SQL clients may have open.

Readers go on reading the old file. A writer stops the swap, as what it wrote later would be lost.
"""

import hashlib
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from io import BufferedReader
from pathlib import Path
from typing import NamedTuple

import psutil

from boardmath.core.files import free_name, sha256
from boardmath.dataset.linked import linked_files
from boardmath.dataset.reading import LOGS, logs_of
from boardmath.errors import BuildError

_KEPT = "The work is kept, and the next build will publish it."


class Contents(NamedTuple):
    """The hashes of a database and of the logs that it has."""

    file: str | None
    logs: list[str]


def contents_of(database: Path) -> Contents:
    return Contents(sha256(database), _log_hashes(database))


def has_writer(database: Path) -> bool:
    """Whether another process has the database open for writing."""
    files = [database, *linked_files(database)]
    try:
        for path in files:
            with _locked(path):
                pass
    except BlockingIOError:
        return True
    except PermissionError:
        return sys.platform == "win32"  # where a writer keeps everyone else from opening the file
    return _is_open_to_write(files)


def _is_open_to_write(files: list[Path]) -> bool:
    """A process loses its lock on a file by closing any other handle on it, as when it makes a backup."""
    paths = {str(file.resolve()) for file in files}
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            opened = process.open_files() if process.pid != os.getpid() else []
            # Only Linux tells the mode.
            if any(file.path in paths and getattr(file, "mode", "r") != "r" for file in opened):
                return True
    return False


def refuse_writer(database: Path) -> None:
    if has_writer(database):
        raise _held(database)


@contextmanager
def keeping_writers_out(database: Path, copied: Contents) -> Iterator[None]:
    """Raises unless the database is still as it was copied. Closing any handle on it would end the lock."""
    with ExitStack() as stack:
        try:
            file = stack.enter_context(_locked(database))
        except BlockingIOError:
            raise _held(database) from None
        if _is_open_to_write([database]):
            raise _held(database)
        digest = hashlib.file_digest(file, "sha256").hexdigest() if file else None
        if Contents(digest, _log_hashes(database)) != copied:
            raise BuildError(f"A SQL client wrote to {database} while it was being copied. {_KEPT}")
        if sys.platform == "win32":
            stack.close()  # Windows itself refuses to replace a file that anyone has open
        yield


def swap_in(draft: Path, database: Path, copied: Contents) -> None:
    # The old file's logs would corrupt readers of the new one. Their changes are already in the draft.
    for log, suffix in zip(logs_of(database), LOGS, strict=True):
        if log.exists() and not database.is_symlink():
            log.replace(draft.with_name(f"held-{copied.file}{suffix}"))
    draft.replace(database)


def restore_logs(draft: Path, database: Path, notify: Callable[[str], None]) -> None:
    """Undoes a `swap_in` that was killed half way."""
    if not (draft.exists() and any(draft.parent.glob("held*.wal"))):
        return
    logs, digest = logs_of(database), sha256(database)
    held = [draft.with_name(f"held-{digest}{suffix}") for suffix in LOGS]
    if held[0].exists() and not logs[0].exists() and not has_writer(database):
        for source, log in zip(held[::-1], logs[::-1], strict=True):
            if source.exists():
                source.replace(log)
    else:  # a log fits only the file that it was written for
        kept = draft.replace(free_name(database))
        notify(f"A killed build had rows of yours that {database} may lack. They are kept in {kept}.")


def _log_hashes(database: Path) -> list[str]:
    return list(filter(None, map(sha256, logs_of(database))))


def _held(database: Path) -> BuildError:
    return BuildError(
        f"A SQL client has {database} open for writing, so it can't be replaced. "
        f"Close the client, or reconnect it read-only. {_KEPT}"
    )


@contextmanager
def _locked(path: Path) -> Iterator[BufferedReader | None]:
    """The file, if there is one, with the lock of DuckDB's readers. A writer causes BlockingIOError."""
    if not path.is_file():
        yield None
        return
    with path.open("rb") as file:
        if sys.platform != "win32":
            import fcntl

            try:
                fcntl.lockf(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
            except (BlockingIOError, PermissionError) as error:
                raise BlockingIOError from error
            except OSError:
                pass  # where files can't be locked, DuckDB can't write to them
        yield file
