"""Version 0.2.0 saved everything in `0.2.0/`. `workbooks.json` has what it read each workbook as."""

import json
from pathlib import Path

import openpyxl
import pytest

from boardmath.monopoly.board.config import Board
from tests.inputs.helpers import load, refusal
from tests.support import run

RELEASE = Path(__file__).with_name("0.2.0")
BOARDS = json.loads((RELEASE / "workbooks.json").read_bytes())


@pytest.mark.parametrize("name", BOARDS)
def test_a_workbook_is_the_board_that_it_was(name):
    assert load(RELEASE / "configs" / name)[0] == Board.model_validate(BOARDS[name])


def test_loosely_worded_cards_get_their_effects_when_exported_again(tmp_path):
    old, new = RELEASE / "configs" / "exported-worded.xlsx", tmp_path / "exported-worded.xlsx"
    assert run("export", old, "--to", new).exit_code == 0
    openpyxl.load_workbook(new).save(new)
    assert load(new)[0] == load(old)[0]
    # Once edited, its texts could be anyone's.
    openpyxl.load_workbook(old).save(new)
    assert "can't tell what 'Holiday bonus collect $50' does" in refusal(new)


@pytest.mark.parametrize("file", sorted(RELEASE.glob("configs/*.yaml")), ids=lambda file: file.stem)
def test_a_config_opens_with_no_warning(file):
    assert "warning" not in load(file)[1]
