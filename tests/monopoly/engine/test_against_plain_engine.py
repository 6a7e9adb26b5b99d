"""The compiled engine and the plain one play the same games, event for event."""

from collections import Counter
from functools import cache

import pytest

from boardmath.monopoly.engine import events
from boardmath.monopoly.engine.config.settings import Strategy
from boardmath.monopoly.engine.simulator import Simulator
from boardmath.monopoly.engine.state import opening_state
from boardmath.monopoly.strategies import NAMES
from tests.monopoly.engine.boards import FOUR, builtin, classic, long_board, odd_cards, tiny_board, turn_cards
from tests.monopoly.engine.plain_engine import PlainEngine

VARIED = [
    Strategy(strategy="growth", reserve="threat"),
    Strategy(strategy="trading", reserve=0, jail="stay"),
    Strategy(strategy="npv", jail="leave", mortgage_to_build=False),
]
EVERY_HOUSE_RULE = {
    "free_parking_jackpot": True, "double_salary_on_go": True, "auctions": False, "unlimited_houses": True,
    "rent_in_jail": False, "speed_die": True, "utility_fresh_roll": True,
}  # fmt: skip
CASES = {
    "classic": (classic, FOUR, 40),
    "every strategy": (classic, NAMES, 15),
    "two players": (classic, ["no-trade"] * 2, 15),
    "eight players": (classic, FOUR * 2, 6),
    "odd cards": (odd_cards, VARIED, 40),
    "poor players": (lambda: odd_cards(starting_cash=400, salary=30), FOUR * 2, 30),
    "few buildings": (lambda: classic(houses=14, hotels=4, starting_cash=2500), ["npv"] * 4, 40),
    "jackpot": (lambda: odd_cards(free_parking_jackpot=True, salary=50), FOUR, 10),
    "no rent in jail": (lambda: classic(rent_in_jail=False), FOUR, 8),
    "fresh utility roll": (lambda: classic(utility_fresh_roll=True), FOUR, 8),
    "speed die": (lambda: classic(speed_die=True), FOUR, 15),
    "every house rule": (lambda: odd_cards(**EVERY_HOUSE_RULE), VARIED, 15),
    "three dice": (lambda: classic(dice=(2, 3, 4), doubles_to_jail=2, jail_turns=1), FOUR, 8),
    "no jail for doubles": (lambda: classic(dice=(3, 3), doubles_to_jail=0), FOUR, 5),
    "turn cards": (turn_cards, VARIED, 20),
    "turn cards, speed die": (lambda: turn_cards(speed_die=True, doubles_to_jail=2), VARIED, 15),
    "turn cards, one die": (lambda: turn_cards(dice=(12,), starting_cash=500), VARIED, 10),
    "turn cards, experts": (turn_cards, ["expert", "frontier", "expert"], 3),
    "Mega": (lambda: builtin("mega"), FOUR, 4),
    "one die": (lambda: builtin("made-up-village"), FOUR, 8),
    "groups of four": (lambda: builtin("made-up-metropolis"), FOUR, 8),
    "UK": (lambda: builtin("uk-classic"), FOUR, 8),
    "400 squares": (lambda: long_board(10), FOUR, 2),
    "five squares": (tiny_board, VARIED, 15),
}


def compare(simulator, state, games, seed=7):
    """Also checks the quick path, which plays only when there is no log."""
    seen, unlogged = Counter(), simulator.play(state, games, seed=seed)
    for game in range(games):
        log, outcome = simulator.replay(state, seed=seed, game=game)
        start = state or opening_state(simulator.board, len(simulator.strategies))
        plain = PlainEngine(simulator.board, start, state is None, seed, game, log)
        assert plain.play(simulator.max_rounds) == (
            outcome["winner"],
            outcome["finished"],
            outcome["rounds"],
        )
        assert outcome == unlogged[game]
        seen += plain.seen
    return seen


@cache
def played(case):
    board, strategies, games = CASES[case]
    return compare(Simulator(board(), strategies, max_rounds=150), None, games)


@pytest.mark.parametrize("case", CASES)
def test_whole_games(case):
    assert played(case)[events.RENT] > 0


def test_those_games_reach_every_rule():
    seen = sum(map(played, CASES), Counter())
    kinds = {value for name, value in vars(events).items() if name.isupper() and name != "MAX_EVENTS"}
    rare = {"hotels given up", "lifted on taking over", "bankrupt to the bank", "bankrupt to a player"}
    rare |= {"more buildings than bidders", "built out of turn", "guessed the tax wrong"}
    terms = {events.TRADE_DEED, events.TRADE_CASH, events.TRADE_JAIL_CARDS}
    cards = {card.action for deck in turn_cards().decks.values() for card in deck}
    assert (kinds - terms | rare | cards) - seen.keys() == set()


def test_games_from_positions():
    simulator = Simulator(odd_cards(free_parking_jackpot=True), FOUR, max_rounds=60)
    for game in range(15):
        compare(simulator, simulator.state_after(None, 10 + 2 * game, seed=3, game=game), 2)
    simulator = Simulator(turn_cards(), FOUR, max_rounds=10)
    states = [simulator.state_after(None, 5, seed=3, game=game) for game in range(15)]
    assert any(player.misses_turn for state in states for player in state.players)
    for state in states:
        compare(simulator, state, 1)
    position = builtin("split-orange")
    compare(Simulator(position.board, position.strategies()), position.state(), 9)


def test_the_plain_engine_notices_a_wrong_amount():
    simulator = Simulator(classic(), FOUR)
    log, _ = simulator.replay(None, seed=1)
    log["amount"][(log["kind"] == events.RENT).argmax()] += 1
    with pytest.raises(AssertionError):
        PlainEngine(simulator.board, opening_state(simulator.board, 4), True, 1, 0, log).play(500)
