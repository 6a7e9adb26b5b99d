"""Writing files whole or not at all, and never over one that isn't ours."""

import hashlib
import itertools
import json
import os
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

DRAFTS = ".boardmath-*.partial"


def sha256(path: Path) -> str | None:
    """A file's hash, or None if there is no such file."""
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except (FileNotFoundError, IsADirectoryError, NotADirectoryError):
        return None


def stamp(path: Path) -> tuple[int, int, int] | None:
    """Changes when the file is written to or replaced. None if there is no such file."""
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns


@contextmanager
def draft_beside(path: Path) -> Iterator[Path]:
    """A new, empty file that is nobody else's. It is removed on leaving, unless it has been moved."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(DRAFTS.replace("*", uuid.uuid4().hex))
    draft.touch(exist_ok=False)
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a path to write to, which takes the place of one of our own files once it is complete."""
    with draft_beside(path) as draft:
        yield draft
        draft.replace(path)


@contextmanager
def superseding(path: Path, notify: Callable[[str], None]) -> Iterator[Path]:
    """The same among a user's files: one that is in the way, and differs, is kept under another name."""
    with draft_beside(path) as draft:
        yield draft
        flush_to_disk(draft)
        while not move_if_free(draft, path) and sha256(path) != sha256(draft):
            kept = path.rename(free_name(path))
            notify(f"There was already a different {path}. It is kept as {kept.name}.")


def move_if_free(draft: Path, path: Path) -> bool:
    """Renames a file unless the name is taken. The system decides, so nothing can slip in between."""
    try:
        try:
            os.link(draft, path)
        except OSError:  # the name is taken, or this file system has no hard links
            path.touch(exist_ok=False)
            draft.replace(path)
    except FileExistsError:
        return False
    draft.unlink(missing_ok=True)
    return True


def free_name(path: Path, also_not_in: Path | None = None) -> Path:
    """A name under which to keep a user's file that is in the way."""
    names = (f"{path.stem}.kept-{n}{path.suffix}" for n in itertools.count(1))
    folders = (path.parent, also_not_in or path.parent)
    return path.with_name(next(n for n in names if not any(os.path.lexists(f / n) for f in folders)))


def flush_to_disk(path: Path) -> None:
    """Without this, a power cut soon after a rename can leave the new name on an empty file."""
    with path.open("r+b") as file:
        os.fsync(file.fileno())


def write_record(path: Path, record: dict[str, Any]) -> None:
    """Saves JSON with a hash of itself, so that `read_record` can tell if it was damaged."""
    text = json.dumps(record, default=str)
    with replacing(path) as draft:
        draft.write_text(f'{{"sha256": "{_text_hash(text)}", "record": {text}}}\n', encoding="utf-8")


def read_record(path: Path) -> dict[str, Any]:
    """What `write_record` saved, or nothing if the file is missing or damaged."""
    try:
        saved = json.loads(path.read_bytes())
        return dict(saved["record"]) if saved["sha256"] == _text_hash(json.dumps(saved["record"])) else {}
    except (OSError, ValueError, KeyError, TypeError):
        return {}


def _text_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
