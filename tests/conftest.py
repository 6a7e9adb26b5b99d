import gc
import os
import shutil
import sys
from contextlib import suppress

import pytest
from filelock import FileLock
from hypothesis import HealthCheck, settings

from boardmath.__main__ import YOUNG_OBJECTS
from tests.projects import Project

gc.set_threshold(YOUNG_OBJECTS)

# Property tests are seeded, so that a failure repeats, and have no deadline, as machines differ.
settings.register_profile(
    "boardmath", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("boardmath")

# Optax logs through absl, which closes any stream but the real one when Dagster sets up logging.
with suppress(ImportError):
    from absl.logging import get_absl_handler

    get_absl_handler().python_handler.stream = sys.__stderr__


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="Fail a test that would be skipped.")


def pytest_collection_finish():
    gc.freeze()  # or every full collection walks all the tests and libraries


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return _unless_skipped((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _unless_skipped((yield), collector.config)


def _unless_skipped(report, config):
    if report.skipped and config.getoption("no_skips") and not hasattr(report, "wasxfail"):
        report.outcome, report.longrepr = "failed", f"Nothing may be skipped. {report.longrepr[2]}"
    return report


@pytest.fixture(scope="session")
def first_build(tmp_path_factory):
    """A small project, published once for all workers. Tests that change it take `project`, a copy."""
    own = tmp_path_factory.getbasetemp()
    shared = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own
    with FileLock(shared / "first.lock"):
        if not (shared / "first").exists():
            project = Project.create(tmp_path_factory.mktemp("unfinished"))
            project.publish()
            project.root.rename(shared / "first")
    # A copy, as a test that has the database open would lock out another worker's.
    return Project(shared / "first").copy_to(tmp_path_factory.mktemp("first") / "project")


@pytest.fixture
def project(first_build, tmp_path):
    # Every path that the build handles has spaces, accents, a quote and pattern characters in it.
    return first_build.copy_to(tmp_path / "Zoë's [new] games")


@pytest.fixture(scope="session")
def plain_quarto_program(tmp_path_factory):
    """Stands in for Quarto where a test needs a site and doesn't read it."""
    program = tmp_path_factory.mktemp("quarto") / "quarto"
    program.write_text(
        f"#!{sys.executable}\nimport os\nos.mkdir('_site')\nopen('_site/index.html', 'w').write('hi')"
    )
    program.chmod(0o755)
    return program


@pytest.fixture
def plain_quarto(plain_quarto_program, monkeypatch):
    monkeypatch.setenv("BOARDMATH_QUARTO", str(plain_quarto_program))


@pytest.fixture(scope="module")
def browser(request):
    """Chromium, unless the test is marked with `IN_BOTH_BROWSERS`."""
    from playwright.sync_api import sync_playwright

    is_firefox = getattr(request, "param", None) == "firefox"
    names = [os.environ.get("BOARDMATH_TEST_BROWSER", "chromium"), "chromium-browser", "google-chrome"]
    program = next(filter(None, map(shutil.which, ["firefox-esr", "firefox"] if is_firefox else names)), None)
    if program is None:
        pytest.skip(f"{'Firefox' if is_firefox else 'Chromium'} isn't on the PATH")
    quiet = [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-quic",
    ]
    with sync_playwright() as playwright:
        if is_firefox:
            yield playwright.firefox.launch(executable_path=program, channel="moz-firefox")
        else:
            yield playwright.chromium.launch(executable_path=program, args=quiet)
