import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.specifiers import SpecifierSet

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize("minor", [10, 11, 14, 15])
def test_make_accepts_the_pythons_that_pip_does(minor, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(f"import sys; sys.version_info = (3, {minor}, 1, 'final', 0)")
    (tmp_path / "venv.py").write_text("open('reached', 'w')")
    made = subprocess.run(
        ["make", "--file", ROOT / "Makefile", f'PYTHON="{sys.executable}"', ".venv/pyvenv.cfg"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path), "MAKEFLAGS": ""},
        capture_output=True,
        text=True,
    )
    claimed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["requires-python"]
    assert (tmp_path / "reached").exists() == (f"3.{minor}.1" in SpecifierSet(claimed)) == (minor in (11, 14))
    assert ("needs Python 3.11 to 3.14" in made.stderr) == (minor in (10, 15))
