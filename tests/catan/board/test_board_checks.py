import pytest
from pydantic import ValidationError

from tests.catan.boards import board, building, errors_of, road
from tests.support import run

RED = building("red", 2, 2, "N")
SIX_ON_THE_COAST = [
    building("red", row, column, corner) for row, corner in ((1, "N"), (5, "S")) for column in (1, 2, 3)
]

MISTAKES = [
    ({"rows": [["ore 7", "wool 2"]]}, ("rows", 0, 0), "hex [1, 1] is 'ore 7': there is no token 7"),
    ({"rows": [["ore 6", "wool 13"]]}, ("rows", 0, 1), "there is no token 13"),
    ({"rows": [["ore 6", "wool ²"]]}, ("rows", 0, 1), "there is no token ²"),
    ({"rows": [["ore 6", "desert 4"]]}, ("rows", 0, 1), "the desert takes no number"),
    ({"rows": [["ore 6", "wool"]]}, ("rows", 0, 1), "needs a number token"),
    ({"rows": [["ore 6", "shep 4"]]}, ("rows", 0, 1), "did you mean 'sheep'?"),
    ({"rows": [["ore 6", ""]]}, ("rows", 0, 1), "such as 'ore 10'"),
    ({"rows": [["ore 6", "ore 5"], ["ore 4", "ore 3"]]}, ("rows", 1), "pad one with 'sea'"),
    ({"rows": [["sea"]]}, ("rows",), "no hex produces"),
    ({"rows": [["ore 6"]]}, ("rows",), "two land hexes"),
    ({"rows": [["ore", "wool"]], "spiral": "base"}, ("spiral",), "18 tokens, but 2 hexes"),
    ({"rows": [["ore", "wool 3"]], "spiral": "base"}, ("rows", 0, 1), "leave the number out"),
    ({"buildings": [building("red", 6, 1, "N")]}, ("buildings", 0, "hex"), "there is no row 6"),
    ({"buildings": [building("red", 1, 0, "N")]}, ("buildings", 0, "hex"), "row 1 has no column 0"),
    ({"rows": [["ore 6", "sea", "ore 5"]], "buildings": [building("red", 1, 2, "N")]},
     ("buildings", 0, "hex"), "hex [1, 2] is sea"),
    ({"buildings": [RED, building("blue", 1, 1, "SE", "city")]}, ("buildings", 1),
     "blue's city at [1, 1] SE is on the same spot as red's settlement at [2, 2] N"),
    ({"buildings": [RED, building("red", 2, 2, "NE")]}, ("buildings", 1), "breaks the distance rule"),
    ({"buildings": SIX_ON_THE_COAST}, ("buildings", 5), "red has more settlements than the 5"),
    ({"buildings": [RED], "roads": [road("red", 2, 2, "E")]}, ("roads", 0), "isn't joined to any of red's"),
    ({"buildings": [RED], "roads": [road("red", 2, 2, "NE"), road("red", 1, 2, "SW")]}, ("roads", 1),
     "on the same path as red's road at [2, 2] NE"),
    ({"buildings": [RED], "roads": [road("red", 9, 9, "E")]}, ("roads", 0, "hex"), "there is no row 9"),
    ({"buildings": [RED], "roads": [road("rad", 2, 2, "NE")]}, ("roads", 0, "player"), "did you mean 'red'?"),
    ({"buildings": [RED], "players": {"blue": {}}}, ("players", "blue"), "the players are red"),
    ({"buildings": [RED], "players": {"red": {"points": 0}}}, ("players", "red", "points"), "worth 1"),
    ({"buildings": [RED], "robber": {"threat": {"Red": 2}}}, ("robber", "threat", "Red"), "mean 'red'?"),
    ({"robber": {"hex": [3, 6]}}, ("robber", "hex"), "row 3 has no column 6"),
    ({"buildings": [RED, building("Red", 4, 1, "N"), building("red", 5, 3, "N")]}, ("buildings", 1, "player"),
     "did you mean 'red'? If not, list both in `seats`"),
    ({"buildings": [RED, building("red", 4, 1, "N"), building("blue", 5, 1, "N"), building("blue", 5, 3, "N"),
                    building("bleu", 1, 3, "N")]}, ("buildings", 4, "player"), "did you mean 'blue'?"),
    ({"buildings": [RED], "draft": 2}, ("draft",), "leave out either"),
]  # fmt: skip


def test_names_that_are_alike_may_draft_in_turn():
    places = [("Ted", 4, 1), ("Fred", 2, 3), ("Ned", 5, 1), ("Ned", 5, 3)]
    assert not errors_of(board(buildings=[building(*place, "N") for place in places]))


@pytest.mark.parametrize(("keys", "place", "words"), MISTAKES, ids=[words for *_, words in MISTAKES])
def test_each_mistake_is_named_with_its_place(keys, place, words):
    (problem,) = errors_of(board(**keys))
    assert problem.place == place
    assert words in problem.message


def test_roads_may_be_listed_in_any_order_and_pass_a_later_rival():
    roads = [road("red", 2, 2, side) for side in ("se", "E", "NE")]
    assert not errors_of(board(buildings=[RED, building("blue", 2, 2, "SE")], roads=roads))


@pytest.mark.parametrize(
    "names", [("Player 1", "Player 2", "Player 3"), ("a", "b", "c"), ("Ann", "Anna", "Bo")]
)
def test_players_with_like_names_are_told_apart(names):
    sites = [(2, 2), (4, 1), (5, 3)]
    assert not errors_of(
        board(buildings=[building(name, *at, "N") for name, at in zip(names, sites, strict=True)])
    )


@pytest.mark.parametrize("self_weight", [-1, True, "lots", float("nan")])
def test_a_bad_self_weight_gets_one_message(self_weight):
    with pytest.raises(ValidationError, match="or players_without_income") as error:
        board(robber={"self_weight": self_weight})
    assert error.value.error_count() == 1


def test_check_lists_a_bad_token_and_a_bad_placement_with_their_lines(tmp_path):
    path = tmp_path / "mine.yaml"
    path.write_text(
        "type: catan-board\nrows:\n  - [ore 7, wool 5]\nbuildings:\n"
        "  - {player: red, kind: city, hex: [1, 1], corner: N}\n"
        "  - {player: red, kind: city, hex: [1, 1], corner: NE}\n"
    )
    result = run("check", path)
    assert result.exit_code == 2
    assert "mine.yaml:3" in result.output
    assert "mine.yaml:6" in result.output
