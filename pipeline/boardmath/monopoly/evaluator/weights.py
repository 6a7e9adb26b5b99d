"""The network's shape, and the weights that come with the package."""

from functools import cache
from pathlib import Path
from typing import Annotated

import numpy as np

from boardmath.core.records import dtype_of
from boardmath.monopoly.engine.record import Single
from boardmath.monopoly.evaluator.inputs import Inputs, Means
from boardmath.play.weights import Weights, read_weights

INPUTS, MEANS = (dtype_of(each).itemsize // 4 for each in (Inputs, Means))
WIDTH = 48
Layer = Annotated[list[Single], WIDTH]
SHAPES = {
    "first": (INPUTS, WIDTH), "first_bias": (WIDTH,), "own": (WIDTH, WIDTH), "rivals": (WIDTH, WIDTH),
    "second_bias": (WIDTH,), "last": (WIDTH,),
}  # fmt: skip
SHIPPED = Path(__file__).with_name("weights.json")

# Convex, concave and S-shaped units together can fit any rising function.
LOW = np.resize(np.array([0, -np.inf, 0, -np.inf, -1], np.float32), WIDTH)
HIGH = np.resize(np.array([np.inf, 0, np.inf, 0, 1], np.float32), WIDTH)


class Network:
    """A player's inputs give their traits. Those and the mean of their rivals' give their score."""

    first: Annotated[list[Single], INPUTS * WIDTH]
    first_bias: Layer
    own: Annotated[list[Single], WIDTH * WIDTH]
    rivals: Annotated[list[Single], WIDTH * WIDTH]
    second_bias: Layer
    last: Layer


def weights_in(file: Path) -> Weights:
    return read_weights(file, SHAPES)


@cache
def shipped_weights() -> Weights:
    return weights_in(SHIPPED)
