import os
import pickle
import re
import signal
import threading
import time
import tracemalloc
from dataclasses import fields, replace
from itertools import count, repeat

import numpy as np
import pytest

from boardmath.core import intervals
from boardmath.core.sharing import Threads
from boardmath.core.workers import IN_PROCESS
from boardmath.errors import InputError
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.engine import events
from boardmath.monopoly.engine import simulator as playing
from boardmath.monopoly.engine.config.settings import Strategy
from boardmath.monopoly.engine.rules.audit import audit
from boardmath.monopoly.engine.simulator import Simulator
from boardmath.monopoly.engine.state import PlayerState, opening_state
from boardmath.monopoly.exact.movement import landing_odds
from boardmath.play.engine import tally
from tests.monopoly.engine.boards import FOUR, builtin, classic, long_board, odd_cards, state_of

# BOARDMATH_AUDIT_GAMES=1000000 makes this the full audit.
AUDIT_GAMES = int(os.environ.get("BOARDMATH_AUDIT_GAMES", 4000))
AUDITS = {
    "classic": (classic, FOUR, 0.5),
    "odd cards, poor": (
        lambda: odd_cards(starting_cash=400, salary=30, free_parking_jackpot=True),
        FOUR * 2,
        0.2,
    ),
    "few buildings": (lambda: classic(houses=14, hotels=4), ["npv"] * 3, 0.1),
    "house rules": (lambda: classic(speed_die=True, auctions=False, rent_in_jail=False), FOUR, 0.1),
    "threat": (classic, [Strategy(strategy=name, reserve="threat") for name in FOUR], 0.1),
}


@pytest.mark.parametrize("case", AUDITS)
def test_everything_is_accounted_for_after_every_turn(case):
    """An audited game also asks for building at every turn, so this shows that skipping changes nothing."""
    board, strategies, share = AUDITS[case]
    audited, usual = Simulator(board(), strategies, audit=True), Simulator(board(), strategies)
    games = int(AUDIT_GAMES * share)
    assert (
        audited.play(None, games, seed=5, threads=None) == usual.play(None, games, seed=5, threads=None)
    ).all()


@pytest.mark.parametrize(
    "corrupt",
    [
        lambda game: game.players[0].__setattr__("cash", 1),
        lambda game: game.players[0].__setattr__("collateral", 1),
        lambda game: game.squares[1].__setattr__("owner", 1),
        lambda game: game.squares[5].__setattr__("houses", 1),
        lambda game: game.__setattr__("hotels", 13),
        lambda game: game.decks[0].__setattr__("left", 15),
        lambda game: game.piles.__setitem__(0, game.piles[1]),
    ],
)
def test_the_audit_can_fail(corrupt):
    game = Simulator(classic(), FOUR).set_out(opening_state(classic(), 4))
    audit(game)
    corrupt(game)
    with pytest.raises(AssertionError):
        audit(game)


def roll_endings(log):
    """Where each throw left the token, with 40 for jail."""
    places, ends, started = {}, [], None
    for kind, player, subject, _ in log.tolist():
        if kind == events.THROW:
            ends += [places.get(started, 0)] if started is not None else []
            started = player
        elif kind in (events.MOVE, events.JAILED):
            places[player] = subject if kind == events.MOVE else 40
    return ends


@pytest.mark.parametrize("policy", ["leave", "stay"])
def test_with_replacement_landings_match_the_exact_chain(policy):
    # Nobody buys, so that nobody is ruined, and no throw is for a utility's rent.
    board = classic(starting_cash=10**8, auctions=False)
    strategy = Strategy(strategy="no-trade", reserve=10**12, jail=policy)
    simulator = Simulator(board, [strategy] * 4, 10_000, replace_cards=True)
    ends = [end for game in range(8) for end in roll_endings(simulator.replay(None, seed=2, game=game)[0])]
    expected = landing_odds(board, policy).per_roll
    errors = np.bincount(ends, minlength=41) / len(ends) - expected
    # Throws in jail come in runs of three, which widens the error there.
    spread = np.sqrt(expected * np.where(np.arange(41) == 40, 3, 1) / len(ends))
    assert (np.abs(errors) <= 4 * spread).all()


