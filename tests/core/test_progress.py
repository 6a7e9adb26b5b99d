import re
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from boardmath import analyze
from boardmath.core import progress as module
from boardmath.core.progress import progress
from tests.projects import Project
from tests.support import run


@pytest.fixture
def spend(monkeypatch):
    """Goes through some items on a made-up clock, with so many seconds for each."""
    clock = [0.0]
    monkeypatch.setattr(module, "monotonic", lambda: clock[0])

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
        "Islands: 2 of 20, about 18 s left\nIslands: 12 of 20, about 8 s left\n",
    )
    spend(3, progress(iter("ab"), "Letters"))
    spend(3, progress(iter("ab"), "Letters", total=101))
    assert capsys.readouterr().err == "Letters: 1\nLetters: 1 of 101, about 5 min left\n"


def test_an_inner_loop_speaks_for_the_outer_one_unless_that_has_one_item(spend, capsys):
    for batches in ("ab", "a"):
        for _ in progress(batches, "Batches"):
            spend(1, progress(range(4), "Islands"))
    assert capsys.readouterr().err == "Batches: 0 of 2\nIslands: 2 of 4, about 2 s left\n"


def test_a_worker_thread_says_nothing(spend, capsys):
    with ThreadPoolExecutor() as pool:
        assert pool.submit(spend, 5, progress("ab", "Letters")).result() == ["a", "b"]
    assert capsys.readouterr().err == ""


def test_a_terminal_gets_a_bar_and_its_cursor_back_after_an_interrupt(spend, capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    with pytest.raises(KeyboardInterrupt):
        for done in progress(range(9), "[red]Islands"):
            spend(1, "x")
            if done == 3:
                raise KeyboardInterrupt
    out, err = capsys.readouterr()
    assert (out, "━" in err, "[red]Islands: 3 of 9, about 6 s left" in err) == ("", True, True)
    assert err.rindex("\x1b[?25h") > err.rindex("\x1b[?25l")


def test_a_sweep_counts_its_batches(tmp_path, monkeypatch, capsys):
    for name in "QUIET_SECONDS", "SECONDS_BETWEEN_LINES":
        monkeypatch.setattr(module, name, 0)
    monkeypatch.setattr("boardmath.monopoly.exact.sweeps.config._BATCH_SQUARES", 1)
    file = Project.create(tmp_path).configs / "fines.yaml"
    assert re.search(r"Batches of fines: 2 of 3, about \d+ s left", run("analyze", file).stderr)
    analyze(file).table("monopoly.landing")  # as a build runs it
    assert re.search(r"Batches of fines for monopoly\.\w+: 2 of 3, about \d+ s left", capsys.readouterr().err)
