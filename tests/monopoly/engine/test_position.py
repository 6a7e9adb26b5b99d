import pytest
from pydantic import ValidationError

from boardmath.errors import InputError
from boardmath.monopoly.board.names import find_deed
from boardmath.monopoly.engine.config.position import Position
from boardmath.monopoly.engine.simulator import Simulator
from boardmath.monopoly.engine.state import PlayerState
from tests.monopoly.engine.boards import builtin, classic
from tests.support import problems_of

BOARD = classic()
BLUES = {"Park Place": 1, "Boardwalk": 1}


def position(a=None, b=None, transfers=None, **keys):
    players = [{"name": "Ann", "cash": 100} | (a or {}), {"name": "Bo", "cash": 100} | (b or {})]
    trades = [{"name": "deal", "transfers": transfers}] if transfers else []
    return Position.model_validate({"board": BOARD, "players": players, "trades": trades} | keys)


def sale(deed, giver="Ann", taker="Bo"):
    return {"from": giver, "to": taker, "property": deed}


@pytest.mark.parametrize(
    ("name", "at"),
    [
        ("BOARDWALK", 39),
        ("st james", 16),
        ("new york", 19),
        ("B&O", 25),
        ("penn rail", 15),
        ("water", 28),
        ("Med", 1),
    ],
)
def test_deeds_are_found_by_short_names(name, at):
    assert find_deed(BOARD, name) == at


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("Pennsylvania", "more than one"),
        ("Bordwalk", "did you mean 'Boardwalk'"),
        ("Go", "no deed"),
        ("?", "no deed"),
    ],
)
def test_unclear_names_are_refused(name, message):
    with pytest.raises(InputError, match=message):
        find_deed(BOARD, name)


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        (
            position({"owns": {"Baltic": 0}}, {"owns": {"baltic avenue": 0}}),
            "Baltic Avenue is owned twice: Ann",
        ),
        (position({"owns": {"Park Place": 1, "Boardwalk": 3}}), "uneven houses on the dark blue group"),
        (
            position({"owns": {"Boardwalk": 1}}, {"owns": {"Park Place": 0}}),
            "incomplete: Ann lacks Park Place",
        ),
        (
            position({"owns": BLUES | {"Park Place": 0}, "mortgaged": ["Park"]}),
            "mortgaged street: Park Place",
        ),
        (position({"owns": {"Reading": 1}}), "railroad, which can't be built on"),
        (position({"owns": BLUES}, board=classic(houses=1)), "2 houses, but the bank has only 1"),
        (position({"owns": dict.fromkeys(BLUES, "hotel")}, board=classic(hotels=1)), "2 hotels"),
        (position({"mortgaged": ["Baltic"]}), "Ann can't mortgage Baltic Avenue"),
        (position({"jail_cards": 2}, {"jail_cards": 1}), "3 jail cards, but the decks have only 2"),
        (position({"at": 40}), "no position 40"),
        (position({"at": "Chance"}), "more than one square"),
        (position({"at": 5, "in_jail": True}), "in jail, which is at position 10"),
        (position({"in_jail": True, "jail_tries": 3}), "leave after 3 tries"),
        (position({"jail_tries": 1}), "isn't `in_jail`"),
        (position({"name": "bo"}), "two players are called"),
        (position(to_move="An"), "did you mean 'Ann'"),
        (position(jackpot=50), "rule is off"),
        (
            position({"owns": BLUES}, transfers=[sale("Boardwalk")]),
            "can't be traded while its group is built on",
        ),
        (position(transfers=[sale("Boardwalk")]), "Ann doesn't own Boardwalk: nobody does"),
        (position({"owns": {"Baltic": 0}}, transfers=[sale("Baltic")] * 2), "changes hands twice"),
        (position({"owns": {"Baltic": 0}}, transfers=[sale("Baltic", taker="Ann")]), "with themselves"),
        (position({"owns": {"Baltic": 0}}, transfers=[sale("Baltic", taker="Bob")]), "did you mean 'Bo'"),
        (position(transfers=[{"from": "Ann", "to": "Bo"}]), "either a `property` or `cash`"),
        (
            position(transfers=[{"from": "Ann", "to": "Bo", "cash": 101}]),
            "Ann would pay 101, but has only 100",
        ),
        (
            position({"owns": {"Baltic": 0}, "mortgaged": ["Baltic"]}, {"cash": 2}, [sale("Baltic")]),
            "3 of it interest",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_impossibility_is_named(bad, message):
    (problem,) = problems_of(bad)
    assert message in problem.message


def test_every_mistake_is_listed_with_its_place():
    bad = position({"owns": {"Nowhere": 0, "Boardwalk": 2}}, {"at": 99})
    places = {("players", 0, "owns", "Nowhere"), ("players", 0, "owns", "Boardwalk"), ("players", 1, "at")}
    assert {problem.place for problem in problems_of(bad)} == places


@pytest.mark.parametrize(
    "player", [{"owns": {"Baltic": 6}}, {"owns": {"Baltic": True}}, {"strategy": "grwth"}]
)
def test_bad_values_are_refused(player):
    with pytest.raises(ValidationError):
        position(player)


def test_the_optional_keys_reach_the_state():
    ann = {
        "owns": {"Park": "hotel", "Boardwalk": 4, "Reading": 0},
        "mortgaged": ["reading"],
        "at": "free parking",
    }
    game = position(ann, {"in_jail": True, "jail_cards": 2, "strategy": "npv"}, to_move="bo")
    state = game.state()
    assert problems_of(game) == []
    assert state.players == (
        PlayerState(100, at=20),
        PlayerState(100, at=10, jail_tries=0, jail_cards=(0, 1)),
    )
    assert (state.deeds_of(0), state.buildings[37:], state.mortgaged, state.to_move) == (
        [5, 37, 39],
        (5, 0, 4),
        {5},
        1,
    )
    assert [each.strategy for each in game.strategies()] == ["expert", "npv"]


def test_a_trade_moves_deeds_and_cash_and_charges_interest():
    transfers = [sale("Park"), {"from": "Bo", "to": "Ann", "cash": 60}]
    before = position({"owns": {"Park Place": 0}, "mortgaged": ["Park Place"]}, transfers=transfers)
    after = before.after(before.trades[0].transfers)
    assert [player.cash for player in after.players] == [160, 100 - 60 - 18]
    assert after.players[1].mortgaged == ("Park Place",) and problems_of(after) == []


def test_deals_are_written_back_as_transfers():
    game = builtin("split-orange")
    for trade in game.trades:
        deal = game.deal(trade.transfers)
        assert game.deal(game.transfers(deal)) == deal


def test_positions_from_real_games_are_all_possible():
    game = builtin("split-orange")
    simulator = Simulator(game.board, ["growth"] * 3)
    for number in range(40):
        state = simulator.state_after(game.state(), 12, seed=1, game=number)
        reached = game.with_state(state)
        assert problems_of(reached) == []
        assert reached.state().buildings == state.buildings
