import json
from itertools import takewhile
from pathlib import Path

import duckdb
import frictionless
import pytest
import yaml

from boardmath.core.bundled import MANIFEST
from boardmath.core.files import sha256
from boardmath.dataset import publishing
from boardmath.dataset.database import write_database
from boardmath.dataset.meta import ALL_TABLES
from boardmath.dataset.reading import open_dataset
from boardmath.errors import BuildError, InputError

COINS = "SELECT max(amount) FROM puzzles.change_counts"


def test_files_that_are_added_during_a_build_are_kept(project, monkeypatch):
    def slowly(*arguments):
        (project.out.parquet / "late.txt").write_text("mine")
        write_database(*arguments)

    monkeypatch.setattr(publishing, "write_database", slowly)
    (project.out.parquet / "datapackage.json").unlink()
    project.out.receipt.unlink()
    project.publish()
    assert (project.out.parquet / "late.txt").read_text() == "mine"


def test_files_that_we_did_not_write_are_kept(project):
    root, parquet = project.out.root, project.out.parquet
    mine = [root / "notes.txt", parquet / "mine.parquet", parquet / "drafts" / "one.txt"]
    for file in mine:
        file.parent.mkdir(exist_ok=True)
        file.write_text("mine")
    (parquet / "link").symlink_to(root / "notes.txt")
    project.edit("pocket", "20", "30")
    project.publish()
    assert [file.read_text() for file in mine] == ["mine"] * 3
    assert (parquet / "link").is_symlink()


def test_a_users_file_in_the_place_of_ours_is_kept_under_another_name(project):
    (project.out.parquet / MANIFEST).unlink()
    (project.out.parquet / "datapackage.json").write_text("mine")
    project.out.database.write_text("not a database")
    project.publish()
    assert (project.out.parquet / "datapackage.kept-1.json").read_text() == "mine"
    assert (project.out.root / "boardmath.kept-1.duckdb").read_text() == "not a database"
    assert len([notice for notice in project.notices if "kept as" in notice]) == 2
    assert project.sql(COINS) == [(20,)]


def test_a_users_table_under_one_of_our_names_stops_the_build(project):
    project.out.database.unlink()
    with duckdb.connect(project.out.database) as connection:
        connection.execute("CREATE SCHEMA monopoly; CREATE TABLE monopoly.landing AS SELECT 1")
    before = project.published()
    with pytest.raises(BuildError, match=r"your own monopoly\.landing"):
        project.publish()
    assert project.published() == before


def test_a_dataset_from_a_later_format_is_neither_read_nor_replaced(project):
    with duckdb.connect(project.out.database) as connection:
        connection.execute("UPDATE meta.build SET format_version = 99")
    for action in (project.publish, lambda: project.sql(COINS)):
        with pytest.raises(InputError, match="format version 99"):
            action()


def test_the_database_has_every_table_with_comments_and_checks(first_build):
    names = {(table.name,) for table in ALL_TABLES}
    assert set(first_build.sql("SELECT schema_name || '.' || table_name FROM duckdb_tables()")) == names
    assert set(first_build.sql("SELECT DISTINCT table_name FROM meta.checks")) == names
    assert first_build.sql("SELECT table_name FROM duckdb_tables() WHERE comment IS NULL") == []
    assert (
        first_build.sql("SELECT view_name FROM duckdb_views() WHERE NOT internal AND comment IS NULL") == []
    )
    bare = "SELECT table_name, column_name FROM duckdb_columns() WHERE NOT internal AND "
    assert first_build.sql(bare + "coalesce(comment, '') NOT LIKE '_% Unit: _%'") == []


def test_show_tables_leads_to_everything_and_named_views_leave_out_variants(first_build):
    assert ("start_here",) in first_build.sql("SHOW TABLES")
    listed = first_build.sql("SELECT name, question, method FROM start_here")
    assert {table.name for table in ALL_TABLES} < {name for name, *_ in listed}
    asked = list(takewhile(lambda row: row[1], listed))
    assert ("monopoly.landing", "Which Monopoly squares are landed on most?", "exact") in asked
    assert {name for name, *_ in asked} == {table.name for table in ALL_TABLES if table.headline}
    assert first_build.sql("SELECT DISTINCT board FROM monopoly.named_group_ept ORDER BY 1") == [
        ("town",),
        ("village",),
    ]
    assert first_build.sql("SELECT count(DISTINCT board) FROM monopoly.popular_squares") == [(2,)]
    assert first_build.sql("SELECT name FROM meta.tables WHERE is_alias OR name NOT LIKE '%.%'") == [
        ("start_here",)
    ]


def test_the_dictionary_has_every_column_of_every_table_view_and_macro(first_build):
    listed = first_build.sql(
        "SELECT example, list(column_name ORDER BY position) FROM meta.tables "
        "LEFT JOIN meta.columns ON table_name = name GROUP BY example"
    )
    with open_dataset(first_build.out.database) as dataset:
        assert [(example, dataset.sql(example).columns) for example, _ in listed] == listed


def test_the_checks_cover_every_row_of_every_table(first_build):
    checked = first_build.sql("SELECT table_name, max(rows_checked) FROM meta.checks GROUP BY ALL")
    with open_dataset(first_build.out.database) as dataset:
        assert [(name, len(dataset.table(name))) for name, _ in checked] == checked


def test_the_citation_agrees_with_the_citation_file(first_build):
    cff = yaml.safe_load((Path(__file__).parents[2] / "CITATION.cff").read_text(encoding="utf-8"))
    data = cff["preferred-citation"]
    ((*facts, inputs, text, bibtex),) = first_build.sql(
        "SELECT package_version, released, licence, inputs_id, citation, bibtex FROM meta.build"
    )
    assert facts == [cff["version"], str(cff["date-released"]), data["license"]]
    assert all(part in each for part in (data["version"], data["title"], inputs) for each in (text, bibtex))


def test_the_database_is_in_the_storage_format_of_duckdb_1(first_build):
    ((tags,),) = first_build.sql("SELECT tags FROM duckdb_databases() WHERE database_name = 'boardmath'")
    assert tags["storage_version"].startswith("v1.0.0")


def test_the_data_package_is_valid_and_its_hashes_are_true(first_build):
    path = first_build.out.parquet / "datapackage.json"
    package = json.loads(path.read_text(encoding="utf-8"))
    assert package["id"] == first_build.sql("SELECT inputs_id FROM meta.build")[0][0]
    assert [resource["name"] for resource in package["resources"]] == [table.name for table in ALL_TABLES]
    for resource in package["resources"]:
        assert resource["hash"] == f"sha256:{sha256(path.with_name(resource['path']))}"
    assert frictionless.Package.validate_descriptor(package).flatten(["type", "note"]) == []
    assert frictionless.validate(str(path), name="monopoly.landing").flatten(["type", "note"]) == []


def test_frictionless_reads_every_table_and_follows_every_link(first_build):
    path = first_build.out.parquet / "datapackage.json"
    assert frictionless.validate(str(path)).flatten(["type", "note"]) == []
