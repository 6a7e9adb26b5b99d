"""The cards `miss_turn` and `roll_again`: worked examples, and the exact model against the games."""

import re
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings

from boardmath.monopoly.board.config import Board
from boardmath.monopoly.board.endless_turns import endless_turns
from boardmath.monopoly.engine import events
from boardmath.monopoly.engine.config.position import Position
from boardmath.monopoly.engine.config.settings import Strategy
from boardmath.monopoly.engine.narration import narrate
from boardmath.monopoly.engine.simulator import Simulator
from boardmath.monopoly.engine.state import opening_state
from boardmath.monopoly.exact.income import deed_ept
from boardmath.monopoly.exact.movement import hit_odds, landing_odds, turns
from tests.monopoly.engine.boards import classic, turn_cards
from tests.monopoly.exact.plain_moves import RollChain
from tests.monopoly.exact.soundness import assert_sound
from tests.monopoly.random_boards import board_of, card_square, random_board, street, turn_card_boards
from tests.support import problems_of

MISS, AGAIN, CARD = {"action": "miss_turn"}, {"action": "roll_again"}, card_square("a")


def told(board, rounds):
    """What the first mover's turns are told as."""
    log, outcome = Simulator(board, ["no-trade"] * 2, rounds).replay(None, seed=1)
    names = ["Ann", "Bo"] if log[0]["player"] == 0 else ["Bo", "Ann"]
    lines = narrate(board, names, opening_state(board, 2), log, outcome)
    return [line.strip().removeprefix("Ann ") for line in lines if re.match("  Ann (?!has )", line)]


@pytest.mark.parametrize(("card", "turns_a_lap"), [(MISS, 4), (AGAIN, 2)])
def test_a_lap_of_three_squares_takes_a_turn_more_or_less(card, turns_a_lap):
    board = board_of(["go", CARD, street("x")], dice=[1], decks={"a": [card]})
    odds = landing_odds(board)
    assert odds.per_roll == pytest.approx([1 / 3] * 3 + [0])
    assert odds.rolls_per_turn == pytest.approx(3 / turns_a_lap)
    assert odds.end_of_turn[1] == pytest.approx(0.5 if card is MISS else 0)
    assert deed_ept(board)[2][-1] == pytest.approx(250 / turns_a_lap)
    assert hit_odds(turns(board)["leave"], np.eye(3))[0].tolist() == [0, 1, card is AGAIN]


def test_missing_a_turn_forfeits_a_doubles_roll():
    board = board_of(["go", "jail", CARD, "nothing", "nothing"], dice=[1, 1], decks={"a": [MISS]})
    assert told(board, 2) == [
        "throws 2, a double",
        "moves to square 2",
        "draws from a: miss a turn",
        "misses this turn",
    ]


def test_rolling_again_neither_adds_to_a_double_nor_saves_from_the_third():
    board = board_of(["go", "jail", CARD, "nothing", CARD, "nothing"], dice=[1, 1], decks={"a": [AGAIN]})
    said = Counter(told(board, 1))
    assert (said["draws from a: roll again"], said["throws 2, a double"], said["goes to jail"]) == (2, 3, 1)
    assert landing_odds(board).rolls_per_turn == pytest.approx(3)


@pytest.mark.parametrize(("policy", "dice"), [("leave", (4, 4)), ("stay", (4, 4)), ("stay", (6,))])
def test_the_games_land_as_often_in_a_turn_as_the_exact_chain_says(policy, dice):
    # Nobody buys, so that nobody is ruined, and no throw is for a utility's rent.
    board = turn_cards(dice=dice, starting_cash=10**8, auctions=False, doubles_to_jail=2)
    strategy = Strategy(strategy="no-trade", reserve=10**12, jail=policy)
    simulator, rates = Simulator(board, [strategy] * 4, 1500, replace_cards=True), []
    for game in range(24):
        log, outcome = simulator.replay(None, seed=2, game=game)
        kinds = log["kind"]
        moved = np.flatnonzero(np.isin(kinds, [events.MOVE, events.JAILED]))
        throws = np.searchsorted(np.flatnonzero(kinds == events.THROW), moved)
        rests = log[moved[np.diff(throws, append=-1) != 0]]
        squares = np.bincount(rests["subject"][rests["kind"] == events.MOVE], minlength=40)
        rates.append(np.append(squares, (kinds == events.THROW).sum()) / outcome["turns"])
    odds, errors = landing_odds(board, policy), np.std(rates, axis=0) / len(rates) ** 0.5
    assert (abs(np.mean(rates, axis=0) - [*odds.per_turn[:40], odds.rolls_per_turn]) <= 4.5 * errors).all()


@given(turn_card_boards)
@settings(max_examples=12)
def test_every_exact_table_is_sound(board):
    assert_sound(board)


def test_luck_still_has_a_mean_of_nothing():
    table = Simulator(turn_cards(dice=(3, 3), doubles_to_jail=2), ["no-trade"] * 3, 4, weigh_luck=True)
    luck = table.play(None, 1500, seed=6)["luck"][:, :3].astype(float)
    assert (abs(luck.mean(axis=0)) < 3.5 * luck.std(axis=0) / len(luck) ** 0.5).all()


def position(board, **ann):
    players = [{"name": "Ann", "cash": 500, "misses_turn": True} | ann, {"name": "Bo", "cash": 500}]
    return Position.model_validate({"board": board, "players": players, "to_move": "Ann"})


def test_a_position_can_say_who_misses_a_turn():
    start = position(turn_cards())
    assert problems_of(start) == []
    assert start.with_state(start.state()).players[0].misses_turn
    log, _ = Simulator(start.board, ["no-trade"] * 2, 2).replay(start.state(), seed=1)
    assert log[log["kind"] == events.MISSED_TURN]["player"][0] == 0
    assert log[log["kind"] == events.THROW]["player"][0] == 1


@pytest.mark.parametrize(
    ("start", "cause"),
    [
        (position(classic()), "has no `miss_turn` card"),
        (position(turn_cards(), in_jail=True), "both be in jail"),
    ],
)
def test_an_impossible_missed_turn_is_an_error(start, cause):
    (problem,) = problems_of(start)
    assert cause in problem.message


def test_a_turn_that_never_ends_is_an_error_at_the_card():
    cards = [{"action": "advance", "to": 1}, AGAIN]
    (problem,) = problems_of(board_of([CARD] * 3, dice=[2], decks={"a": cards}))
    assert problem.place == ("decks", "a", 1) and "never ends" in problem.message
    assert not any(endless_turns(board_of([CARD] * 3, dice=[2], decks={"a": [*cards, MISS]})))


def test_the_turns_that_are_refused_are_those_that_never_end():
    verdicts = Counter()
    for seed in range(150):
        data = random_board(seed).model_dump()
        kept = ("card", "jail", "go_to_jail")[: 1 + seed % 3]
        data["squares"] = [s if s["kind"] in kept else {"name": s["name"]} | CARD for s in data["squares"]]
        data["decks"]["a"] = (AGAIN, *data["decks"]["a"][: seed % 2])
        board = Board.model_validate(data)
        if any(each.severity == "error" and "never ends" not in each.message for each in problems_of(board)):
            continue
        chain = RollChain(board, "leave")
        can_end = np.zeros(len(chain.states), bool)
        for _ in chain.states:
            can_end = chain.matrix @ (chain.ends | can_end) > 0
        is_endless = not all(can_end[chain.index[at, 0]] for at in range(len(board.squares)))
        assert any(endless_turns(board)) == is_endless, seed
        verdicts[is_endless] += 1
    assert min(verdicts[True], verdicts[False]) >= 10
