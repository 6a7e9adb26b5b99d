"""Replacing a published folder whole, while keeping any files in it that we didn't write."""

import ctypes
import os
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from boardmath.core.bundled import MANIFEST
from boardmath.core.files import flush_to_disk, free_name, read_record, sha256, write_record
from boardmath.errors import BuildError


def inputs_id_of(folder: Path) -> str | None:
    """The id of the inputs that a published folder came from."""
    return read_record(folder / MANIFEST).get("inputs_id")


def our_files(folder: Path) -> dict[str, str]:
    """The files that we wrote in a published folder, with their hashes."""
    return dict(read_record(folder / MANIFEST).get("files", {}))


def is_whole(folder: Path) -> bool:
    return all(sha256(folder / name) == digest for name, digest in our_files(folder).items())


def is_current(folder: Path, content_id: str) -> bool:
    return read_record(folder / MANIFEST).get("content_id") == content_id and is_whole(folder)


def recover(folder: Path) -> None:
    """Clears up after a build that was killed while it was replacing the folder."""
    folder = folder.resolve()
    if _beside(folder, "old").exists() and not folder.exists():
        _beside(folder, "old").rename(folder)
    for leftover in ("old", "new"):
        shutil.rmtree(_beside(folder, leftover), ignore_errors=True)


@contextmanager
def replacing_folder(
    folder: Path, inputs_id: str, content_id: str, notify: Callable[[str], None]
) -> Iterator[tuple[Path, Callable[[], None]]]:
    """Gives an empty folder to fill, and a function that seals it. It is swapped in on leaving.

    Sealing is the last step that needs disk space, so a caller can publish something else between the two.
    """
    folder = folder.resolve()
    if folder.exists() and not folder.is_dir():
        raise BuildError(f"{folder} is in the way of a folder that the build publishes. Move it.")
    recover(folder)
    draft = _beside(folder, "new")
    draft.mkdir()

    def seal() -> None:
        files = {path.relative_to(draft).as_posix(): sha256(path) for path in _files_under(draft)}
        write_record(draft / MANIFEST, {"inputs_id": inputs_id, "content_id": content_id, "files": files})
        for path in _files_under(draft):
            flush_to_disk(path)
        _carry_over(folder, draft, notify)

    try:
        yield draft, seal
        _swap(draft, folder)
    finally:
        recover(folder)


def _beside(folder: Path, role: str) -> Path:
    return folder.with_name(f".{folder.name}.boardmath-{role}")


def _files_under(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def _carry_over(old: Path, new: Path, notify: Callable[[str], None]) -> None:
    ours = {Path(name) for name in (*our_files(old), MANIFEST)}
    our_folders = {parent for name in ours for parent in name.parents}

    def carry(place: Path) -> None:
        source, target = old / place, new / place
        is_folder = source.is_dir() and not source.is_symlink()
        if is_folder and (place in our_folders or target.is_dir()):
            for child in sorted(source.iterdir()):
                carry(place / child.name)
        elif place not in ours and not (target.is_file() and sha256(source) == sha256(target)):
            if os.path.lexists(target):
                target = free_name(target, also_not_in=source.parent)
                notify(f"{source} wasn't written by boardmath. It is kept as {target.name}.")
            target.parent.mkdir(parents=True, exist_ok=True)
            if is_folder:
                shutil.copytree(source, target, symlinks=True, copy_function=_link_or_copy)
            else:
                _link_or_copy(source, target)

    if old.is_dir():
        carry(Path())


def _link_or_copy(source: Path | str, target: Path | str) -> None:
    try:
        os.link(source, target, follow_symlinks=False)
    except (OSError, NotImplementedError):
        shutil.copy2(source, target, follow_symlinks=False)


def _swap(new: Path, folder: Path) -> None:
    if folder.exists():
        if _exchange(new, folder):
            return
        # For an instant there is no folder. If we die here, `recover` brings the old one back.
        folder.rename(_beside(folder, "old"))
    new.rename(folder)


def _exchange(a: Path, b: Path) -> bool:
    """Swaps two folders in one step, where the system can. Python has no call for it."""
    if sys.platform == "win32":
        return False
    libc, exchange, working_folder = ctypes.CDLL(None), 2, -100
    if hasattr(libc, "renameat2"):
        return bool(libc.renameat2(working_folder, bytes(a), working_folder, bytes(b), exchange) == 0)
    return hasattr(libc, "renamex_np") and bool(libc.renamex_np(bytes(a), bytes(b), exchange) == 0)
