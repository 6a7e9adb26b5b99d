"""Writing files so that a crash leaves the old one or the new one, never a part."""

import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any


def sha256(path: Path) -> str | None:
    """A file's hash, or None if there is no such file."""
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except (FileNotFoundError, IsADirectoryError, NotADirectoryError):
        return None


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a path to write to, which takes the place of `path` once it is complete."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.partial")
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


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
