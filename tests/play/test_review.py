"""`boardmath review`, and the tables that reviewed tournaments fill."""

import json
from collections import defaultdict

import numpy as np
import pytest

from boardmath import Game
from boardmath.dataset.results import Results
from boardmath.games import CATALOG
from boardmath.play.registration import story_of
from boardmath.play.review import judging
from boardmath.play.tournaments import Reviewed
from tests.catan.board.test_catanatron import GAMES
from tests.play.games import BOARDS, at_random, experts_record, played_out, saved, short_of_houses, until
from tests.play.test_records import RELEASED
from tests.support import run


def reviewed(record, folder, *options):
    result = run("review", saved(record, folder), "--json", *options)
    assert not result.exit_code, result.stderr
    return json.loads(result.stdout)


def worst(found):
    return next(each for each in found["decisions"] if each["number"] == found["costliest"][0])


def test_it_finds_deeds_and_cash_given_away(tmp_path):
    game = until(Game("split-orange", seed=2), "business")
    while not game.question.get("may_offer"):
        game.play(game.hint())
    giver, players = game.player, {each["name"]: each for each in game.position()["players"]}
    taker, number = next(name for name in players if name != giver), len(game.record()["moves"]) + 1
    gifts = [
        {"from": giver, "to": taker, "property": deed}
        for deed, houses in players[giver]["owns"].items()
        if not houses
    ]
    game.play(
        {
            "action": "offer",
            "transfers": [*gifts, {"from": giver, "to": taker, "cash": players[giver]["cash"]}],
        }
    )
    game.play({"action": "accept"})
    found = worst(reviewed(played_out(game, most=60).record(), tmp_path))
    assert (found["number"], found["player"], found["mistake"]) == (number, giver, "very bad")
    assert found["why"] and "offer" not in [move["action"] for move in found["best_moves"]]


def test_a_run_of_building_is_one_decision_though_rivals_are_asked_to_claim():
    game = short_of_houses()
    for deed in "St. James Place", "Tennessee Avenue", "New York Avenue":
        game.play({"action": "build", "property": deed})
        assert (game.player, game.question["kind"]) == ("B", "claim")
        game.play({"action": "pass"})
    game.play({"action": "done"})
    assert [(each.number, each.script["count"]) for each in story_of(game.record()).scenes] == [(1, 4)]


