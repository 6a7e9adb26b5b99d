"""The judge against plain simulations, its search against brute force, and its running in slices."""

from itertools import combinations, permutations

import numpy as np
import pytest

from boardmath.monopoly.advice.advice import MonopolyAdvice
from boardmath.monopoly.advice.judge import WAYS, MonopolyJudge
from boardmath.monopoly.engine.config.settings import EXPERT
from boardmath.monopoly.engine.simulator import Simulator
from boardmath.monopoly.engine.state import Deal
from boardmath.monopoly.judge.case import CHANCES
from boardmath.play.judge.docket import PLAN, TRY
from tests.monopoly.advice.positions import (
    LIGHT_BLUE,
    appraiser,
    player,
    position,
    swap_against_a_leader,
    with_rules,
)
from tests.monopoly.engine.boards import builtin
from tests.support import problems_of


def sale(price):
    transfers = [{"from": "B", "to": "A", "property": "New York"}, {"from": "A", "to": "B", "cash": price}]
    return [{"name": "t", "transfers": transfers}]


def wins(game, state, games=8000):
    winners = Simulator(game.board, game.strategies(), game.max_rounds).play(state, games, seed=99)["winner"]
    return np.bincount(winners, minlength=len(game.players)) / games


def test_the_whole_answer_comes_from_the_entry_point_alone_in_slices_of_any_size():
    game = builtin("split-orange")
    deals = [game.deal(each.transfers) for each in game.trades]
    whole, sliced = (MonopolyJudge(game.board, game.strategies(), 500, n, WAYS) for n in (3, 1))
    for judge in whole, sliced:
        judge.put(game.state(), 4, trades=deals).case["searches"] = True
    whole.ask(CHANCES, goes_on=True)
    table, sliced.docket["goes_on"], calls = sliced.new_table(), True, 0
    while trials := sliced._attend(table, PLAN, 0, 0, 0):
        done = 0
        while done < trials:
            done, calls = done + sliced._attend(table, TRY, done, trials - done, 7), calls + 1
    assert calls > 1000

    def answer(judge):
        return (
            judge.chances(),
            judge.trade(2),
            [*judge.prices(2)],
            judge.decision(0),
            judge.bid(1, 1),
            judge.offers(),
        )

    assert answer(whole) == answer(sliced)


def test_chances_changes_and_prices_hold_in_a_plain_simulation():
    game = swap_against_a_leader(trades=sale(300), games=6000)
    advice, state = MonopolyAdvice(game, searches=False), game.state()
    (trade,), before = advice.trades, wins(game, state)
    assert [each.value for each in advice.win_rates.each] == pytest.approx(before, abs=0.025)
    assert [each.value for each in trade.changes.main.each] == pytest.approx(
        wins(game, trade.after) - before, abs=0.03
    )
    floor, cap, nash = trade.prices[0][4:7]
    at_floor, at_cap, at_nash = (
        wins(game, advice.after(Deal({19: 0}, {0: -each.value, 1: each.value}))) - before
        for each in (floor, cap, nash)
    )
    assert abs(at_floor[1]) < 0.03 and abs(at_cap[0]) < 0.03 and min(at_nash[:2]) > 0


def test_a_break_even_does_not_follow_the_price_that_is_typed():
    games = (
        swap_against_a_leader(trades=sale(price), games=8000, strategy="expert") for price in (100, 400, 700)
    )
    caps = [MonopolyAdvice(each, 2, searches=False).trades[0].prices[0].buyer_break_even for each in games]
    assert max(each.low for each in caps) <= min(each.high for each in caps)
    assert np.ptp([each.value for each in caps]) < 150


def test_a_trade_is_played_until_it_is_known_closely_enough():
    advice = MonopolyAdvice(
        swap_against_a_leader(trades=sale(300), games=100), precision=0.02, searches=False
    )
    assert 0.016 < max(each.margin for each in advice.trades[0].changes.main.each) <= 0.02


