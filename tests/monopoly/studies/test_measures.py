import pytest

from boardmath.core.intervals import Estimate
from boardmath.monopoly.studies.trades.approaches import Seller, Target, targets
from boardmath.monopoly.studies.trades.dominance import undominated
from boardmath.monopoly.studies.trades.paths import envelope, trade_paths
from tests.monopoly.advice.positions import LIGHT_BLUE, appraiser, player, position, swap_against_a_leader

SWAP = {19: 0, 24: 1}


def test_pruning_keeps_what_completes_a_group_and_drops_what_changes_nothing():
    game = swap_against_a_leader()
    tools = appraiser(game)
    listed = tools.judge.exchanges()
    kept = [each.deeds for each in undominated(tools, game.state(), listed)]
    assert SWAP in kept and {19: 0} in kept
    assert {24: 2} in [each.deeds for _, each in listed] and {24: 2} not in kept
    assert not any(at in each.deeds for _, each in listed for at in (6, 8, 9))


def test_a_group_split_three_ways_is_two_trades_deep():
    game = position(
        player(2500, "St. James", "Med"),
        player(100, "Tennessee", "Baltic"),
        player(100, "New York"),
        player(300, houses=dict.fromkeys(LIGHT_BLUE, 4)),
    )
    tools, state = appraiser(game, 10_000), game.state()
    paths = trade_paths(tools, state, 0)
    ceilings = [envelope(tools, state, 0, [p for p in paths if len(p.steps()) <= k])[1][-1] for k in range(4)]
    assert ceilings[0] < ceilings[1] < 25 < 100 < ceilings[2] <= ceilings[3]
    assert not any(step.dead_end for p in paths if p.passes("worthwhile") for step in p.steps())
    assert any(path.passes("worthwhile") for path in paths)


def test_a_trade_that_raises_the_frontier_but_cannot_win_is_a_dead_end():
    game = position(
        player(600, "Med"), player(100, "Baltic"), player(5000, houses=dict.fromkeys(LIGHT_BLUE, 5))
    )
    paths = trade_paths(appraiser(game, 8000), game.state(), 0)
    assert paths and all(path.dead_end for path in paths)


def test_the_dearest_seller_is_approached_first():
    cheap, dear = (
        Seller(1, [16], 180, Estimate(200, 190, 220), True),
        Seller(2, [19], 200, Estimate(600, 500, 700), True),
    )
    at_once, best, worst = Target(0, "orange", [cheap, dear], None, 0).orders(0.25)
    assert at_once.at_once and at_once.information_cost == (0, 0, 0)
    assert (best.sellers, best.information_cost) == ((dear, cheap), (5, 2.5, 10))
    assert worst.information_cost[0] == 100
    stubborn = Seller(3, [18], 180, None, False)
    assert [each.p_refused for each in Target(0, "orange", [cheap, stubborn], None, 0).orders(0.25)] == [
        0,
        0,
        0.25,
    ]


@pytest.mark.parametrize(("cash", "count"), [(379, 0), (380, 1)])
def test_a_target_needs_the_cash_for_its_list_price(cash, count):
    game = position(
        player(cash, "St. James"), player(500, "Tennessee"), player(500, "New York"), max_rounds=30
    )
    assert len(targets(appraiser(game), game.state(), 0)) == count
