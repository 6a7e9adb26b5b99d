"""Monopoly's part in training. `evaluator/network.py` is the same network, compiled."""

from functools import partial
from typing import Any

import jax
import jax.numpy as jnp

from boardmath.core.intervals import Estimate, steadied
from boardmath.monopoly.board.config import Board
from boardmath.monopoly.engine.simulator import Simulator
from boardmath.monopoly.evaluator.training.self_play import examples_from
from boardmath.monopoly.evaluator.weights import HIGH, LOW, MEANS, NARROW, SHAPES
from boardmath.play.fitting import Design, Layers
from boardmath.play.generations import Course
from boardmath.play.weights import Weights


def _rising(layers: Layers) -> Layers:
    """With these signs, a score rises with the player's own means and falls with their rivals'."""
    first = jnp.concatenate([jnp.maximum(layers["first"][:MEANS], 0), layers["first"][MEANS:]])
    signed = {name: jnp.maximum(layers[name], 0) for name in ("own", "last")}
    return layers | signed | {"first": first, "rivals": jnp.minimum(layers["rivals"], 0)}


def log_chances(layers: Layers, inputs: Any) -> Any:
    traits = jnp.clip(inputs @ layers["first"] + layers["first_bias"], LOW, HIGH)
    others = (traits.sum(axis=1, keepdims=True) - traits) / (inputs.shape[1] - 1)
    verdict = traits @ layers["own"] + others @ layers["rivals"] + layers["second_bias"]
    return jax.nn.log_softmax(jnp.clip(verdict, LOW[:NARROW], HIGH[:NARROW]) @ layers["last"])


_BATCH = ((2, 72), (3, 96), (4, 224), (5, 24), (6, 16), (7, 4), (8, 4))
DESIGN = Design(tuple(SHAPES.items()), log_chances, _BATCH, _rising)


def course_on(classic: Board) -> Course:
    return Course(DESIGN, partial(examples_from, classic), partial(_match, classic))


def _match(board: Board, new: Weights, old: Weights, games: int, seed: int) -> Estimate:
    table = Simulator(board, ["expert"] * 4, weigh_luck=True, weights=[new, old, old, old])
    outcomes = table.play(None, games, seed=seed, threads=None)
    return steadied((outcomes["winner"] == 0) - outcomes["luck"][:, 0].astype(float), doubt=0.3)
