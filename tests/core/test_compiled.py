import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from boardmath.core import compiled, linking
from boardmath.core.bundled import PACKAGE
from boardmath.core.code_files import CheckedFiles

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


@pytest.fixture
def package(tmp_path):
    """A tiny copy of the package, whose code a test can edit."""
    copy = tmp_path / "boardmath"
    (copy / "core").mkdir(parents=True)
    for name in ("compiled.py", "code_files.py", "linking.py", "bundled.py", "source_hash.py"):
        shutil.copy(PACKAGE / "core" / name, copy / "core")
    (copy / "__init__.py").touch()
    (copy / "caller.py").write_text(CALLER)
    (copy / "callee.py").write_text(CALLEE.format(1))
    return copy


def ask(package):
    """The compiled function's answer in a new process, and whether it said that it was compiling."""
    settings = {"PYTHONPATH": str(package.parent), "BOARDMATH_CACHE": str(package.parent / "cache")}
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


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
@pytest.mark.parametrize("damage", DAMAGE)
def test_damaged_code_is_compiled_again_and_kept(tmp_path, monkeypatch, suffix, damage):
    monkeypatch.setattr(compiled, "_cache_folder", lambda module: tmp_path)

    def answer_and_whether_cached():
        @compiled.compiled
        def twice(number):
            return 2 * number

        return twice(4), bool(twice.stats.cache_hits)

    assert answer_and_whether_cached() == (8, False)
    (file,) = tmp_path.rglob(f"*.{suffix}")
    file.write_bytes(DAMAGE[damage](file.read_bytes()))
    assert answer_and_whether_cached() == (8, False)
    assert answer_and_whether_cached() == (8, True)


def test_a_new_index_never_gives_the_code_for_other_types(tmp_path):
    files = CheckedFiles(str(tmp_path), "twice", source_stamp=0)
    files.save("integers", "their code")
    files.flush()
    files._save_index({"floats": "twice.1.nbc"})  # as a kill in the middle of saving leaves it
    assert files.load("floats") is None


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
    current = compiled._cache_folder.__wrapped__("boardmath.core.dice")
    assert {each.name for each in versions.iterdir()} == {current.name, "old0", "old1", "old2"}
