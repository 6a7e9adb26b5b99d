import json
import re
from types import SimpleNamespace

import numpy as np
import pytest
import yaml

from boardmath import win_chances
from boardmath.core.intervals import Estimate
from boardmath.monopoly.advice.advice import MonopolyAdvice
from boardmath.monopoly.advice.printing.phrases import estimated_payment
from boardmath.monopoly.engine.config.position import Transfer
from boardmath.monopoly.engine.simulator import Simulator
from tests.monopoly.advice.positions import player, position
from tests.monopoly.engine.boards import builtin
from tests.support import run

QUICK = ["--games", 300, "--max-rounds", 80, "--strategy", "no-trade"]


def advised(*arguments):
    result = run("advise", *arguments)
    assert result.exit_code == 0, result.output
    return result


def written(folder, players, **keys):
    path = folder / "game.yaml"
    path.write_text(
        yaml.safe_dump({"type": "monopoly-position", "board": "us-classic", "players": players} | keys)
    )
    return path


def test_ventnor_for_water_works_is_a_loss_for_the_giver():
    arguments = ["ventnor-for-water-works", "--games", 60_000, "--brief", "--no-search"]
    (trade,) = json.loads(advised(*arguments, "--json").stdout)["trades"]
    assert trade["win_change"]["Dog"]["ci_high"] < 0 < trade["win_change"]["Hat"]["ci_low"]
    assert trade["verdict"] == {"Dog": "decline", "Hat": "accept"}
    assert "Dog should decline" in advised(*arguments, "--player", "dog").stdout


def test_it_is_a_loss_in_a_bare_position_too(tmp_path):
    players = [
        {"name": "Giver", "cash": 1500, "owns": {"Ventnor": 0}},
        {"name": "Taker", "cash": 1500, "owns": {"Atlantic": 0, "Marvin": 0, "Water Works": 0}},
        {"name": "Third", "cash": 1500},
    ]
    transfers = [
        {"from": "Giver", "to": "Taker", "property": "Ventnor"},
        {"from": "Taker", "to": "Giver", "property": "Water Works"},
        {"from": "Taker", "to": "Giver", "cash": 110},
    ]
    path = written(tmp_path, players, trades=[{"name": "t", "transfers": transfers}])
    assert "t: Giver should decline" in advised(path, "--quick").stdout


def test_a_gain_within_the_error_is_too_close_to_call(tmp_path):
    players = [{"name": name, "cash": 1500} for name in ("Ann", "Bob", "Cy")]
    transfers = [{"from": "Ann", "to": "Bob", "cash": 1}]
    path = written(tmp_path, players, trades=[{"name": "t", "transfers": transfers}])
    assert "t: For Ann it is too close to call" in advised(path, "--quick").stdout


@pytest.mark.parametrize(
    ("price", "said"),
    [
        ((300, 280, 380), "A pays $300 (likely $280 to $380)"),
        ((-300, -380, -280), "B pays $300 (likely $280 to $380)"),
        ((-20, -60, 30), "B pays $20 (likely −$30 to $60)"),
    ],
)
def test_a_prices_interval_is_in_its_payers_money(price, said):
    advice = MonopolyAdvice(position(player(5), player(5), games=1))
    sale = SimpleNamespace(buyer=0, seller=1, stated=0, curve=[-999, 999])
    assert estimated_payment(advice, sale, Estimate(*price)) == said


def test_json_has_the_fixed_keys_and_is_the_same_on_any_threads():
    first, second = (advised("split-orange", *QUICK, "--json", "--threads", n) for n in (1, 3))
    assert first.stdout == second.stdout
    report = json.loads(first.stdout)
    assert all({"name", "win_rate", "race_state"} <= each.keys() for each in report["players"])
    assert isinstance(report["suggestions"], list) and report["position"]["strategies"] == "no-trade"
    trade = report["trades"][0]
    assert trade["transfers"] == [
        {"from": "C", "to": "B", "property": "New York Avenue"},
        {"from": "B", "to": "C", "cash": 250},
    ]
    assert list(trade["win_change"]) == ["A", "B", "C"]
    assert list(trade["win_change"]["A"]) == ["mean", "ci_low", "ci_high", "range", "by_way"]


@pytest.fixture(scope="module")
def words():
    return " ".join(
        advised("ventnor-for-water-works", *QUICK, "--strategy", "growth", "--full").stdout.split()
    )


def test_the_words_cover_every_part_and_say_how_games_were_played(words):
    for part in "What to do now", "in reserve", "pruned", "three trades ahead", "all at once":
        assert part in words
    assert "strategy: growth" in words and "whole games hit the 80-round limit" in words


