import sys
import time
from functools import partial
from types import SimpleNamespace

import psutil

from boardmath.core.background import Chore, Meanwhile
from boardmath.dataset import time_left
from boardmath.dataset.time_left import TimeLeft


def test_the_estimate_follows_the_pace_of_this_build(monkeypatch):
    now = SimpleNamespace(clock=0, usual=300)
    monkeypatch.setattr(time_left, "time", SimpleNamespace(monotonic=lambda: now.clock))
    left = TimeLeft(lambda: now.usual)

    def news_at(clock, usual):
        now.clock, now.usual = clock, usual
        return left.news()

    assert news_at(5, 295) is None
    assert news_at(60, 240) == "The build has about 4 minutes left."
    assert news_at(300, 180) == "The build has about 6 minutes left."
    assert news_at(600, 20) == "The build has about 40 seconds left."
    assert news_at(640, 2) is None


def test_chores_are_done_meanwhile_and_none_outlasts_the_block(tmp_path):
    before = psutil.Process().children()
    chores = [Chore(partial(sys.exit, 1), 5), Chore((tmp_path / "done").touch, 5)]
    with Meanwhile([*chores, Chore(partial(time.sleep, 600), 100)]) as helpers:
        while not (tmp_path / "done").exists() or helpers.seconds_left() >= 100:
            time.sleep(0.05)
    assert psutil.Process().children() == before
