"""What the network is told, what it remembers, and what it is taught."""

from dataclasses import replace

import numba
import numpy as np
import pytest

from boardmath.catan.engine import state as phases
from boardmath.catan.engine.cards import KINDS, one, packed
from boardmath.catan.engine.simulator import dealt_setup
from boardmath.catan.engine.umpire import Umpire
from boardmath.catan.evaluator import network
from boardmath.catan.evaluator.training.looking_ahead import labels_of, marks_of
from boardmath.catan.evaluator.weights import Row
from boardmath.core.bits import copy_record
from boardmath.core.records import dtype_of
from tests.catan.boards import builtin


def moments(count, turn):
    for number in range(1, count + 1):
        table = Umpire(dealt_setup(builtin("catan-random"), number, 4))
        if table.play_until(phases.BEFORE_ROLL, turn, 11, number):
            table.now["players"]["hidden"], table.now["players"]["shows_cards"] = 0, True
            yield table


def inputs(table, seat):
    table.chances_now()
    return table.game["mind"]["scene"]["seats"]["row"][seat].view(dtype_of(Row))["hand"]


def test_a_roll_that_is_counted_as_winning_does_win():
    gaps = []
    for table in moments(400, 58):
        me, start = int(table.now["mover"]), table.snapshot()
        counted = float(inputs(table, me)["wins_on_a_roll"])
        if counted:
            turn = int(table.now["turns"])
            ahead = Umpire(start, stop_phase=phases.BEFORE_ROLL, stop_turn=turn + 1)
            gaps.append(ahead.play(100, 1)["finished"].mean() - counted)
    # Trades and steals add other ways, and the last road may not lead to the last site.
    assert len(gaps) > 15 and np.mean(np.array(gaps) > -0.1) > 0.8


def test_an_empty_deck_promises_no_points():
    for table in moments(5, 40):
        table.now["deck"] = packed([3, 2, 0, 0, 1])
        assert (inputs(table, 0)["point_odds"], inputs(table, 0)["knight_odds"]) == pytest.approx(
            (1 / 3, 1 / 2)
        )
        table.now["deck"] = 0
        assert inputs(table, 0)["point_odds"] == inputs(table, 0)["points_in_deck"] == 0


@numba.njit
def both_scores(games, me, roller):
    game = games[0]
    remembered = network.score(game, game.now, game.mind.scene, me, roller)
    copy_record(game.mind.trial, game.mind.scene)
    unknown = game.mind.trial.seats[me].setting + np.uint64(1)
    return remembered, network.score_afresh(game, game.now, game.mind.trial, me, roller, unknown)


def test_what_is_remembered_of_roads_and_sites_never_changes_a_chance():
    for number in range(1, 5):
        setup = dealt_setup(builtin("catan-random"), number, 4)
        table, fresh = Umpire(setup, is_marking=True), Umpire(setup)
        table.play(1, 12, number)
        states = marks_of(table)["state"].copy()
        states["players"]["hidden"], states["players"]["shows_cards"] = 0, True
        assert len(states) > 30
        for at, chances in enumerate(marks_of(table)["chances"]):
            fresh.start_from(replace(setup, states=states[at : at + 1]))  # which forgets everything
            assert fresh.chances_now().tolist() == chances[:4].tolist()


def test_a_remembered_score_is_the_one_that_would_be_worked_out():
    random, seen = np.random.default_rng(4), set()
    for table in moments(12, 45):
        table.chances_now()
        now = table.now
        for _ in range(300):
            player, card = now["players"][random.integers(4)], one(int(random.integers(KINDS)))
            record, key, value = [
                (player, "hand", player["hand"] ^ card | player["hidden"]),
                (player, "hidden", (player["hidden"] ^ card) & player["hand"]),
                (player, "cards", player["cards"] ^ card),
                (player, "shows_cards", not player["shows_cards"]),
                (player, "knights", player["knights"] ^ 1),
                (now, "deck", now["deck"] ^ card),
                (now, "robber", random.integers(-1, 19)),
                (now, "largest_army", random.integers(-1, 4)),
                (now, "mover", random.integers(4)),
                (now, "has_played_card", not now["has_played_card"]),
            ][random.integers(10)]
            record[key] = value
            for me in range(4):
                remembered, afresh = both_scores(table.games, me, int(random.integers(2)))
                assert remembered == afresh, key
                seen.add(afresh)
    assert len(seen) > 1000


def test_labels_take_out_the_luck_and_stop_at_a_whim():
    table = Umpire(dealt_setup(builtin("catan-random"), 1, 4), weighs_luck=True, is_marking=True, whim=0.1)
    outcome = table.play(1, 3)[0]
    marks, won = marks_of(table), np.eye(4)[outcome["winner"]]
    labels = labels_of(marks, won - outcome["luck"][:4], 1.0)
    whims = np.flatnonzero(marks["follows_whim"])
    assert labels[whims - 1] == pytest.approx(marks["chances"][whims - 1, :4])
    assert labels[whims[-1]] == pytest.approx(won - (outcome["luck"] - marks["luck"][whims[-1]])[:4])
