import errno
import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numba
import numpy as np
import pytest
from numba.core import event

from boardmath.core import code_files, compiled, linking
from boardmath.core.bundled import PACKAGE

CALLER = """
from boardmath.callee import answer
from boardmath.core.compiled import compiled

@compiled
def ask():
    return answer()
"""
CALLEE = """
from boardmath.core.compiled import jitable

@jitable
def answer():
    return {}
"""
COUNT_COMPILES = """
import os, time
from numba.core import event

class Slow(event.Listener):
    def on_start(self, _):
        open(f"{os.path.dirname(__file__)}/compiled-by-{os.getpid()}", "w").close()
        time.sleep(0.5)

    def on_end(self, _): ...

event.register("numba:compile", Slow())
"""
NUMBAS_STATE = """
import importlib, sys
import numba
from numba.core import event, registry

def state():
    modules = {name: vars(each) for name, each in sys.modules.items() if name.split(".")[0] == "numba"}
    classes = {each for names in modules.values() for each in names.values() if isinstance(each, type)}
    return (
        {(each, name): value for each in classes for name, value in vars(each).items() if callable(value)}
        | {(at, name): each for at in modules for name, each in modules[at].items() if callable(each)}
        | {name: repr(value) for name, value in vars(numba.config).items() if name.isupper()}
        | {"listeners": sum(map(len, event._registered.values()))}
    )

numba.njit(lambda: 1)()  # numba loads most of itself on first use
before = state()
for game in ("monopoly", "catan"):
    importlib.import_module(f"boardmath.{game}.engine.entry")
from boardmath.core.compiled import compiled
from boardmath.core.streams import mix
compiled(mix)(numba.uint64(1))
after = state()
print([key for key, value in before.items() if after.get(key) != value], len(before) > 1000)
"""


@pytest.fixture
def package(tmp_path):
    """A tiny copy of the package, whose code a test can edit."""
    copy = tmp_path / "boardmath"
    (copy / "core").mkdir(parents=True)
    for name in ("compiled", "code_files", "linking", "bundled", "progress", "source_hash"):
        shutil.copy(PACKAGE / "core" / f"{name}.py", copy / "core")
    (copy / "__init__.py").touch()
    (copy / "caller.py").write_text(CALLER)
    (copy / "callee.py").write_text(CALLEE.format(1))
    return copy


def ask(package, **settings):
    """The compiled function's answer in a new process, and whether it said that it was compiling."""
    settings |= {"PYTHONPATH": str(package.parent), "BOARDMATH_CACHE": str(package.parent / "cache")}
    done = subprocess.run(
        [sys.executable, "-B", "-c", "from boardmath.caller import ask; print(ask())"],
        env=os.environ | settings, capture_output=True, text=True, check=True,
    )  # fmt: skip
    return int(done.stdout), "Compiling" in done.stderr


def test_code_is_recompiled_only_when_something_that_it_calls_changes(package):
    assert ask(package) == (1, True)
    (package / "unrelated.py").write_text("x = 1")
    assert ask(package) == (1, False)
    (package / "callee.py").write_text(CALLEE.format(2))
    assert ask(package) == (2, True)


def test_a_users_settings_for_numbas_cache_bring_no_stale_code(package):
    settings = {"NUMBA_CACHE_LOCATOR_CLASSES": "InTreeCacheLocator", "NUMBA_CACHE_DIR": str(package.parent)}
    assert ask(package, **settings) == (1, True)
    (package / "callee.py").write_text(CALLEE.format(2))
    assert ask(package, **settings) == (2, True)
    assert not list(package.parent.rglob("*.nb?"))


def test_code_is_reused_by_the_same_source_in_another_place(package):
    assert ask(package) == (1, True)
    elsewhere = shutil.copytree(package, package.parent / "other" / "boardmath", copy_function=shutil.copy)
    (elsewhere.parent / "cache").symlink_to(package.parent / "cache")
    assert ask(elsewhere) == (1, False)


def test_processes_that_want_the_same_code_at_once_compile_it_once(package):
    (package / "callee.py").write_text(CALLEE.format(1) + COUNT_COMPILES)
    with ThreadPoolExecutor() as pool:
        assert [answer for answer, _ in pool.map(ask, [package] * 2)] == [1, 1]
    assert len(list(package.glob("compiled-by-*"))) == 1


