import json
import re

import pytest

from tests.support import run


def results(*arguments):
    done = run("simulate", *arguments, "--json")
    assert done.exit_code == 0
    return json.loads(done.stdout)


def test_a_tournaments_unfinished_games_go_to_the_richest_but_not_outright():
    played = results("four-strategies", "--games", 500, "--max-rounds", 60)
    assert [player["name"] for player in played["players"]] == ["growth", "npv", "trading", "no-trade"]
    assert played["games"] == 500 and played["unfinished"] > 0 and played["seconds"] > 0
    assert sum(player["win_rate"] for player in played["players"]) == pytest.approx(1)
    assert sum(player["outright_win_rate"] for player in played["players"]) == pytest.approx(
        1 - played["unfinished"] / 500
    )
    assert all(player["ci_low"] < player["win_rate"] < player["ci_high"] for player in played["players"])


def test_a_positions_unfinished_games_go_to_the_richest():
    played = results("split-orange", "--games", 300, "--max-rounds", 5)
    assert played["unfinished"] > 0 and played["player_turns"] <= 300 * 5 * 3
    assert sum(player["win_rate"] for player in played["players"]) == pytest.approx(1)


def test_only_the_seed_and_the_trade_change_the_results():
    def players(*options):
        return results("split-orange", "--games", 600, *options)["players"]

    assert players("--threads", 1) == players("--threads", 3) != players("--seed", 0)
    assert players("--trade", "both sell") != players()


def test_a_cluster_gives_the_same_results():
    from distributed import LocalCluster

    arguments = ["split-orange", "--games", 5100, "--max-rounds", 3]
    settings = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=1, processes=False, **settings) as cluster:
        spread = results(*arguments, "--scheduler", cluster.scheduler_address)
    assert spread | {"seconds": 0} == results(*arguments) | {"seconds": 0}


def test_the_table_says_how_many_games_were_cut_short():
    text = run("simulate", "four-strategies", "--games", 20, "--max-rounds", 1).stdout
    assert "Games: 20, with seed 1. 20 (100.0%) reached the limit" in text


def test_a_replay_tells_the_same_game_that_was_counted():
    story = run("simulate", "four-strategies", "--replay", 1).stdout
    (winner,) = [
        player["name"] for player in results("four-strategies", "--games", 1)["players"] if player["win_rate"]
    ]
    assert story.splitlines()[-1].startswith(f"{winner} wins in round")
    assert story.startswith("At the start of round 1\n")
    assert re.search(r"\nRound 1, \S+ \(\$1,500\)\n  \S+ throws \d+", story)
    assert "($-" not in story and "is bankrupt" in story


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["us-classic"], "simulate plays a monopoly-tournament or a monopoly-position"),
        (["split-orange", "--trade", "both sel"], "did you mean 'both sell'"),
        (["four-strategies", "--trade", "x"], "it has none"),
        (["four-strategies", "--games", 0], "--games"),
        (["four-strategies", "--replay", 1, "--json"], "can't go with"),
    ],
)
def test_bad_input_is_explained(arguments, message):
    done = run("simulate", *arguments)
    assert done.exit_code == 2 and message in done.stderr
