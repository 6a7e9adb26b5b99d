import os
import re

import pytest
from playwright.sync_api import expect

from boardmath.core.bundled import CONFIGS
from boardmath.dataset.output_folder import OutputFolder
from boardmath.site.publishing import publish_site
from tests.projects import Project

SAMPLE = ["us-classic", "dice-and-jail", "four-strategies", "split-orange", "alameda", "catan-beginner"]
SAMPLE += [
    "made-up-village",
    "made-up-metropolis",
    "uk-classic",
    "catan-turn",
    "catan-midgame",
    "catan-random",
    "uk-coins",
    "weather",
    "gamblers-ruin",
    "water-and-wine",
    "monopoly-lessons",
    "catan-lessons",
]

# In milliseconds. Playwright's own limits would make every wait a test of the machine's speed.
PATIENCE = 120_000
expect.set_options(timeout=PATIENCE)


def lighter(name):
    """A built-in config with a tenth of its games, but for a position, whose figures the tests compare."""
    text = next(CONFIGS.rglob(f"{name}.yaml")).read_text(encoding="utf-8")
    if "type: monopoly-position" in text:
        return text
    text = re.sub(r"(?m)^( *(?:games|positions|boards|count): \d+)0$", r"\1", text)
    text = re.sub(r"(?m)^review: .*", "review: {games: 3, puzzles: 6}", text)
    return f"{text}\nbalance: {{games: 100}}\n" if "type: monopoly-board" in text else text


@pytest.fixture(scope="session")
def built(tmp_path_factory, pytestconfig):
    """A build with its site: the one in BOARDMATH_TEST_BUILD, or else a sample of the built-in configs."""
    if folder := os.environ.get("BOARDMATH_TEST_BUILD"):
        return OutputFolder((pytestconfig.invocation_params.dir / folder).resolve())
    texts = {name: lighter(name) for name in SAMPLE}
    project = Project.create(tmp_path_factory.mktemp("sample"), texts)
    project.publish()
    publish_site(project.out, print)
    return project.out


@pytest.fixture
def page(browser):
    """A tab that fails the test on any console message of note, dialog or request beyond this machine."""
    complaints = []

    def outside(route):
        complaints.append(f"outside request: {route.request.url}")
        route.abort()

    with browser.new_context(viewport={"width": 375, "height": 800}) as context:
        context.set_default_timeout(PATIENCE)
        context.route(lambda url: url.startswith("http") and not url.startswith("http://127.0.0.1:"), outside)
        tab = context.new_page()
        tab.on(
            "console", lambda m: m.type in ("error", "warning") and complaints.append(f"{tab.url}: {m.text}")
        )
        tab.on("pageerror", lambda error: complaints.append(f"{tab.url}: {error}"))
        tab.on("dialog", lambda dialog: (complaints.append(f"dialog: {dialog.message}"), dialog.dismiss()))
        yield tab
    assert complaints == []
