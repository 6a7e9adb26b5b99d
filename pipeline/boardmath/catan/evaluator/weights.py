"""The network's shape, and the weights that come with the package."""

from functools import cache
from pathlib import Path
from typing import Annotated, Any

from boardmath.catan.engine.state import Single
from boardmath.catan.evaluator.inputs import Estate, Hand
from boardmath.core.records import dtype_of
from boardmath.play.weights import Weights, read_weights

ESTATE, HAND = (dtype_of(each).itemsize // 4 for each in (Estate, Hand))
WIDE, NARROW = 64, 16
"""Any larger, and the weights no longer fit a core's fastest cache."""
Wide = Annotated[list[Single], WIDE]
Narrow = Annotated[list[Single], NARROW]
SHAPES = {
    "first": (ESTATE + HAND, WIDE), "first_bias": (WIDE,), "second": (WIDE, NARROW),
    "second_bias": (NARROW,), "last": (NARROW,),
}  # fmt: skip
SHIPPED = Path(__file__).with_name("weights.json")


class Network:
    """Two layers give each player a score. Chances are in proportion to e to the scores."""

    by_estate: Annotated[list[Single], ESTATE * WIDE]
    by_hand: Annotated[list[Single], HAND * WIDE]
    first_bias: Wide
    second: Annotated[list[Single], WIDE * NARROW]
    second_bias: Narrow
    last: Narrow
    zero: Wide
    ceiling: Wide


def write_network(network: Any, weights: Weights) -> None:
    layers = {name: each.ravel() for name, each in weights.layers.items()}
    first = layers.pop("first")
    layers["by_estate"], layers["by_hand"] = first[: ESTATE * WIDE], first[ESTATE * WIDE :]
    for name, layer in layers.items():
        network[name] = layer
    network["ceiling"] = float("inf")


@cache
def shipped_weights() -> Weights:
    return read_weights(SHIPPED, SHAPES)
