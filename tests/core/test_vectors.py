from typing import Annotated

import numpy as np

from boardmath.core.compiled import compiled
from boardmath.core.records import dtype_of
from boardmath.core.vectors import add_scaled, add_up, clamp, raise_to, soften

Single = Annotated[float, np.float32]
Row = Annotated[list[Single], 11]


class Named:
    first: Single
    rest: Annotated[list[Single], 4]


class Sums:
    named: Named
    other: Named
    softened: Annotated[list[Single], 5]
    bias: Row
    low: Row
    high: Row
    result: Row
    terms: Annotated[list[Single], 16]
    weights: Annotated[list[Single], 16]


def work(records):
    sums = records[0]
    raise_to(sums.named, sums.other)
    add_scaled(sums.other, sums.other, sums.named, 2.0)
    soften(sums.softened, sums.named)
    add_scaled(sums.result, sums.result, sums.bias, -1.3)
    clamp(sums.result, sums.low, sums.high)
    add_up(sums.terms, sums.weights)


def test_the_vector_instructions_do_what_numpy_does():
    plain = np.zeros(1, dtype_of(Sums))
    plain.view(np.float32)[:] = np.random.default_rng(1).normal(size=plain.itemsize // 4)
    plain["low"], plain["high"] = -0.3, 0.4
    fast = plain.copy()
    weighted = plain["terms"][0] @ plain["weights"][0]
    work(plain)
    np.testing.assert_allclose(plain["terms"][0, 0], weighted, atol=1e-5)
    compiled(work)(fast)
    assert {np.float32(-0.3), np.float32(0.4)} < set(plain["result"][0])
    np.testing.assert_allclose(fast.view(np.float32), plain.view(np.float32), atol=1e-6)
