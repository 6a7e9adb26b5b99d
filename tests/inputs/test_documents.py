import json

import pytest
import yaml

from boardmath.inputs.limits import MAX_FILE_BYTES
from tests.inputs.helpers import CLASSIC, CLASSIC_YAML, ON_CLASSIC, content, errors, load, refusal, write

CLASSIC_JSON = json.dumps(yaml.safe_load(CLASSIC_YAML), indent="\t")


@pytest.mark.parametrize(
    ("name", "text"), [("b.yml", CLASSIC_YAML), ("b.JSON", CLASSIC_JSON)], ids=["yaml", "json"]
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_each_unicode_encoding_and_line_end_gives_the_same_board(tmp_path, name, text, encoding, line_end):
    board, told = load(write(tmp_path, name, text.replace("\n", line_end).encode(encoding)))
    assert content(board) == content(CLASSIC)
    assert (board.name, told) == ("b", "")


@pytest.mark.parametrize(
    ("encoding", "title"),
    [
        *(("cp1252", each) for each in ("Départ à la Münchner Straße", "£5 Lane", "€", "Gran Vía")),
        ("cp1251", "Улица Полянка"),
        ("cp932", "銀座の通り"),
    ],
)
def test_an_old_encoding_is_read_with_a_notice(tmp_path, encoding, title):
    board, told = load(write(tmp_path, "b.yaml", f"{ON_CLASSIC}title: {title}".encode(encoding)))
    assert board.title == title
    assert f"b.yaml: notice: the file is not Unicode, so it was read as {encoding}" in told


@pytest.mark.parametrize("title", ["€", "€60 Lane, € 100 or 200 €"])
def test_utf_8_is_never_taken_for_an_old_encoding(tmp_path, title):
    board, told = load(write(tmp_path, "b.yaml", f"{ON_CLASSIC}title: {title}\nnote: {title}"))
    assert (board.title, told) == (title, "")


def test_what_only_one_of_the_two_formats_allows(tmp_path):
    text = '{"extends"\n:"us-classic", "title": "\\ud83c\\udfb2 \\/"}'
    assert load(write(tmp_path, "b.json", text))[0].title == "🎲 /"
    text = ON_CLASSIC + "dice:\t[&n 4, *n, &n 8, *n]"
    assert load(write(tmp_path, "b.yaml", text))[0].dice == (4, 4, 8, 8)


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("title: Ours\t# lined up with a tab", "Ours"),
        ("<<: {title: Chance?}", "Chance?"),
        ("<<: {title: 1:30}", "1:30"),
        ("<<: [{title: First}, {title: Second}]", "First"),
    ],
)
def test_yaml_that_some_parsers_refuse(tmp_path, text, title):
    assert load(write(tmp_path, "b.yaml", ON_CLASSIC + text))[0].title == title


@pytest.mark.parametrize(
    "text", ["no", "on", "true", "010", "1:30", "1e3", "1.10", "2024-01-02", "0x1F", ".nan"]
)
def test_text_stays_as_typed(tmp_path, text):
    assert load(write(tmp_path, "b.yaml", f"{ON_CLASSIC}title: {text}"))[0].title == text


@pytest.mark.parametrize(("text", "salary"), [("010", 10), ("1e3", 1000), ("1_000", 1000), ("'200'", 200)])
def test_numbers_are_decimal(tmp_path, text, salary):
    board, told = load(write(tmp_path, "b.yaml", f"{ON_CLASSIC}rules: {{salary: {text}, auctions: no}}"))
    assert (board.rules.salary, board.rules.auctions) == (salary, False)
    assert ("is read as 10" in told) == (text == "010")


def test_anchors_merge_keys_fences_and_empty_headings(tmp_path):
    text = """```yaml
---
type: monopoly-board
$schema: board.schema.json
format_version: 1
rules:
  # salary: 400
squares:
  - &first {name: A, kind: street, group: 1, price: 60, house_cost: 50, rents: [1, 2, 3, 4, 5, 6]}
  - {<<: *first, name: B, price: 80}
---
```"""
    board, _ = load(write(tmp_path, "b.yaml", text))
    assert [(s.name, s.group, s.price) for s in board.squares] == [("A", "1", 60), ("B", "1", 80)]