def test_code_still_runs_where_the_cache_is_not_writable(package):
    (package.parent / "cache").touch()
    assert ask(package) == (1, True)


DAMAGE = {
    "empty": lambda content: b"",
    "cut short": lambda content: content[: len(content) // 2],
    "zeroed": lambda content: bytes(len(content)),
    "one bit": lambda content: bytes(b ^ (i == len(content) // 2) for i, b in enumerate(content)),
}


@pytest.fixture
def twice(tmp_path, monkeypatch):
    """Doubles a number as a new process would, and tells whether the code came from the cache."""
    monkeypatch.setattr(code_files, "_cache_folder", lambda module: tmp_path)

    def answer_and_whether_cached(number):
        @compiled.compiled
        def twice(number):
            return 2 * number

        return twice(number), bool(twice.stats.cache_hits)

    return answer_and_whether_cached


@pytest.mark.parametrize("damage", DAMAGE)
def test_damaged_code_is_compiled_again_and_kept(twice, tmp_path, damage):
    assert twice(4) == (8, False)
    (file,) = tmp_path.glob("*.code")
    file.write_bytes(DAMAGE[damage](file.read_bytes()))
    assert [twice(4), twice(4)] == [(8, False), (8, True)]


def test_the_code_for_each_type_is_kept_in_one_file(twice, tmp_path):
    assert [twice(each) for each in (4, 0.25, 4, 0.25)] == [(8, False), (0.5, False), (8, True), (0.5, True)]
    assert [each.suffix for each in tmp_path.iterdir() if each.suffix != ".lock"] == [".code"]


@pytest.mark.parametrize("is_kept", [False, True])
@pytest.mark.parametrize(
    "failing", ["tempfile.mkdtemp", "os.makedirs", "os.replace", "pathlib.Path.write_bytes"]
)
def test_a_full_disk_costs_only_the_compiling(twice, monkeypatch, is_kept, failing):
    def no_room(place=None, content=None, *_, **__):
        if isinstance(place, Path) and isinstance(content, bytes):
            with place.open("wb") as file:
                file.write(content[:-9])
        raise OSError(errno.ENOSPC, "No space left on device")

    if is_kept:
        twice(4)
    with monkeypatch.context() as full:
        full.setattr(failing, no_room)
        assert twice(4)[0] == 8
    assert twice(4) == (8, is_kept)


def test_the_engines_leave_numbas_classes_and_settings_as_they_were():
    settings = {"PYTHONPATH": str(PACKAGE.parent)}
    done = subprocess.run(
        [sys.executable, "-c", NUMBAS_STATE], env=os.environ | settings, capture_output=True, text=True
    )
    assert done.stdout == "[] True\n", done.stderr


def test_only_our_own_functions_are_spared_the_spelling_out_of_their_records():
    def fields_spelt_out(decorator):
        with event.install_recorder("numba:run_pass") as passes:
            assert decorator(lambda game: game.cash)(np.zeros(1, [("cash", int)])[0]) == 0
        return any("cash" in each.data["args"] for _, each in passes.buffer)

    assert (fields_spelt_out(compiled.compiled), fields_spelt_out(numba.njit)) == (False, True)


def test_parts_are_optimised_only_once_linked_into_their_entry_point(monkeypatch):
    """The hooks are on numba's internals, and a release that stopped calling them would go unnoticed."""
    called = []
    for library in (linking._Part, linking._Whole):

        def hook(self, usual=library._optimize_final_module):
            usual(self)
            called.append(type(self))

        monkeypatch.setattr(library, "_optimize_final_module", hook)

    @compiled.outlined
    def twice(number):
        return 2 * number

    @compiled.compiled
    def entry(number):
        return twice(number) + twice(number + 1)

    assert entry(3) == 14
    assert called == [linking._Part, linking._Whole]
    (code,) = entry.inspect_llvm().values()
    assert re.search(r"define internal .*twice", code)


def test_old_versions_are_removed(tmp_path, monkeypatch):
    monkeypatch.setenv("BOARDMATH_CACHE", str(tmp_path))
    versions = tmp_path / "compiled" / "boardmath.core.dice"
    for age in range(10):
        (versions / f"old{age}").mkdir(parents=True)
        os.utime(versions / f"old{age}", (1000 - age, 1000 - age))
    current = code_files._cache_folder.__wrapped__("boardmath.core.dice")
    assert {each.name for each in versions.iterdir()} == {current.name, "old0", "old1", "old2"}
