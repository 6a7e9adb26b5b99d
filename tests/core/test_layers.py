from typing import Annotated

import numpy as np
import pytest

from boardmath.core.compiled import compiled
from boardmath.core.layers import Layer, add_weighted, layer_of, write_layer
from boardmath.core.records import dtype_of

INPUTS, WIDTH, LARGEST = 37, 48, 4.0
Single = Annotated[float, np.float32]


class Work:
    layer: Annotated[Layer, layer_of(INPUTS, WIDTH, 3)]
    inputs: Annotated[list[Single], INPUTS]
    bias: Annotated[list[Single], WIDTH]
    result: Annotated[list[Single], WIDTH]


def weigh(records, player):
    work = records[0]
    add_weighted(work.result, work.bias, work.layer, work.inputs, player)


weigh_fast = compiled(weigh)


def with_weights(weights):
    records = np.zeros(1, dtype_of(Work))
    write_layer(records[0]["layer"], np.float32(weights), LARGEST)
    return records


def test_what_a_layer_remembers_never_changes_a_bit_of_its_result():
    random = np.random.default_rng(1)
    weights = random.normal(size=(INPUTS, WIDTH))
    fast, plain = with_weights(weights), with_weights(weights)
    fast["bias"] = plain["bias"] = random.normal(size=WIDTH)
    for _ in range(200):
        changed = random.random(INPUTS) < random.random() ** 2
        fast["inputs"] = plain["inputs"] = np.where(changed, random.normal(0, 2, INPUTS), fast["inputs"])
        weigh_fast(fast, random.integers(3))
        weigh(plain, 0)
        assert (fast["result"] == plain["result"]).all()
        in_floats = fast["bias"] + fast["inputs"].clip(-LARGEST, LARGEST) @ weights
        np.testing.assert_allclose(fast["result"], in_floats, atol=0.01)


@pytest.mark.parametrize("weight", [1e-3, 1, -300])
def test_the_largest_inputs_overflow_no_sum(weight):
    records = with_weights(np.full((INPUTS, WIDTH), weight))
    for sign in 1, -1, 1:
        records["inputs"] = sign * 1e9
        weigh_fast(records, 0)
        np.testing.assert_allclose(records["result"], sign * LARGEST * weight * INPUTS, rtol=1e-3)
