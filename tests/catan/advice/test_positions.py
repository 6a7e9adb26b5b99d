"""Positions as users give them, and what `CatanBot`, `win_chances`, `advise` and `simulate` make of them."""

import json
import pickle
import re
from collections import Counter
from pathlib import Path

import pytest
import yaml

import boardmath
from boardmath import CatanBot, InputError
from boardmath.catan.board.config import CatanBoard
from boardmath.catan.engine import moves
from boardmath.catan.engine.from_board import setup_of
from boardmath.catan.engine.umpire import Umpire
from boardmath.games import CATALOG
from tests.catan.boards import errors_of
from tests.support import run

SAVED = Path(__file__).parents[1] / "board" / "catanatron-game.json"
BOT = CatanBot(trades=False)
ISLAND = {"rows": [list(row) for row in CATALOG.builtin("catan-beginner").rows]}
ROLLED = {"rolled": True}


def midgame(**keys):
    return {"extends": "catan-midgame", "robber": {"friendly": False}} | keys


def red(turn=ROLLED, **standing):
    return midgame(to_move="red", turn=turn, players={"red": {"hand": {}} | standing})


def swap(given, asked, giver="red", taker="white"):
    return [{"from": giver, "to": taker, "cards": given}, {"from": taker, "to": giver, "cards": asked}]


def written(folder, keys):
    (file := folder / "game.yaml").write_text(
        yaml.safe_dump({"type": "catan-board"} | keys), encoding="utf-8"
    )
    return file


def test_a_hand_by_resource_is_counted_in_the_tables_and_spent_by_the_bot(tmp_path):
    file = written(
        tmp_path, {"extends": "catan-beginner", "players": {"blue": {"hand": {"Ore": 3, "wheat": 2}}}}
    )
    tables = boardmath.analyze(file)
    assert tables.table("catan.players").filter(player="blue")["hand"].item() == 5
    assert (
        tables.table("catan.time_to_afford").filter(player="blue", purchase="city")["mean_rolls"].item() == 0
    )
    assert BOT.decide(file, "Blue") == {"action": "roll"}
    (plan,) = json.loads(run("advise", file, "--quick", "--json").stdout)["plans"]
    assert (plan["player"], plan["steps"][0]["action"]) == ("blue", "build city")


@pytest.mark.parametrize(
    ("position", "action"),
    [
        (red(points=9, hand={"ore": 3, "grain": 2}), {"action": "build city", "hex": [1, 2], "corner": "N"}),
        (
            red(points=9, hand={"ore": 3, "grain": 1, "wool": 4}),
            {"action": "trade with bank", "get": {"grain": 1}},
        ),
        (red(points=9, hand={"ore": 3}, development_cards={"Year of Plenty": 1}), {"cards": {"grain": 2}}),
        (red({}, points=8, knights=2, development_cards={"knights": 1}), {"action": "play knight"}),
        (
            red(points=8, knights=2, development_cards={"knight": 1}, just_bought={"knight": 1}),
            {"action": "end turn"},
        ),
        (red(ROLLED | {"card_played": True}, development_cards={"monopoly": 1}), {"action": "end turn"}),
        (red({"free_roads": 1}), {"action": "build road"}),
        (red({}, hand={"wool": 9}, discard=4), {"action": "discard", "cards": {"wool": 4}}),
    ],
)
def test_the_bot_takes_a_win_and_keeps_the_rules(position, action):
    assert BOT.decide(position, "red").items() >= action.items()


def test_the_robber_goes_to_whoever_leads():
    for leader in ("red", "white", "orange"):
        position = {
            "extends": "catan-beginner",
            "turn": {"move_robber": True},
            "players": {leader: {"points": 6}},
        }
        action = BOT.decide(position, "blue")
        assert (action["action"], action["steal_from"]) == ("move robber", leader)