class Elsewhere:
    """Workers that get everything by value, as a cluster's do."""

    def map(self, work, pieces):
        return (pickle.loads(pickle.dumps(work))(pickle.loads(pickle.dumps(piece))) for piece in pieces)


def test_results_are_the_same_however_the_games_are_shared_out():
    simulator = Simulator(classic(), FOUR)
    one = simulator.play(None, 900, seed=4)
    assert (one == simulator.play(None, 900, seed=4, threads=3)).all()
    assert (one[333:] == simulator.play(None, 567, seed=4, first=333)).all()
    assert (one != simulator.play(None, 900, seed=5)).mean() > 0.99
    here, there = tally(simulator, None, 2600, 4), tally(simulator, None, 2600, 4, Elsewhere())
    assert all(np.array_equal(getattr(here, each.name), getattr(there, each.name)) for each in fields(here))


@pytest.mark.parametrize("rounds", [1, 7, 10**6])
def test_results_are_the_same_however_often_the_engine_pauses(rounds, monkeypatch):
    simulator = Simulator(classic(), FOUR)
    usual, story = simulator.play(None, 30, seed=4), simulator.replay(None, seed=4)[0]
    monkeypatch.setattr(playing, "_rounds_per_call", lambda: repeat(rounds))
    assert (simulator.play(None, 30, seed=4) == usual).all()
    assert (simulator.replay(None, seed=4)[0] == story).all()


@pytest.mark.parametrize(("threads", "workers"), [(1, IN_PROCESS), (2, IN_PROCESS), (1, Threads(2))])
def test_an_interrupt_stops_every_thread_in_the_middle_of_a_game(threads, workers, monkeypatch):
    simulator = Simulator(classic(starting_cash=10**8), ["no-trade"] * 8, 10_000)
    play_games, calls, finished = playing.play_games, count(1), []

    def interrupted_soon(*arguments):
        finished.append(play_games(*arguments))
        if next(calls) == 3:
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
        time.sleep(0.03)  # as on a slow board
        return finished[-1]

    monkeypatch.setattr(playing, "play_games", interrupted_soon)
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts by ignoring it
    with pytest.raises(KeyboardInterrupt):
        list(workers.map(lambda games: simulator.play(None, games, seed=1, threads=threads), [9, 9]))
    assert len(finished) >= 3 and not any(finished)


def test_a_long_run_tells_how_many_games_are_played_and_the_time_left(monkeypatch, capsys):
    monkeypatch.setattr("tqdm.std.time", count(0, 20).__next__)
    tally(Simulator(classic(), FOUR, 1), None, 1000, 1)
    assert re.search(r"Games played: 32 of 1,000, [\d:]+ left", capsys.readouterr().err)


def test_memory_does_not_grow_with_the_games():
    simulator, peaks = Simulator(classic(), ["no-trade"] * 2, 1), []
    simulator.play(None, 1, seed=1)
    for games in (50_000, 300_000):
        tracemalloc.start()
        tally(simulator, None, games, 1, threads=1)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.2 * peaks[0]


def test_a_player_throws_the_same_dice_whatever_else_differs():
    position = builtin("split-orange")
    simulator = Simulator(position.board, position.strategies())
    states = position.state(), position.after(position.trades[0].transfers).state()

    def first_throws(state):
        throws, turn = {}, None
        for kind, player, subject, _ in simulator.replay(state, seed=1, game=4)[0].tolist():
            turn = (player, subject) if kind == events.TURN else turn
            if kind == events.THROW:
                throws.setdefault(turn, subject)
        return throws

    kept, traded = map(first_throws, states)
    shared = kept.keys() & traded.keys()
    assert len(shared) > 20 and all(kept[turn] == traded[turn] for turn in shared)
    wins = [simulator.play(state, 2000, seed=1)["winner"] == 1 for state in states]
    assert np.corrcoef(wins)[0, 1] > 0.3


