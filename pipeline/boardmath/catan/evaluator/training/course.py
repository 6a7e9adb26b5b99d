"""Catan's part in training. `evaluator/network.py` is the same network, compiled."""

from typing import Any

import jax

from boardmath.catan.evaluator.training.self_play import examples_from, match
from boardmath.catan.evaluator.weights import SHAPES
from boardmath.play.fitting import Design, Layers
from boardmath.play.generations import Course


def log_chances(layers: Layers, inputs: Any) -> Any:
    wide = jax.nn.relu(inputs @ layers["first"] + layers["first_bias"])
    return jax.nn.log_softmax(jax.nn.relu(wide @ layers["second"] + layers["second_bias"]) @ layers["last"])


DESIGN = Design(tuple(SHAPES.items()), log_chances, ((2, 56), (3, 64), (4, 384), (5, 12), (6, 12)))
COURSE = Course(DESIGN, examples_from, match)