def test_the_bot_answers_offers_and_moves_on_after_refusals():
    def answer(given, asked, bot=CatanBot()):  # noqa: B008
        players = {"white": {"hand": {"ore": 2, "grain": 2, "wool": 1}}, "blue": {"hand": 3}}
        turn = {"offer": swap(given, asked, "blue")}
        position = {"extends": "catan-beginner", "to_move": "blue", "players": players, "turn": turn}
        return bot.decide(position, "white")["action"]

    assert answer({"ore": 1, "brick": 2}, {"wool": 1}) == "accept"
    assert answer({"ore": 1, "brick": 2}, {"wool": 1}, BOT) == answer({"ore": 1}, {"brick": 1}) == "decline"
    assert answer({"lumber": 1}, {"ore": 2, "grain": 2}) == "decline"
    actions = [
        CatanBot().decide({"extends": "catan-turn", "turn": {"refusals": n}}, "white") for n in range(5)
    ]
    assert actions[0]["action"] == "offer" != actions[-1]["action"] and actions[0] != actions[1]


@pytest.mark.parametrize("extra", [{}, {"ore": 2}, {"grain": 2}, {"wool": 2}, {"lumber": 1}])
def test_a_point_from_winning_the_bot_keeps_the_cards_for_a_draw(extra):
    price = {"ore": 1, "grain": 1, "wool": 1}
    for refusals in range(4):
        position = yaml.safe_load(Path(__file__).with_name("nine-points.yaml").read_bytes())
        position["turn"]["refusals"], position["players"]["white"]["hand"] = refusals, price | extra
        action, hand = CatanBot(looks_ahead=False).decide(position, "white"), Counter(price | extra)
        assert action["action"] in ("offer", "buy card")
        for each in action.get("transfers", []):
            (hand.subtract if each["from"] == "white" else hand.update)(each["cards"])
        assert hand >= Counter(price) or hand >= Counter(ore=3, grain=2)


def test_the_bot_checks_its_arguments():
    assert repr(CatanBot(looks_ahead="no")) == "<CatanBot: expert, no look ahead>"
    with pytest.raises(InputError, match="looks_ahead"):
        CatanBot(looks_ahead=None)
    with pytest.raises(InputError, match="Catanatron saved"):
        BOT.choose({"current_playable_actions": None, "current_color": "RED"})


def test_trades_count_toward_a_turns_four_offers():
    actions = [
        CatanBot().decide({"extends": "catan-turn", "turn": {"trades_made": n}}, "white") for n in (3, 4)
    ]
    assert actions[0]["action"] == "offer" != actions[1]["action"]


def test_the_bot_confirms_a_good_trade_with_the_best_partner():
    def answer(given, asked, takers, bot=CatanBot(), **rivals):  # noqa: B008
        players = {"blue": {"hand": {"ore": 2, "grain": 4, "wool": 1}}} | rivals
        turn = {"offer": swap(given, asked, "blue", takers[0]), "accepted_by": takers}
        return bot.decide(
            {"extends": "catan-beginner", "to_move": "blue", "players": players, "turn": turn}, "blue"
        )

    for leader, other in (("red", "white"), ("white", "red")):
        # The leader gets the worse of two bargains.
        for given, partner in (({"wool": 1}, leader), ({"grain": 2}, other)):
            ahead = {leader: {"knights": 3, "development_cards": 3}}
            action = answer(given, {"ore": 1}, ["red", "white"], **ahead)
            assert action == {"action": "confirm trade", "with": partner}
    assert answer({"ore": 2, "grain": 2}, {"brick": 1}, ["red"]) == {"action": "cancel trade"}
    assert answer({"wool": 1}, {"ore": 1}, ["red"], BOT) == {"action": "cancel trade"}


@pytest.mark.parametrize("strategy", ["random", "greedy", "expert"])
def test_a_draft_by_the_bot_is_legal_at_every_step(strategy):
    seats, bot = ["Ann", "Bo", "Cy"], pickle.loads(pickle.dumps(CatanBot(strategy)))
    position = ISLAND | {"seats": seats, "buildings": [], "roads": []}
    for player in seats + seats[::-1]:
        for key, kind in (("buildings", "settlement"), ("roads", "road")):
            action = bot.decide(position, player)
            assert action.pop("action") == f"build {kind}"
            position[key].append(action | {"player": player} | ({"kind": kind} if key == "buildings" else {}))
    assert bot.decide(position, "Ann") == {"action": "roll"}
    assert sum(boardmath.win_chances(position).values()) == pytest.approx(1)


