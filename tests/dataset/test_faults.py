"""Whenever a build stops, each output is whole, and the next build brings them into line."""

import errno
import os
import shutil
import signal
import subprocess
import sys
import threading

import pytest

from boardmath.core.files import sha256
from boardmath.core.recipe import Recipe
from boardmath.dataset import folders, publishing, swapping
from boardmath.dataset.contents import TABLES
from tests.projects import Project
from tests.support import run

COINS = "SELECT max(amount) FROM puzzles.change_counts"


@pytest.mark.parametrize("can_exchange", [True, False])
def test_a_kill_at_any_step_of_publishing_is_recovered(project, tmp_path, monkeypatch, can_exchange):
    """Copies the folder before and after every rename and removal: each copy is what a kill would leave."""
    (project.out.parquet / "mine.txt").write_text("mine")
    old = project.tables()
    project.edit("pocket", "20", "30")
    remains = {}

    def remember():
        draft, root = project.out.work / "draft", project.out.root
        state = (*sorted(root.iterdir()), draft.exists(), sha256(project.out.database))
        state += (folders.inputs_id_of(project.out.parquet),)
        if state not in remains:
            remains[state] = project.copy_to(tmp_path / f"killed-{len(remains)}")

    def watched(action):
        def step(*arguments, **options):
            remember()
            result = action(*arguments, **options)
            remember()
            return result

        return step

    with project.building() as build, monkeypatch.context() as patch:
        build.checked_tables()
        for module, name in [(os, "rename"), (os, "replace"), (shutil, "rmtree"), (folders, "_exchange")]:
            patch.setattr(module, name, watched(getattr(module, name)))
        if not can_exchange:
            patch.setattr(folders, "_exchange", lambda a, b: False)
        publishing.publish(build)

    new = project.tables()
    assert len(remains) >= 5
    for killed in list(remains.values())[0 if can_exchange else -4 :]:
        assert killed.sql(COINS) in ([(20,)], [(30,)])
        assert killed.tables() in ([old, new] if can_exchange else [old, new, {}])
        killed.publish()
        assert (killed.sql(COINS), killed.tables()) == ([(30,)], new)
        assert {path.name for path in killed.out.root.iterdir()} == {
            ".boardmath",
            "boardmath.duckdb",
            "parquet",
        }


def test_a_killed_process_leaves_the_old_dataset_and_frees_the_lock(project):
    before = project.published()
    project.edit("village", "[3, 3]", "[2, 3]")
    command = [sys.executable, "-m", "boardmath", "build", "--no-reports", *project.arguments]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as build:
        assert any("computed" in line for line in build.stderr)
        build.kill()
    assert project.published() == before
    project.publish()
    assert project.tables() != before


def test_ctrl_c_between_the_database_and_the_parquet_files_waits_for_both(project, monkeypatch):
    def interrupted(*arguments):
        swapping.swap_in(*arguments)
        signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(publishing, "swap_in", interrupted)
    project.edit("pocket", "20", "30")
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    with pytest.raises(KeyboardInterrupt):
        project.publish()
    signal.signal(signal.SIGINT, usual)
    assert project.sql(COINS) == [(30,)]
    assert project.sql("SELECT inputs_id FROM meta.build") == [(folders.inputs_id_of(project.out.parquet),)]


def test_a_full_disk_leaves_everything_as_it_was(project, monkeypatch):
    before = project.published()
    project.edit("pocket", "20", "30")

    def fill_the_disk(draft, *_):
        draft.write_text("half a database")
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        patch.setattr(publishing, "write_database", fill_the_disk)
        result = run("build", "--no-reports", *project.arguments)
    assert result.exit_code == 1
    assert "no room on the disk" in result.stderr
    assert "Stack Trace" not in result.stderr
    assert project.published() == before
    project.publish()
    assert project.sql(COINS) == [(30,)]


def test_a_second_build_waits_for_the_first(project, tmp_path):
    second = Project(tmp_path / "second")
    shutil.copytree(project.configs, second.configs)
    second.out = project.out
    second.edit("pocket", "20", "40")
    project.edit("pocket", "20", "30")
    rival = threading.Thread(target=second.publish)
    with project.building() as build:
        rival.start()
        publishing.publish(build)
        while rival.is_alive() and not second.notices:
            rival.join(0.05)
        assert "Waiting" in second.notices[0]
        assert project.sql(COINS) == [(30,)]
    rival.join()
    assert project.sql(COINS) == [(40,)]
    assert project.sql("SELECT inputs_id FROM meta.build") == [(folders.inputs_id_of(project.out.parquet),)]


@pytest.mark.parametrize("name", ["puzzles.fewest_coins", "monopoly.square_sensitivity"])
def test_a_recipe_that_loses_its_rows_fails_whether_or_not_it_states_their_count(project, monkeypatch, name):
    project.edit("pocket", "20", "30")
    project.edit("fines", "[1, 2, 3]", "[1, 2]")
    honest = Recipe.run

    def forgetful(*arguments):
        return {
            table: rows.clear() if table.name == name else rows for table, rows in honest(*arguments).items()
        }

    monkeypatch.setattr(Recipe, "run", forgetful)
    with project.building() as build:
        outcomes = build.check(next(table for table in TABLES if table.name == name))
    assert [outcome.kind for outcome in outcomes if not outcome.passed] == ["row count"]
