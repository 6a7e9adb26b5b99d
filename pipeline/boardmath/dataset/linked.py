"""Migrating an output folder in which version 0.2.0 made the database a link into `.databases/`.

It did so when a SQL client could write to the file that it replaced, and kept that file there too.
"""

import re
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from boardmath.core.files import flush_to_disk, free_name, read_record, sha256
from boardmath.dataset.reading import LOGS, logs_of

_STORE = ".databases"


def linked_files(database: Path) -> list[Path]:
    files = database.parent.glob(f"{_STORE}/*/{database.name}")
    return sorted(file for file in files if re.fullmatch("first|[0-9a-f]{8}", file.parent.name))


def _remove(old: Path) -> None:
    """With its folder, unless a user has put something there."""
    for file in old, *logs_of(old), old.with_name("retired.json"):
        file.unlink(missing_ok=True)
    with suppress(OSError):
        old.parent.rmdir()


def clear_linked_files(database: Path) -> None:
    """For when the link has been replaced."""
    for old in linked_files(database):
        _remove(old)
    with suppress(OSError):
        database.with_name(_STORE).rmdir()


def keep_replaced_files(database: Path, notify: Callable[[str], None]) -> None:
    """Moves out each replaced file that was written to. The linked file is left to be copied."""

    def keep(old: Path, logs: list[Path]) -> None:
        kept = free_name(database)
        for source, copy in zip([old, *logs], [kept, *logs_of(kept)], strict=True):
            if source.exists():
                flush_to_disk(shutil.copyfile(source, copy))
        for log in logs:
            log.unlink(missing_ok=True)
        notify(f"A SQL client wrote to a database that a build has replaced. It is kept as {kept}.")

    def logs_beside_link() -> list[Path]:
        logs = [Path(f"{database}{suffix}") for suffix in LOGS]
        return logs if database.is_symlink() and any(map(Path.exists, logs)) else []

    for old in linked_files(database):
        if database.exists() and old.samefile(database):
            continue
        # The file in `first` was once at the link's own name, and its client went on logging there.
        logs = (old.parent.name == "first" and logs_beside_link()) or logs_of(old)
        as_replaced = read_record(old.with_name("retired.json")).get("sha256")
        if any(map(Path.exists, logs)) or sha256(old) != as_replaced:
            keep(old, logs)
        _remove(old)
    if logs := logs_beside_link():
        keep(database, logs)  # DuckDB before 1.5 logs there for any link