def test_catanatrons_game_has_the_moves_and_roads_that_it_says():
    saved = json.loads(SAVED.read_bytes())
    board = CATALOG.load(SAVED)
    table = Umpire(setup_of(board))
    theirs = [action[1] for action in saved["current_playable_actions"]]
    ours = [moves.kind_of(move) for move in table.legal()]
    assert len(ours) == len(theirs)
    assert ours.count(moves.ROAD) == theirs.count("BUILD_ROAD") > 0
    assert ours.count(moves.BANK_TRADE) == theirs.count("MARITIME_TRADE") > 0
    assert board.position().road_lengths() == {
        k.lower(): v for k, v in saved["longest_roads_by_player"].items()
    }
    points = [saved["player_state"][f"P{seat}_VICTORY_POINTS"] for seat in range(4)]
    assert table.now["players"]["points"][:4].tolist() == points
    assert boardmath.win_chances(saved) == boardmath.win_chances(SAVED)
    del saved["edges"]
    with pytest.raises(InputError, match="Catanatron saved, but it lacks 'edges'"):
        BOT.decide(saved, "red")


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        (
            {"harbors": [{"hex": [3, 3], "side": "E", "resource": "ore"}]},
            "ore harbor at [3, 3] E isn't on the coast",
        ),
        (
            {"harbors": [{"hex": [1, 1], "side": s, "resource": "3:1"} for s in ("W", "NW")]},
            "shares a corner",
        ),
        ({"harbors": [{"hex": [1, 1], "side": "W", "resource": "gold"}]}, "gold isn't modelled"),
        ({"to_move": "rde"}, "did you mean 'red'"),
        ({"seats": ["red", "white", "blue"]}, "'orange' isn't in `seats`"),
        ({"players": {"red": {"hand": {"ore": 20}}}}, "20 ore, and the game has 19"),
        ({"players": {"red": {"hand": {"ore": -1}}}}, "a whole number of ore"),
        ({"players": {"red": {"hand": {"wood": 1, "lumber": 1}}}}, "lumber is given twice"),
        ({"players": {"red": {"hand": ["ore"]}}}, "such as {ore: 3, grain: 2}"),
        ({"players": {"red": {"hand": 200}}}, "the game has only 95"),
        ({"players": {"red": {"development_cards": {"monopoly": 3}}}}, "3 monopoly cards"),
        ({"players": {"red": {"knights": 3}, "blue": {"knights": 3}}}, "say who has the `largest_army`"),
        ({"players": {"red": {"discard": 3}}}, "a 7 can't cost them 3"),
        ({"longest_road": "blue"}, "blue's longest road is 2 long, and it takes 5"),
        ({"harbors": "none"}, "expected a list of harbors, or `usual`"),
        ({"turn": {"accepted_by": ["white"]}}, "give the `offer` that white has accepted"),
        ({"turn": {"offer": swap({"ore": 1}, {"wool": 1}), "accepted_by": ["red"]}}, "their own offer"),
        (
            {"turn": {"offer": swap({"ore": 1}, {"wool": 1}), "accepted_by": ["blue"]}},
            "blue hasn't the cards",
        ),
        ({"turn": {"move_robber": True, "free_roads": 1}}, "can't be waiting for both"),
        ({"trades": [{"name": "a", "transfers": swap({"ore": 1}, {})}]}, "no gifts"),
        ({"trades": [{"name": "a", "transfers": swap({"ore": 1}, {"ore": 2})}]}, "no like for like"),
        (
            {"trades": [{"name": "a", "transfers": swap({"ore": 5}, {"wool": 1})}]},
            "gives 5 cards, but holds 4",
        ),
        (
            {"to_move": "blue", "trades": [{"name": "a", "transfers": swap({"ore": 1}, {"wool": 1})}]},
            "blue's turn",
        ),
    ],
)
def test_an_illegal_position_is_named(tmp_path, keys, message):
    result = run("advise", written(tmp_path, midgame(**keys)), "--quick")
    assert result.exit_code == 2 and message in result.stderr and "game.yaml" in result.stderr


def test_questions_that_have_no_answer():
    large = {"rows": [["ore 6"] * (9 + row % 2) for row in range(9)]}
    for position, player, message in [
        (red(), "blue", "the next move is red's"),
        (red(hand=4), "red", "needs their hand by resource"),
        (red(points=10), "red", "red has won"),
        (red(), "pink", "isn't playing"),
        (ISLAND | {"to_move": "white"}, "white", "of the draft, red is next, not white"),
        (large, "red", "up to 128 intersections"),
        ("us-classic", "red", "not catan-board"),
    ]:
        with pytest.raises(InputError, match=message):
            BOT.decide(position, player)


