"""The laws that the judge's answers keep, on seeded positions of both games, at two efforts.

They are numbered as in docs/methods/judge.md. Where dice come in, a law holds within the stated error.
"""

from dataclasses import replace
from functools import cache
from itertools import islice, pairwise

import numpy as np
import pytest

from benchmarks.drawn import catan_positions, monopoly_positions
from boardmath.catan.advice.advice import CatanAdvice
from boardmath.catan.advice.judge import WAYS, CatanJudge
from boardmath.catan.engine import moves
from boardmath.catan.engine import state as phases
from boardmath.catan.engine.cards import ONE_OF_EACH
from boardmath.catan.engine.umpire import Umpire, steady_wins
from boardmath.catan.judge.case import CHANCES
from boardmath.monopoly.advice.advice import MonopolyAdvice
from boardmath.monopoly.advice.judge import MonopolyJudge
from boardmath.monopoly.advice.printing.in_words import in_words
from boardmath.monopoly.engine.config.position import Position, Trade
from boardmath.monopoly.engine.config.settings import EXPERT
from boardmath.monopoly.engine.rules.buildings import build, can_build
from boardmath.monopoly.engine.rules.deeds import can_mortgage, set_mortgage
from boardmath.monopoly.engine.simulator import Simulator
from boardmath.monopoly.engine.state import Deal, solvent
from boardmath.monopoly.evaluator.training.upsets import Upsets
from boardmath.monopoly.studies.trades.rows import full_json
from tests.monopoly.advice.positions import swap_against_a_leader
from tests.monopoly.engine.boards import builtin

SEED = 31
BOARDS = ["us-classic", "markovopoly", "made-up-village"]
MOMENTS = (phases.AFTER_ROLL,) * 3 + (phases.MOVING_ROBBER, phases.DISCARDING, phases.BEFORE_ROLL)
MONOPOLY = pytest.mark.parametrize("number", range(12))
CATAN = pytest.mark.parametrize("number", range(10))
pytestmark = pytest.mark.xdist_group("laws")


@cache
def drawn(number):
    """A position with a random trade in it."""
    board = builtin(BOARDS[number % len(BOARDS)])
    _, state = next(islice(monopoly_positions(board, SEED), number, None))
    players = [{"name": f"P{me}", "cash": 0} for me in range(len(state.players))]
    game = Position(name="drawn", board=board, players=players, games=6000).with_state(state)
    state, upsets = game.state(), Upsets(board, np.random.default_rng([SEED, number]))
    tries = (upsets.trade(state) for _ in range(100))
    after = next(
        each for each in tries if each.owners != state.owners and min(p.cash for p in each.players) >= 0
    )
    deeds = {at: owner for at, owner in enumerate(after.owners) if owner != state.owners[at]}
    free = state.after(Deal(deeds), board)
    cash = {me: each.cash - free.players[me].cash for me, each in enumerate(after.players)}
    return game.model_copy(update={"trades": (Trade(name="t", transfers=game.transfers(Deal(deeds, cash))),)})


@cache
def advised(number):
    """Quick for the even ones. Every third is for one player."""
    return MonopolyAdvice(drawn(number), 2, None if number % 3 else 0, quick=number % 2 == 0)


@cache
def island(number):
    return next(islice(catan_positions(builtin("catan-random"), SEED, MOMENTS), number, None))


@cache
def judged(number):
    judge = CatanJudge(island(number), 100 if number % 2 else 48, threads=2, ways=WAYS)
    judge.case["searches"] = True
    judge.ask(CHANCES, goes_on=True)
    return judge


def values(figures):
    return np.array([each.value for each in figures.each])


def quick(game, state):
    return MonopolyJudge(game.board, game.strategies()).put(state).weigh_chances().main


@MONOPOLY
def test_law_1_chances_add_up_whoever_is_listed_first(number):
    game = drawn(number)
    renamed = [each.model_copy(update={"name": f"Z{each.name}"}) for each in game.players]
    turned = game.model_copy(update={"players": (*renamed[1:], renamed[0]), "to_move": f"Z{game.to_move}"})
    first, second = quick(game, game.state()), quick(turned, turned.state())
    assert values(first).sum() == pytest.approx(1) == values(advised(number).win_rates).sum()
    assert values(first) == pytest.approx(np.roll(values(second), 1), abs=0.02)


