"""Reading the manual's pages."""

import os
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
BUILD = Path(folder).resolve() if (folder := os.environ.get("BOARDMATH_TEST_BUILD")) else None
needs_build = pytest.mark.skipif(BUILD is None, reason="needs a default build")


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def section(text, heading):
    """What stands between this heading and the next."""
    return re.split(r"(?m)^#+ ", text.split(f"# {heading}\n")[1])[0]


def in_one_line(text):
    """The words that a reader sees, with no line breaks and no links' addresses."""
    return " ".join(re.sub(r"\[([^]]*)\]\([^)]*\)", r"\1", text).split())


def table_in(text):
    """The cells of a table's rows, with its headings first."""
    lines = [line for line in text.splitlines() if line.startswith("|") and "---" not in line]
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines]
