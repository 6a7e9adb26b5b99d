import dagster as dg
import polars as pl
import pytest

from boardmath.core.recipe import Recipe
from boardmath.dataset.meta import ALL_TABLES
from boardmath.orchestration.assets import ASSETS, CHECKS, DATABASE, SITE, table_key
from boardmath.orchestration.definitions import definitions
from boardmath.orchestration.metadata import markdown_table
from boardmath.orchestration.resources import BuildResource
from boardmath.orchestration.sensor import configs_sensor
from tests.support import corrupted, run


def test_every_table_is_an_asset_with_a_blocking_check_on_the_way_from_configs_to_the_site():
    dg.Definitions.validate_loadable(definitions)
    graph = definitions.resolve_asset_graph()
    for table in ALL_TABLES:
        asset = graph.get(table_key(table))
        assert (asset.group_name, bool(asset.description)) == (table.game, True)
        assert [column.name for column in asset.metadata["dagster/column_schema"].columns] == list(
            table.schema
        )
        assert [graph.get_check_spec(key).blocking for key in asset.check_keys] == [True]
        assert DATABASE in asset.child_keys
    assert graph.get(SITE).parent_keys == {DATABASE}
    upstream = graph.get_ancestor_asset_keys(dg.AssetKey(["monopoly", "frontier"]))
    assert dg.AssetKey(["configs", "monopoly_board"]) in upstream
    assert dg.AssetKey(["configs", "coins"]) not in upstream


def test_materializing_one_table_stages_it_and_publishes_nothing(project):
    before = project.published()
    project.edit("town", "[4, 4]", "[2, 4]")
    frontier = dg.AssetKey(["monopoly", "frontier"])
    resource = BuildResource(configs=str(project.configs), out=str(project.out.root))
    result = dg.materialize([*ASSETS, *CHECKS], selection=[frontier], resources={"build": resource})
    (made,) = result.asset_materializations_for_node("monopoly__frontier")
    assert made.metadata["configs_computed"].value == 1
    assert "| board |" in made.metadata["preview"].value
    assert [check.passed for check in result.get_asset_check_evaluations()] == [True]
    assert project.published() == before


def test_a_corrupt_table_fails_its_check_and_nothing_is_published(project, monkeypatch):
    before = project.published()
    project.edit("town", "[4, 4]", "[2, 4]")
    honest_run = Recipe.run

    def run_with_a_mistake(*arguments):
        return {
            table: corrupted(frame, "per_roll", lambda p: p + pl.lit(0.01))
            if table.name == "monopoly.landing"
            else frame
            for table, frame in honest_run(*arguments).items()
        }

    monkeypatch.setattr(Recipe, "run", run_with_a_mistake)
    result = run("build", *project.arguments)
    assert result.exit_code == 1
    assert "monopoly.landing failed the check" in result.stderr
    assert "board='town'" in result.stderr
    assert "Nothing was published" in result.stderr
    assert project.published() == before
    # Nor can the database asset alone get past it.
    with pytest.raises(Exception, match=r"monopoly\.landing failed the check"):
        project.publish()


def test_the_sensor_asks_for_a_build_when_a_config_is_added_edited_or_deleted(project):
    sensor, context = configs_sensor(project.configs), dg.build_sensor_context()

    def builds():
        return isinstance(sensor(context), dg.RunRequest)

    assert not builds()
    project.write("purse", "type: coins\ncoins: [3, 4]\nup_to: 9\n")
    assert [builds(), builds()] == [True, False]
    project.edit("purse", "coins: [", "coin: [")
    assert "purse.yaml" in sensor(context).skip_message
    project.edit("purse", "coin: [3", "coins: [2")
    assert builds()
    (project.configs / "purse.yaml").unlink()
    assert builds()


def test_previews_show_names_as_text():
    assert markdown_table([{"name": "a|b <i>\n[c](d)"}]).endswith(r"| a\|b \<i\> \[c\](d) |")
