import pickle

import numpy as np
import pytest

from benchmarks.exhaustive import try_everything
from boardmath.core.intervals import Estimate, paired_change
from boardmath.core.sharing import Threads
from boardmath.monopoly.advice.appraiser import parties
from boardmath.monopoly.advice.candidates import exchanges, undominated
from boardmath.monopoly.advice.prices import open_sale, price_by_play
from boardmath.monopoly.advice.suggestions import search
from boardmath.monopoly.engine.state import Deal
from boardmath.monopoly.studies.trades.approaches import Seller, Target, targets
from boardmath.monopoly.studies.trades.paths import envelope, trade_paths
from boardmath.play.play_outs import GameRange
from tests.monopoly.advice.positions import LIGHT_BLUE, appraiser, player, position, swap_against_a_leader
from tests.monopoly.engine.boards import builtin
from tests.support import problems_of

SWAP = {19: 0, 24: 1}


class ByValue:
    """Workers that get a copy of each piece, as a cluster's do."""

    def map(self, work, pieces):
        return (work(pickle.loads(pickle.dumps(piece))) for piece in pieces)


def test_verdicts_are_the_same_however_the_games_are_shared_out():
    game = builtin("split-orange")
    states = game.state(), [game.after(game.trades[0].transfers).state()]
    in_steps = appraiser(game).play_outs
    in_steps.judge(*states, 333)
    play_outs = [in_steps, *(appraiser(game, workers=each).play_outs for each in (Threads(3), ByValue()))]
    first, *others = (each.judge(*states, 2100) for each in play_outs)
    assert others == [first, first]
    assert in_steps.games_played == 2 * in_steps.count(2100)
    assert in_steps.judge(*states, 2100, GameRange.FRESH) != first


def test_paired_intervals_cover_the_truth_19_times_in_20():
    draws = np.random.default_rng(1).multinomial(500, [0.08, 0.03, 0.89], 2000)
    intervals = [paired_change(gained, lost, 500) for gained, lost, _ in draws]
    assert 0.935 < np.mean([low <= 0.05 <= high for _, low, high in intervals]) < 0.97
    assert paired_change(0, 0, 500).high > 0


def test_a_trade_is_played_until_it_is_known_closely_enough():
    game = builtin("split-orange")
    verdict = appraiser(game).play_outs.judge_to(
        game.state(), game.after(game.trades[1].transfers).state(), 0.02
    )
    assert 0.017 < verdict.margin <= 0.02


def test_break_even_and_nash_prices_hold_on_other_dice():
    game = swap_against_a_leader()
    tools, state = appraiser(game), game.state()
    sale = open_sale(tools, state, Deal({19: 0}), 0, 1)
    found = price_by_play(tools, sale, 1500)
    floor, nash, cap = found.seller_break_even, found.nash, found.buyer_break_even
    assert floor.value < nash.value < cap.value
    at_nash, at_cap = tools.play_outs.judge(
        state, [tools.after(state, sale.at(p.value)) for p in (nash, cap)], 3000
    )
    assert min(at_nash.changes[0].value, at_nash.changes[1].value) > 0
    assert cap.value == sale.highest or abs(at_cap.changes[0].value) < 0.03


@pytest.mark.parametrize("seed", range(4))
def test_one_game_rules_out_no_break_even_price(seed):
    game = swap_against_a_leader(seed=seed)
    tools = appraiser(game)
    sale = open_sale(tools, game.state(), Deal(SWAP), 0, 1)
    found = price_by_play(tools, sale, 1)
    prices = [each for each in (found.seller_break_even, found.buyer_break_even) if each]
    assert {(each.low, each.high) for each in prices} == {(sale.lowest, sale.highest)}


def test_the_search_matches_trying_everything_with_a_tenth_of_the_games():
    game = position(
        player(500, "Park Place", "Illinois"),
        player(500, "Kentucky", "Indiana", "Boardwalk"),
        player(300, houses=dict.fromkeys(LIGHT_BLUE, 3)),
        max_rounds=60,
    )
    searching, trying, state = appraiser(game), appraiser(game), game.state()
    found = search(searching, state, 1000)
    deals = [found.suggestions[0].deal, try_everything(trying, state, 800, step=50)]
    assert found.games <= trying.play_outs.games_played / 10
    verdicts = trying.judge(state, deals, 4000, GameRange.PRICING)
    ours, best = (
        min(v.changes[p].value for p in parties(state, d)) for d, v in zip(deals, verdicts, strict=True)
    )
    assert ours > max(0, best - 0.025)


def test_suggestions_are_legal_and_reported_from_fresh_dice():
    game = swap_against_a_leader()
    found = search(appraiser(game), game.state(), 800, player=1).suggestions
    assert found[0].verdict.changes[1].value == max(each.verdict.changes[1].value for each in found)
    for each in found:
        written = game.model_dump() | {"trades": [{"name": "t", "transfers": game.transfers(each.deal)}]}
        assert not problems_of(type(game).model_validate(written))
        after = game.after(game.transfers(each.deal)).state()
        assert appraiser(game).play_outs.judge(game.state(), [after], 800, GameRange.FRESH) == [each.verdict]
        assert all(each.verdict.changes[me].low > 0 for me in each.traders)


def test_a_three_way_cycle_is_found():
    game = position(
        player(500, "St. James", "Tennessee", "Illinois"),
        player(700, "Kentucky", "Indiana", "Ventnor"),
        player(700, "Atlantic", "Marvin", "New York"),
        player(900, houses=dict.fromkeys(LIGHT_BLUE, 5)),
    )
    tools, state = appraiser(game), game.state()
    cycle = next(each for each in search(tools, state, 1000).suggestions if each.kind == "cycle")
    assert {owner for _, owner in tools.economy.completed(state, tools.after(state, cycle.deal))} == {0, 1, 2}


def test_pruning_keeps_what_completes_a_group_and_drops_what_changes_nothing():
    game = swap_against_a_leader()
    tools = appraiser(game)
    listed, is_complete = exchanges(tools.economy, game.state())
    kept = [each.deeds for each, _ in undominated(tools, game.state(), listed)]
    assert is_complete and SWAP in kept and {19: 0} in kept
    assert {16: 1, 21: 0} in [each.deeds for each in listed] and {16: 1, 21: 0} not in kept
    assert not any(at in each.deeds for each in listed for at in (6, 8, 9))


def test_a_group_split_three_ways_is_two_trades_deep():
    game = position(
        player(2500, "St. James", "Med"),
        player(100, "Tennessee", "Baltic"),
        player(100, "New York"),
        player(300, houses=dict.fromkeys(LIGHT_BLUE, 4)),
    )
    tools, state = appraiser(game), game.state()
    paths = trade_paths(tools, state, 0, 400)
    ceilings = [envelope(tools, state, 0, [p for p in paths if len(p.steps()) <= k])[1][-1] for k in range(4)]
    assert ceilings[0] < ceilings[1] < 25 < 100 < ceilings[2] <= ceilings[3]
    assert not any(step.dead_end for p in paths if p.passes("worthwhile") for step in p.steps())
    assert any(path.passes("worthwhile") for path in paths)


def test_a_trade_that_raises_the_frontier_but_cannot_win_is_a_dead_end():
    game = position(
        player(600, "Med"), player(100, "Baltic"), player(5000, houses=dict.fromkeys(LIGHT_BLUE, 5))
    )
    paths = trade_paths(appraiser(game), game.state(), 0, 300)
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
    assert len(targets(appraiser(game), game.state(), 0, 40)) == count
