"""Positions in which advice is easily wrong, at both efforts. Their answers are model-labelled."""

import json
import re
from pathlib import Path

import pytest

from boardmath import Bot, CatanBot
from tests.support import run

CASES = Path(__file__).parent / "positions"


@pytest.fixture(params=[["--quick"], ["--brief"]], ids=["quick", "default"])
def advice(request):
    def ask(name, *arguments, as_json=True):
        result = run("advise", CASES / f"{name}.yaml", *request.param, *arguments, *["--json"] * as_json)
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout) if as_json else " ".join(result.stdout.split())

    return ask


def test_the_last_houses_are_cornered(advice):
    best = advice("corner-the-houses", "--no-search")["moves"][0]
    assert [(step["action"], step["houses"] < 5) for step in best["steps"]] == [("build", True)] * 8
    assert "last 8 houses" in best["why"] and best["win_rate"] > 0.94


def test_houses_go_up_before_the_rivals_roll(advice):
    steps = advice("build-before-they-roll", "--player", "Me", "--no-search")["moves"][0]["steps"]
    houses = {step["property"]: step["houses"] for step in steps if step["action"] == "build"}
    assert len(houses) == 3 and min(houses.values()) >= 3


def test_no_offer_leads_that_can_lose(advice):
    found = advice("rich-rival-wants-orange", "--player", "Me")
    assert all(min(each["win_change"]["Me"]["by_way"].values()) > 0 for each in found["suggestions"])
    assert [each["verdict"]["Me"] for each in found["trades"]] == ["decline"] * 2


def test_two_favorites_are_ranked_rightly_or_called_close(advice):
    words = advice("two-favorites", "--no-search", as_json=False)
    assert "Bo is the favorite" in words or re.search(r"It is close between [^.]*Bo", words)


def test_a_poor_prisoner_stays_in_jail(advice):
    best = advice("safer-in-jail", "--no-search")["moves"][0]
    assert best["steps"][-1] == {"action": "roll"} and "Bob's orange" in best["why"]


def test_the_leader_is_refused(advice):
    best = advice("asked-by-the-leader")["moves"][0]
    assert (best["player"], best["steps"]) == ("white", [{"action": "decline"}])
    assert "red is 1 point from winning" in best["why"]


def test_the_robber_moves_first_and_is_drawn(advice):
    (step,) = advice("robber-first")["moves"][0]["steps"]
    assert (step["action"], step["steal_from"]) == ("move robber", "red")
    words = advice("robber-first", as_json=False)
    assert "*{},{}*".format(*step["hex"]) in words and "end the turn" not in words


def test_expert_corners_the_houses():
    steps = Bot().build(CASES / "corner-the-houses.yaml", "Me")
    assert [(step["action"], step["houses"] < 5) for step in steps] == [("build", True)] * 8


def test_expert_builds_before_the_rivals_roll():
    steps = Bot().build(CASES / "build-before-they-roll.yaml", "Me")
    houses = {step["property"]: step["houses"] for step in steps if step["action"] == "build"}
    assert len(houses) == 3 and min(houses.values()) >= 3


def test_expert_stays_in_jail():
    assert Bot().jail(CASES / "safer-in-jail.yaml", "Ann") == "roll"


def test_expert_refuses_the_leader_and_robs_them():
    assert CatanBot().decide(CASES / "asked-by-the-leader.yaml", "white") == {"action": "decline"}
    assert CatanBot().decide(CASES / "robber-first.yaml", "white")["steal_from"] == "red"