LAUGHS = "a0: &a0 [x, x]\n" + "".join(
    f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}, *a{n - 1}]\n" for n in range(1, 25)
)
DEEP_ALIASES = "a0: &a0 []\n" + "".join(f"a{n}: &a{n} [*a{n - 1}]\n" for n in range(1, 100))
YAML_MISTAKES = [
    ("title: a\ntitle: b", 3, "duplicate key 'title': it is also on line 2"),
    ("rules:\n\tsalary: 1", 3, "indented with a tab"),
    ("rules:\n  salary: 1\n houses: 2", 4, "check the indentation"),
    ("title: Monopoly: the game", 2, "put the text in quotes"),
    ("title: 'open\ndice: [6]", 2, "never closed"),
    ("dice: [6, 6\ntitle: x", 2, "closing ']' is missing"),
    ('title: "C:\\boards\\q"', 2, "backslash"),
    ("title:\xa0x\ndice: [6]", 2, "no-break space"),
    ("title: \x07", 2, "control character"),
    ("---\ntitle: x", 3, "second document"),
    ("title: !!python/object/apply:os.getcwd []", 2, "is not allowed"),
    ("dice: &d [*d]", 2, "alias *d"),
    ("rules: {salery: 1}", 2, "rules: unknown key 'salery'; did you mean 'salary'?"),
    ("rules: {salary:1}", 2, "space after the colon"),
    ("rules: {salary: 1,500}", 2, "numbers take no comma"),
    ("rules:\n  houses: $20", 3, "no currency sign"),
    ("rules:\n  salary: 2.000", 3, "could be 2 or 2000"),
    ("rules:\n  houses: 1:30", 3, "expected a whole number, not '1:30'"),
    ("rules:\n  salary: true", 3, "not true"),
    ("dice:\n  - 6\n  - 101", 4, "dice[1]: must be at most 100, not 101"),
    ("dice: 6", 2, "expected a list, not 6"),
    ("name: x", 2, "did you mean 'title'?"),
    ("format_version: 2\nnew_key: 1", 2, "upgrade boardmath"),
    ("format_version: new", 2, "expected a whole number"),
    ("type: monopoly-bord", 2, "did you mean 'monopoly-board'?"),
    ("squares: [{name: Go}]", 2, "the key 'kind' is missing"),
    ("dice: " + "[" * 100_000, 2, "nested more than 30 deep"),
    (DEEP_ALIASES, 2, "nested more than 30 deep"),
    (LAUGHS, 12, "limit of 300,000 values"),
    (f"a: &a {'x' * 100_000}\nb: [{'*a, ' * 100}]", 3, "limit of 5,000,000 characters"),
]


@pytest.mark.parametrize(("text", "line", "cause"), YAML_MISTAKES, ids=[each[2] for each in YAML_MISTAKES])
def test_a_yaml_mistake_gets_its_line_and_cause(tmp_path, text, line, cause):
    found = errors(write(tmp_path, "b.yaml", ON_CLASSIC + text))
    assert any(f"b.yaml:{line}: error: " in each and cause in each for each in found), found


JSON_MISTAKES = [
    ('"title": "a",\n"title": "b"}', 3, "duplicate key"),
    ('"dice": [6,\n6,]}', 3, "comma is not allowed"),
    ("// note\n}", 2, "comments are not allowed"),
    ("'title': 1}", 2, "double quotes"),
    ('"rules": {\n"houses": NaN}}', 3, "expected a whole number"),
    ('"title": "a \\"[{\\\\",\n"rules": {"auctions": true,\n"houses": -1e+1}}', 4, "must be at least 0"),
    ('"title": "\\ud800"}', 2, "no character"),
    ('"dice": [' + "9" * 5000 + "]}", 2, "dice[0]"),
    ('"dice": ' + "[" * 100_000, 1, "nested"),
]


@pytest.mark.parametrize(("text", "line", "cause"), JSON_MISTAKES, ids=[each[2] for each in JSON_MISTAKES])
def test_a_json_mistake_gets_its_line_and_cause(tmp_path, text, line, cause):
    (found,) = errors(write(tmp_path, "b.json", '{"extends": "us-classic",\n' + text))
    assert f"b.json:{line}: error: " in found
    assert cause in found


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("# nothing", "empty"),
        ("- 1", "not a list"),
        ("title: x", "'type' is missing"),
        ("Type: x", "mean 'type'"),
    ],
)
def test_a_file_that_is_no_config(tmp_path, text, cause):
    assert cause in refusal(write(tmp_path, "b.yaml", text))


def test_a_large_file_is_refused_unread(tmp_path):
    with (tmp_path / "b.yaml").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    assert "the limit is 5,000,000" in refusal(tmp_path / "b.yaml")


def test_mistakes_of_shape_and_of_meaning_are_listed_together_with_no_false_ones(tmp_path):
    text = CLASSIC_YAML
    for old, new in [
        (
            "Boardwalk, kind: street, group: dark blue, price",
            "Boardwalk, kind: street, group: dark blue, prise",
        ),
        ("kind: jail}", "kind: jial}"),
        ("[2, 10, 30, 90, 160, 250]", "[2, 10, 30]"),
        ("[4, 20, 60, 180, 320, 450]", "[4, x, 60, 180, 320, 450]"),
        ("to: Illinois Avenue", "to: Ilinois Avenue"),
        ("450, 1000", "450, 100"),
    ]:
        text = text.replace(old, new)
    found = refusal(write(tmp_path, "b.yaml", text)).splitlines()
    causes = ["at least 6", "not 'x'", "mean 'jail'", "falls", "mean 'price'", "mean 'Illinois Avenue'"]
    assert len(found) == len(causes)
    assert all(cause in line for cause, line in zip(causes, found, strict=True))


def test_users_text_cannot_break_a_message(tmp_path):
    found = refusal(write(tmp_path, "b.yaml", ON_CLASSIC + '"a\\n\\e[2J": 1'))
    assert found.isprintable()
