import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from boardmath import analyze
from boardmath.core import progress as module
from boardmath.core.progress import interject, progress
from tests.projects import Project
from tests.support import run


@pytest.fixture
def spend(monkeypatch):
    """Goes through some items on a made-up clock, with so many seconds for each."""
    clock = [0.0]
    monkeypatch.setattr("tqdm.std.time", lambda: clock[0])

    def spend(seconds, items):
        seen = []
        for item in items:
            clock[0] += seconds
            seen.append(item)
        return seen

    return spend


def test_quick_work_says_nothing(spend, capsys):
    assert spend(0.1, progress("abc", "Letters")) == ["a", "b", "c"]
    assert capsys.readouterr() == ("", "")


def test_slow_work_gives_an_occasional_line_with_an_estimate(spend, capsys):
    spend(1, progress(range(20), "Islands"))
    assert capsys.readouterr() == (
        "",
        "Islands: 2 of 20, 00:18 left\nIslands: 12 of 20, 00:08 left\n",
    )
    spend(3, progress(iter("ab"), "Letters"))
    spend(3, progress(iter("ab"), "Letters", total=101))
    assert capsys.readouterr().err == "Letters: 1\nLetters: 1 of 101, 05:00 left\n"


def test_an_inner_loop_speaks_for_the_outer_one_unless_that_has_one_item(spend, capsys):
    for batches in ("ab", "a"):
        for _ in progress(batches, "Batches"):
            spend(1, progress(range(4), "Islands"))
    assert capsys.readouterr().err == "Batches: 0 of 2, ? left\nIslands: 2 of 4, 00:02 left\n"


def test_a_worker_thread_says_nothing(spend, capsys):
    with ThreadPoolExecutor() as pool:
        assert pool.submit(spend, 5, progress("ab", "Letters")).result() == ["a", "b"]
    assert capsys.readouterr().err == ""


def test_a_terminal_gets_a_bar_that_gives_way_to_a_notice_and_an_interrupt(spend, capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    with pytest.raises(KeyboardInterrupt):
        for done in progress(range(9), "{n} Islands"):
            spend(1, "x")
            if done == 2:
                interject("Compiling.")
            if done == 3:
                raise KeyboardInterrupt
    out, err = capsys.readouterr()
    assert (out, "█" in err, "{n} Islands: 3 of 9, 00:06 left" in err) == ("", True, True)
    assert re.fullmatch(r"\r.*2 of 9.*\r +\rCompiling.\n\r.*3 of 9.*\r +\r", err)


def test_a_users_program_can_still_choose_how_to_start_processes():
    code = f"import multiprocessing, {module.__name__} as p; list(p.progress('ab', 'Letters'))"
    subprocess.run([sys.executable, "-c", f"{code}; multiprocessing.set_start_method('spawn')"], check=True)


def test_a_sweep_counts_its_batches(tmp_path, monkeypatch, capsys):
    for name in "QUIET_SECONDS", "SECONDS_BETWEEN_LINES":
        monkeypatch.setattr(module, name, 0)
    monkeypatch.setattr("boardmath.monopoly.exact.sweeps.config._BATCH_SQUARES", 1)
    file = Project.create(tmp_path).configs / "fines.yaml"
    assert re.search(r"Batches of fines: 2 of 3, [\d:]+ left", run("analyze", file).stderr)
    analyze(file).table("monopoly.landing")  # as a build runs it
    assert re.search(r"Batches of fines for monopoly\.\w+: 2 of 3, [\d:]+ left", capsys.readouterr().err)
