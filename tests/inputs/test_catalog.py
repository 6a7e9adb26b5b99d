import os

import pytest

from boardmath.core import bundled
from boardmath.errors import InputError
from boardmath.games import CATALOG
from boardmath.inputs.folders import builtins
from tests.inputs.helpers import CLASSIC, ON_CLASSIC, SAMPLES, errors, load, refusal, write
from tests.support import run

SHEET = (SAMPLES / "deeds-only.csv").read_bytes()


def load_all(folder, notify=None):
    return CATALOG.survey(folder).tell(notify).configs


def names(folder):
    return [config.name for config in load_all(folder, notify=lambda message: None)]


def test_mappings_merge_and_lists_are_replaced(tmp_path):
    write(tmp_path, "parent.json", '{"extends": "us-classic", "rules": {"salary": 400}, "dice": [4, 4, 4]}')
    child, _ = load(write(tmp_path, "child.yaml", "extends: parent\nrules: {houses: 9}\ndecks: {chest: []}"))
    assert (child.rules.salary, child.rules.houses, child.dice) == (400, 9, (4, 4, 4))
    assert child.decks == {"chance": CLASSIC.decks["chance"], "chest": ()}


def test_the_same_folder_comes_first_and_a_config_can_extend_the_one_it_replaces(tmp_path):
    write(tmp_path, "us-classic.yaml", ON_CLASSIC + "rules: {salary: 1}")
    assert CATALOG.load(write(tmp_path, "child.yaml", ON_CLASSIC)).rules.salary == 1


def test_a_mistake_is_blamed_on_the_file_that_has_it_once(tmp_path):
    write(tmp_path, "parent.yaml", ON_CLASSIC + "rules:\n  salary: lots")
    (found,) = errors(write(tmp_path, "child.yaml", "extends: parent"))
    assert "parent.yaml:3: error: rules.salary" in found
    assert found.endswith("child.yaml)")
    with pytest.raises(InputError) as caught:
        load_all(tmp_path)
    assert str(caught.value) == found.split(" (as inherited")[0]


def test_cycles_and_long_chains(tmp_path):
    write(tmp_path, "a.yaml", "title: A\nextends: b")
    assert "a.yaml:2: error: extends: these configs form a cycle: b.yaml -> a.yaml -> b.yaml" in refusal(
        write(tmp_path, "b.yaml", "extends: a")
    )
    assert "cycle: c.yaml -> c.yaml" in refusal(write(tmp_path, "c.yaml", "extends: c"))
    for n in range(40):
        write(tmp_path, f"link{n}.yaml", f"extends: link{n + 1}")
    assert "limit is 30" in refusal(tmp_path / "link0.yaml")


def test_extends_must_name_a_config_of_the_same_type(tmp_path):
    assert "did you mean 'us-classic'?" in refusal(write(tmp_path, "a.yaml", "extends: us-clasic"))
    assert "can't extend" in refusal(write(tmp_path, "a.yaml", ON_CLASSIC + "type: catan-board"))
    assert "expected a config's name" in refusal(write(tmp_path, "a.yaml", "extends: [us-classic]"))


def test_a_named_board_is_blamed_for_its_own_mistakes(tmp_path):
    sweep = "type: monopoly-sweep\nboard: {}\nvary: {{dice: [[4, 4]]}}\n"
    write(tmp_path, "mine.yaml", ON_CLASSIC + "dice: [0]")
    first, second = errors(write(tmp_path, "sweep.yaml", sweep.format("mine") + "titel: x"))
    assert "mine.yaml:2: error: dice[0]" in first
    assert "sweep.yaml:4: error: unknown key 'titel'" in second
    assert "not monopoly-board" in refusal(write(tmp_path, "sweep.yaml", sweep.format("sweep")))
    write(tmp_path, "sheet.csv", SHEET)
    assert load(write(tmp_path, "sweep.yaml", sweep.format("sheet")))[0].board.squares == CLASSIC.squares