@CATAN
def test_law_1_in_catan(number):
    setup, seats = island(number), island(number).seats
    turned = setup.copy()
    turned.state["players"][:seats] = np.roll(setup.state["players"][:seats], 1)
    for key in "mover", "actor", "longest_road", "largest_army":
        turned.state[key] = (setup.state[key] + 1) % seats if setup.state[key] >= 0 else -1
    first, second = (CatanJudge(each, 12).weigh_chances().main for each in (setup, turned))
    assert values(first).sum() == pytest.approx(1)
    assert all(
        abs(first[me].value - second[(me + 1) % seats].value) <= first[me].margin for me in range(seats)
    )


@MONOPOLY
def test_law_2_a_gift_does_no_harm(number):
    game, state = drawn(number), drawn(number).state()
    at = next(at for at, owner in game.deal(game.trades[0].transfers).deeds.items())
    me = next(each for each in solvent(state) if each != state.owners[at])
    richer = state.after(Deal({}, {me: 200}), game.board)
    given = replace(
        state.after(Deal({at: me}), game.board), players=state.players, mortgaged=state.mortgaged - {at}
    )
    before = quick(game, state)[me]
    assert all(quick(game, each)[me].high >= before.low for each in (richer, given))


@CATAN
def test_law_2_in_catan(number):
    richer, me = island(number).copy(), int(island(number).state["mover"])
    richer.state["players"][me]["hand"] += ONE_OF_EACH
    richer.state["bank"] -= ONE_OF_EACH
    assert CatanJudge(richer).weigh_chances().main[me].high >= judged(number).chances().main[me].low


def test_law_3_a_bid_is_between_the_mortgage_value_and_what_can_be_raised():
    bids = [
        (advice, at, me, bid)
        for advice in map(advised, range(12))
        for at, each in advice.bids.items()
        for me, bid in each.items()
    ]
    assert len(bids) > 50
    for advice, at, me, bid in bids:
        most = advice.economy.worth(advice.state, me)
        assert min(most, advice.economy.loan(at)) <= bid <= most


@MONOPOLY
def test_law_4_a_verdict_agrees_with_the_price_at_which_it_turns(number):
    (trade,) = advised(number).trades
    (sale,) = trade.prices
    for me, way, even in (sale.seller, 1, sale.seller_break_even), (sale.buyer, -1, sale.buyer_break_even):
        assert all(
            way * (dear[me].value - cheap[me].value) >= -1e-12
            for cheap, dear in pairwise(sale.curve.values())
        )
        suits = even is not None and way * (sale.stated - even.value) >= 0
        assert trade.changes.verdicts[me] != ("decline" if suits else "accept")
    assert values(sale.curve[sale.stated]) == pytest.approx(values(trade.changes.main))
    assert not sale.nash or sale.seller_break_even.value <= sale.nash.value <= sale.buyer_break_even.value


@MONOPOLY
def test_law_5_an_answer_has_one_set_of_chances(number):
    report = full_json(advised(number), brief=True)
    header = {each["name"]: each["win_rate"] for each in report["players"]}
    for row in (*report["trades"][0]["effects"], *report["moves"]):
        assert row["win_rate"] == pytest.approx(header[row["player"]] + row["win_change"])
    rates = [each["win_rate"] for each in report["moves"]]
    assert rates == sorted(rates, reverse=True) and rates[0] >= header[report["moves"][0]["player"]] - 1e-12


@CATAN
def test_law_5_in_catan(number):
    judge, me = judged(number), int(island(number).state["actor"])
    changes = [values(each.change) for each in judge.decision(me).moves]
    assert [each[me] for each in changes] == sorted((each[me] for each in changes), reverse=True)
    assert changes[0][me] >= 0
    for after in values(judge.chances().main) + changes:
        assert after.sum() == pytest.approx(1) and after.min() > -1e-12


def played(game, state, me):
    outcomes = Simulator(game.board, game.strategies(), weigh_luck=True).play(state, 150, seed=77, threads=2)
    return (outcomes["winner"] == me) - outcomes["luck"][:, me]


@MONOPOLY
def test_law_6_an_advised_move_is_legal_and_no_worse_than_experts(number):
    advice = advised(number)
    game, me = drawn(number), advice.at_hand
    for move in advice.decision(me).moves:
        table = Simulator(game.board, game.strategies()).set_out(advice.state)
        for action, at in move.steps:
            square = table.squares[at]
            if action == "build":
                assert can_build(table, me, square)
                build(table, at, square.house_cost)
            else:
                assert (
                    can_mortgage(table, me, square)
                    if action == "mortgage"
                    else square.mortgaged and square.owner == me
                )
                set_mortgage(table, at, action == "mortgage")
            assert table.players[me].cash >= 0
        assert (
            not move.leaves_jail
            or table.players[me].jail_cards
            or table.players[me].cash >= table.rules.jail_fine
        )
    gains = played(game, advice.plan(me).after, me) - played(game, advice.state, me)
    assert gains.mean() > -3 * gains.std() / len(gains) ** 0.5 - 0.01


