"""Decisions, called as plain Python on the record that compiled code sets out."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from boardmath.monopoly.engine import decisions, record
from boardmath.monopoly.engine.config.settings import Strategy, player_names
from boardmath.monopoly.engine.simulator import Simulator
from boardmath.monopoly.engine.state import Deal, PlayerState, opening_state
from boardmath.monopoly.engine.state_record import read_offer, write_offer
from boardmath.monopoly.exact.growth import growth_npv
from boardmath.monopoly.exact.income import deed_ept
from boardmath.monopoly.exact.movement import landing_odds
from boardmath.monopoly.strategies import growth
from boardmath.monopoly.strategies.appraisal import appraise, holdings_of, work_out_holdings
from boardmath.monopoly.strategies.bargaining import hearing, is_heard
from boardmath.monopoly.strategies.caution import reserve
from tests.monopoly.engine.boards import FOUR, classic, long_board, state_of

BOARD = classic()
CHEAP_SIDE = dict.fromkeys(["Mediterranean", "Baltic", "Oriental", "Vermont", "Connecticut"], 0)
ORANGE = dict.fromkeys(["St. James", "Tennessee", "New York"], 0)
TWO_ORANGES = {"St. James": 0, "Tennessee": 0}
NOBODY_MUCH = (1500, {})


def game_of(strategy, *players, **details):
    return Simulator(BOARD, [strategy] * len(players)).set_out(state_of(BOARD, *players, **details))


def accepts(game, me, deal):
    write_offer(game.offers[0], deal)
    return decisions.accept(game, me, game.offers[0])


def npv_now(game, cash):
    return growth._timeline_npv(game, game.players[0].style, holdings_of(game, 0), cash)


def test_building_reaches_the_best_layout_that_the_cash_can_buy():
    board = classic(dice=(1,))
    epts, groups = deed_ept(board), [(1, 3), (6, 8, 9), (37, 39)]
    even = [[n for n in product(range(6), repeat=len(group)) if max(n) - min(n) <= 1] for group in groups]
    streets = [at for group in groups for at in group]

    def cost_and_ept(houses):
        built = list(zip(streets, houses, strict=True))
        return sum(n * board.squares[at].house_cost for at, n in built), sum(
            epts[at][n + 1] for at, n in built
        )

    layouts = [cost_and_ept(sum(choice, ())) for choice in product(*even)]
    simulator = Simulator(board, ["no-trade"] * 2)
    for budget in range(0, 3400, 50):
        builder = (PlayerState(budget + 150, at=19), CHEAP_SIDE | {"Park Place": 0, "Boardwalk": 0})
        after = simulator.state_after(state_of(board, builder, (PlayerState(0, at=19), {})), 1, seed=1)
        cost, ept = cost_and_ept([after.buildings[at] for at in streets])
        assert cost <= budget
        assert ept == pytest.approx(max(ept for cost, ept in layouts if cost <= budget), rel=1e-6)


def test_idle_deeds_are_mortgaged_to_build_but_four_railroads_are_not():
    railroads = dict.fromkeys(["Reading", "Pennsylvania R", "B&O", "Short Line"], 0)
    assert decisions.build(game_of("no-trade", (150, ORANGE | {"Pacific": 0}), NOBODY_MUCH), 0) == (
        record.MORTGAGE,
        31,
    )
    assert decisions.build(game_of("no-trade", (150, ORANGE | railroads), NOBODY_MUCH), 0)[0] == record.DONE
    unwilling = Strategy(strategy="no-trade", mortgage_to_build=False)
    assert decisions.build(game_of(unwilling, (150, ORANGE | {"Pacific": 0}), NOBODY_MUCH), 0) == (
        record.DONE,
        250,
    )


def test_the_reserve_and_the_jail_choice_follow_the_threat():
    wary, hotels = Strategy(strategy="no-trade", reserve="threat"), dict.fromkeys(ORANGE, 5)
    prisoner = (PlayerState(1000, at=10, jail_tries=0), {})
    calm, risky = game_of(wary, prisoner, (0, ORANGE)), game_of(wary, prisoner, (0, hotels))
    assert (reserve(calm, 0), reserve(risky, 0)) == (50, 1000)
    assert reserve(game_of(wary, (PlayerState(0, at=20), {}), (0, hotels)), 0) == 50
    assert reserve(game_of("no-trade", prisoner, (0, hotels)), 0) == 150
    risky = game_of(wary, prisoner, (0, hotels | {"Park Place": 5, "Boardwalk": 5}))
    assert decisions.leave_jail(calm, 0) and not decisions.leave_jail(risky, 0)


def timeline_npv(cash):
    """Orange against three opponents, one round at a time."""
    epts = deed_ept(BOARD)
    level, value = 0, 0.0
    for t in range(51):
        if t:
            income = 3 * sum(epts[at][level + 1] for at in (16, 18, 19))
            value, cash = value + income / 1.02**t, cash + income
        while level < 5 and cash >= 300:
            level, cash, value = level + 1, cash - 300, value - 300 / 1.02**t
    return value


@pytest.mark.parametrize("cash", [0, 250, 500, 1000, 2000])
def test_growths_npv_matches_a_round_by_round_timeline(cash):
    game = game_of(Strategy(strategy="growth", reserve=0), (cash, ORANGE), *[NOBODY_MUCH] * 3)
    assert npv_now(game, cash) == pytest.approx(timeline_npv(cash), rel=1e-6)


@pytest.mark.parametrize("cash", [0, 250])
def test_with_nothing_to_build_at_first_it_is_the_articles_growth_npv(cash):
    game = game_of(Strategy(strategy="growth", reserve=0), (cash, ORANGE), *[NOBODY_MUCH] * 3)
    streets, odds = BOARD.streets(), landing_odds(BOARD, "leave").per_turn
    article = growth_npv([streets[at] for at in (16, 18, 19)], odds[[16, 18, 19]], 3, cash, classic().rules)
    assert npv_now(game, cash) == pytest.approx(article.npv, rel=1e-6)


def test_growth_asks_35_percent_of_the_buyers_gain():
    game = game_of("growth", (4000, TWO_ORANGES), (500, {"New York": 0}), NOBODY_MUCH, NOBODY_MUCH)
    price = next(
        price for price in range(0, 4000, 10) if accepts(game, 1, Deal({19: 0}, {0: -price, 1: price}))
    )
    buyer, seller = (
        growth._gain(game, 1, who, game.offers[0], appraise(game, 1, game.offers[0])) for who in (0, 1)
    )
    assert seller / buyer == pytest.approx(0.35, abs=0.005)
    assert price > 1000


@pytest.mark.parametrize("strategy", FOUR)
def test_nobody_sells_a_completing_deed_at_its_printed_price(strategy):
    game = game_of(strategy, (1500, TWO_ORANGES), (1500, {"New York": 0}), NOBODY_MUCH)
    assert not accepts(game, 1, Deal({19: 0}, {0: -200, 1: 200}))
    assert accepts(game, 0, Deal({19: 0}, {0: -200, 1: 200})) == (strategy != "no-trade")


@pytest.mark.parametrize("strategy", FOUR[:3])
def test_an_answer_does_not_depend_on_what_was_asked_before(strategy):
    players = (1500, TWO_ORANGES | {"Illinois": 0}), (900, {"New York": 0, "Kentucky": 0, "Indiana": 0})
    deeds = [{19: 0}, {24: 1}, {19: 0, 24: 1}, {24: 2}]
    questions = [
        (me, Deal(each, {0: -price, 1: price}))
        for me, each, price in product((0, 1), deeds, (-700, 0, 200, 1400))
    ]
    fresh = [accepts(game_of(strategy, *players, NOBODY_MUCH), *question) for question in questions]
    game = game_of(strategy, *players, NOBODY_MUCH)
    order = [*range(len(questions)), *np.random.default_rng(1).integers(len(questions), size=200)]
    assert [accepts(game, *questions[n]) for n in order] == [fresh[n] for n in order]
    assert any(fresh) and not all(fresh)


@pytest.mark.parametrize("strategy", FOUR[:3])
def test_traders_propose_swaps_and_buy_from_two_sellers_at_once(strategy):
    game = game_of(
        strategy,
        (1500, TWO_ORANGES | {"Illinois": 0}),
        (1500, {"New York": 0, "Kentucky": 0, "Indiana": 0}),
        NOBODY_MUCH,
    )
    decisions.propose(game, 0)
    assert read_offer(game.offers[0]).deeds == {19: 0, 24: 1}
    game = game_of(strategy, (2500, {"St. James": 0}), (500, {"New York": 0}), (500, {"Tennessee": 0}))
    decisions.propose(game, 0)
    deal = read_offer(game.offers[0])
    assert (
        deal.deeds == {18: 0, 19: 0}
        and deal.cash[1] > 200
        and deal.cash[2] > 180
        and sum(deal.cash.values()) == 0
    )


@pytest.mark.parametrize("patience", [1, 3, 7])
def test_on_a_large_board_every_group_gets_a_hearing_in_turn(patience):
    board = long_board(3)
    game = Simulator(board, [Strategy(strategy="trading", patience=patience)] * 2).set_out(
        opening_state(board, 2)
    )
    heard = []
    for game.rounds in range(patience, 9 * patience, patience):
        game.last_deal = game.rounds
        heard += [index for index in range(24) if is_heard(index, 24, *hearing(game, 0, 24, 3))]
    assert sorted(heard) == list(range(24))


def test_holdings_worked_out_for_a_trade_are_those_found_after_it():
    board, rng = long_board(2), np.random.default_rng(3)
    simulator, completed = Simulator(board, ["growth"] * 2), 0
    for _ in range(40):
        owners = tuple(int(rng.random() < 0.3) if at in board.deeds() else None for at in range(80))
        state = replace(opening_state(board, 2), owners=owners)
        deal = Deal({at: 1 - owners[at] for at in rng.choice(list(board.deeds()), 9).tolist()})
        game, traded = simulator.set_out(state), simulator.set_out(state.after(deal, board))
        write_offer(game.offers[0], deal)
        supposed, found = growth._valuations(game).by_player[0].after, holdings_of(traded, 0)
        work_out_holdings(game, 0, game.offers[0], appraise(game, 0, game.offers[0]), supposed)
        assert (supposed.ept, supposed.loans) == pytest.approx((found.ept, found.loans))
        assert supposed.groups[: supposed.count].tolist() == found.groups[: found.count].tolist()
        completed += found.count > holdings_of(game, 0).count
    assert completed


def test_every_trader_beats_the_player_who_never_trades():
    outcomes = Simulator(BOARD, FOUR).play(None, 2000, seed=11)
    wins = np.bincount(outcomes["winner"][outcomes["finished"]])
    assert wins[:3].min() > 2 * wins[3] > 0


def test_players_get_distinct_names():
    strategies = [
        Strategy(strategy="npv"),
        Strategy(strategy="npv"),
        Strategy(strategy="growth", name="npv 1"),
    ]
    assert player_names(strategies) == ["npv 2", "npv 3", "npv 1"]
