"""The real UI, asked what its pages ask: which assets are stale, and which checks have failed."""

import json
import os
import re
import socket
import subprocess
import sys
import time
import urllib.request

import pytest

from tests.projects import CONFIGS
from tests.support import descendants, run, still_running

pytestmark = pytest.mark.xdist_group("ui")

COINS = {"puzzles/coin_sets", "puzzles/change_counts", "puzzles/fewest_coins"}
EVERY_EDIT = {
    "meta/build",
    "meta/configs",
    "meta/checks",
    "meta/links",
    "published/database",
    "published/site",
}
PLACE = {"repositoryLocationName": "boardmath.orchestration.definitions", "repositoryName": "__repository__"}

# Spoils the table of a coin set with this title, in whichever process computes it.
SABOTAGE = """
import sys

class Finder:
    def find_spec(self, name, *_):
        if name == "boardmath.dataset.staging":
            from boardmath.core.recipe import Recipe
            honest = Recipe.run

            def run(recipe, piece, *rest):
                spoilt = getattr(piece, "title", "") == "Spoilt"
                made = honest(recipe, piece, *rest).items()
                return {t: each.slice(spoilt and t.short_name == "fewest_coins") for t, each in made}

            Recipe.run = run

sys.meta_path.insert(0, Finder())
"""


class Ui:
    def __init__(self, project, port, terminal):
        self.project, self.address, self.terminal = project, f"http://127.0.0.1:{port}/graphql", terminal

    def ask(self, query, **variables):
        body = json.dumps({"query": query, "variables": variables}).encode()
        request = urllib.request.Request(self.address, body, {"Content-Type": "application/json"})
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as answer:
            (value,) = json.load(answer)["data"].values()
            return value

    def assets(self, fields):
        nodes = self.ask(f"{{ assetNodes {{ assetKey {{ path }} {fields} }} }}")
        return {"/".join(node["assetKey"]["path"]): node for node in nodes}

    def out_of_date(self):
        return {name for name, node in self.assets("staleStatus").items() if node["staleStatus"] != "FRESH"}

    def checks(self, status):
        fields = "... on AssetChecks { checks { executionForLatestMaterialization { status evaluation { description } } } }"  # noqa: E501
        return {
            name: last["evaluation"]["description"]
            for name, node in self.assets(f"assetChecksOrError {{ {fields} }}").items()
            for check in node["assetChecksOrError"]["checks"]
            if (last := check["executionForLatestMaterialization"]) and last["status"] == status
        }

    def failed_checks(self):
        return self.checks("FAILED")

    def runs(self):
        """Those that build, the latest first."""
        found = self.ask(
            "{ runsOrError { ... on Runs { results { jobName status assetSelection { path } } } } }"
        )
        return [each for each in found["results"] if each["jobName"] != "check_configs"]

    def red(self):
        nodes = self.assets("assetMaterializations(limit: 1) { runId }")
        keys = [node["assetKey"] for node in nodes.values()]
        find = "query ($k: [AssetKeyInput!]!) { assetsLatestInfo(assetKeys: $k) { assetKey { path } latestRun { id status } } }"  # noqa: E501
        latest = {"/".join(each["assetKey"]["path"]): each["latestRun"] for each in self.ask(find, k=keys)}
        return {
            name
            for name, run in latest.items()
            if run
            and run["status"] == "FAILURE"
            and {"runId": run["id"]} not in nodes[name]["assetMaterializations"]
        }

    def materialize(self, names):
        selector = PLACE | {
            "jobName": "__ASSET_JOB",
            "assetSelection": [{"path": n.split("/")} for n in names],
        }
        launch = "mutation ($p: ExecutionParams!) { launchRun(executionParams: $p) { __typename } }"
        assert self.ask(launch, p={"selector": selector}) == {"__typename": "LaunchRunSuccess"}
        return self.last_run()

    def last_run(self):
        return until(lambda: [each for each in self.runs()[:1] if each["status"] in ("SUCCESS", "FAILURE")])[
            0
        ]

    def switch_sensor(self, on):
        selector = PLACE | {"sensorName": "configs_changed"}
        if on:
            self.ask(
                "mutation ($s: SensorSelector!) { startSensor(sensorSelector: $s) { __typename } }",
                s=selector,
            )
            return
        find = "query ($s: SensorSelector!) { sensorOrError(sensorSelector: $s) { ... on Sensor { sensorState { id ticks(limit: 1) { status } } } } }"  # noqa: E501
        until(lambda: {"status": "SKIPPED"} in self.ask(find, s=selector)["sensorState"]["ticks"])
        state = self.ask(find, s=selector)["sensorState"]["id"]
        self.ask("mutation ($id: String!) { stopSensor(id: $id) { __typename } }", id=state)


def until(found, seconds=300):
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        try:
            if value := found():
                return value
        except OSError:  # the server is still starting
            pass
        time.sleep(1)
    pytest.fail("the UI never got there")