def test_the_better_bid_is_never_below_what_the_deed_could_be_mortgaged_for(tmp_path):
    game = until(Game("us-classic", seed=4), "buy")
    game.play({"action": "pass"})
    while game.question["kind"] == "auction":
        game.play({"action": "bid", "amount": min(1400, game.question["most"])})
    found = reviewed(game.record(), tmp_path)["decisions"]
    bids = [each["best_moves"][0] for each in found if each["played"].startswith("bid")]
    prices = {deed.name: deed.price for deed in CATALOG.builtin("us-classic").deeds().values()}
    assert all(each["amount"] >= prices[each["property"]] // 2 for each in bids)
    assert bids


def test_it_finds_a_settlement_on_the_worst_corner(tmp_path):
    game = played_out(Game("catan-beginner", ["a", "b", "c"], seed=2), most=2)
    game.play({"action": "build settlement", "hex": [1, 2], "corner": "N"})
    found = worst(reviewed(played_out(game, most=40).record(), tmp_path))
    assert (found["number"], found["player"], found["kind"]) == (3, "b", "the opening")
    assert found["loss"] > 0.08 and found["best_moves"][0]["action"] == "build settlement"


@pytest.mark.parametrize("board", BOARDS)
def test_the_figures_agree_with_each_other_and_with_the_words(board, tmp_path):
    record = played_out(Game(board, seed=5), at_random(5), most=60).record()
    found = reviewed(record, tmp_path)
    for player in found["players"]:
        own = [each["loss"] for each in found["decisions"] if each["player"] == player["name"]]
        assert player["error_rate"] == pytest.approx(np.mean(own))
    for each in found["decisions"]:
        assert sum(each["chances"].values()) == pytest.approx(1, abs=0.02)
        assert record["moves"][each["number"] - 1]["player"] == each["player"]
        assert bool(each["mistake"]) == (each["loss"] >= 0.02 and each["loss"] > each["margin"])
    words = " ".join(run("review", tmp_path / "game.json").stdout.split())
    assert len(found["costliest"]) == 3 and f"It was better to {worst(found)['best']}." in words
    name = found["players"][1]["name"]
    alone = reviewed(record, tmp_path, "--player", name.upper(), "--threads", 1)
    assert alone["decisions"] == [each for each in found["decisions"] if each["player"] == name]


@pytest.mark.parametrize(
    ("board", "strategies", "games"),
    [
        ("us-classic", ["expert", "trading", "no-trade"], 36),
        ("catan-random", ["expert", "greedy", "random"], 3),
    ],
)
def test_stronger_players_have_lower_error_rates(board, strategies, games, monkeypatch):
    """At a small effort. `benchmarks/review.py` measures it at the usual one."""
    monkeypatch.setattr(judging, "MOST_EFFORT", 4.0)
    monkeypatch.setattr(judging, "MOST_READINGS", 1)
    losses = defaultdict(list)
    for seed in range(games):
        seated = strategies[seed % 3 :] + strategies[: seed % 3]
        game = played_out(Game(board, seated, seed + 1), lambda game: game.hint(game.player), most=500)
        for each in judging.review(story_of(game.record())).decisions:
            losses[each.player].append(each.loss)
    rates = [np.mean(losses[each]) for each in strategies]
    assert rates == sorted(rates)


@pytest.mark.parametrize("board", BOARDS)
def test_luck_adds_up_to_nothing_averages_nothing_and_goes_with_winning(board):
    stories = [story_of(played_out(Game(board, 3, seed)).record()) for seed in range(24)]
    luck = np.array([list(each.luck.values()) for each in stories])
    assert luck.sum(axis=1) == pytest.approx(0, abs=0.01)
    assert (np.abs(luck.mean(axis=0)) < 3 * luck.std(axis=0) / np.sqrt(len(luck))).all()
    assert np.mean([each.luck[each.winner] for each in stories]) > 0.25


def test_a_loss_does_not_depend_on_a_card_that_the_player_could_not_see():
    record = experts_record("catan-random")
    place = next(at for at, move in enumerate(record["moves"]) if move.get("card") == "knight")
    buyer, moves = record["moves"][place]["player"], record["moves"][: place + 45]
    moves = moves[
        : next(
            (at for at, move in enumerate(moves) if at > place and move["action"].startswith("play")), None
        )
    ]
    found = []
    for card in "knight", "victory_point":
        moves[place] = moves[place] | {"card": card}
        story = story_of(record | {"moves": moves, "winner": None})
        later = [
            each for each in story.scenes if each.number > place + 1 and each.names[each.player] != buyer
        ]
        found.append([(weighed := story.critic().weigh(each, 4, 1)) and weighed.lead for each in later])
    assert found[0] == found[1] and any(found[0])


@pytest.mark.parametrize("name", GAMES)
def test_catanatrons_saves_replay_to_their_last_move(name):
    save = GAMES[name]["saved"]
    story = story_of(save)
    assert story.names == tuple(each.lower() for each in save["colors"])
    assert story.scenes and not story.notes


def test_a_save_is_reviewed_and_a_wrong_move_in_it_is_named(tmp_path):
    save = json.loads(json.dumps(GAMES["3.2.1: robber"]["saved"]))
    assert len(reviewed(save, tmp_path)["decisions"]) >= 2 * len(save["colors"])
    save["actions"][2][2] = save["actions"][0][2]
    assert "move 3: " in run("review", saved(save, tmp_path)).stderr


@pytest.mark.parametrize("name", [name for name, each in RELEASED.items() if "moments" in each["record"]])
def test_a_followed_game_of_format_1_is_reviewed(name, tmp_path):
    found = reviewed(RELEASED[name]["record"], tmp_path)
    assert found["decisions"] and any(each["luck"] for each in found["players"])


@pytest.mark.parametrize("game", ["monopoly", "catan"])
def test_a_puzzles_best_move_can_be_played_and_is_no_mistake_on_other_dice(game):
    config = CATALOG.builtin(f"{game}-lessons").model_copy(update={"review": Reviewed(games=2, puzzles=4)})
    results = Results(config)
    tables = [each for each in results.tables() if each.name.endswith(("puzzles", "costs"))]
    puzzles = results.rows(next(each for each in tables if each.name.endswith("puzzles"))).to_dicts()
    assert puzzles
    for row in puzzles:
        posed = Game(json.loads(row["record"]))
        number = len(posed.record()["moves"]) + 1
        assert posed.player == row["player"]
        posed.play(json.loads(row["best_moves"])[0])
        story = story_of(posed.record())
        scene = next(each for each in story.scenes if each.number == number)._replace(may_offer=False)
        weighed = story.critic().weigh(scene, 16, 77)
        assert not weighed or not weighed.grade
