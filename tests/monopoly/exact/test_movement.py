import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from boardmath.core import markov
from boardmath.core.reproductions import published
from boardmath.games import CATALOG
from boardmath.monopoly.exact.income import DeedSet, deed_ept, deed_sets, expected_rents, membership
from boardmath.monopoly.exact.movement import JAIL_POLICIES, hit_odds, landing_odds, turns
from boardmath.monopoly.exact.opening import opening_starts, turns_to_settle
from tests.monopoly.exact.plain_moves import JAIL, RollChain, simulated_shares
from tests.monopoly.random_boards import board_of, boards, card_square, is_valid, street, turn_card_boards

policies = st.sampled_from(JAIL_POLICIES)
PARKING = "free_parking"


@given(boards | turn_card_boards, policies)
@settings(max_examples=150)
def test_long_run_equals_the_roll_by_roll_chain(board, policy):
    chain, odds = RollChain(board, policy), landing_odds(board, policy)
    shares = chain.long_run()
    assert odds.per_roll == pytest.approx(chain.by_place(shares), abs=1e-9)
    if odds.closed_classes == 1:
        ending = shares * chain.ends + shares * chain.waits
        assert odds.rolls_per_turn == pytest.approx(1 / ending.sum())
        assert odds.end_of_turn == pytest.approx(chain.by_place(ending) / ending.sum(), abs=1e-9)


@given(boards, policies)
@settings(max_examples=15)
def test_long_run_agrees_with_a_plain_simulation(board, policy):
    odds = landing_odds(board, policy)
    assume(odds.closed_classes == 1)
    assert simulated_shares(board, policy, 30_000, seed=1) == pytest.approx(odds.per_roll, abs=0.015)


@given(boards, policies)
@settings(max_examples=60)
def test_railroads_and_utilities_charge_by_how_the_token_arrived(board, policy):
    chain, turn = RollChain(board, policy), turns(board)[policy]
    income = expected_rents(turn, turn.long_run().roll_weights)
    for position in board.positions_of("railroad") + board.positions_of("utility"):
        plain = [chain.income_per_roll(position, owned + 1) for owned in range(len(income[position]))]
        assert income[position] == pytest.approx(plain, abs=1e-8)


@given(boards | turn_card_boards, policies)
@settings(max_examples=60)
def test_hit_odds_equal_playing_out_the_turn(board, policy):
    chain, size = RollChain(board, policy), len(board.squares)
    sets = deed_sets(board) + [DeedSet("", "card", [at]) for at in board.positions_of("card")]
    hits = hit_odds(turns(board)[policy], membership(sets, size))
    for (place, count), row in chain.index.items():
        if place == JAIL or count == 0:
            plain = [chain.play_turn(np.eye(len(chain.states))[row], each.positions)[2] for each in sets]
            assert hits[size + count if place == JAIL else place] == pytest.approx(plain, abs=1e-12)


@given(boards | turn_card_boards, policies)
@settings(max_examples=60)
def test_the_opening_equals_playing_out_the_turns(board, policy):
    chain, turn = RollChain(board, policy), turns(board)[policy]
    starts = np.eye(len(chain.states))[0]
    for ours in turn.landings(opening_starts(turn, 6)):
        landings, starts, _ = chain.play_turn(starts)
        assert ours == pytest.approx(landings, abs=1e-12)


@pytest.mark.parametrize("size", [10, 150])
def test_settling_is_the_turn_after_the_last_one_that_is_over_1_percent_out(size):
    turn = turns(board_of([PARKING] * size))["leave"]
    odds = turn.long_run()
    gaps = np.abs(turn.landings(opening_starts(turn, 2000)) - odds.per_turn)[:, :-1]
    out = [gaps.max(axis=1) > 0.01 * odds.per_turn[0], gaps.sum(axis=1) / 2 > 0.01 * odds.rolls_per_turn]
    assert turns_to_settle(turn, odds) == tuple(np.flatnonzero(each)[-1] + 2 for each in out)


def test_a_periodic_board_has_an_average_and_never_settles():
    turn = turns(board_of([PARKING] * 4, dice=[1]))["leave"]
    assert turn.long_run().per_roll == pytest.approx([0.25] * 4 + [0])
    assert turns_to_settle(turn, turn.long_run()) == (None, None)


def test_a_square_that_is_only_visited_early_earns_exactly_nothing():
    decks = {"a": [{"action": "advance", "to": 2}]}
    ept = deed_ept(board_of(["go", street("x"), street("x"), card_square("a")], dice=[1], decks=decks))
    assert ept[1] == [0] * 7
    assert ept[2][-1] == pytest.approx(250)


def test_closed_classes_are_mixed_by_rolls_and_by_turns():
    # A first card traps the token on 5, with two rolls a turn, or in jail, with one.
    decks = {
        "fork": [{"action": "advance", "to": 5}, {"action": "go_to_jail"}],
        "back": [{"action": "advance", "to": 5}],
    }
    squares = ["go", PARKING, *[card_square("fork")] * 3, PARKING, PARKING, *[card_square("back")] * 3]
    squares += ["jail", PARKING, *["go_to_jail"] * 3]
    odds = landing_odds(board_of(squares, dice=[2, 2], decks=decks, rules={"doubles_to_jail": 0}))
    assert odds.closed_classes == 2
    assert odds.per_roll[[5, -1]] == pytest.approx([0.5, 0.5])
    assert odds.per_turn[[5, -1]] == pytest.approx([1, 0.5])
    assert odds.end_of_turn[[5, -1]] == pytest.approx([0.5, 0.5])


def test_a_long_loop_of_cards_is_solved_exactly():
    decks = {"a": [{"action": "move", "steps": 0, "copies": 1000}, {"action": "advance", "to": 0}]}
    odds = landing_odds(board_of(["go", card_square("a")], dice=[1], decks=decks))
    assert odds.per_roll.tolist() == [1, 0, 0]


def test_a_jail_that_is_almost_never_reached_keeps_its_tiny_odds():
    board = board_of(["go", "jail", PARKING], dice=[100] * 5, rules={"doubles_to_jail": 20})
    odds = landing_odds(board)
    assert odds.per_turn[-1] == pytest.approx(1e-160, rel=1e-6, abs=0)
    assert odds.per_roll[:3] == pytest.approx([1 / 3] * 3)


def test_dice_that_only_throw_doubles_need_a_limit():
    assert is_valid(board_of(["go", "jail"], dice=[1, 1]))
    assert not is_valid(board_of(["go", PARKING], dice=[1, 1]))


def test_an_extra_roll_after_leaving_jail_on_doubles_gives_collins_long_stay_figures():
    chain = RollChain(CATALOG.builtin("us-classic"), "stay")
    doubles_from_jail = chain.matrix[chain.index[JAIL, 0]].copy()
    for misses in range(3):
        row = chain.matrix[chain.index[JAIL, misses]]
        for position in range(40):
            row[chain.index[position, 0]] -= doubles_from_jail[chain.index[position, 0]]
            row[chain.index[position, 1]] += doubles_from_jail[chain.index[position, 0]]
    shares = chain.by_place(markov.long_run(chain.matrix.clip(0), np.eye(len(chain.states))[0]))
    assert 100 * shares == pytest.approx(
        published("collins-landing.csv")["long_stay_pct"].to_list(), abs=1e-4
    )
