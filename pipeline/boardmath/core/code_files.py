"""Keeping machine code between runs.

numba's `cache=True` misses a change in another file's function, runs a damaged file or crashes on it, and
fails where nothing is writable. So numba caches in a temporary folder, and we keep what it wrote there as one
file with a checksum, in a folder named after all the source that the function's module imports.
"""

import hashlib
import os
import pickle
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any

import numba
from filelock import FileLock, Timeout
from numba.core import event
from numba.core.compiler_lock import global_compiler_lock

from boardmath.core.bundled import user_cache
from boardmath.core.progress import interject
from boardmath.core.source_hash import code_hash

KEPT_VERSIONS = 4
"""Versions of a module's machine code that are kept however old they are."""
IN_USE_SECONDS = 24 * 3600
"""A version that was used this recently may belong to another installation that is still running."""
LOADING_SECONDS = 3
"""A process that holds a function's lock for longer than this is compiling it."""
COMPILING_SECONDS = 300
"""And for longer than this, it may have been suspended."""

_DIGEST_BYTES = hashlib.sha256().digest_size
_listening: Any = event.install_listener


def keep_code(dispatcher: Any) -> None:
    """The source is hashed now, as it may have been edited by the time that the function is called."""
    folder = _cache_folder(dispatcher.__module__)
    name = f"{dispatcher.__name__}.{sys.implementation.cache_tag}.numba{numba.__version__}.code"
    dispatcher.compile = partial(_load_or_compile, dispatcher, dispatcher.compile, folder and folder / name)


def _load_or_compile(dispatcher: Any, usual: Callable[[Any], Any], file: Path | None, signature: Any) -> Any:
    with global_compiler_lock, _listening("numba:compile", _Notice(bool(file))), ExitStack() as held:
        if file:
            with suppress(OSError):  # without the lock, the work may merely be done twice
                held.enter_context(_turn_at(file))
            with suppress(OSError):
                held.enter_context(_unpacked(file, dispatcher))
        # If numba fails to save the code, it still has it in hand.
        with suppress(OSError):
            return usual(signature)
        return usual(signature)


def _turn_at(file: Path) -> Any:
    """If another process is compiling the same function, waits for its code."""
    lock = FileLock(file.with_suffix(".lock"))
    with suppress(Timeout):
        return lock.acquire(timeout=LOADING_SECONDS)
    _say_once(True)
    return lock.acquire(timeout=COMPILING_SECONDS)


@contextmanager
def _unpacked(file: Path, dispatcher: Any) -> Iterator[None]:
    """Gives numba the file's contents as its cache, and afterwards keeps whatever it has added."""
    with TemporaryDirectory(dir=file.parent, ignore_cleanup_errors=True) as temporary:
        folder, before = _cache_in(temporary, dispatcher), _read(file)
        for name, content in before.items():
            (folder / name).write_bytes(content)
        yield
        with suppress(OSError):
            after = {each.name: each.read_bytes() for each in folder.iterdir()}
            if after != before:
                packed, whole = pickle.dumps(after), folder / file.name
                whole.write_bytes(hashlib.sha256(packed).digest() + packed)
                whole.replace(file)


def _read(file: Path) -> dict[str, bytes]:
    """A file that is damaged, or can't be read, counts as empty."""
    with suppress(OSError):
        content = file.read_bytes()
        digest, packed = content[:_DIGEST_BYTES], content[_DIGEST_BYTES:]
        if hashlib.sha256(packed).digest() == digest:
            return dict(pickle.loads(packed))
    return {}


def _cache_in(folder: str, dispatcher: Any) -> Path:
    """numba reads these settings only as caching is switched on, so they are put back at once."""
    config: Any = numba.config
    usual = config.CACHE_DIR, config.CACHE_LOCATOR_CLASSES
    config.CACHE_DIR, config.CACHE_LOCATOR_CLASSES = folder, "UserProvidedCacheLocator"
    try:
        dispatcher.enable_caching()
    except RuntimeError as error:
        raise OSError(f"numba can't write in {folder}") from error
    finally:
        config.CACHE_DIR, config.CACHE_LOCATOR_CLASSES = usual
    return Path(dispatcher.stats.cache_path)


@cache
def _cache_folder(module: str) -> Path | None:
    """Where this version of a module's machine code is kept. None if the cache is not writable."""
    if not module.startswith("boardmath."):
        return None
    folder = user_cache() / "compiled" / module / code_hash(module)[:16]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
        os.utime(folder)
    except OSError:
        return None
    _remove_stale(folder.parent)
    return folder


def _remove_stale(versions: Path) -> None:
    # Another process may be tidying the same folder.
    with suppress(OSError):
        newest_first = sorted(((each.stat().st_mtime, each) for each in versions.iterdir()), reverse=True)
        for last_used, folder in newest_first[KEPT_VERSIONS:]:
            if time.time() - last_used > IN_USE_SECONDS:
                shutil.rmtree(folder, ignore_errors=True)


class _Notice(event.Listener):
    def __init__(self, is_kept: bool) -> None:
        self.is_kept = is_kept

    def on_start(self, started: Any) -> None:
        _say_once(self.is_kept)

    def on_end(self, ended: Any) -> None:
        pass


@cache
def _say_once(is_kept: bool) -> None:
    """Says why the process is about to go quiet."""
    later = "Later runs will reuse it" if is_kept else "To keep it, make BOARDMATH_CACHE writable"
    interject(f"Compiling to machine code. {later}.")
