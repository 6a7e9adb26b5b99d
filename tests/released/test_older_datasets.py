"""What becomes of a released dataset's bare names, and of its site."""

import shutil
from pathlib import Path

import duckdb
import polars.selectors as cs
import pytest

from boardmath.dataset import folders
from boardmath.dataset.publishing import is_outdated
from boardmath.dataset.reading import open_dataset
from tests.orchestration.test_assets import materialize
from tests.projects import Project, unpack

ARCHIVES = {"0.1.0": ("format-1/project.tar.xz", "."), "0.2.0": ("0.2.0/projects.tar.xz", "plain")}
BARE = """
SELECT view_name FROM duckdb_views() WHERE NOT internal AND schema_name = 'main'
UNION SELECT function_name FROM duckdb_functions() WHERE NOT internal AND schema_name = 'main'"""
ALIASES = {"best_build", "rents_for_payback", "variants", "popular_squares", "cost_of_greed"}

REWRITTEN = {
    "every_board": "SELECT popular_squares.board, position, popularity FROM Popular_Squares",
    '"é AS b"': "SELECT b, 'FROM variants' AS variants FROM main.variants AS v(b)",
    "greed": "FROM boardmath.main.cost_of_greed JOIN every_board USING (board)",
    "builds": "SELECT b.cost FROM main.best_build('village', 'brown', 200) AS b",
    "rents": "FROM rents_for_payback('village', 'red', (SELECT 20 + count(*) FROM variants))",
    "same_name": "WITH variants AS (FROM variants LIMIT 0), v AS (FROM variants) SELECT count(*) FROM v",
    "mine.farther": "SELECT count(*) FROM main.variants, popular_squares",
}
UNTOUCHED = {
    "a_cte": "WITH popular_squares AS (SELECT 7) FROM popular_squares",
    "recursion": "WITH RECURSIVE variants(n) AS (SELECT 1 UNION SELECT 3 - n FROM variants) FROM variants",
    "a_string": "SELECT 'FROM popular_squares' AS cost_of_greed",
    "mine.nearer": "FROM variants",
    "elsewhere": "FROM mine.variants",
}


@pytest.fixture(scope="module", params=ARCHIVES)
def released(request, tmp_path_factory):
    archive, name = ARCHIVES[request.param]
    return Project(unpack(Path(__file__).parent / archive, tmp_path_factory.mktemp("released")) / name)


@pytest.fixture
def saved(released, project):
    """The released project, with the tables that don't depend on its configs already computed."""
    shutil.copyfile(released.out.database, project.out.database)
    shutil.rmtree(project.configs)
    shutil.copytree(released.configs, project.configs)
    return project


def add(project, *statements):
    with duckdb.connect(project.out.database) as connection:
        for statement in statements:
            connection.execute(statement)


def contents(project, names):
    """The columns and rows of each, without the last digits of doubles, which differ between releases."""
    with open_dataset(project.out.database) as connection:
        frames = {name: connection.sql(f"FROM {name} ORDER BY ALL").pl() for name in names}
    return {
        name: (each.schema, each.with_columns(cs.float().round(9)).rows()) for name, each in frames.items()
    }


def aliases_in(project):
    return {name for (name,) in project.sql(BARE)} & ALIASES


def test_users_views_give_the_same_rows_once_the_aliases_are_gone(saved):
    views = REWRITTEN | UNTOUCHED
    add(
        saved,
        "CREATE SCHEMA mine; CREATE TABLE mine.variants AS SELECT 7",
        *(f"CREATE VIEW {name} AS {query}" for name, query in views.items()),
        "CREATE VIEW headed (b, s) AS SELECT board, square FROM popular_squares",
        "COMMENT ON VIEW every_board IS 'Zoë''s'; COMMENT ON COLUMN every_board.board IS 'a board'",
    )
    definitions = "SELECT sql FROM duckdb_views() WHERE NOT internal"
    before, as_written = contents(saved, [*views, "headed"]), saved.sql(definitions)
    boards = saved.sql("SELECT count(*) FROM monopoly.boards")
    saved.publish()
    assert aliases_in(saved) == set()
    assert contents(saved, [*views, "headed"]) == before
    assert saved.sql("SELECT count(DISTINCT board) FROM every_board") == boards
    assert saved.sql("""
        SELECT v.comment, c.comment
        FROM duckdb_views() AS v JOIN duckdb_columns() AS c ON table_name = view_name
        WHERE view_name = 'every_board' AND column_name = 'board'""") == [("Zoë's", "a board")]
    assert sum("is rewritten" in notice for notice in saved.notices) == len(REWRITTEN) + 1
    same = "".join(sql for (sql,) in set(as_written) & set(saved.sql(definitions)))
    assert all(f"VIEW {name} AS" in same for name in UNTOUCHED)


