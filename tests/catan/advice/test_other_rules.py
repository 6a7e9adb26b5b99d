"""Games to another goal, or with another hand limit."""

import json

import pytest

from boardmath import CatanBot, InputError, win_chances
from boardmath.catan.engine.from_board import cleared
from boardmath.catan.engine.simulator import dealt_setup
from boardmath.catan.engine.state import BEFORE_ROLL
from boardmath.catan.engine.umpire import EXPERT, GREEDY, Umpire
from boardmath.games import CATALOG
from tests.catan.board.test_catanatron import saved
from tests.support import run

DUEL = {"points_to_win": 15, "hand_limit": 9, "robber": {"friendly": True}}


def turn(**keys):
    return {"extends": "catan-turn", "trades": []} | keys


def test_expert_plays_a_duel_to_its_end_and_beats_greedy():
    board = CATALOG.load_values({"extends": "catan-spiral", "draft": 2} | DUEL)
    outcomes = Umpire(cleared(board, 2), [GREEDY, EXPERT], is_auditing=True).play(40, 1)
    assert outcomes["finished"].all() and (outcomes["points"].max(axis=1) >= 15).all()
    assert outcomes["winner"].mean() > 0.8


def test_the_first_of_two_expects_the_answer_that_an_expert_gives():
    start = cleared(CATALOG.load_values({"extends": "catan-spiral", "draft": 2} | DUEL), 2)
    table, gaps = Umpire(start), []
    for move, expected in table.options()[:5]:
        table.start_from(start)
        table.make(move)
        table.start_from(table.snapshot())
        table.play_until(BEFORE_ROLL, 0, 1, 0)
        gaps.append(expected - table.chances_now()[0])
    assert max(gaps) < 0.15


def test_a_set_of_boards_takes_its_boards_rules(tmp_path):
    (tmp_path / "duel.json").write_text(json.dumps({"extends": "catan-spiral"} | DUEL))
    boards = CATALOG.load_values({"type": "catan-generated", "board": str(tmp_path / "duel.json")})
    assert dealt_setup(boards, 1, 2).layout[["points_to_win", "hand_limit"]].tolist() == [(15, 9)]


def test_ten_points_win_only_a_game_to_ten():
    players = {"players": {"white": {"points": 10}}}
    assert (
        win_chances(turn(**players))["white"] == 1 > win_chances(turn(points_to_win=14, **players))["white"]
    )


def test_a_hand_within_the_limit_owes_no_discard():
    seven = {"turn": {"rolled": True}, "players": {"red": {"hand": {"ore": 8}, "discard": 4}}}
    assert CatanBot().decide(turn(**seven), "red") == {"action": "discard", "cards": {"ore": 4}}
    with pytest.raises(InputError, match="a 7 can't cost them"):
        CatanBot().decide(turn(hand_limit=15, **seven), "red")


def test_a_goal_that_nobody_can_reach_is_refused():
    with pytest.raises(InputError, match="nobody can reach 20 points"):
        win_chances({"extends": "catan-spiral", "points_to_win": 20, "pieces": {"cities": 1}})


def test_a_config_can_state_the_goal_of_a_game_that_catanatron_saved(tmp_path):
    (tmp_path / "save.json").write_text(json.dumps(saved("3.2.1: end") | {"winning_color": None}))
    (tmp_path / "longer.yaml").write_text("extends: save.json\npoints_to_win: 13\n")
    assert max(win_chances(tmp_path / "longer.yaml").values()) < 1


def test_the_rules_go_to_the_sites_file(tmp_path):
    (tmp_path / "duel.json").write_text(json.dumps(turn(**DUEL)))
    assert run("export", tmp_path / "duel.json", "--to", tmp_path / "out.json").exit_code == 0
    written = json.loads((tmp_path / "out.json").read_text())
    assert (written["points_to_win"], written["hand_limit"]) == (15, 9)
