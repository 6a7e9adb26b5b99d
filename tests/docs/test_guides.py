"""Follows each guide in an empty folder, and compares what is printed with what the guide shows.

A guide gives a file in a block after "as `NAME`:", and a workbook as tables after "worksheet **NAME**".
A `console` block has a command and its output, in which a line `...` stands for any lines. An `sh` block
has commands whose output isn't shown.
"""

import re
import runpy
import shlex
import shutil
import subprocess
from contextlib import redirect_stdout
from io import StringIO
from itertools import pairwise
from pathlib import Path

import pytest

from boardmath.monopoly.design.comparison import compare
from tests.docs.pages import BUILD, ROOT, needs_build, page, section, table_in
from tests.inputs.helpers import load, saved
from tests.support import run

BLOCK = re.compile(r"(?:as\s`(\S+)`:\n\n)?```(\w+)\n(.*?)```", re.DOTALL)
# A command goes on over the next lines while a quote is open.
COMMAND = re.compile(r'\$ ((?:[^"\n]|"[^"]*")*)\n(.*)', re.DOTALL)


def workbook_in(guide):
    tables = re.findall(r"worksheet \*\*(\w+)\*\*[^|]*((?:\|.*\n)+)", guide)
    return {title: table_in(text) for title, text in tables}


def printed_by(command):
    program, *arguments = shlex.split(command)
    if program == "boardmath":
        result = run(*arguments)
        assert result.exit_code == 0, result.output
        return result.stdout
    if program == "python":
        with redirect_stdout(StringIO()) as output:
            runpy.run_path(*arguments, run_name="__main__")
        return output.getvalue()
    return subprocess.check_output([program, *arguments], text=True)


def cut_like(shown, printed):
    """What was printed, with the cuts of what is shown if it fits them."""
    pieces = re.split(r"(?m)^\.\.\.\n", shown)
    return shown if re.fullmatch(r"(?:.*\n)+".join(map(re.escape, pieces)), printed) else printed


def follow(text):
    """Gives the number of outputs that it compared."""
    compared = 0
    for file, language, body in BLOCK.findall(text):
        if file:
            Path(file).parent.mkdir(exist_ok=True)
            Path(file).write_text(body, encoding="utf-8")
        elif language == "sh":
            for command in body.splitlines():
                printed_by(command)
        else:
            command, shown = COMMAND.fullmatch(body).groups()
            assert cut_like(shown, printed_by(command)) == shown, command
            compared += 1
    return compared


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "110")


def test_every_guide_is_followed_here():
    source = Path(__file__).read_text(encoding="utf-8")
    assert [each.name for each in (ROOT / "docs" / "guides").iterdir() if each.name not in source] == []


def test_only_a_cut_may_differ():
    assert cut_like("a\n...\nd\n", "a\nb\nc\nd\n") == "a\n...\nd\n"
    for printed in "a\nb\nd.\n", "a\nb\nd\ne\n", "a\nbd\n", "a\nd\n":
        assert cut_like("a\n...\nd\n", printed) == printed


# With the other tests of bots, so that one worker compiles the code that answers them.
@pytest.mark.xdist_group("bot")
@pytest.mark.parametrize(
    "name", ["monopoly-players.md", "catan-players.md", "playing.md", "bot-authors.md", "teachers.md"]
)
def test_a_guide_prints_what_it_shows(name):
    guide = page(f"docs/guides/{name}")
    assert follow(guide) == guide.count("```console") > 0


def test_the_designers_guide(tmp_path):
    guide = page("docs/guides/designers.md")
    worksheets = workbook_in(guide)
    assert list(worksheets) == ["Squares", "Cards", "Rules", "Goals"]
    board, told = load(saved(tmp_path / "town.xlsx", **worksheets))
    assert "warning" not in told and board.balance.minutes
    assert all(a.price <= b.price for a, b in pairwise(board.streets().values()))
    assert follow(guide) == guide.count("```console")
    trials = compare(board, load(tmp_path / "town-balanced.xlsx")[0], effort=0.3).trials.values()
    before, after = (max(trial.spread().value for trial in each) for each in zip(*trials, strict=True))
    assert before > 0.4 and after < before / 2


@needs_build
def test_the_analysts_guide():
    shutil.copytree(BUILD, "data")
    _, after_the_first_build = page("docs/guides/analysts.md").split("## 1. ")
    assert follow(after_the_first_build) == after_the_first_build.count("```console") > 0


@needs_build
def test_the_readmes_query():
    Path("data").symlink_to(BUILD)
    query, _ = section(page("README.md"), "Ask it something").split("```sh")
    assert follow(query) == 1
