import shutil

import pytest

from boardmath.core import source_hash
from boardmath.core.bundled import CONFIGS, PACKAGE
from boardmath.dataset.contents import RECIPES
from boardmath.dataset.jobs import plan
from boardmath.games import CATALOG
from tests.projects import Project


def test_nothing_changed_computes_and_rewrites_nothing(project):
    before, written = project.published(), project.out.database.stat().st_mtime_ns
    assert project.publish() == set()
    assert project.published() == before
    assert project.out.database.stat().st_mtime_ns == written


def test_incremental_builds_recompute_only_what_changed_and_equal_a_cold_one(project, tmp_path):
    project.edit("town", "[4, 4]", "[2, 4]")
    assert project.publish() == {"town"}

    project.edit("village", "320, 450", "320, 475")
    (project.configs / "pocket.yaml").unlink()
    project.write("purse", "type: coins\ncoins: [3, 4]\nup_to: 9\n")
    assert project.publish() == {"village", "town", "fines", "purse"}
    assert project.sql("SELECT DISTINCT coin_set FROM puzzles.change_counts") == [("purse",)]

    cold = Project(tmp_path / "cold")
    shutil.copytree(project.configs, cold.configs)
    cold.publish()
    assert cold.tables() == project.tables()
    assert cold.sql("FROM monopoly.frontier") == project.sql("FROM monopoly.frontier")


def test_an_output_folder_among_the_configs_is_not_read_as_configs(project):
    assert {config.name for config in CATALOG.survey(project.root).tell(None).configs} == {
        "village",
        "town",
        "fines",
        "pocket",
    }


def test_damaged_cache_entries_and_staged_tables_are_made_again(project):
    before = project.tables()
    work = project.out.work
    (counts,) = work.glob("cache/*/puzzles.change_counts.*.parquet")
    counts.write_bytes(counts.read_bytes()[:-20])
    for landing in work.glob("cache/*/monopoly.landing.*.parquet"):
        listing = landing.with_name("parts.json")
        listing.write_text(listing.read_text().replace("landing", "landed"))
    (work / "staging" / "puzzles.change_counts.parquet").write_bytes(b"")
    (work / "staging" / "monopoly.landing.json").write_text("{")
    (work / "staging" / "monopoly.frontier.checks.json").write_text("[]")

    assert project.publish() == {"pocket", "village", "town", "fines"}
    assert project.tables() == before


@pytest.fixture
def edit_code(tmp_path, monkeypatch):
    """Points the hashes at a copy of the package, and gives a function that edits one of its files."""
    from boardmath.dataset import jobs

    copy = shutil.copytree(PACKAGE, tmp_path / "boardmath", ignore=shutil.ignore_patterns("__pycache__"))
    monkeypatch.setattr(source_hash, "PACKAGE", copy)

    def forget():
        for cached in (source_hash.code_hash, source_hash._imported_by, jobs.recipe_hash):
            cached.cache_clear()

    def edit(name):
        (copy / name).write_text((copy / name).read_text(encoding="utf-8") + "\n# edited\n", encoding="utf-8")
        forget()

    yield edit
    forget()


def test_a_change_to_the_code_invalidates_only_what_imports_it(first_build, edit_code):
    configs = [CATALOG.load(first_build.configs / f"{name}.yaml") for name in ("village", "pocket")]

    def invalidated_by(name):
        before = {job.key for job in plan(configs, RECIPES)}
        edit_code(name)
        return {
            table.name
            for job in plan(configs, RECIPES)
            if job.key not in before
            for table in job.recipe.makes
        }

    by_movement = invalidated_by("monopoly/exact/movement.py")
    assert {"monopoly.landing", "monopoly.frontier"} <= by_movement
    assert all(name.startswith("monopoly.") for name in by_movement)
    by_frontier = invalidated_by("monopoly/exact/frontier.py")
    assert "monopoly.frontier" in by_frontier
    assert "monopoly.landing" not in by_frontier
    assert invalidated_by("site/charts.py") == set()


@pytest.mark.parametrize(
    ("old", "new", "checked"), [("title: Monopoly", "title: Ours", True), ("[6, 6]", "[4, 4]", False)]
)
def test_published_figures_apply_only_to_the_unchanged_built_in(tmp_path, old, new, checked):
    text = (CONFIGS / "monopoly" / "us-classic.yaml").read_text(encoding="utf-8")
    (tmp_path / "us-classic.yaml").write_text(text.replace(old, new), encoding="utf-8")
    jobs = plan([CATALOG.load(tmp_path / "us-classic.yaml")], RECIPES)
    assert any(job.recipe.only for job in jobs) == checked