def test_advice_on_a_turn_judges_a_plain_bargain(tmp_path):
    trades = [{"name": "steal", "transfers": swap({"wool": 1}, {"ore": 3, "lumber": 2}, "white", "red")}]
    file = written(tmp_path, {"extends": "catan-turn", "players": {"red": {"hand": 5}}, "trades": trades})
    advice = json.loads(run("advise", file, "--games", 40, "--no-search", "--json").stdout)
    (trade,) = advice["trades"]
    assert (
        trade["verdict"] == {"white": "accept", "red": "decline"}
        and trade["transfers"] == trades[0]["transfers"]
    )
    assert sum(each["mean"] for each in trade["win_change"].values()) == pytest.approx(0, abs=1e-6)
    assert max(advice["players"], key=lambda each: each["win_rate"])["name"] == "red"
    assert all(each["ci_low"] <= each["win_rate"] <= each["ci_high"] for each in advice["players"])
    assert sum(advice["plans"][0]["discard"].values()) == 4
    words = run("advise", "catan-turn", "--quick", "--full").stdout
    assert "What to save for" in words and "white gives" in words.partition("Trades")[2]


def test_advice_names_what_it_assumes_and_puts_the_robber_first(tmp_path):
    keys = {"extends": "catan-beginner", "turn": {"move_robber": True}, "players": {"red": {"hand": {}}}}
    words = run("advise", written(tmp_path, keys), "--quick").stdout
    assert "robber is taken to be on the desert" in " ".join(words.split())
    assert "red should move the robber to [" in words and "end the turn" not in words


@pytest.mark.parametrize(
    ("keys", "notes"),
    [
        (ISLAND | {"draft": 4}, ["No harbors are listed, so the beginners' nine are used."]),
        (ISLAND | {"draft": 4, "harbors": "usual"}, []),
        ({"extends": "catan-beginner"}, []),
        (ISLAND | {"draft": 4, "harbors": []}, ["The island has no harbors."]),
    ],
)
def test_advice_speaks_of_harbors_only_if_they_are_left_out_or_there_are_none(tmp_path, keys, notes):
    file = written(tmp_path, keys | {"to_move": "red"})
    advice = json.loads(run("advise", file, "--quick", "--json").stdout)
    assert [note for note in advice["notes"] if "harbors" in note] == notes


def test_advice_in_the_draft_gives_each_seat_distinct_legal_pairs(tmp_path):
    openings = json.loads(run("advise", written(tmp_path, ISLAND), "--quick", "--json").stdout)["openings"]
    best = [each for each in openings if each["rank"] == 1]
    assert [each["seat"] for each in best] == [1, 2, 3, 4] and len(openings) > 8
    for opening in openings:
        who = {"player": opening["player"]}
        buildings = [who | pick["settlement"] | {"kind": "settlement"} for pick in opening["picks"]]
        roads = [who | pick["road"] for pick in opening["picks"]]
        assert len(roads) == 2 and not errors_of(CatanBoard(**ISLAND, buildings=buildings, roads=roads))
        assert 0.1 < opening["win_rate"] <= best[opening["seat"] - 1]["win_rate"] < 0.45


def test_simulate_plays_a_tournament_and_a_position_and_tells_a_game():
    played = json.loads(run("simulate", "catan-strategies", "--games", 20, "--json").stdout)
    assert played.keys() >= {"games", "player_turns", "seconds", "unfinished"}
    assert [each["strategy"] for each in played["players"]] == ["expert", "expert", "greedy", "random"]
    assert sum(each["win_rate"] for each in played["players"][:2]) > 0.7
    assert (
        "after 'lumber for ore'"
        in run("simulate", "catan-turn", "--games", 5, "--trade", "lumber for ore").stdout
    )
    story = run("simulate", "catan-strategies", "--replay", 3).stdout.splitlines()
    assert "build a settlement" in story[0] and " wins with 1" in story[-1]
    first = next(at for at, line in enumerate(story) if line.startswith("Round 1, "))
    assert all(re.fullmatch(r"  .+ has 2 points; \d \w+.*", line) for line in story[first + 1 : first + 5])
    assert any(re.search(r"; .*\d (knight|victory point) cards?\b", line) for line in story)
