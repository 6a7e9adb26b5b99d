import json

import pytest
import yaml

from tests.support import run

QUICK = ["--games", 300, "--max-rounds", 80]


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
    arguments = ["ventnor-for-water-works", "--games", 1000, "--brief", "--no-search"]
    (trade,) = json.loads(advised(*arguments, "--json").stdout)["trades"]
    assert trade["win_change"]["Dog"]["ci_high"] < 0 < trade["win_change"]["Hat"]["ci_low"]
    assert "Ventnor for Water Works: a loss for Dog." in advised(*arguments).stdout
    assert "turn it down" in advised(*arguments, "--player", "dog").stdout.splitlines()[2]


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
    assert "t: a loss for Giver." in advised(path, *QUICK, "--brief").stdout


def test_json_has_the_fixed_keys_and_is_the_same_on_any_threads():
    first, second = (advised("split-orange", *QUICK, "--json", "--threads", n) for n in (1, 3))
    assert first.stdout == second.stdout and "Judging 'both sell'" in first.stderr
    report = json.loads(first.stdout)
    assert all({"name", "win_rate", "race_state"} <= each.keys() for each in report["players"])
    assert isinstance(report["suggestions"], list) and report["position"]["strategies"] == "no-trade"
    trade = report["trades"][0]
    assert trade["transfers"] == [
        {"from": "C", "to": "B", "property": "New York Avenue"},
        {"from": "B", "to": "C", "cash": 250},
    ]
    assert list(trade["win_change"]) == ["A", "B", "C"]
    assert list(trade["win_change"]["A"]) == ["mean", "ci_low", "ci_high"]


def test_the_words_cover_every_part_and_say_how_games_were_played():
    text = " ".join(advised("ventnor-for-water-works", *QUICK, "--strategy", "growth").stdout.split())
    for part in (
        "is the favorite",
        "in reserve",
        "Nash price",
        "pruned",
        "three trades ahead",
        "all at once",
    ):
        assert part in text.replace("no price suits both", "Nash price")
    assert "strategy: growth" in text and "of games hit the 80-round limit" in text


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
