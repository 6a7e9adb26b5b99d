"""No command writes over a file that it wasn't told to replace."""

import errno
import os
import zipfile
from pathlib import Path

import duckdb
import pytest

from boardmath.cli import workbooks
from boardmath.games import CATALOG
from boardmath.site.publishing import publish_site
from tests.projects import CONFIGS
from tests.support import run

COMMANDS = {"export": ["export"], "balance": ["balance", "--effort", 0.01, "--even-out", "payback"]}


@pytest.fixture(params=COMMANDS)
def save(request, tmp_path, monkeypatch):
    """Runs `export` or `balance` in a folder that has `mine.xlsx`, and `child.yaml`, which extends it."""
    monkeypatch.chdir(tmp_path)
    Path("village.yaml").write_text(CONFIGS["village"])
    assert run("export", "village.yaml", "--to", "mine.xlsx").exit_code == 0
    Path("child.yaml").write_text("type: monopoly-board\nextends: mine\ntitle: Child\n")
    return lambda *arguments: run(*COMMANDS[request.param], *arguments)


def everything():
    return {str(path): path.is_file() and path.read_bytes() for path in Path().rglob("*")}


def meanwhile(monkeypatch, action):
    """Has something happen once the work is done, and before it is saved."""
    honest = workbooks.flush_to_disk
    monkeypatch.setattr(workbooks, "flush_to_disk", lambda *arguments: (action(), honest(*arguments))[1])


def is_the_village(file):
    return CATALOG.load(file).squares[1].name == "Mill Lane"


@pytest.mark.parametrize("force", [[], ["--force"]])
@pytest.mark.parametrize("file", ["mine.xlsx", "child.yaml", "link.xlsx"])
def test_no_other_name_for_the_original_lets_it_be_replaced(save, file, force):
    Path("link.xlsx").symlink_to("mine.xlsx")
    Path("hard.xlsx").hardlink_to("mine.xlsx")
    Path("a/b").mkdir(parents=True)
    Path("deep").symlink_to("a/b")
    names = [
        "mine.xlsx",
        "new/../mine.xlsx",
        "link.xlsx",
        "x/y/../../hard.xlsx",
        "deep/new/../../../mine.xlsx",
    ]
    names += [name for name in ["MINE.xlsx"] if Path(name).exists()]  # where letter case is ignored
    before = everything()
    for name in names:
        result = save(file, "--to", name, *force)
        assert (result.exit_code, "is the original" in result.stderr) == (2, True), name
        assert everything() == before, name


def test_another_file_is_replaced_only_by_force_however_it_is_named(save):
    Path("out.xlsx").write_text("theirs")
    before = everything()
    result = save("mine.xlsx", "--to", "new/../out.xlsx")
    assert (result.exit_code, "add --force" in result.stderr, everything()) == (2, True, before)
    assert save("mine.xlsx", "--to", "new/../out.xlsx", "--force").exit_code == 0
    assert is_the_village("out.xlsx")
    assert everything().keys() == before.keys()


def test_a_broken_link_is_not_written_over(save):
    Path("out.xlsx").symlink_to("unplugged/out.xlsx")
    assert save("mine.xlsx", "--to", "out.xlsx").exit_code == 2
    assert Path("out.xlsx").is_symlink()


@pytest.mark.parametrize("has_hard_links", [True, False])
def test_a_file_that_appears_meanwhile_stays_and_the_work_is_saved_beside_it(
    save, monkeypatch, has_hard_links
):
    def refuse(*_):
        raise OSError(errno.EPERM, os.strerror(errno.EPERM))

    if not has_hard_links:
        monkeypatch.setattr(os, "link", refuse)
    Path("out-2.xlsx").write_text("earlier")
    meanwhile(monkeypatch, lambda: Path("out.xlsx").write_text("theirs"))
    result = save("mine.xlsx", "--to", "out.xlsx")
    assert (Path("out.xlsx").read_bytes(), Path("out-2.xlsx").read_bytes()) == (b"theirs", b"earlier")
    assert (result.exit_code, "saved as out-3.xlsx" in result.stderr) == (2, True)
    assert is_the_village("out-3.xlsx")


def test_force_does_not_reach_an_original_that_is_moved_there_meanwhile(save, monkeypatch):
    original = Path("mine.xlsx").read_bytes()
    Path("out.xlsx").write_text("earlier")
    meanwhile(monkeypatch, lambda: Path("mine.xlsx").replace("out.xlsx"))
    assert save("mine.xlsx", "--to", "out.xlsx", "--force").exit_code == 2
    assert Path("out.xlsx").read_bytes() == original
    assert is_the_village("out-2.xlsx")


def test_only_the_workbook_is_written(save):
    Path("out.xlsx.partial").write_text("theirs")
    before = everything()
    assert save("mine.xlsx", "--to", "out.xlsx").exit_code == 0
    assert everything() == before | {"out.xlsx": Path("out.xlsx").read_bytes()}
    assert Path("out.xlsx").stat().st_mode == Path("child.yaml").stat().st_mode


def test_new_writes_over_no_config(tmp_path):
    (tmp_path / "Mine.yaml").write_text("theirs")
    for name, folder in ("Mine", tmp_path / "new" / ".."), ("mine", tmp_path):
        assert run("new", "coins", name, "--configs", folder).exit_code == 2
    assert (tmp_path / "Mine.yaml").read_text() == "theirs"


def test_release_keeps_an_earlier_archive_that_differs(project, plain_quarto, tmp_path):
    def release():
        return run("release", "--out", project.out.root, "--to", tmp_path / "dist")

    publish_site(project.out, project.notices.append)
    archive = Path(release().stdout.strip())
    first, theirs = archive.read_bytes(), Path(f"{archive}.partial")
    theirs.write_text("theirs")
    assert release().stderr == ""
    assert set(archive.parent.iterdir()) == {archive, theirs}

    with duckdb.connect(project.out.database) as connection:
        connection.execute("CREATE TABLE notes (note TEXT)")
    kept = archive.with_suffix(".kept-1.zip")
    assert kept.name in release().stderr
    assert (kept.read_bytes(), theirs.read_text()) == (first, "theirs")
    with zipfile.ZipFile(archive) as zipped:
        assert zipped.read(f"{archive.stem}/boardmath.duckdb") == project.out.database.read_bytes()
