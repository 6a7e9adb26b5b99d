"""Notices of hexes, tokens and harbors that aren't the box's."""

import pytest

from boardmath.core import bundled
from boardmath.games import CATALOG
from tests.catan.boards import board, builtin
from tests.support import problems_of, run


def with_first_hex(text):
    rows = [list(row) for row in builtin("catan-beginner").rows]
    rows[0][0] = text
    return {"rows": rows, "harbors": "usual"}


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        (with_first_hex("wool 10"), "5 of wool (the box has 4) and 2 of ore (the box has 3)"),
        (with_first_hex("ore 6"), "3 of number 6 (the box has 2) and 1 of number 10 (the box has 2)"),
        ({"rows": [["ore 6", "wool 5"]], "harbors": []}, "the island has 2 hexes; the box has 19, or 30"),
        ({}, "no harbors are given, so the beginners' nine are used"),
        ({"rows": builtin("catan-5-6").rows, "spiral": "5-6"}, "11 are put in made-up places"),
        ({"harbors": [{"hex": [1, 1], "side": "NW", "resource": "ore"}]}, "0 of 3:1 (the box has 4)"),
    ],
)  # fmt: skip
def test_each_departure_gets_one_notice(keys, words):
    (problem,) = problems_of(board(**keys))
    assert problem.severity == "notice" and words in problem.message


def test_harbors_that_are_asked_for_get_none():
    usual = board().island().harbors
    for harbors in ("usual", [], [each._asdict() for each in usual]):
        assert not problems_of(board(harbors=harbors))
    assert board(harbors="Usual").island().harbors == usual


def test_the_built_in_boards_and_the_starter_get_none(tmp_path):
    (starter := tmp_path / "mine.yaml").write_text(CATALOG.types["catan-board"].starter(), encoding="utf-8")
    assert CATALOG.check([bundled.CONFIGS / "catan", starter])[1] == []
    starter.write_text(starter.read_text(encoding="utf-8").replace("harbors: usual", ""), encoding="utf-8")
    result = run("check", starter)
    assert result.exit_code == 0 and "notice: no harbors are given" in result.output
