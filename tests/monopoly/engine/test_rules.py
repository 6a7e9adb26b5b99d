"""Single rules, and the mistakes that other simulators have made. One-faced dice script the moves."""

import pytest

from boardmath.monopoly.board.config import Board
from boardmath.monopoly.engine import board_record, events
from boardmath.monopoly.engine.config.settings import Strategy
from boardmath.monopoly.engine.record import BANK
from boardmath.monopoly.engine.rules.buildings import can_build
from boardmath.monopoly.engine.simulator import Simulator
from boardmath.monopoly.engine.state import PlayerState
from boardmath.monopoly.exact.income import deed_ept
from tests.monopoly.engine.boards import classic, state_of
from tests.support import problems_of

RAILROADS = dict.fromkeys(["Reading", "Pennsylvania R", "B&O", "Short Line"], 0)
HOARDER = Strategy(strategy="no-trade", reserve=10**9)


def first_turn(board, state, strategy="no-trade"):
    """All before the second turn, as (kind, player, subject, amount), and the outcome of one round."""
    log, outcome = Simulator(board, [strategy] * len(state.players), 1, audit=True).replay(state, seed=1)
    turns = [index for index, kind in enumerate(log["kind"]) if kind == events.TURN] + [len(log)]
    return log[: turns[1]].tolist(), outcome


def only(turn, kind):
    return [event[1:] for event in turn if event[0] == kind]


def blues(park_place, boardwalk):
    return {"Park Place": park_place, "Boardwalk": boardwalk}


def test_railroads_and_utilities_take_no_houses():
    board = classic(dice=(1,))
    state = state_of(board, (PlayerState(9000, at=19), RAILROADS | {"Electric": 0, "Water": 0}), (100, {}))
    assert only(first_turn(board, state)[0], events.BUILD) == []
    game = Simulator(board, ["no-trade"] * 2).set_out(state)
    assert not any(can_build(game, 0, game.squares[at]) for at in state.deeds_of(0))


def test_a_hotel_neither_blocks_its_group_nor_gets_a_second():
    board = classic(dice=(1,))
    state = state_of(
        board, (PlayerState(9000, at=19), {"St. James": 5, "Tennessee": 4, "New York": 4}), (100, {})
    )
    assert sorted(only(first_turn(board, state)[0], events.BUILD)) == [(0, 18, 100), (0, 19, 100)]
    game = Simulator(board, ["no-trade"] * 2).set_out(state)
    assert [can_build(game, 0, game.squares[at]) for at in (16, 18, 19)] == [False, True, True]


def test_a_bankruptcy_after_doubles_is_recorded_and_ends_the_turn():
    board = classic(dice=(1, 1))
    state = state_of(board, (PlayerState(10, at=37), {}), (100, blues(5, 5)), (PlayerState(100, at=8), {}))
    turn, outcome = first_turn(board, state)
    assert only(turn, events.THROW) == [(0, 2, 1)]
    assert only(turn, events.BANKRUPT) == [(0, 1, 0)]
    assert outcome["bankrupt_in"][:3].tolist() == [1, 0, 0]


def test_a_creditor_gets_only_what_the_debtor_had():
    board = classic(dice=(1,))
    debtor = (PlayerState(70, at=38), {"Mediterranean": 1, "Baltic": 1, "Reading": 0})
    state = state_of(
        board,
        debtor,
        (PlayerState(100, at=19), blues(5, 5)),
        (PlayerState(5, at=19), {}),
        mortgaged=["Reading"],
    )
    after = Simulator(board, [HOARDER] * 3).state_after(state, 1, seed=1)
    assert after.players[1].cash == 100 + 70 + 2 * 25 - 10  # houses at half, less the mortgage's interest
    assert after.deeds_of(1) == [1, 3, 5, 37, 39] and after.mortgaged == {5}


def test_passing_go_onto_just_visiting_pays_the_salary():
    board = classic(dice=(1,), decks={"chance": [{"action": "move", "steps": 14}]})
    by_card, _ = first_turn(board, state_of(board, (PlayerState(0, at=35), {}), (100, {})))
    assert only(by_card, events.MOVE)[-1] == (0, 10, 0)
    assert only(by_card, events.SALARY) == [(BANK, 0, 200)] and not only(by_card, events.JAILED)

    board = classic()
    state = state_of(board, (PlayerState(0, at=39), {}), (100, {}))
    ends = (
        Simulator(board, [HOARDER] * 2).state_after(state, 1, seed=1, game=n).players[0] for n in range(150)
    )
    visitors = [player.cash for player in ends if player.at == 10 and player.jail_tries is None]
    assert visitors and max(visitors, key=visitors.count) == 200


def test_going_to_jail_past_go_pays_nothing():
    board = classic(dice=(1,), decks={"chance": [{"action": "go_to_jail"}]})
    turn, _ = first_turn(board, state_of(board, (PlayerState(0, at=35), {}), (100, {})))
    assert only(turn, events.JAILED) and not only(turn, events.SALARY)


def test_a_full_group_pays_double_even_with_a_mortgage_in_it():
    board = classic(dice=(1,))
    state = state_of(board, (PlayerState(500, at=38), {}), (0, blues(0, 0)), mortgaged=["Park Place"])
    assert only(first_turn(board, state)[0], events.RENT) == [(0, 1, 100)]


