"""Games that Catanatron saved.

Each of `catanatron-saves.json.xz` is named for the release or commit that wrote it. Its `state` was taken
from Catanatron's engine at that moment, and isn't in the save.
"""

import copy
import json
import lzma
from pathlib import Path

import pytest

import boardmath
from boardmath import CatanBot, InputError
from boardmath.catan.board.catanatron.island import island_of
from boardmath.catan.board.terrain import RESOURCES
from boardmath.catan.engine.cards import unpacked
from boardmath.catan.engine.from_board import setup_of
from boardmath.games import CATALOG
from tests.support import problems_of, run

HERE = Path(__file__).parent
GAMES = json.loads(lzma.decompress((HERE / "catanatron-saves.json.xz").read_bytes()))
BOT = CatanBot()


def saved(name):
    return copy.deepcopy(GAMES[name]["saved"])


def decision(game, bot=BOT):
    return bot.decide(game, game["current_color"])


def seat_key(game, key, color=None):
    return f"P{game['colors'].index(color or game['current_color'])}_{key}"


def advised(folder, game, *options):
    (file := folder / "game.json").write_text(json.dumps(game), encoding="utf-8")
    return run("advise", file, "--quick", *options)


def test_a_save_of_the_release_is_advised():
    result = run("advise", HERE / "catanatron-3.2.1.json", "--quick")
    assert result.exit_code == 0 and "red should roll the dice" in result.stdout
    assert "doesn't save its settings" in result.stderr and "offer for red" not in result.stdout


@pytest.mark.parametrize("name", [name for name in GAMES if "state" in GAMES[name]])
def test_a_save_is_read_as_the_engine_had_it(name):
    game, true = saved(name), GAMES[name]["state"]
    board = CATALOG.load_values(game)
    state, turn, seats = setup_of(board).state, board.turn, len(game["colors"])
    assert [each.severity for each in problems_of(board)] == ["notice"]
    assert board.names_in_play[state["mover"]] == true["mover"]
    assert [list(unpacked(int(state[pile]))) for pile in ("bank", "deck")] == [true["bank"], true["deck"]]
    assert state["players"]["to_discard"][:seats].tolist() == true["to_discard"]
    assert (turn.free_roads, state["offers"]) == (true["free_roads"], true["offers"])
    assert list(turn.accepted_by) == true["accepted_by"]
    bought = board.standing(board.mover).just_bought
    assert bought == {card: true["bought"].get(card, 0) for card in bought}
    points = [game["player_state"][f"P{seat}_VICTORY_POINTS"] for seat in range(seats)]
    assert state["players"]["points"][:seats].tolist() == points


@pytest.mark.parametrize("name", GAMES)
def test_every_moment_is_advised(tmp_path, name):
    result = advised(tmp_path, saved(name), "--json")
    assert sum(each["win_rate"] for each in json.loads(result.stdout)["players"]) == pytest.approx(1)


@pytest.mark.parametrize("version", ["3.2.1", "41ba0db"])
def test_an_earlier_seat_discards_before_the_mover(version):
    game, true = saved(f"{version}: discards"), GAMES[f"{version}: discards"]["state"]
    assert game["colors"].index(game["current_color"]) < game["colors"].index(true["mover"].upper())
    for color, due in zip(game["colors"], true["to_discard"], strict=True):
        assert not due or sum(BOT.decide(game, color)["cards"].values()) == due


def test_the_bot_never_repeats_an_offer_that_the_table_refused(tmp_path):
    game, offers = saved("41ba0db: about to offer"), []
    mover = game["current_color"]
    while (action := decision(game))["action"] == "offer":
        counts = [each["cards"].get(kind, 0) for each in action["transfers"] for kind in RESOURCES]
        assert counts not in offers and len(offers) < 4
        offers.append(counts)
        game["action_records"] += [[[mover, "OFFER_TRADE", counts], None]]
        game["action_records"] += [
            [[c, "REJECT_TRADE", [*counts, 0]], None] for c in game["colors"] if c != mover
        ]
    assert len(offers) > 1
    for each in json.loads(advised(tmp_path, game, "--json", "--player", mover).stdout)["suggestions"]:
        assert [one["cards"].get(kind, 0) for one in each["transfers"] for kind in RESOURCES] not in offers


def test_the_bot_makes_no_offer_where_there_are_no_trades():
    game = saved("41ba0db: about to offer")
    game["actions"] = [each[0] for each in game.pop("action_records") if "_TRADE" not in each[0][1]]
    game["player_state"] = {key: n for key, n in game["player_state"].items() if "OWNED_AT_START" not in key}
    assert decision(game) == decision(game, CatanBot(trades=False))


def test_the_bot_answers_each_prompt_of_a_trade(tmp_path):
    assert decision(saved("41ba0db: offer"))["action"] in ("accept", "decline")
    assert decision(saved("41ba0db: own offer")) == {"action": "decline"}
    game = saved("41ba0db: confirm")
    (trade,) = json.loads(advised(tmp_path, game, "--json").stdout)["trades"]
    assert trade["verdict"].keys() == {"blue", "orange"}
    generous = copy.deepcopy(game)
    generous["current_playable_actions"][-1][2][:5] = 0, 2, 0, 1, 2  # its whole hand, for one wool
    assert decision(generous) == {"action": "cancel trade"}
    game["player_state"][seat_key(game, "ORE_IN_HAND", "ORANGE")] = 3
    game["current_playable_actions"][-1][2][9] = 3  # it now asks for three ore as well
    assert decision(game) == {"action": "confirm trade", "with": "orange"}
    assert decision(game, CatanBot(trades=False)) == {"action": "cancel trade"}


