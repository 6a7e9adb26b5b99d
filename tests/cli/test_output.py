import csv
import io
import json

import pytest
from click.testing import CliRunner

from boardmath.cli.main import main
from tests.projects import CONFIGS
from tests.support import run

NAME = "Łódź 東 −1 café"


@pytest.fixture
def board(tmp_path):
    text = CONFIGS["village"].replace("Mill Lane", NAME).replace("Well Walk", '"=1+1"')
    (tmp_path / "village.yaml").write_text(text, encoding="utf-8")
    return tmp_path / "village.yaml"


def in_windows_1252(*arguments):
    result = CliRunner(charset="cp1252").invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0
    return result.stdout_bytes


def test_text_in_windows_1252_spells_out_what_it_lacks(board):
    assert r"\u0141ód\u017a \u6771 -1 café" in in_windows_1252("analyze", board).decode("cp1252")


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
def test_json_in_windows_1252_loses_nothing_however_it_is_read(board, encoding):
    arguments = "analyze", board, "--format", "json"
    assert json.loads(in_windows_1252(*arguments).decode(encoding)) == json.loads(run(*arguments).stdout)


def test_csv_is_always_utf8_and_keeps_a_name_from_running(board):
    text = in_windows_1252("analyze", board, "--format", "csv", "--section", "landing").decode("utf-8")
    assert {NAME, "'=1+1"} <= {cell for row in csv.reader(io.StringIO(text)) for cell in row}


def test_csv_marks_every_formula_as_text_and_leaves_numbers_alone(first_build):
    cells = {
        "'=A1'": "'=A1",
        "' =A1'": "' =A1",
        "'+A1'": "'+A1",
        "'-1+A1'": "'-1+A1",
        "'@SUM(A1)'": "'@SUM(A1)",
        "'\tA1'": "'\tA1",
        "'a\r=A1'": "a\r=A1",
        "-5": "-5",
        "-0.5::DOUBLE": "-0.5",
        "'-10'": "-10",
        "true": "True",
    }
    query = f'SELECT {", ".join(cells)}, 1 AS "=B1"'
    text = run("sql", query, "--out", first_build.out.root, "--format", "csv").stdout
    heading, row = csv.reader(io.StringIO(text, newline=""))
    assert (heading[-1], row[:-1]) == ("'=B1", list(cells.values()))
