import sys

import pytest
from hypothesis import HealthCheck, settings

from tests.projects import Project

# Property tests are seeded, so that a failure repeats, and have no deadline, as machines differ.
settings.register_profile(
    "boardmath", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("boardmath")


@pytest.fixture(scope="session")
def first_build(tmp_path_factory):
    """A small project, published once. Tests that change it take `project`, which is a copy."""
    project = Project.create(tmp_path_factory.mktemp("first"))
    project.publish()
    return project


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
