"""Fitting the network to examples, with JAX. `evaluator/network.py` is the same network, compiled."""

from collections.abc import Sequence
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax

from boardmath.monopoly.play.maths.evaluator.weights import HIGH, INPUTS, LOW, MEANS, WIDTH, Weights
from boardmath.monopoly.play.maths.training.self_play import Examples

Layers = dict[str, Any]

BATCH = {2: 72, 3: 96, 4: 224, 5: 24, 6: 16, 7: 4, 8: 4}
"""The scenes of each table size in one step."""
STEPS_AT_ONCE = 100
WEIGHT_DECAY = 0.02
_SHAPES = {
    "first": (INPUTS, WIDTH), "first_bias": (WIDTH,), "own": (WIDTH, WIDTH), "rivals": (WIDTH, WIDTH),
    "second_bias": (WIDTH,), "last": (WIDTH,),
}  # fmt: skip


def untrained(seed: int) -> Weights:
    random = np.random.default_rng(seed)
    layers = {name: random.normal(0, 0.08, shape).astype(np.float32) for name, shape in _SHAPES.items()}
    return Weights({name: np.asarray(each) for name, each in _rising(layers).items()}, {})


def _rising(layers: Layers) -> Layers:
    """With these signs, a score rises with the player's own means and falls with their rivals'."""
    first = jnp.concatenate([jnp.maximum(layers["first"][:MEANS], 0), layers["first"][MEANS:]])
    signed = {name: jnp.maximum(layers[name], 0) for name in ("own", "last")}
    return layers | signed | {"first": first, "rivals": jnp.minimum(layers["rivals"], 0)}


def log_chances(layers: Layers, inputs: Any) -> Any:
    """For scenes of one table size."""
    traits = jnp.clip(inputs @ layers["first"] + layers["first_bias"], LOW, HIGH)
    others = (traits.sum(axis=1, keepdims=True) - traits) / (inputs.shape[1] - 1)
    verdict = jnp.clip(traits @ layers["own"] + others @ layers["rivals"] + layers["second_bias"], LOW, HIGH)
    return jax.nn.log_softmax(verdict @ layers["last"])


def _loss(layers: Layers, batch: Sequence[tuple[Any, Any]]) -> Any:
    """Cross-entropy. A label can fall below 0 once its luck is out, so the logarithm is given a floor."""
    total = sum((labels * jnp.logaddexp(log_chances(layers, inputs), -9.0)).sum() for inputs, labels in batch)
    return -total / sum(len(labels) for _, labels in batch)


_ADAM = optax.chain(
    optax.clip_by_global_norm(1.0), optax.scale_by_adam(b2=0.99), optax.add_decayed_weights(WEIGHT_DECAY)
)


@jax.jit  # type: ignore[untyped-decorator]
def _steps(
    start: tuple[Layers, Any], batches: Any, rates: Any, means: Any, spreads: Any
) -> tuple[Layers, Any]:
    def step(now: tuple[Layers, Any], given: Any) -> tuple[tuple[Layers, Any], None]:
        (layers, memory), (batch, rate) = now, given
        centred = [((inputs.astype(jnp.float32) - means) / spreads, labels) for inputs, labels in batch]
        changes, memory = _ADAM.update(jax.grad(_loss)(layers, centred), memory, layers)
        return (_rising(jax.tree.map(lambda old, change: old - rate * change, layers, changes)), memory), None

    end: tuple[Layers, Any] = jax.lax.scan(step, start, (batches, rates))[0]
    return end


def fitted(weights: Weights, examples: Examples, steps: int, rate: float, seed: Sequence[int]) -> Weights:
    """Goes on from the weights, with Adam at a rate that falls to nothing."""
    random, sizes = np.random.default_rng(seed), [size for size in BATCH if size in examples]
    # Steps are taken as if every input had a mean of 0 and a spread of about 1.
    sample = np.concatenate([examples[size][0][::50, 0] for size in sizes]).astype(np.float32)
    means, spreads = sample.mean(axis=0), sample.std(axis=0) + 0.05
    layers: Layers = {name: each.reshape(_SHAPES[name]) for name, each in weights.layers.items()}
    layers |= {
        "first": layers["first"] * spreads[:, None],
        "first_bias": layers["first_bias"] + means @ layers["first"],
    }
    now, calls = (layers, _ADAM.init(layers)), -(-steps // STEPS_AT_ONCE)
    done = np.linspace(0, 1, calls * STEPS_AT_ONCE, dtype=np.float32)
    for rates in (rate * np.minimum(20 * done, 1 - done)).reshape(calls, -1):
        chosen = {
            size: random.integers(len(examples[size][1]), size=(STEPS_AT_ONCE, BATCH[size])) for size in sizes
        }
        batches = [tuple(part[chosen[size]] for part in examples[size]) for size in sizes]
        now = jax.block_until_ready(_steps(now, batches, rates, means, spreads))
    layers = {name: np.asarray(each) for name, each in now[0].items()}
    first = layers["first"] / spreads[:, None]
    return Weights(
        layers | {"first": first, "first_bias": layers["first_bias"] - means @ first}, weights.about
    )


def mean_error(weights: Weights, examples: Examples) -> float:
    """The mean gap between chances and labels, whose own noise is part of it."""
    layers = {name: each.reshape(_SHAPES[name]) for name, each in weights.layers.items()}
    gaps = [np.abs(np.exp(log_chances(layers, np.float32(x))) - y).ravel() for x, y in examples.values()]
    return float(np.concatenate(gaps).mean())