def test_the_third_double_goes_to_jail_without_moving():
    board = classic(dice=(1, 1))
    turn, _ = first_turn(board, state_of(board, (PlayerState(0, at=8), {"Electric": 0}), (0, {})))
    assert [at for _, at, _ in only(turn, events.MOVE)] == [10, 12] and only(turn, events.JAILED)


def test_an_auction_goes_for_just_over_the_second_limit():
    board = classic(dice=(1,))
    state = state_of(board, (PlayerState(0, at=38), {}), (400, {}), (1000, {}))
    turn, _ = first_turn(board, state)
    assert only(turn, events.BID) == [(0, 39, 0), (1, 39, 250), (2, 39, 400)]
    assert only(turn, events.PRICE) == [(2, BANK, 251)]


def test_with_no_houses_in_the_bank_a_groups_hotels_all_go():
    board = classic(dice=(1,), houses=3)
    turn, _ = first_turn(board, state_of(board, (PlayerState(0, at=3), blues(5, 5)), (0, {})))
    assert only(turn, events.SELL) == [(0, 37, 400), (0, 39, 300)]


def test_the_last_house_is_auctioned():
    board = classic(dice=(1,), houses=1)
    state = state_of(board, (PlayerState(900, at=19), {"Mediterranean": 0, "Baltic": 0}), (900, blues(0, 0)))
    assert only(first_turn(board, state)[0], events.BUILD) == [(1, 39, 200)]


@pytest.mark.parametrize(("houses", "is_short"), [(6, False), (5, True), (3, True)])
def test_a_shortage_counts_the_houses_wanted_and_not_the_players(houses, is_short):
    board = classic(dice=(1,), houses=houses)
    browns = (PlayerState(150 + 3 * 50, at=19), {"Mediterranean": 0, "Baltic": 0})
    turn, _ = first_turn(board, state_of(board, browns, (PlayerState(150 + 3 * 200, at=19), blues(0, 0))))
    assert only(turn, events.WANTS_SO_MANY)[:2] == [(0, 0, 3), (1, 0, 3)]
    assert bool(only(turn, events.WANTS_BUILDING)) == is_short
    assert len(only(turn, events.BUILD)) == houses


def test_rent_can_be_built_with_before_the_next_player_throws():
    board = classic(dice=(1,))
    landlord, bystander = (PlayerState(300, at=19), blues(0, 0)), (PlayerState(0, at=19), {})
    turn, _ = first_turn(board, state_of(board, (PlayerState(500, at=38), {}), bystander, landlord))
    assert [kind for kind, *_ in turn[-2:]] == [events.RENT, events.BUILD] and turn[-1][1] == 2


def test_in_a_position_houses_can_go_up_before_the_first_throw():
    board = classic(dice=(1,))
    state = state_of(board, (PlayerState(5000, at=38), {}), (PlayerState(5000, at=19), blues(0, 0)))
    assert only(first_turn(board, state)[0], events.RENT) == [(0, 1, 2000)]


@pytest.mark.parametrize(
    ("cash", "deeds", "tax"),
    [(1000, {}, 100), (3000, {}, 200), (1500, blues(0, 0), 225), (1700, {"Baltic": 0, "Oriental": 0}, 200)],
)
def test_the_income_tax_is_chosen_before_counting_and_a_bad_guess_stands(cash, deeds, tax):
    values = classic(dice=(1,), houses=0).model_dump()
    values["squares"][4]["or_percent"] = 10
    board = Board.model_validate(values)
    turn, _ = first_turn(board, state_of(board, (PlayerState(cash, at=3), deeds), (0, {})))
    assert only(turn, events.TAX) == [(0, BANK, tax)]


def test_interest_can_ruin_the_creditor():
    board = classic(dice=(1,))
    deeds = {"Pacific": 0, "Marvin": 0, "Illinois": 0, "Boardwalk": 0}
    state = state_of(
        board, (0, deeds), (0, {"Mediterranean": 0}), (PlayerState(9, at=19), {}), mortgaged=deeds
    )
    turn, outcome = first_turn(board, state)
    assert only(turn, events.BANKRUPT) == [(0, 1, 0), (1, BANK, 0)]
    assert (outcome["winner"], outcome["finished"]) == (2, True)


@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_a_run_of_doubles_is_cut_short(monkeypatch):
    # Only a board that the checks refuse is sure to throw so many. It has no exact odds, so it borrows some.
    board = classic(dice=(1, 1), doubles_to_jail=0, decks={"chance": [], "chest": []})
    assert "turns may never end" in problems_of(board)[0].message
    monkeypatch.setattr(board_record, "deed_ept", lambda _: deed_ept(classic()))
    turn, _ = first_turn(board, state_of(board, (PlayerState(0, at=1), {}), (0, {})), HOARDER)
    assert len(only(turn, events.THROW)) == 10_000


@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_a_run_of_cards_is_cut_short():
    deck = [{"action": "move", "steps": 0, "copies": 1000}, {"action": "collect", "amount": 1}]
    board = classic(dice=(1,), decks={"chance": deck})
    turn, _ = first_turn(board, state_of(board, (PlayerState(0, at=6), {}), (0, {})))
    assert len(only(turn, events.CARD)) == 50
