import json
from functools import cache

import pytest
import yaml
from jsonschema import Draft202012Validator

from boardmath.games import CATALOG, CONFIG_TYPES
from boardmath.inputs.documents import read_document
from boardmath.inputs.findings import Findings
from boardmath.inputs.folders import builtins, is_document
from boardmath.inputs.schema import SCHEMAS, record_schema_text, schema_file, schema_of, schema_text
from boardmath.play.registration import played_games
from tests.inputs.helpers import write
from tests.support import run


@cache
def validator(kind):
    Draft202012Validator.check_schema(schema := schema_of(CONFIG_TYPES[kind]))
    return Draft202012Validator(schema)


def test_the_shipped_schemas_are_current():
    shipped = {path: path.read_text(encoding="utf-8") for path in SCHEMAS.iterdir()}
    stale = [
        kind for kind in CONFIG_TYPES.values() if shipped.pop(schema_file(kind), None) != schema_text(kind)
    ]
    for game in played_games().values():
        kept = shipped.pop(SCHEMAS / f"{game.record_type}.schema.json", None)
        stale += [game.record_type] * (kept != record_schema_text(game.record_schema()))
    assert not [*stale, *shipped], "run: python -m boardmath.inputs.schema"


@pytest.mark.parametrize("name", [name for name, path in builtins().items() if is_document(path)])
def test_the_schemas_accept_every_built_in_config(name):
    validator(CATALOG.builtin(name).type).validate(read_document(builtins()[name], Findings()).plain())


@pytest.mark.parametrize(
    ("kind", "text", "valid"),
    [
        ("monopoly-board", "{extends: us-classic, rules: {salary: 1}, format_version: 1}", True),
        ("monopoly-board", "{type: monopoly-board, squares: board.xlsx}", True),
        ("monopoly-board", "{type: monopoly-board}", False),
        ("monopoly-board", "{extends: us-classic, name: x}", False),
        ("monopoly-board", "{extends: us-classic, rules: {salery: 1}}", False),
        ("monopoly-board", "{extends: us-classic, rules: {jail_turns: 0}}", False),
        ("monopoly-board", "{extends: us-classic, squares: [{name: A, kind: tax}]}", False),
        ("monopoly-sweep", "{extends: dice-and-jail, board: markovopoly}", True),
        ("monopoly-sweep", "{extends: dice-and-jail, board: {}}", False),
    ],
)
def test_the_schemas_tell_right_from_wrong(kind, text, valid):
    assert validator(kind).is_valid(yaml.safe_load(text)) == valid


@pytest.mark.parametrize("kind", CONFIG_TYPES)
def test_every_type_has_a_valid_commented_starter_wired_to_its_schema(tmp_path, monkeypatch, kind):
    monkeypatch.chdir(tmp_path)
    result = run("new", kind, "my café")
    path = tmp_path / result.stdout.strip()
    assert path == tmp_path / "configs" / "my café.yaml"
    told = []
    (config,) = CATALOG.survey(path.parent).tell(told.append).configs
    assert (config.type, told) == (kind, [])
    link, rest = path.read_text(encoding="utf-8").split("\n", 1)
    assert "#" in rest
    schema = json.loads((path.parent / link.split("$schema=")[1]).read_text(encoding="utf-8"))
    Draft202012Validator(schema).validate(read_document(path, Findings()).plain())


@pytest.mark.parametrize(
    ("kind", "name", "cause"),
    [
        ("monopoly-board", "mine.yaml", "already exists"),
        ("monopoly-board", "sheet", "already exists"),
        ("monopoly-board", "../out", "plain file name"),
        ("monopoly-board", ".hidden", "plain file name"),
        ("monopoly-bord", "x", "did you mean 'monopoly-board'?"),
    ],
)
def test_new_refuses_and_writes_nothing(tmp_path, kind, name, cause):
    files = {write(tmp_path, "c/mine.yaml", "mine"), write(tmp_path, "c/sheet.csv", "mine")}
    result = run("new", kind, name, "--configs", tmp_path / "c")
    assert result.exit_code == 2
    assert cause in result.stderr
    assert {path: path.read_text() for path in tmp_path.rglob("*.*")} == dict.fromkeys(files, "mine")
