"""Where the package's own configs, reference figures and report sources are."""

import os
from pathlib import Path

from platformdirs import user_cache_path

PACKAGE = Path(__file__).resolve().parents[1]

# A checkout keeps them at its top level; a wheel carries copies inside the package.
_CHECKOUT = PACKAGE.parents[1]
_ROOT = _CHECKOUT if PACKAGE.parent.name == "pipeline" else PACKAGE / "_bundled"

CONFIGS = _ROOT / "configs"
REFERENCE = _ROOT / "data" / "reference"
REPORTS = _ROOT / "reports"

MANIFEST = ".boardmath.json"
"""In each published folder: its inputs id, and the files that we wrote there."""


def user_cache() -> Path:
    """The folder for what is kept between projects: Quarto and compiled code."""
    return Path(os.environ.get("BOARDMATH_CACHE") or user_cache_path("boardmath"))