@CATAN
def test_law_6_in_catan(number):
    setup, me = island(number), int(island(number).state["actor"])
    for move in judged(number).decision(me).moves:
        table = Umpire(setup)
        for step in move.script:
            table.now["actor"] = me
            assert step in table.legal()
            if moves.kind_of(step) > moves.STEAL:
                table.make(step)
    best = judged(number).decision(me).moves[0]
    table, shy = Umpire(setup, weighs_luck=True), setup.copy()
    shy.state["offers"] = 4 * shy.state["has_rolled"]
    usual = Umpire(shy, weighs_luck=True)
    for step in (each for each in best.script if moves.kind_of(each) > moves.STEAL):
        table.now["actor"] = me
        table.make(step)
    table.start_from(table.snapshot())
    if moves.kind_of(best.script[-1]) > moves.STEAL:
        gains = np.subtract(*(steady_wins(each.play(100, 77), setup.seats)[:, me] for each in (table, usual)))
        assert gains.mean() > -3 * gains.std() / 10 - 0.01


def test_law_7_an_offer_is_for_a_party_who_gains_in_every_way():
    # Experts have often done their dealing in the drawn positions, so some with a deal to strike join them.
    swap = swap_against_a_leader(strategy="expert", games=20_000)
    ripe = [MonopolyAdvice(builtin("split-orange"), 2, 2), *(MonopolyAdvice(swap, 2, me) for me in (0, None))]
    offers = [
        (advice.player, each.offerer, each.changes)
        for advice in (*map(advised, range(12)), *ripe)
        for each in advice.offers
    ]
    in_catan = [
        (None, int(island(n).state["mover"]), each) for n in range(20) for _, each, _ in judged(n).offers()
    ]
    turn = CatanAdvice(builtin("catan-turn"))
    in_catan += [(None, turn.actor, each.changes) for each in turn.offers]
    assert offers and in_catan
    for player, offerer, changes in offers + in_catan:
        assert player in (None, offerer) and changes.verdicts[offerer] == "accept"
        assert len(changes.by_way) == 3 and changes.range(offerer)[0] > 0
        assert all(changes.main[me].high >= 0 for me in changes.verdicts)


@MONOPOLY
def test_law_8_a_gap_within_the_error_is_called_close(number):
    advice = advised(number)
    (trade,), words = advice.trades, " ".join(each for each in in_words(advice) if isinstance(each, str))
    for me, verdict in trade.changes.verdicts.items():
        is_level = trade.changes.main[me].low <= 0 <= trade.changes.main[me].high
        assert verdict == "depends" or (verdict == "close") == is_level
        assert (f"For {advice.names[me]} it is too close to call" in words) == (
            verdict == "close"
        ) or advice.player == 0
    best, second = sorted(advice.win_rates.each, reverse=True)[:2]
    assert ("is the favorite" in words) == (
        best.low > max(each.high for each in advice.win_rates.each if each != best)
    )
    assert best.low > second.high or "It is close between" in words


def holds(figures, scores):
    """Each bound, widened by the play-outs' own error."""
    truth, noise = scores.mean(axis=0), 1.96 * scores.std(axis=0) / len(scores) ** 0.5
    return [
        abs(each.value - truth[me]) <= np.hypot(each.margin, noise[me])
        for me, each in enumerate(figures.each)
        if noise[me]
    ]


def test_law_9_bounds_hold_the_truth_on_a_board_that_training_never_saw():
    board, held = builtin("euler-four-sided"), []
    for number, (_, state) in enumerate(islice(monopoly_positions(board, SEED), 24)):
        table = [EXPERT] * len(state.players)
        outcomes = Simulator(board, table, weigh_luck=True).play(state, 150, seed=number, threads=2)
        scores = np.eye(len(table))[outcomes["winner"]] - outcomes["luck"][:, : len(table)]
        for seed in range(100, 104):
            held += holds(
                MonopolyJudge(board, table).put(state, seed=seed + 10 * number).weigh_chances().main, scores
            )
    assert 0.89 < np.mean(held) < 0.995


def test_law_9_in_catan():
    held = []
    for number, setup in enumerate(islice(catan_positions(builtin("catan-random"), SEED), 16)):
        scores = steady_wins(Umpire(setup, weighs_luck=True).play(200, number), setup.seats)
        for seed in range(100, 103):
            held += holds(CatanJudge(setup, seed=seed + 10 * number, threads=2).weigh_chances().main, scores)
    assert 0.88 < np.mean(held) < 1
