from typing import Annotated

import numpy as np

from boardmath.core.compiled import compiled
from boardmath.core.records import dtype_of
from boardmath.core.vectors import add_scaled, clamp, soften

Single = Annotated[float, np.float32]
Row = Annotated[list[Single], 11]


class Named:
    first: Single
    rest: Annotated[list[Single], 4]


class Sums:
    named: Named
    softened: Annotated[list[Single], 5]
    bias: Row
    low: Row
    high: Row
    result: Row


def work(records):
    sums = records[0]
    soften(sums.softened, sums.named)
    add_scaled(sums.result, sums.result, sums.bias, -1.3)
    clamp(sums.result, sums.low, sums.high)


def test_the_vector_instructions_do_what_numpy_does():
    plain = np.zeros(1, dtype_of(Sums))
    plain.view(np.float32)[:] = np.random.default_rng(1).normal(size=plain.itemsize // 4)
    plain["low"], plain["high"] = -0.3, 0.4
    fast = plain.copy()
    work(plain)
    compiled(work)(fast)
    assert {np.float32(-0.3), np.float32(0.4)} < set(plain["result"][0])
    np.testing.assert_allclose(fast.view(np.float32), plain.view(np.float32), atol=1e-6)
