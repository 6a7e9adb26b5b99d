from collections import Counter
from functools import cache
from itertools import product

import numpy as np
import pytest

from boardmath import Bot
from boardmath.core.intervals import rate
from boardmath.dataset.results import Results
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.engine.asking import BID, Decider
from boardmath.monopoly.engine.config.settings import Strategy
from boardmath.monopoly.engine.config.tournament import Tournament
from boardmath.monopoly.engine.simulator import Simulator
from boardmath.monopoly.engine.state import solvent
from boardmath.monopoly.studies.config import Study
from boardmath.monopoly.studies.tables import league, tournaments, win_chances
from tests.monopoly.engine.boards import classic, tiny_board
from tests.support import assert_keeps_declaration, broken_laws, corrupted

EXPERT = Bot("expert")
TABLES = [
    league.MATCHES,
    league.RATINGS,
    win_chances.CALIBRATION,
    win_chances.DEED_WORTH,
    win_chances.JAIL_CHOICES,
]


def game(*players):
    return {"board": "us-classic", "players": [{"name": n} | p for n, p in zip("ABC", players, strict=True)]}


@pytest.mark.parametrize(("others", "least"), [("growth", 0.5), ("frontier", 0.42)])
def test_it_beats_three_of_another_strategy(others, least):
    winners = Simulator(classic(), ["expert", *[others] * 3]).play(None, 400, seed=11)["winner"]
    assert rate(int((winners == 0).sum()), 400).low > least


@pytest.mark.parametrize("rules", [{}, {"houses": 9, "hotels": 2}, {"auctions": False, "speed_die": True}])
def test_experts_keep_the_rules_and_finish_their_games(rules):
    outcomes = Simulator(classic(**rules), ["expert"] * 4, audit=True).play(None, 25, seed=12)
    # With so few houses, rents often stay below the salary whoever plays.
    assert outcomes["finished"].mean() > (0.2 if "houses" in rules else 0.7) and outcomes["trades"].mean() > 1


def careless_after_a_game(strategies, number):
    table = Simulator(classic(), strategies)
    table.play(None, 1, seed=14, first=number)
    return [table._idle[0][0]["careless"] >> me & 1 for me in range(len(strategies))]


def test_only_players_who_trade_badly_are_marked_as_careless():
    seated = ["expert", "growth", "no-trade", "expert"]
    marks = np.sum([careless_after_a_game(seated, number) for number in range(20)], axis=0)
    assert marks[1] > 10 and marks[[0, 2, 3]].tolist() == [0, 0, 0]


def test_a_mark_for_carelessness_does_not_outlast_its_game():
    table = Simulator(classic(), ["expert", "frontier", "growth"])
    together, backwards = table.play(None, 12, seed=15), range(11, -1, -1)
    apart = [table.play(None, 1, seed=15, first=number)["turns"][0] for number in backwards]
    assert together["turns"].tolist() == apart[::-1]


def test_it_leaves_jail_to_buy_and_stays_to_avoid_hotels():
    prisoner = {"cash": 900, "in_jail": True, "owns": {"Park Place": 2, "Boardwalk": 2}}
    hotels = {"cash": 500, "owns": dict.fromkeys(["St. James", "Tennessee", "New York"], "hotel")}
    assert EXPERT.jail(game(prisoner, hotels, {"cash": 500}), "A") == "roll"
    assert EXPERT.jail(game({"cash": 1500, "in_jail": True}, {"cash": 1500}, {"cash": 1500}), "A") == "pay"


def test_it_bids_more_for_the_street_that_completes_a_group_and_will_not_sell_one_cheaply():
    rich = {"cash": 1200}
    collecting = rich | {"owns": ["St. James", "Tennessee"]}
    assert EXPERT.bid(game(collecting, rich, rich), "A", "New York") > EXPERT.bid(
        game(rich, rich, rich), "A", "New York"
    )
    sale = [{"from": "B", "to": "A", "property": "New York"}, {"from": "A", "to": "B", "cash": 260}]
    now = game(collecting, rich | {"owns": ["New York"]}, rich)
    assert EXPERT.accept(now, "A", sale) and not EXPERT.accept(now, "B", sale)


def test_it_bids_the_price_of_a_deed_that_it_sent_to_auction_to_get_cheaper():
    players = [{"name": "A", "cash": 0, "owns": ["St. James", "Tennessee"]}, {"name": "B", "cash": 1500}]
    now = {"board": "us-classic", "players": players}
    assert not EXPERT.buy(now, "B", "New York") and EXPERT.bid(now, "B", "New York") >= 200


def test_it_sells_no_houses_to_buy_a_stray_street():
    built, rich = {"cash": 90, "owns": {"Park Place": 2, "Boardwalk": 2}}, {"cash": 1200}
    assert not EXPERT.buy(game(built, rich, rich), "A", "Indiana")
    assert EXPERT.bid(game(built, rich, rich), "A", "Indiana") == 110


def test_far_ahead_it_still_builds_and_takes_a_gift():
    leader = {"cash": 10_000, "owns": dict.fromkeys(["St. James", "Tennessee", "New York"], 4)}
    now = game(leader, {"cash": 200, "at": 11, "owns": ["Water Works"]}, {"cash": 200, "at": 12})
    assert len(EXPERT.build(now | {"to_move": "B"}, "A")) == 3
    assert EXPERT.accept(now, "A", [{"from": "B", "to": "A", "property": "Water Works"}])


