"""The decorators behind all of the package's compiled code.

numba's own cache notices a change only in the file of the cached function, and not in the functions that
it calls. So each module's machine code is kept in a folder named after all the source that it imports.
"""

import os
import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from filelock import FileLock, Timeout
from numba.core import event
from numba.core.compiler_lock import global_compiler_lock
from numba.extending import register_jitable

from boardmath.core.bundled import user_cache
from boardmath.core.code_files import CheckedFiles
from boardmath.core.linking import entry_compiler, part_compiler
from boardmath.core.source_hash import code_hash

Function = TypeVar("Function", bound=Callable[..., Any])

KEPT_VERSIONS = 4
"""Versions of a module's machine code that are kept however old they are."""
IN_USE_SECONDS = 24 * 3600
"""A version that was used this recently may belong to another installation that is still running."""
LOADING_SECONDS = 3
"""A process that holds a function's lock for longer than this is compiling it."""
COMPILING_SECONDS = 300
"""And for longer than this, it may have been suspended."""

_numba: Any = numba


def compiled(function: Function) -> Function:
    """Compiles a function that Python calls. It runs without the GIL, and is cached between runs.

    As in numpy, dividing by zero raises nothing, and indexes are not checked.
    """
    dispatcher = _numba.njit(nogil=True, error_model="numpy", pipeline_class=entry_compiler())(function)
    if not _numba.config.DISABLE_JIT:
        _NOTICE.watched.add(dispatcher)
        if folder := _cache_folder(function.__module__):
            _cache_in(folder, dispatcher)
    return cast(Function, dispatcher)


def jitable(function: Function) -> Function:
    """Lets compiled code call a function. Called from Python, it is still the plain function.

    This compiles much faster than `compiled`, so use it for everything but the entry points.
    """
    return _register(function)


def inlined(function: Function) -> Function:
    """As `jitable`, for the few functions of an inner loop: their code is always copied into the caller."""
    return _register(function, "alwaysinline")


def outlined(function: Function) -> Function:
    """As `jitable`, for what an inner loop seldom needs: its code is never copied into the caller.

    Nor is it vectorised, which costs more than it saves on loops of a few steps.
    """
    return _register(function, "noinline", "noimplicitfloat")


def _register(function: Function, *attributes: str) -> Function:
    options = {"error_model": "numpy", "no_cfunc_wrapper": True, "pipeline_class": part_compiler(*attributes)}
    return cast(Function, cast(Any, register_jitable)(**options)(function))


def _cache_in(folder: Path, dispatcher: Any) -> None:
    # numba reads this setting once for each function, when its caching is switched on.
    usual, _numba.config.CACHE_DIR = _numba.config.CACHE_DIR, str(folder)
    try:
        dispatcher.enable_caching()
    finally:
        _numba.config.CACHE_DIR = usual
    # The folder's name vouches for the source, so where it is installed, and when, doesn't matter.
    name = f"{dispatcher._cache._impl.filename_base}.numba{numba.__version__}"
    dispatcher._cache._cache_path = str(folder)
    dispatcher._cache._cache_file = CheckedFiles(str(folder), name, source_stamp=0)
    dispatcher.compile = partial(_in_turn, folder / f"{name}.lock", dispatcher, dispatcher.compile)


def _in_turn(file: Path, dispatcher: Any, load_or_compile: Callable[[Any], Any], signature: Any) -> Any:
    """If another process is compiling the same function, waits for its code."""
    lock = FileLock(file)
    with global_compiler_lock, ExitStack() as held:
        with suppress(OSError):  # without the lock, the work may merely be done twice
            try:
                held.enter_context(lock.acquire(timeout=LOADING_SECONDS))
            except Timeout:
                _NOTICE.give(dispatcher)
                held.enter_context(lock.acquire(timeout=COMPILING_SECONDS))
        return load_or_compile(signature)


@cache
def _cache_folder(module: str) -> Path | None:
    """Where this version of a module's machine code is kept. None if the cache is not writable."""
    if not module.startswith("boardmath."):
        return None
    folder = user_cache() / "compiled" / module / code_hash(module)[:16]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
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
    """Says, once in a process, why it is about to go quiet."""

    def __init__(self) -> None:
        self.watched: set[object] = set()
        self.given = False

    def on_start(self, started: Any) -> None:
        self.give(started.data["dispatcher"])

    def give(self, dispatcher: Any) -> None:
        if not self.given and dispatcher in self.watched:
            self.given = True
            is_kept = _cache_folder(dispatcher.__module__)
            later = "Later runs will reuse it" if is_kept else "To keep it, make BOARDMATH_CACHE writable"
            print(f"Compiling to machine code. {later}.", file=sys.stderr, flush=True)

    def on_end(self, ended: Any) -> None:
        pass


_NOTICE = _Notice()
cast(Any, event).register("numba:compile", _NOTICE)
