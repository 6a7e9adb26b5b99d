import shutil

import dagster as dg
import polars as pl
import pytest

from boardmath.core.bundled import CONFIGS
from boardmath.core.recipe import Recipe
from boardmath.dataset.contents import RECIPES, TABLES
from boardmath.dataset.meta import ALL_TABLES
from boardmath.games import CATALOG
from boardmath.orchestration.assets import ASSETS, DATABASE, SITE, table_key
from boardmath.orchestration.definitions import configs_changed, definitions
from boardmath.orchestration.resources import BuildResource, ConfigFiles, SurveyResource
from boardmath.orchestration.sources import as_table, observations, sources_of
from tests.projects import sql_client
from tests.support import corrupted, run


def test_every_table_is_an_asset_with_a_blocking_check_on_the_way_from_configs_to_the_site():
    dg.Definitions.validate_loadable(definitions)
    graph = definitions.resolve_asset_graph()
    for table in ALL_TABLES:
        asset = graph.get(table_key(table))
        assert asset.description
        assert asset.group_name == ("published" if table.name == "meta.checks" else table.game)
        assert [column.name for column in asset.metadata["dagster/column_schema"].columns] == list(
            table.schema
        )
        assert [graph.get_check_spec(key).blocking for key in asset.check_keys] == [True]
        assert DATABASE in asset.child_keys
    assert DATABASE in graph.get(SITE).parent_keys


def test_tables_that_share_a_recipe_are_one_multi_asset():
    step_of = {key: asset for asset in ASSETS for key in asset.keys}
    assert all(len({step_of[table_key(table)] for table in recipe.makes}) == 1 for recipe in RECIPES)
    assert len(ASSETS) < len(ALL_TABLES) / 2


@pytest.mark.parametrize(
    ("name", "old", "new", "tables"),
    [
        ("weather", "title: ", "title: Our ", ("puzzles.chain", "meta.reproductions")),
        ("gamblers-ruin", "title: ", "title: Our ", ("puzzles.chain",)),
        ("weather", "title: ", "# a comment\ntitle: ", ()),
    ],
)
def test_an_edit_reaches_exactly_the_tables_that_its_config_feeds(tmp_path, name, old, new, tables):
    def versions():
        return {(seen.asset_key, seen.data_version) for seen, _ in observations(CATALOG.survey(folder))}

    folder = shutil.copytree(CONFIGS / "puzzles", tmp_path / "configs")
    before, file = versions(), folder / f"{name}.yaml"
    file.write_text(file.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    changed = {key for key, _ in versions() - before}
    marked = {table for table in TABLES if changed & {source.key for source in sources_of(table)}}
    assert marked == {table for table in TABLES if table.name.startswith(tables)}


def materialize(project, *selection):
    resources = {
        "build": BuildResource(configs=str(project.configs), out=str(project.out.root)),
        "files": ConfigFiles(configs=str(project.configs)),
        "survey": SurveyResource(configs=str(project.configs)),
    }
    return dg.materialize(ASSETS, selection=selection, resources=resources, raise_on_error=False)


def test_a_mistake_stops_its_own_tables_and_publishing_with_our_message(project):
    project.edit("pocket", "coins: [", "coin: [")
    result = materialize(project, "puzzles/coin_sets", "monopoly/landing")
    assert [each.asset_key.path for each in result.get_asset_materialization_events()] == [
        ["monopoly", "landing"]
    ]
    for failed in (result, materialize(project, "published/database")):
        (failure,) = failed.get_step_failure_events()
        assert "pocket.yaml:2: error" in failure.step_failure_data.user_failure_data.description


@pytest.mark.parametrize("table", ["puzzles/coin_sets", "meta/reproductions"])
@pytest.mark.parametrize("text", ["type: coins\ncoins: [1, 2\n", "type: coin\n", "type: coins\ncoins: []\n"])
def test_a_table_is_never_made_without_a_config_that_may_be_its_own(project, table, text):
    project.write("pocket", text)
    result = materialize(project, table)
    (failure,) = result.get_step_failure_events()
    assert "pocket.yaml" in failure.step_failure_data.user_failure_data.description
    assert (result.get_asset_materialization_events(), result.get_asset_check_evaluations()) == ([], [])


def test_observing_by_hand_gives_versions_and_checks(project):
    project.edit("pocket", "coins: [", "coin: [")
    files = ConfigFiles(configs=str(project.configs))
    job = dg.Definitions(
        ASSETS, resources={"files": files, "build": None, "survey": None}
    ).resolve_implicit_global_asset_job_def()
    result = job.execute_in_process(asset_selection=[dg.AssetKey(["configs", "coins"])])
    assert len(result.get_asset_observation_events()) == 1
    assert [check.passed for check in result.get_asset_check_evaluations()] == [False]


def test_materializing_one_table_stages_it_and_publishes_nothing(project):
    before = project.published()
    project.edit("town", "[4, 4]", "[2, 4]")
    result = materialize(project, "monopoly/frontier")
    (made,) = (each.materialization for each in result.get_asset_materialization_events())
    assert made.metadata["configs_computed"].value == 1
    previewed = [(record.data["board"],) for record in made.metadata["preview"].records]
    assert previewed == project.sql("SELECT board FROM monopoly.frontier LIMIT 10")
    assert [check.passed for check in result.get_asset_check_evaluations()] == [True]
    assert project.published() == before


def test_a_run_fails_while_a_sql_client_can_write_and_the_next_publishes(project):
    project.out.receipt.unlink()
    before = project.published()
    with sql_client(project.out.database, "write"):
        result = materialize(project, "published/database", "published/site")
    (failure,) = result.get_step_failure_events()
    assert "open for writing" in failure.step_failure_data.error.cause.message
    assert (result.get_asset_materialization_events(), project.published()) == ([], before)
    assert materialize(project, "published/database").success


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
    files = ConfigFiles(configs=str(project.configs))
    context = dg.build_sensor_context(instance=dg.DagsterInstance.ephemeral(), resources={"files": files})

    def builds():
        return isinstance(configs_changed(context), dg.RunRequest)

    assert not builds()
    project.write("purse", "type: coins\ncoins: [3, 4]\nup_to: 9\n")
    assert [builds(), builds()] == [True, False]
    project.edit("purse", "coins: [", "coin: [")
    assert "purse.yaml" in configs_changed(context).skip_message
    project.edit("purse", "coin: [3", "coins: [2")
    assert builds()
    (project.configs / "purse.yaml").unlink()
    assert builds()


def test_previews_show_names_as_text():
    shown = as_table([{"name": "a|b <i>[c](d)"}, {"name": None, "odds": [1, 2]}])
    assert [each.data for each in shown.records] == [
        {"name": "a|b <i>[c](d)", "odds": ""},
        {"name": "", "odds": "[1, 2]"},
    ]
