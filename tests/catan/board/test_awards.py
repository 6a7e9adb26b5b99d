"""Who has Longest Road, and the points that the awards bring."""

import pytest

from boardmath.catan.engine.from_board import setup_of
from tests.catan.boards import board, building, errors_of, road


def along(player, row, sides, length):
    """A zigzag from the west end of a row."""
    return [road(player, row, 1 + i // 2, sides[i % 2]) for i in range(length)]


def race(red=5, blue=5, white=0, cut=False, **keys):
    """With `cut`, red has settled in the middle of white's road."""
    buildings = [
        building("red", 3, 1, "NW"), building("red", 3, 3, "N"),
        building("blue", 5, 1, "SW"), building("blue", 5, 3, "S"),
        building("white", 1, 1, "NW"), building("white", 4, 3, "S"),
    ]  # fmt: skip
    roads = along("red", 3, ("NW", "NE"), red) + along("blue", 5, ("SW", "SE"), blue)
    roads += along("white", 1, ("NW", "NE"), white)
    return board(buildings=buildings + [building("red", 1, 2, "N")] * cut, roads=roads, **keys)


def points(config):
    """As the exact tables and the games both count them."""
    assert not errors_of(config)
    exact = [each.points for each in config.position().players]
    assert exact == setup_of(config).state["players"]["points"][:3].tolist()
    return exact


def test_a_tie_needs_its_holder():
    (problem,) = errors_of(race())
    assert problem.message == "red and blue each have a road of 5, so say who has the `longest_road`"
    assert points(race(longest_road="blue")) == [2, 4, 2]
    assert points(race(4, 4)) == points(race(4, 4, longest_road="nobody")) == [2, 2, 2]


def test_the_only_longest_road_scores_without_being_named():
    assert points(race(red=6)) == [4, 2, 2]


def test_a_cut_road_can_leave_it_with_nobody():
    (problem,) = errors_of(race(white=6, cut=True))
    assert "write `longest_road: nobody`" in problem.message
    assert points(race(white=6, cut=True, longest_road="Nobody")) == [3, 2, 2]
    assert points(race(white=6, cut=True, longest_road="red")) == [5, 2, 2]


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"longest_road": "nobody"}, "no road that long was cut"),
        ({"longest_road": "nobody", "white": 4, "cut": True}, "no road that long was cut"),
        ({"longest_road": "nobody", "red": 6}, "red has the longest road, of 6"),
        ({"red": 6, "players": {"red": {"points": 3}}}, "their buildings and Longest Road are worth 4"),
        ({"red": 4, "players": {"red": {"points": 2, "knights": 3}}}, "and Largest Army are worth 4"),
    ],
)
def test_what_the_pieces_contradict_is_an_error(keys, words):
    (problem,) = errors_of(race(**keys))
    assert words in problem.message


def test_roads_too_many_to_measure_need_their_holder():
    rows = [["ore 5"] * 16]
    keys = {"rows": rows, "pieces": {"roads": 40}, "buildings": [building("red", 1, 1, "NW")]}
    keys["roads"] = along("red", 1, ("NW", "NE"), 31)
    (problem,) = errors_of(board(**keys))
    assert "say who has the `longest_road`" in problem.message
    assert board(**keys, longest_road="red").position().players[0].points == 3
