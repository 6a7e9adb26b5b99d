"""What commit ad09616 released must keep working. Everything in `format-1/` was made by that commit."""

import importlib
import json
import os
import subprocess
import sys
import urllib.request
import zipfile
from pathlib import Path

import pytest

from tests.projects import Project, unpack
from tests.released import surface
from tests.support import run

RELEASE = Path(__file__).with_name("format-1")


def lost(today, *kinds):
    released = {name for name in surface.NAMES if name.startswith(kinds)}
    assert released
    return sorted(released - set(today))


@pytest.fixture
def saved(tmp_path):
    """A small project as it was built, whose owner then added the table `notes`.

    The site lacks the script libraries of Quarto and Vega, which are not ours to keep.
    """
    return Project(unpack(RELEASE / "project.tar.xz", tmp_path))


def test_commands_and_flags():
    assert lost(surface.commands(), "command") == []


def test_a_config_of_each_type_gives_its_json_keys(tmp_path):
    today = set(surface.answers(RELEASE / "configs"))
    for name in "catan-game", "catan-study", "catan-tournament", "race-game":
        file = RELEASE.with_name("0.2.0") / "configs" / f"{name}.yaml"
        today |= surface.json_keys(surface.printed("analyze", file, "--format", "json"), f"analyze {name} ")
    # With so few games, whether any offer is clear enough to suggest goes by the dice.
    position, text = tmp_path / "game.yaml", (RELEASE / "configs" / "monopoly-position.yaml").read_bytes()
    position.write_bytes(text.replace(b"seed: 1", b"seed: 2"))
    today |= surface.json_keys(surface.printed("advise", position, "--json"), "advise ")
    today |= surface.json_keys(
        surface.printed("analyze", position, "--format", "json"), "analyze monopoly-position "
    )
    # Whether a player has a turning price, or null in its place, goes by the dice.
    today |= {key.rpartition("/")[0] for key in today if "/turns_at/" in key}
    assert lost(today, "analyze", "simulate", "advise") == []


def test_assets_checks_jobs_and_sensors():
    assert lost(surface.assets(), "asset", "job", "sensor") == []


def test_tables_columns_views_and_macros(first_build):
    assert lost(surface.dataset(first_build.out.root), "sql", "datapackage") == []


@pytest.mark.skipif("BOARDMATH_TEST_BUILD" not in os.environ, reason="needs a default build")
def test_page_addresses():
    assert lost(surface.pages(Path(os.environ["BOARDMATH_TEST_BUILD"])), "page") == []


@pytest.mark.parametrize(
    "path",
    [
        *(f"boardmath.{name}" for name in ("Analysis", "Bot", "InputError", "analyze")),
        "boardmath.errors.InputError",
        "boardmath.core.compiled.jitable",
        "boardmath.inputs.schema.main",
    ],
)
def test_import_paths_that_its_docs_name(path):
    module, _, name = path.rpartition(".")
    assert callable(getattr(importlib.import_module(module), name))


def test_its_dataset_can_be_queried_and_packed(saved, tmp_path):
    assert run("sql", "FROM notes", "--out", saved.out.root, "--format", "csv").stdout == "note\nmine\n"
    archive = run("release", "--out", saved.out.root, "--to", tmp_path / "dist").stdout.strip()
    with zipfile.ZipFile(archive) as zipped:
        assert {name.partition("/")[2] for name in zipped.namelist()} == {*saved.published(), "SHA256SUMS"}


def test_its_site_is_served(saved):
    command = [sys.executable, "-m", "boardmath", "serve", "--out", saved.out.root, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            page = direct.open(f"{server.stdout.readline().strip()}boards/village.html").read()
        finally:
            server.kill()
    assert page == (saved.out.site / "boards" / "village.html").read_bytes()


def test_its_dataset_survives_a_new_build_with_the_same_odds(saved, tmp_path):
    before = saved.out.database.rename(tmp_path / "before.duckdb")
    saved.out.database.write_bytes(before.read_bytes())
    saved.edit("pocket", "20", "21")
    saved.publish()
    assert saved.sql("FROM notes") == [("mine",)]
    changes = {
        each["table"]: each for each in json.loads(run("diff", before, saved.out.root, "--json").stdout)
    }
    assert changes["puzzles.change_counts"]["rows_added"] == 1
    assert not changes.keys() & {"monopoly.landing", "monopoly.property_ept", "monopoly.frontier"}
    assert not any(each["status"] == "removed" or each["columns_removed"] for each in changes.values())
