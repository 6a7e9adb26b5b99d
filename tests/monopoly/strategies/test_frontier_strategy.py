import numpy as np
import pytest

from boardmath.core.intervals import rate
from boardmath.games import CATALOG
from boardmath.monopoly.board.names import find_deed
from boardmath.monopoly.engine.config.settings import Strategy
from boardmath.monopoly.engine.simulator import Simulator
from boardmath.monopoly.engine.state import Deal
from boardmath.monopoly.engine.state_record import read_offer, write_offer
from boardmath.monopoly.exact.income import deed_ept
from boardmath.monopoly.strategies import frontier
from boardmath.monopoly.strategies.frontier.outlook import (
    RESERVE_WAGES,
    ept_with,
    outlooks,
    sketch,
    standing_after,
    standing_now,
)

CLASSIC = CATALOG.builtin("us-classic")
SPLIT_ORANGE = CATALOG.builtin("split-orange")
A, B, C = range(3)


def split_orange(*strategies):
    return Simulator(CLASSIC, strategies or ["frontier"] * 3).set_out(SPLIT_ORANGE.state())


@pytest.mark.parametrize(
    ("board", "rival"),
    [
        ("us-classic", "growth"),
        ("us-classic", "npv"),
        ("us-classic", "trading"),
        ("made-up-village", "growth"),
        ("made-up-metropolis", "growth"),
    ],
)
def test_it_wins_far_more_than_its_share(board, rival):
    games = Simulator(CATALOG.builtin(board), ["frontier", rival, rival, rival]).play(None, 400, seed=2)
    assert rate(int(np.sum(games["finished"] & (games["winner"] == 0))), 400)[1] > 0.4


@pytest.mark.parametrize("board", ["us-classic", "made-up-village"])
def test_among_players_who_never_trade_it_gains_a_little_at_auctions(board):
    def wins(strategy):
        """All wins, and outright ones. In its seat, a fourth `no-trade` player has just the even share."""
        simulator = Simulator(CATALOG.builtin(board), [strategy, *["no-trade"] * 3], max_rounds=100)
        games = simulator.play(None, 10_000, seed=2)
        won = games["winner"] == 0
        return np.array([won, won & games["finished"]], dtype=float)

    for gain in wins("frontier") - wins("no-trade"):
        assert gain.mean() > 2 * gain.std() / np.sqrt(len(gain))


def test_a_table_of_frontier_players_trades_and_finishes():
    games = Simulator(CLASSIC, ["frontier"] * 4).play(None, 100, seed=2)
    assert games["finished"].mean() > 0.9
    assert games["trades"].mean() > 1


@pytest.mark.parametrize(
    "rules",
    [{}, {"houses": 3, "hotels": 1}, {"salary": 0}, {"starting_cash": 0}, {"auctions": False}],
    ids=str,
)
@pytest.mark.parametrize("players", [2, 8])
def test_it_keeps_the_rules_under_audit(rules, players):
    board = CLASSIC.model_copy(update={"rules": CLASSIC.rules.model_copy(update=rules)})
    simulator = Simulator(board, ["frontier", "growth"] * (players // 2), max_rounds=100, audit=True)
    assert simulator.play(None, 10, seed=3)["turns"].min() > 0


def test_the_sketch_of_a_frontier_has_the_exact_ept_at_each_level():
    game, epts = split_orange(), deed_ept(CLASSIC)
    sketch(game, A)
    pinks = CLASSIC.groups()["pink"]
    # The loose orange counts as an average street of its group.
    loose = np.mean([epts[at][0] for at in CLASSIC.groups()["orange"]])
    unbuilt = (140 + 140 + 160) / 2 + RESERVE_WAGES * game.wage
    for houses in range(6):
        exact = loose + sum(epts[at][1 + houses] for at in pinks)
        assert ept_with(outlooks(game).of[A], unbuilt + 300 * houses) == pytest.approx(exact, rel=1e-6)
    assert ept_with(outlooks(game).of[A], 0) == 0


def test_cash_is_good_for_me_and_bad_in_a_rivals_hands():
    game = split_orange()
    now = standing_now(game, A)
    write_offer(game.offers[0], Deal(cash={A: 200}))
    assert standing_after(game, A, game.offers[0]) > now
    write_offer(game.offers[0], Deal(cash={B: 200}))
    assert standing_after(game, A, game.offers[0]) < now


def test_offers_come_best_first_and_all_improve_its_standing():
    game = split_orange()
    frontier.propose(game, B)
    after = [standing_after(game, B, offer) for offer in game.offers[: game.offer_count]]
    assert len(after) > 3
    assert after == pytest.approx(sorted(after, reverse=True))
    assert min(after) > standing_now(game, B)


def test_it_reads_nothing_of_its_rivals_strategies_or_of_the_luck_to_come():
    def choices(game):
        frontier.propose(game, B)
        offers = [read_offer(offer) for offer in game.offers[: game.offer_count]]
        return offers, frontier.bid(game, B, find_deed(CLASSIC, "Illinois"))

    other = split_orange("no-trade", "frontier", Strategy(strategy="growth", seller_share=3, reserve=900))
    other.piles[:] = other.piles[::-1].copy()
    other.players["dice_key"] = other.players["dice"] = 12345
    assert choices(other) == choices(split_orange())