def test_both_sides_gain_at_the_nash_price_in_other_games(words):
    price = int(re.search(r"At the Nash price, Hat pays \$(\d+) ", words)[1])
    position = builtin("ventnor-for-water-works")
    deeds = [each for each in position.trades[0].transfers if each.property]
    simulator = Simulator(position.board, ["growth"] * 4, 80)

    def wins(transfers):
        winners = simulator.play(position.after(transfers).state(), 20_000, seed=99)["winner"]
        return np.bincount(winners)[[position.player_index(name) for name in ("Dog", "Hat")]]

    before = wins([])

    def both_gain(cash):
        return (wins([*deeds, Transfer(giver="Hat", to="Dog", cash=cash)]) > before).all()

    assert both_gain(price) and not both_gain(price // 3)


def test_by_default_experts_play_on_and_every_figure_has_its_range():
    first, second = (
        advised("ventnor-for-water-works", "--games", 500, "--json", "--threads", n) for n in (1, 2)
    )
    assert first.stdout == second.stdout
    report = json.loads(first.stdout)
    assert report["position"]["strategies"] == "expert" and report["position"]["short_rounds"]
    for each in report["players"]:
        assert each["win_range"][0] <= each["win_rate"] <= each["win_range"][1] != each["win_range"][0]
        assert (each["race_state"] == "ahead") == (
            each["win_rate"] == max(p["win_rate"] for p in report["players"])
        )
    for trade in report["trades"] + report["suggestions"]:
        assert all(
            c["range"] == [min(c["by_way"].values()), max(c["by_way"].values())]
            for c in trade["win_change"].values()
        )
        assert set(trade["verdict"].values()) <= {"accept", "decline", "depends", "close"}
    denials = {(each["property"], each["opponent"]): each["denial_ept"] for each in report["denial_values"]}
    assert denials["Ventnor Avenue", "Hat"] > 0 == denials["Ventnor Avenue", "Car"]


def test_quick_advice_agrees_with_win_chances_and_covers_what_is_at_hand(tmp_path):
    oranges = dict.fromkeys(["St. James", "Tennessee", "New York"], 4)
    players = [
        {"name": "Ann", "cash": 900, "in_jail": True, "owns": ["Park Place", "Boardwalk"]},
        {"name": "Bob", "cash": 400, "at": "Illinois", "owns": oranges},
        {"name": "Cy", "cash": 700, "owns": ["Kentucky", "Indiana"]},
    ]
    path = written(tmp_path, players, to_move="Ann")
    report = json.loads(advised(path, "--quick", "--json").stdout)
    assert {each["name"]: each["win_rate"] for each in report["players"]} == pytest.approx(win_chances(path))
    opening = " ".join(" ".join(advised(path, "--quick").stdout.splitlines()[:10]).split())
    assert "Bob is the favorite" in opening and "Ann should stay in jail; build up to" in opening
    assert "Bob should pay up to $" in advised(path, "--quick", "--player", "Bob").stdout


def test_a_trade_is_priced_after_a_plan_that_needs_the_same_cash(tmp_path):
    def answer(cash, houses, price, *options):
        owns = dict(zip(["Oriental", "Vermont", "Connecticut"], houses, strict=True))
        players = [
            {"name": "Ann", "cash": cash, "at": 20, "owns": owns | {"St. James": 0, "Tennessee": 0}},
            {"name": "Bob", "cash": 600, "owns": {"Kentucky": 1, "Indiana": 1, "Illinois": 1, "Reading": 0}},
            {"name": "Cy", "cash": 350, "in_jail": True, "owns": ["Park Place", "Boardwalk", "New York"]},
        ]
        players[0]["strategy"] = {"strategy": "expert", "reserve": 700}  # so that the plan is a clear gain
        sale = [
            {"from": "Cy", "to": "Ann", "property": "New York"},
            {"from": "Ann", "to": "Cy", "cash": price},
        ]
        path = written(tmp_path, players, to_move="Ann", trades=[{"name": "t", "transfers": sale}])
        return advised(path, "--no-search", "--brief", *options).stdout

    report = json.loads(answer(900, [2, 2, 2], 200, "--json"))
    built = [step["property"] for step in report["moves"][0]["steps"]]
    houses = [2 + built.count(f"{name} Avenue") for name in ("Oriental", "Vermont", "Connecticut")]
    levels = ["hotel" if each == 5 else each for each in houses]
    (by_hand,), (trade,) = (
        json.loads(answer(900 - 50 * len(built), levels, 200, "--json"))["trades"],
        report["trades"],
    )
    first, later, expected = (
        each["win_change"]["Ann"]["mean"] for each in (trade, trade["after_plan"], by_hand)
    )
    assert later == pytest.approx(expected, abs=0.02) and abs(later - first) > 0.02
    assert "After the plan:" in " ".join(answer(900, [2, 2, 2], 200).split())
    assert "The plan rules it out" in " ".join(answer(900, [2, 2, 2], 850).split())


def test_the_verdict_turns_at_the_price_that_it_names(tmp_path):
    def sale(price):
        players = [
            {"name": "Ann", "cash": 300, "owns": {"New York": 0, "Park Place": 0, "Boardwalk": 0}},
            {"name": "Bob", "cash": 1500, "owns": ["St. James", "Tennessee"]},
            {"name": "Cy", "cash": 900, "owns": dict.fromkeys(["Oriental", "Vermont", "Connecticut"], 3)},
        ]
        transfers = [
            {"from": "Ann", "to": "Bob", "property": "New York"},
            {"from": "Bob", "to": "Ann", "cash": price},
        ]
        path = written(tmp_path, players, trades=[{"name": "t", "transfers": transfers}])
        return json.loads(advised(path, "--brief", "--no-search", "--json").stdout)["trades"][0]

    turn = sale(200)["turns_at"]["Ann"]
    assert (turn["from"], turn["to"]) == ("Bob", "Ann")
    verdicts = [sale(turn["cash"] + more)["verdict"]["Ann"] for more in (-300, 0, 300)]
    assert verdicts == ["decline", "close", "accept"]


def test_where_the_evaluator_is_wrong_it_says_so_and_plays_to_the_end(tmp_path):
    # A card that ruins builders is nothing that the evaluator is told about.
    decks = {"chest": [{"action": "repairs", "per_house": 900, "per_hotel": 4000}]}
    (tmp_path / "storms.yaml").write_text(
        yaml.safe_dump({"type": "monopoly-board", "extends": "us-classic", "decks": decks})
    )
    oranges = dict.fromkeys(["St. James", "Tennessee", "New York"], 4)
    players = [
        {"name": "A", "cash": 900, "owns": oranges},
        {"name": "B", "cash": 900},
        {"name": "C", "cash": 900},
    ]
    arguments = written(tmp_path, players, board="storms"), "--games", 4000, "--brief", "--no-search"
    assert "The evaluator disagrees" in advised(*arguments).stdout
    settings = json.loads(advised(*arguments, "--json").stdout)["position"]
    assert settings["disagreement"] > 0.1 and settings["short_rounds"] is None


def test_two_players_are_told_that_no_trade_helps_both(tmp_path):
    path = written(tmp_path, [{"name": "A", "cash": 5, "owns": {"Med": 0}}, {"name": "B", "cash": 5}])
    assert "no trade can help both" in advised(path, *QUICK).stdout


def test_precision_narrows_every_interval():
    report = json.loads(
        advised("split-orange", *QUICK, "--precision", 0.03, "--brief", "--no-search", "--json").stdout
    )
    assert all(c["ci_high"] - c["ci_low"] <= 0.06 for t in report["trades"] for c in t["win_change"].values())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["us-classic"], "advise needs a monopoly-position"),
        (["split-orange", "--quick", "--precision", 0.01], "give only one"),
        (["split-orange", "--player", "Zed"], "there is no player 'Zed'"),
        (["split-orange", "--precision", "0.5"], "half a point is 0.005"),
        (["split-orange", "--precision", "nan"], "half a point is 0.005"),
        (["split-orange", "--games", 10**7, "--max-rounds", 10**4], "the limit is"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    result = run("advise", *arguments)
    assert result.exit_code == 2 and message in result.stderr


def test_an_impossible_position_is_named(tmp_path):
    players = [{"name": name, "cash": 5, "owns": {"Baltic": 0}} for name in "AB"]
    result = run("advise", written(tmp_path, players))
    assert result.exit_code == 2 and "Baltic Avenue is owned twice" in result.stderr


def test_the_answer_fits_a_screen_and_the_articles_measures_are_in_full(monkeypatch):
    monkeypatch.setenv("COLUMNS", "110")
    plain, full = (advised("split-orange", "--quick", *more).stdout for more in ([], ["--full"]))
    assert len(plain.splitlines()) <= 32 and "Why: " in plain
    for measure in "NPV", "N-body", "being caught", "pruned":
        assert measure in full and measure not in plain
    assert full.startswith(plain.partition("From ")[0])


def test_an_early_leader_with_a_low_ceiling_is_being_caught():
    game = position(
        player(100, houses={"Med": 5, "Baltic": 5}),
        player(3000, "Park Place", "Boardwalk"),
        player(100),
        games=200,
    )
    assert MonopolyAdvice(game).race_states == ["being_caught", "ahead", "behind"]


def test_a_prisoner_who_could_not_raise_the_fine_is_told_so(tmp_path):
    ann = {"name": "Ann", "cash": 0, "in_jail": True, "jail_cards": 1}
    path = written(tmp_path, [ann, {"name": "Bob", "cash": 100}], to_move="Ann")
    words = " ".join(advised(path, "--quick").stdout.split())
    assert "use a card to leave jail" in words and "couldn't raise the $50 fine" in words


def test_the_short_answer_says_when_the_round_limit_decides_many_games(tmp_path):
    path = written(tmp_path, [{"name": "Ann", "cash": 9000}, {"name": "Bob", "cash": 9000}], max_rounds=20)
    assert "hit the 20-round limit" in " ".join(advised(path, "--quick", "--no-search").stdout.split())
