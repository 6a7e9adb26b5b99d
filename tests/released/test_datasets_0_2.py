"""Output folders that version 0.2.0 built, and SQL clients then wrote to, lose nothing in a new build.

`plain` has the table `notes` and the view `my_coins`. `linked` is the same, built again under a client that
could write, and then made the table `late` in the old file. A second client added a note, and was killed.
"""

import shutil
from pathlib import Path

import duckdb
import pytest

from boardmath.core.files import read_record, sha256, write_record
from boardmath.dataset import publishing
from boardmath.errors import BuildError
from tests.projects import Project, sql_client, unpack
from tests.support import run

NOTES = {"plain": [("mine",)], "linked": [("mine",), ("before",), ("reconnected",)]}
LATE = [("written to the old file",)]
PUBLISHED = {".boardmath", "boardmath.duckdb", "parquet"}
KEPT = "boardmath.kept-1.duckdb"


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    return unpack(Path(__file__).with_name("0.2.0") / "projects.tar.xz", tmp_path_factory.mktemp("released"))


@pytest.fixture
def linked(released, project):
    """The linked database in an output folder whose tables are already computed."""
    project.out.database.unlink()
    shutil.copytree(released / "linked/out/.databases", project.out.root / ".databases")
    project.out.database.symlink_to((released / "linked/out/boardmath.duckdb").readlink())
    return project


def names_in(project):
    return {path.name for path in project.out.root.iterdir()}


def in_file(database, query):
    with duckdb.connect(database, read_only=True) as connection:
        return connection.execute(query).fetchall()


def row_counts(project):
    names = project.sql("SELECT name FROM meta.tables WHERE kind = 'table'")
    return dict(
        project.sql(" UNION ALL ".join(f"SELECT '{name}', count(*) FROM {name}" for (name,) in names))
    )


@pytest.mark.parametrize(("name", "most"), [("plain", 20), ("linked", 21)])
def test_it_opens_whole_and_survives_a_new_build(released, tmp_path, name, most):
    saved = Project(released / name).copy_to(tmp_path / "Zoë's [old] games")
    assert run("sql", "FROM my_coins", "--out", saved.out.root, "--format", "csv").stdout == f"most\n{most}\n"
    assert saved.sql("FROM notes") == NOTES[name]
    before = row_counts(saved)
    assert before == {
        file.stem: duckdb.execute("SELECT count(*) FROM read_parquet(?)", [str(file)]).fetchone()[0]
        for file in (released / name / "out" / "parquet").glob("*.parquet")
    }

    saved.edit("pocket", f"up_to: {most}", "up_to: 30")
    saved.publish()
    assert (saved.sql("FROM notes"), saved.sql("FROM my_coins")) == (NOTES[name], [(30,)])
    assert {table for table in before if before[table]} <= {
        table for table, n in row_counts(saved).items() if n
    }
    assert not saved.out.database.is_symlink()
    assert names_in(saved) == PUBLISHED | ({KEPT} if name == "linked" else set())
    if name == "linked":
        assert in_file(saved.out.root / KEPT, "FROM late") == LATE
        assert KEPT in "".join(saved.notices)


def test_an_old_file_that_nobody_wrote_to_is_dropped(linked):
    first = linked.out.root / ".databases" / "first"
    record = read_record(first / "retired.json") | {"sha256": sha256(first / "boardmath.duckdb")}
    write_record(first / "retired.json", record)
    linked.publish()
    assert (names_in(linked), linked.sql("FROM notes")) == (PUBLISHED, NOTES["linked"])


def test_a_users_files_among_the_old_ones_stay(linked):
    store = linked.out.root / ".databases"
    mine = [
        linked.out.database.resolve().with_name("a.sql"),
        store / "first/b.sql",
        store / "mine/boardmath.duckdb",
    ]
    for file in mine:
        file.parent.mkdir(exist_ok=True)
        file.write_text("mine")
    linked.publish()
    assert sorted(file for file in store.rglob("*") if file.is_file()) == sorted(mine)


def test_the_old_files_writer_holds_up_the_build_and_its_log_stays_with_its_file(linked):
    old = linked.out.root / ".databases" / "first" / "boardmath.duckdb"
    with sql_client(old, "write") as ask:
        ask("INSERT INTO late VALUES ('logged')")
        # Where that client logged, having opened the file under the link's name.
        Path(f"{old}.wal").rename(f"{linked.out.database}.wal")
        with pytest.raises(BuildError, match="open for writing"):
            linked.publish()
        ask.kill()
    linked.publish()
    assert in_file(linked.out.root / KEPT, "FROM late") == [*LATE, ("logged",)]
    assert in_file(linked.out.database, "FROM notes") == NOTES["linked"]
    assert names_in(linked) == PUBLISHED | {KEPT, f"{KEPT}.wal"}


@pytest.mark.parametrize("step", ["write_database", "clear_linked_files"])
def test_a_migration_that_is_cut_short_is_finished_by_the_next_build(linked, monkeypatch, step):
    def die(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(publishing, step, die)
        linked.publish()
    assert linked.sql("FROM notes") == NOTES["linked"]
    linked.publish()
    assert (linked.sql("FROM notes"), in_file(linked.out.root / KEPT, "FROM late")) == (NOTES["linked"], LATE)
    assert ".databases" not in names_in(linked)