def test_it_holds_houses_that_a_rival_is_waiting_for():
    cheap = ["Med", "Baltic", "Oriental", "Vermont", "Connecticut", "St. Charles", "States", "Virginia"]
    holder = {"cash": 900, "owns": dict.fromkeys(cheap, 4)}
    waiting = {"cash": 2500, "owns": ["St. James", "Tennessee", "New York", "Park Place", "Boardwalk"]}
    assert EXPERT.build(game(holder, waiting, {"cash": 900}), "A") == []
    assert Bot("growth").build(game(holder, waiting, {"cash": 900}), "A") != []


def test_it_builds_for_a_rivals_roll_and_keeps_its_cash_for_its_own():
    orange = {"at": 31, "owns": dict.fromkeys(["St. James", "Tennessee", "New York"], 2)}
    near, spent = {"cash": 500, "at": 11, "owns": {"Park Place": 2, "Boardwalk": 2}}, Counter()
    for cash, name in product(range(100, 1000, 100), "AB"):
        now = game(orange | {"cash": cash}, near, {"cash": 500, "at": 20}) | {"to_move": name}
        spent[name] -= sum(step["cash"] for step in EXPERT.build(now, "A"))
    assert spent["A"] < spent["B"]


def test_it_never_stops_bidding_below_the_mortgage_value():
    board, decider, bids = classic(), Decider(classic(), Strategy(strategy="expert")), 0
    for number in range(40):
        state = Simulator(board, ["growth"] * 4).state_after(None, 3 + number % 12, seed=13, game=number)
        for at, me in product(board.deeds(), solvent(state)):
            if state.owners[at] is None:
                least, bids = min(state.players[me].cash, board.deeds()[at].price // 2), bids + 1
                assert decider.ask(state, BID, me, at) >= least
    assert bids > 1000


def test_a_low_bid_follows_the_position_and_is_no_fixed_share_of_the_price():
    board, decider, shares = classic(), Decider(classic(), Strategy(strategy="expert")), Counter()
    for number in range(20):
        state = Simulator(board, ["growth"] * 4).state_after(None, 6 + number % 8, seed=13, game=number)
        for at in (at for at in board.deeds() if state.owners[at] is None):
            shares[round(decider.ask(state, BID, 0, at) / board.deeds()[at].price, 2)] += 1
    low = [count for share, count in shares.items() if 0.51 < share < 1]
    assert sum(low) > 15 and max(low) < sum(low) / 3


def test_ratings_recover_the_strengths_that_made_the_games():
    points = np.array([300, 0, -100, -200])
    strength = 10 ** (points / 400)
    wins = np.random.default_rng(1).binomial(5000, strength[:, None] / (strength[:, None] + 3 * strength))
    for true, found in zip(points, league.ratings(wins, 5000, 4, seed=1), strict=True):
        assert abs(found.value - true) < 1.5 * found.margin < 15


@cache
def study():
    parts = {"league": {"strategies": ["expert", "npv", "no-trade"], "games": 40}}
    return Results(Study(board=classic(), win_chances={"players": [2, 4], "positions": 60}, **parts))


def test_a_study_says_what_players_know():
    assert study().rows(league.RATINGS).sort("rating")["strategy"][-1] == "expert"
    sets = dict(
        study().rows(win_chances.DEED_WORTH).filter(stage="all", kind="set")["name", "win_change"].rows()
    )
    assert sets["orange"] > sets["brown"] > 0 and sets["railroad"] > sets["utility"] > 0
    stays = study().rows(win_chances.JAIL_CHOICES).filter(stage="all").sort("rivals_houses")["p_stay"]
    assert stays[0] < 0.5 < stays[-1]
    tenths = study().rows(win_chances.CALIBRATION).filter(stage="all", table_size="all")
    # A tenth has only a few dozen players in it, so each is held to its own interval.
    assert tenths["forecast"].is_between(tenths["ci_low"], tenths["ci_high"]).sum() >= len(tenths) - 2 >= 8


@pytest.mark.parametrize("board", [None, tiny_board(), Board(squares=[{"name": "Go", "kind": "go"}])])
def test_its_tables_are_as_declared_however_odd_the_board(board):
    parts = {"league": {"strategies": ["expert"] * 2, "games": 1}, "win_chances": {"positions": 1}}
    results = Results(Study(board=board, max_rounds=5, **parts)) if board else study()
    for table in TABLES:
        assert_keeps_declaration(results, table)


@pytest.mark.parametrize(
    ("table", "column"), list(zip(TABLES, ["wins", "rating", "forecast", "ci_high", "p_stay"], strict=True))
)
def test_a_corrupted_value_breaks_a_law(table, column):
    assert broken_laws(study(), table, corrupted(study().rows(table), column, lambda value: value - 500))


def test_first_groups_are_counted_by_seat():
    config = Tournament(board=classic(), strategies=["growth", "npv", "no-trade"], games=200, max_rounds=15)
    played = Simulator(classic(), config.strategies, 15).play(None, 200, seed=config.seed)
    seats = [each["seat"][each["first_builder"]] for each in played if each["first_builder"] >= 0]
    assert 0 < len(seats) < 200
    counted = Results(config).rows(tournaments.SEAT_ADVANTAGE)["first_groups"]
    assert counted.to_list() == [seats.count(seat) for seat in range(3)]