def test_seats_are_shuffled_evenly_and_first_moves_rotate():
    simulator = Simulator(classic(), ["no-trade"] * 3, 1)
    orders, counts = np.unique(simulator.play(None, 6000, seed=1)["seat"][:, :3], axis=0, return_counts=True)
    assert len(orders) == 6 and np.abs(counts - 1000).max() < 110
    seats = simulator.play(opening_state(classic(), 3), 4, seed=1)["seat"][:, :3]
    assert seats.argmin(axis=1).tolist() == [0, 1, 2, 0]


def test_at_the_round_limit_the_highest_net_worth_wins():
    board = classic(dice=(1,))
    state = state_of(board, (PlayerState(399, at=19), {}), (PlayerState(0, at=19), {"Boardwalk": 0}))
    simulator = Simulator(board, ["no-trade"] * 2, 1)
    for mortgaged, winner in (frozenset(), 1), (frozenset({39}), 0):
        (outcome,) = simulator.play(replace(state, mortgaged=mortgaged), 1, seed=1)
        assert (outcome["winner"], outcome["finished"]) == (winner, False)


def test_a_state_survives_the_trip_through_compiled_code():
    simulator = Simulator(odd_cards(free_parking_jackpot=True), FOUR)
    for game in range(20):
        state = simulator.state_after(None, 30, seed=1, game=game)
        assert simulator.state_after(state, 0, seed=1) == state


def test_the_largest_board_plays():
    outcomes = Simulator(long_board(25), FOUR, 100, audit=True).play(None, 2, seed=1)
    assert outcomes["turns"].min() > 50


def test_boards_that_cannot_be_played_are_refused():
    with pytest.raises(InputError, match="speed die goes with two dice"):
        Simulator(classic(dice=(6,), speed_die=True), FOUR)
    with pytest.raises(InputError, match="amount of 2,000,000,000"):
        Simulator(classic(salary=2 * 10**9), FOUR)
    with pytest.raises(InputError, match="5,016 cards"):
        Simulator(classic(decks={"chance": [{"action": "jail_free", "copies": 1000}] * 5}), FOUR)
    with pytest.raises(InputError, match="more than 20 times"):
        Simulator(Board(squares=[{"name": "Go", "kind": "go"}], dice=(100,)), FOUR)


@pytest.mark.parametrize(
    "players",
    [
        [(PlayerState(-1), {}), (0, {})],
        [(PlayerState(0, at=40), {}), (0, {})],
        [(PlayerState(0, jail_cards=(2,)), {}), (0, {})],
        [(PlayerState(0, jail_cards=(0, 0)), {}), (0, {})],
        [(0, {"Baltic": 2}), (0, {})],
        [(0, {"Reading": 1}), (0, {})],
        [(0, {})] * 3,
    ],
)
def test_a_state_that_cannot_be_is_refused(players):
    with pytest.raises(ValueError, match="state"):
        Simulator(classic(), ["no-trade"] * 2).play(state_of(classic(), *players), 1, seed=1)


def test_intervals_cover_the_truth_19_times_in_20():
    samples = np.random.default_rng(1).geometric(0.02, (2000, 400))
    rates = [intervals.rate(int((sample <= 10).sum()), 400) for sample in samples]
    means = [intervals.mean(int(sample.sum()), int(sample @ sample), 400) for sample in samples]
    _, low, high = intervals.median_ranks(400)
    ordered = np.sort(samples)
    assert np.mean([each.low <= 1 - 0.98**10 <= each.high for each in rates]) == pytest.approx(
        0.95, abs=0.015
    )
    assert np.mean([each.low <= 50 <= each.high for each in means]) == pytest.approx(0.95, abs=0.015)
    assert 0.94 < np.mean((ordered[:, low - 1] <= 35) & (ordered[:, high - 1] >= 35)) < 0.99