def test_an_alias_stays_for_what_cannot_be_rewritten(saved, tmp_path):
    (tmp_path / "gone.csv").write_text("n\n1\n")
    add(
        saved,
        "CREATE MACRO build(cash := 200) AS TABLE FROM best_build('village', 'brown', cash)",
        "CREATE MACRO most() AS (SELECT max(popularity) FROM popular_squares), (n) AS n",
        "CREATE VIEW by_text AS FROM query_table('cost_of_greed')",
        "CREATE VIEW unnamed AS SELECT (SELECT count(*) FROM variants)",
        f"CREATE VIEW broken AS FROM variants, '{tmp_path / 'gone.csv'}'",
    )
    (tmp_path / "gone.csv").unlink()
    sources = ["build()", "(SELECT most())", "by_text", "unnamed"]
    before = contents(saved, sources)
    for _ in range(2):
        saved.out.receipt.unlink()
        saved.publish()
        assert contents(saved, sources) == before
        assert aliases_in(saved) == ALIASES - {"rents_for_payback"}
    assert sum("It stays, as your own" in notice for notice in saved.notices) == 5


def test_a_users_own_objects_with_the_aliases_names_stay(saved):
    add(
        saved,
        "CREATE TABLE best_build AS SELECT 7",
        "CREATE OR REPLACE VIEW variants AS FROM best_build",
        "DROP VIEW popular_squares; CREATE TABLE popular_squares AS SELECT 7",
        "CREATE VIEW sevens AS FROM best_build, variants, popular_squares",
    )
    saved.publish()
    assert (saved.sql("FROM sevens"), aliases_in(saved)) == ([(7, 7, 7)], {"variants"})


def test_the_site_alone_first_republishes_an_older_dataset(saved, plain_quarto):
    inputs = "SELECT inputs_id FROM meta.build"
    older, mine = saved.sql(inputs), [saved.out.parquet / "mine.txt", saved.out.site / "CNAME"]
    saved.out.site.mkdir()
    for file in mine:
        file.write_text("mine")
    add(saved, "CREATE VIEW greed AS FROM cost_of_greed")
    before = contents(saved, ["greed"])
    assert materialize(saved, "published/site").success
    assert [(folders.inputs_id_of(saved.out.site),)] == saved.sql(inputs) != older
    assert (saved.sql("FROM notes"), aliases_in(saved)) == ([("mine",)], set())
    assert (contents(saved, ["greed"]), [file.read_text() for file in mine]) == (before, ["mine", "mine"])


def test_the_site_alone_drops_no_configs_rows(saved, plain_quarto):
    (saved.configs / "pocket.yaml").unlink()
    before = saved.published()
    (failure,) = materialize(saved, "published/site").get_step_failure_events()
    assert "would drop the rows of pocket" in failure.step_failure_data.error.cause.message
    assert saved.published() == before
    assert materialize(saved, "published/database", "published/site").success


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE meta.build SET package_version = '0.0.1'",
        "INSERT INTO meta.tables (name) VALUES ('variants')",
        "DELETE FROM meta.columns WHERE column_name = 'note'",
    ],
)
def test_only_another_versions_dataset_is_outdated(project, change):
    assert not is_outdated(project.out.database)
    add(project, change)
    assert is_outdated(project.out.database)