def test_a_folder_holds_its_configs_and_nothing_else(tmp_path):
    for junk in (
        ".a.yaml",
        "~$a.xlsx",
        ".~lock.a.csv#",
        "a.yaml~",
        ".git/a.json",
        "a.schema.json",
        "notes.txt",
    ):
        write(tmp_path, junk, "not a config")
    write(tmp_path, "deep/é r.yaml", ON_CLASSIC)
    write(tmp_path, "alone.csv", SHEET)
    write(tmp_path, "alone.ods", "its export is beside it")
    write(tmp_path, "pair.csv", SHEET)
    write(tmp_path, "pair.yaml", "type: monopoly-board\nsquares: pair.csv")
    (tmp_path / "deep" / "loop").symlink_to(tmp_path)
    assert names(tmp_path) == ["alone", "pair", "é r"]
    assert run("check", *tmp_path.glob("pair.*")).stdout.endswith("Checked 1 config: no problems.\n")


def test_all_files_problems_come_in_one_error(tmp_path):
    write(tmp_path, "a/same.yaml", ON_CLASSIC)
    write(tmp_path, "b/Same.yaml", ON_CLASSIC)
    write(tmp_path, "c.yaml", "type: [")
    write(tmp_path, "d.numbers", "PK")
    with pytest.raises(InputError) as caught:
        load_all(tmp_path)
    duplicate, syntax, workbook = str(caught.value).splitlines()
    assert "duplicate config name 'Same'" in duplicate
    assert "c.yaml:1: error: not valid YAML" in syntax
    assert "save a copy as .xlsx" in workbook


def test_a_missing_folder_is_an_error_and_an_empty_one_is_not(tmp_path, capsys):
    assert load_all(tmp_path) == []
    assert "no configs" in capsys.readouterr().err
    with pytest.raises(InputError, match="no such folder"):
        load_all(tmp_path / "missing")
    assert CATALOG.files(tmp_path / "missing") == []


def test_own_configs_join_and_replace_the_built_in_ones(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, "configs/markovopoly.yaml", ON_CLASSIC + "title: Mine")
    write(tmp_path, "configs/extra.yaml", ON_CLASSIC)
    told = []
    configs = {config.name: config for config in load_all(None, told.append)}
    assert sorted(configs) == sorted([*builtins(), "extra"])
    assert configs["markovopoly"].title == CATALOG.load("markovopoly").title == "Mine"
    assert CATALOG.builtin("markovopoly").title != "Mine"
    assert told == []


def test_in_a_checkout_the_built_in_folder_is_not_taken_twice(monkeypatch):
    monkeypatch.chdir(bundled.CONFIGS.parent)
    assert len(CATALOG.files(None)) == len(builtins())


def test_config_files_covers_what_is_read_from_elsewhere_and_follows_edits(tmp_path):
    sheet = write(tmp_path, "data/board.csv", SHEET)
    config = write(tmp_path, "configs/a.yaml", "type: monopoly-board")
    assert CATALOG.files(config.parent) == [config]
    config.write_text("type: monopoly-board\nsquares: ../data/board.csv")
    assert {path.resolve() for path in CATALOG.files(config.parent)} == {
        config,
        sheet,
        builtins()["us-classic"],
    }


def test_a_file_argument_may_be_a_built_in_name(tmp_path):
    assert CATALOG.load("us-classic") == CLASSIC
    assert "did you mean 'us-classic'?" in refusal("us-clasic")
    assert "this is a folder" in refusal(tmp_path)
    assert "no such file" in refusal("x" * 5000)
    assert "ends in .yaml" in refusal(write(tmp_path, "board.docx", "x"))


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_refused_and_not_waited_for(tmp_path):
    os.mkfifo(tmp_path / "a.yaml")
    assert "pipe" in refusal(tmp_path / "a.yaml")


def test_check_lists_problems_on_standard_output_and_fails_only_on_errors(tmp_path):
    result = run("check", SAMPLES / "two-mistakes.csv", tmp_path / "missing.yaml", "us-classic")
    assert (result.exit_code, result.stderr) == (2, "")
    assert ":3: error: row 3 (Water Works): two squares on position 27: this one and row 19" in result.stdout
    assert ":23: warning: row 23 (Pennsylvania Avenue): the rent of" in result.stdout
    assert result.stdout.endswith("Checked 2 configs: 2 errors and 1 warning.\n")
    write(tmp_path, "a.csv", SHEET.replace(b"450,1000", b"450,100"))
    result = run("check", tmp_path)
    assert (result.exit_code, result.stdout.splitlines()[-1]) == (0, "Checked 1 config: 1 warning.")
