from fractions import Fraction

import numpy as np
import pytest

from boardmath.dataset.results import Results
from boardmath.games import CATALOG
from boardmath.puzzles.config.cups import Mixing
from boardmath.puzzles.tables.mixing import MIXING_CONTENTS
from tests.puzzles.checks import assert_sound
from tests.support import problems_of


def pour(origin, to, **how_much):
    return {"from": origin, "to": to, **how_much}


def test_water_and_wine_is_exact():
    last = Results(CATALOG.builtin("water-and-wine")).rows(MIXING_CONTENTS).filter(step=2)
    assert last["amount"].to_list() == ["256/17", "16/17", "16/17", "256/17"]


def test_pours_match_moving_drops_at_random():
    pours = [pour("a", "b", amount=2), pour("b", "c", share="1/2"), pour("c", "a", amount=1.5)]
    results = Results(
        Mixing(name="drops", cups={"a": 6, "b": {"milk": 3, "a": 1}, "c": 0}, pours=pours, rounds=2)
    )
    assert_sound(results)
    draw, drops = np.random.default_rng(0), 20_000
    cups = {"a": np.zeros(6 * drops), "b": np.repeat([1, 0], [3 * drops, drops]), "c": np.zeros(0)}
    for each in pours * 2:
        stirred = draw.permutation(cups[each["from"]])
        moved = int(each["amount"] * drops) if "amount" in each else len(stirred) // 2
        cups[each["from"]], cups[each["to"]] = stirred[moved:], np.append(cups[each["to"]], stirred[:moved])
    for cup, amount in results.rows(MIXING_CONTENTS).filter(step=6, liquid="milk")["cup", "amount"].rows():
        assert float(Fraction(amount)) == pytest.approx(cups[cup].sum() / drops, abs=0.02)


@pytest.mark.parametrize(
    ("pours", "rounds"),
    [
        ([], 1),
        ([pour("a", "b", share=1), pour("a", "b", share=0.5), pour("a", "b", amount=0)], 2),
        ([pour("a", "b", amount=1), pour("b", "a", amount=1)], 400),
    ],
)
def test_empty_cups_and_long_fractions_are_sound(pours, rounds):
    assert_sound(Results(Mixing(name="odd", cups={"a": 16, "b": 16}, pours=pours, rounds=rounds)))


@pytest.mark.parametrize(
    ("pours", "rounds", "cause"),
    [
        ([pour("wine", "watr", amount=1)], 1, "did you mean 'water'"),
        ([pour("wine", "wine", amount=1)], 1, "into itself"),
        ([pour("wine", "water")], 1, "an amount or a share"),
        ([pour("wine", "water", share=2)], 1, "above 1"),
        ([pour("wine", "water", amount=1.5)], 2, "in round 2, 'wine' holds only 0.5"),
        ([pour("wine", "water", share="1/999983")], 2000, "grow too long"),
        ([pour("wine", "water", share=0)] * 2, 2000, "the limit is 2,000"),
    ],
)
def test_mistakes_are_named(pours, rounds, cause):
    (problem,) = problems_of(Mixing(cups={"wine": 2, "water": 2}, pours=pours, rounds=rounds))
    assert cause in problem.message