def test_the_bot_plays_only_a_card_that_is_listed():
    game = saved("3.2.1: monopoly before the roll")
    game["player_state"] |= {seat_key(game, "ORE_IN_HAND", color): 4 for color in game["colors"]}
    bots = [CatanBot(strategy) for strategy in ("expert", "greedy", "random")]
    for wool in range(6):
        game["player_state"][seat_key(game, "SHEEP_IN_HAND")] = wool
        assert {decision(game, bot)["action"] for bot in bots} <= {"roll", "play knight"}


def test_a_friendly_robber_goes_only_where_it_is_let():
    game = saved("41ba0db: friendly robber")
    assert CATALOG.load_values(game).robber.friendly
    land = [(z, x) for z in range(-2, 3) for x in range(-2, 3) if abs(x + z) <= 2]
    cells = dict(zip(land, CATALOG.load_values(game).island().shape.cells, strict=True))
    for only in game["current_playable_actions"]:
        x, _, z = only[2][0]
        assert tuple(decision(game | {"current_playable_actions": [only]})["hex"]) == cells[z, x]


def test_longest_road_stays_where_catanatron_has_it():
    game = saved("41ba0db: its own longest road")
    board = CATALOG.load_values(game)
    assert [each.points for each in board.position().players] == [
        game["player_state"][seat_key(game, "VICTORY_POINTS", color)] for color in game["colors"]
    ]
    assert any("measures some roads its own way" in each.message for each in problems_of(board))


def test_a_finished_game_has_its_winner_and_another_goal_is_refused():
    game = saved("3.2.1: end")
    assert boardmath.win_chances(game)[game["winning_color"].lower()] == 1
    for other in (game | {"winning_color": None}, saved("3.2.1: robber") | {"winning_color": "RED"}):
        with pytest.raises(InputError, match="isn't played to 10 points"):
            boardmath.win_chances(other)
        assert boardmath.analyze(other).table("catan.players").height


def test_another_discard_limit_gets_moves_but_no_chances():
    game = saved("3.2.1: discards")
    for kind in ("WOOD", "BRICK", "SHEEP", "WHEAT", "ORE"):
        game["player_state"][seat_key(game, f"{kind}_IN_HAND")] = 4 * (kind == "WOOD")
    assert decision(game) == {"action": "discard", "cards": {"lumber": 2}}
    with pytest.raises(InputError, match="discard limit isn't 7"):
        boardmath.win_chances(game)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda game: game.update(current_prompt="MOVE_PIRATE"), "current_prompt is 'MOVE_PIRATE'"),
        (lambda game: game.pop("actions"), "it lacks 'action_records'"),
        (lambda game: game["tiles"][0]["tile"].update(type="GOLD"), "a tile of type 'GOLD'"),
        (lambda game: game["tiles"][19]["tile"].update(resource="FISH"), "a resource 'FISH'"),
        (lambda game: game["player_state"].update(P0_VICTORY_POINTS=9), "VICTORY_POINTS are 9"),
        (lambda game: game["player_state"].update(P1_CITIES_AVAILABLE=9), "9 cities in all"),
        (lambda game: game["player_state"].update(P0_PLAYED_VICTORY_POINT=1), "victory_point cards"),
    ],
)
def test_what_cannot_be_used_is_an_error(tmp_path, change, words):
    change(game := saved("3.2.1: robber"))
    result = advised(tmp_path, game)
    assert result.exit_code == 2 and words in result.stderr


def test_an_unknown_key_is_named(tmp_path):
    game = saved("3.2.1: robber") | {"pirate": [0, 0, 0]}
    game["player_state"]["P0_SHIPS"] = 2
    assert "warning: passed over 'pirate' and 'P0_SHIPS'" in advised(tmp_path, game).stderr


def chosen(game):
    return game["current_playable_actions"][BOT.choose(game)][1:]


@pytest.mark.parametrize("name", [name for name in GAMES if not GAMES[name]["saved"]["winning_color"]])
def test_the_bot_chooses_a_listed_action_wherever_it_stands_in_the_list(name):
    game = saved(name)
    first = chosen(game)
    game["current_playable_actions"].reverse()
    assert chosen(game) == first or first[0] == chosen(game)[0] == "DISCARD_RESOURCE"


def test_a_chosen_place_is_the_one_that_the_bot_decides_on():
    """Each is found again by building there in the save, and reading that."""
    kinds = []
    for name in GAMES:
        game = saved(name)
        kind, what = ("", None) if game["winning_color"] else chosen(game)
        if kind not in ("BUILD_ROAD", "BUILD_SETTLEMENT"):
            continue
        action, before = decision(game, CatanBot(trades=False)), island_of(game)
        shape = CATALOG.load_values(game).island().shape
        if kind == "BUILD_ROAD":
            next(each for each in game["edges"] if each["id"] == sorted(what))["color"] = "RED"
            key, part, locate = "roads", "side", shape.side
        else:
            game["nodes"][str(what)] |= {"color": "RED", "building": "SETTLEMENT"}
            key, part, locate = "buildings", "corner", shape.corner
        (new,) = (each for each in island_of(game)[key] if each not in before[key])
        assert locate(tuple(new["hex"]), new[part]) == locate(tuple(action["hex"]), action[part])
        kinds.append(kind)
    assert kinds


def test_choosing_refuses_what_is_not_a_save_and_an_action_that_is_not_listed():
    with pytest.raises(InputError, match="a game that Catanatron saved"):
        BOT.choose({"extends": "catan-beginner"})
    game = saved("41ba0db: discards")
    game["current_playable_actions"] = [[game["current_color"], "END_TURN", None]] * 2
    with pytest.raises(InputError, match=r"would discard .* isn't listed"):
        BOT.choose(game)
