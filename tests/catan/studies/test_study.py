"""The exact odds of cards, the harbors of generated boards, and a study's statistics."""

import random
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from boardmath.catan.board.components import COSTS
from boardmath.catan.board.dealing import Apart, deal
from boardmath.catan.board.island import is_coast
from boardmath.catan.evaluator.training.self_play import examples_from
from boardmath.catan.evaluator.weights import shipped_weights
from boardmath.catan.exact.affording import wait_for
from boardmath.catan.exact.tables import purchases
from boardmath.catan.studies import tables
from boardmath.catan.studies.config import CatanStudy
from boardmath.catan.studies.findings import Findings
from boardmath.catan.studies.games import TREATMENTS, play_board
from boardmath.core.intervals import average
from boardmath.dataset.results import Results
from boardmath.games import CATALOG
from tests.support import assert_keeps_declaration

SMALL = CatanStudy(name="small", board=CATALOG.builtin("catan-random"), boards=4, games=6, positions=10)


def test_the_odds_of_the_deck_are_those_of_every_draw():
    deck = ["knight"] * 14 + ["victory_point"] * 5 + ["other"] * 6
    draws = [each.count("victory_point") for each in combinations(deck, 3)]
    odds = purchases.development_odds(None).filter(deck="base", card="victory_point", bought=3)
    assert odds["probability"].to_list() == pytest.approx(np.bincount(draws) / len(draws))


@pytest.mark.parametrize("purchase", COSTS)
def test_the_wait_to_afford_is_that_of_a_plain_simulation(purchase):
    yields = {4: [1, 0, 0, 0, 0], 6: [0, 0, 2, 1, 0], 9: [0, 0, 1, 0, 1], 11: [0, 0, 0, 2, 0]}
    cost, start, rates, dice, waits = COSTS[purchase], [0, 0, 1, 0, 0], [3, 3, 2, 3, 3], random.Random(1), []
    for _ in range(1500):
        hand, rolls = start, 0
        while sum(h - c if h < c else (h - c) // r for h, c, r in zip(hand, cost, rates, strict=True)) < 0:
            income = yields.get(dice.randint(1, 6) + dice.randint(1, 6), [0] * 5)
            hand, rolls = [a + b for a, b in zip(hand, income, strict=True)], rolls + 1
        waits.append(rolls)
    exact, mean = wait_for(cost, start, yields, rates, rolls=8), average(waits, 0, 1000)
    assert abs(exact.mean_rolls - mean.value) < 1.7 * mean.margin
    assert exact.within[8] == pytest.approx(np.mean(np.array(waits) <= 8), abs=0.04)


@pytest.mark.parametrize(("name", "count"), [("catan-beginner", 9), ("catan-5-6", 11)])
def test_dealt_boards_shuffle_their_harbors_and_can_keep_like_numbers_apart(name, count):
    box = CATALOG.builtin(name).island()
    assert len(box.harbor_at) == 2 * count and all(is_coast(box.shape, *each[:2]) for each in box.harbors)
    islands = [deal(box, Apart(red_numbers=True, like_numbers=True), 1, number)[0] for number in range(1, 6)]
    assert len({each.harbors for each in islands}) == 5
    for island in islands:
        assert sorted(each.resource for each in island.harbors) == sorted(
            each.resource for each in box.harbors
        )
        pairs = [{island.tiles[at].number for at in pair} for pair in island.shape.touching]
        assert all(pair == {None} or (len(pair) == 2 and pair != {6, 8}) for pair in pairs)


def test_a_study_finds_the_worth_that_was_planted():
    real, generator, boards = play_board((SMALL, 1)), np.random.default_rng(1), []
    for _ in range(30):
        treated = np.eye(len(TREATMENTS) + 4)[generator.integers(len(TREATMENTS) + 4, size=(100, 4))][
            ..., :-4
        ]
        luck, more = generator.normal(0, 0.05, (2, 100, 4))
        gift = 0.12 * treated[..., 2]
        gain = gift - (gift.sum(axis=1, keepdims=True) - gift) / 3
        even = np.full((100, 4), 0.25)
        planted = {"wins": even + luck, "wins_with_gifts": even + luck / 2 + more + gain, "treated": treated}
        boards.append(replace(real, expected=even, expected_with_gifts=even + gain, **planted))
    found = list(Findings(boards, 1).gift_values())
    assert [each[1].value for each in found] == pytest.approx(0.12 * np.eye(len(TREATMENTS))[2], abs=0.01)
    assert found[2][2] == pytest.approx(0.12) and found[2][1].margin < 0.01


def test_a_small_study_keeps_its_declarations():
    results = Results(SMALL)
    for table in (
        table for recipe in tables.RECIPES if recipe.source is CatanStudy for table in recipe.makes
    ):
        assert_keeps_declaration(results, table)
    facts = dict(results.rows(tables.GAME_FACTS).select("fact", "value").rows())
    assert 50 < facts["turns in a game"] < 110 and facts["trades between players in a game"] > 1
    assert (results.rows(tables.ROBBER_VARIANTS)["evaluator_loss"].drop_nulls() > 0).all()


def test_the_compiled_network_is_the_one_that_is_trained():
    pytest.importorskip("optax", reason="needs the extra `train`")
    from boardmath.catan.evaluator.training.course import DESIGN

    examples = examples_from(shipped_weights(), (1, 1, 1))
    assert (
        DESIGN.mean_error(shipped_weights(), examples)
        < 0.08
        < DESIGN.mean_error(DESIGN.untrained(1), examples)
    )