@pytest.fixture(scope="module")
def ui(first_build, plain_quarto_program, tmp_path_factory):
    """Started on a project that `boardmath build` has published, with the building sensor off."""
    folder = tmp_path_factory.mktemp("ui")
    project = first_build.copy_to(folder / "Zoë's games")
    (folder / "sitecustomize.py").write_text(SABOTAGE, encoding="utf-8")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BOARDMATH_QUARTO", str(plain_quarto_program))
        patch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)
        assert run("build", *project.arguments).exit_code == 0
        command = [sys.executable, "-m", "boardmath", "ui", *project.arguments, "--port", str(port)]
        server = subprocess.Popen(command, stderr=(folder / "said").open("w"))
    with server:
        try:
            page = Ui(project, port, folder / "said")
            page.switch_sensor(on=False)
            until(lambda: "meta/checks" in page.checks("SUCCEEDED") and not page.out_of_date())
            yield page
        finally:
            family = descendants(server)
            server.terminate()
    assert "Warning" not in (folder / "said").read_text()
    assert "Stack Trace" not in (folder / "said").read_text()
    assert "DEBUG" not in (folder / "said").read_text()
    assert (folder / "said").read_text().endswith("\nStopped.\n")
    assert still_running(family) == []


def test_an_edit_marks_just_its_tables_and_materializing_those_brings_them_back(ui):
    ui.project.edit("pocket", "up_to: 20", "up_to: 30")
    until(lambda: "published/database" in ui.out_of_date())
    assert ui.out_of_date() == COINS | EVERY_EDIT
    assert ui.runs() == []
    assert ui.materialize(ui.out_of_date())["status"] == "SUCCESS"
    assert ui.out_of_date() == set()
    assert ui.project.sql("SELECT max(amount) FROM puzzles.change_counts") == [(30,)]


def test_a_typo_is_a_failed_check_with_our_message_until_it_is_mended(ui):
    ui.project.edit("pocket", "coins: [", "coin: [")
    until(lambda: "configs/all" in ui.failed_checks())
    failed = ui.failed_checks()
    assert failed.keys() == {"configs/all", "configs/coins", "configs/for_reproductions"}
    assert "pocket.yaml:2: error: unknown key 'coin'; did you mean 'coins'?" in failed["configs/coins"]
    ui.project.edit("pocket", "coin: [", "coins: [")
    until(lambda: not ui.failed_checks() and not ui.out_of_date())


@pytest.mark.parametrize(
    ("right", "wrong", "cause"), [("up_to:", "up_too:", "unknown key"), ("5]", "5", "not valid YAML")]
)
def test_the_opening_page_and_the_terminal_show_a_broken_config_until_it_is_mended(
    ui, browser, right, wrong, cause
):
    def is_red():
        page.goto(re.search(r"http://\S+", ui.terminal.read_text())[0])
        row = page.get_by_role("button").filter(has_text="no_config_mistakes")
        icon = row.locator("[role=img][style*=accent-red], [role=img][style*=accent-green]")
        return "accent-red" in icon.get_attribute("style")

    with browser.new_context(viewport={"width": 1024, "height": 640}) as context:
        context.route(lambda url: not url.startswith("http://127.0.0.1:"), lambda route: route.abort())
        context.set_default_timeout(120_000)
        page, said = context.new_page(), len(ui.terminal.read_text())
        until(lambda: not is_red())
        ui.project.edit("pocket", right, wrong)
        # The terminal first, as each look at the page loads the whole UI.
        until(lambda: cause in ui.terminal.read_text()[said:])
        until(is_red)
        ui.project.edit("pocket", wrong, right)
        until(lambda: ui.terminal.read_text().endswith("The configs have no mistakes now.\n"))
        until(lambda: not is_red())


def test_the_sensor_materializes_what_is_stale_and_a_failed_data_check_shows_and_stops_publishing(ui):
    before, runs = ui.project.published(), len(ui.runs())
    ui.project.write("pocket", CONFIGS["pocket"] + "title: Spoilt\n")
    ui.switch_sensor(on=True)
    until(lambda: len(ui.runs()) > runs)
    spoilt = ui.last_run()
    assert {"/".join(key["path"]) for key in spoilt["assetSelection"]} == COINS | EVERY_EDIT
    assert spoilt["status"] == "FAILURE"
    assert "has the rows that its configs call for" in ui.failed_checks()["puzzles/fewest_coins"]
    assert ui.project.published() == before

    ui.project.write("pocket", CONFIGS["pocket"])
    until(lambda: len(ui.runs()) > runs + 1)
    assert ui.last_run()["status"] == "SUCCESS"
    assert (ui.out_of_date(), ui.failed_checks()) == (set(), {})
    assert ui.project.sql("SELECT max(amount) FROM puzzles.change_counts") == [(20,)]


def test_what_a_mistake_turned_red_is_made_again_once_it_is_undone(ui):
    ui.switch_sensor(on=True)
    ui.project.edit("pocket", "coins: [", "coin: [")
    until(lambda: "configs/all" in ui.failed_checks())
    assert ui.materialize(COINS | EVERY_EDIT)["status"] == "FAILURE"
    assert ui.red() >= COINS
    until(lambda: ui.terminal.read_text().endswith("A run failed. Its log is on the UI's page Runs.\n"))
    ui.project.edit("pocket", "coin: [", "coins: [")
    until(lambda: ui.runs()[0]["status"] == "SUCCESS" and not ui.red())
    assert (ui.out_of_date(), ui.failed_checks()) == (set(), {})