def test_where_the_error_is_large_it_works_harder_and_says_so():
    state = swap_against_a_leader().state()
    # With such a salary few games end, and the evaluator has never seen the like.
    usual, odd = (
        MonopolyJudge(with_rules(salary=each), [EXPERT] * 3).put(state).weigh_chances().main
        for each in (200, 3000)
    )
    assert odd.games >= 2 * usual.games
    played = Simulator(with_rules(salary=3000), [EXPERT] * 3).play(state, 150, seed=5, threads=2)["winner"]
    assert all(each.low - 0.06 < np.mean(played == me) < each.high + 0.06 for me, each in enumerate(odd.each))


@pytest.mark.parametrize("quick", [True, False])
@pytest.mark.parametrize("me", [0, 1])
def test_a_swap_that_experts_would_strike_anyway_is_offered(me, quick):
    game = swap_against_a_leader(strategy="expert", games=8000)
    advice = MonopolyAdvice(game, 2, me, quick=quick)
    (offer,) = advice.offers
    assert {owner for _, owner in advice.economy.completed(advice.state, advice.after(offer.deal))} == {0, 1}
    # Written into the file, it is legal and gets the same verdict.
    stated = type(game).model_validate(
        game.model_dump() | {"trades": [{"name": "t", "transfers": game.transfers(offer.deal)}]}
    )
    assert not problems_of(stated)
    assert (
        MonopolyAdvice(stated, 2, me, quick=quick, searches=False).trades[0].changes.verdicts[me] == "accept"
    )


def test_the_search_finds_about_the_best_of_every_swap_at_every_price():
    game = swap_against_a_leader(max_rounds=60, games=8000)
    advice, tools, state = MonopolyAdvice(game, 2), appraiser(game), game.state()
    deals = [
        Deal(each.deeds, {0: -price, 1: price})
        for _, each in tools.judge.exchanges()
        for price in range(-600, 601, 100)
        if {state.owners[at] for at in each.deeds} == {0, 1}
    ]
    before = wins(game, state)

    def least_gain(deal, games):
        return min((wins(game, advice.after(deal), games) - before)[:2])

    best = max(deals, key=lambda deal: least_gain(deal, 1000))
    assert least_gain(advice.offers[0].deal, 8000) > max(0, least_gain(best, 8000) - 0.04)


def test_the_exchanges_hold_every_swap_of_shares_and_a_three_way_cycle():
    game = position(
        player(500, "St. James", "Tennessee", "Illinois"),
        player(700, "Kentucky", "Indiana", "Ventnor"),
        player(700, "Atlantic", "Marvin", "New York"),
        player(900, houses=dict.fromkeys(LIGHT_BLUE, 5)),
    )
    tools, state = appraiser(game), game.state()
    listed = [each.deeds for _, each in tools.judge.exchanges()]
    shares = {me: tools.economy.tradable(state, me) for me in range(4)}
    for a, b in permutations(range(4), 2):
        assert all(dict.fromkeys(each.positions, b) in listed for each in shares[a])
    for a, b in combinations(range(4), 2):
        for mine, theirs in ((x, y) for x in shares[a] for y in shares[b] if x.set_index != y.set_index):
            assert dict.fromkeys(mine.positions, b) | dict.fromkeys(theirs.positions, a) in listed
    assert {24: 1, 27: 2, 19: 0} in listed and not any(6 in each for each in listed)


def test_any_mortgage_may_be_lifted():
    railroads = ["Reading", "B&O", "Short", "Pennsylvania Railroad"]
    game = position(
        player(130, *railroads, "Med", mortgaged=["Reading", "Med"]), player(900), player(900), games=800
    )
    advice = MonopolyAdvice(game, player=0, searches=False)
    assert {(("lift", 1),), (("lift", 5),), ()} == {tuple(each.steps) for each in advice.decision(0).moves}


def test_with_no_mover_the_order_of_the_list_changes_nothing():
    game = builtin("split-orange")
    turned = game.model_copy(update={"players": (*game.players[1:], game.players[0])})
    first, second = (
        MonopolyJudge(each.board, each.strategies()).put(each.state()).weigh_chances().main
        for each in (game, turned)
    )
    assert [first[me].value for me in (1, 2, 0)] == pytest.approx(
        [each.value for each in second.each], abs=0.01
    )
