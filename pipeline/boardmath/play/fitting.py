"""Fitting a game's evaluator to examples, with JAX. Its first layer is `first` and `first_bias`."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax

from boardmath.play.weights import Examples, Weights

Layers = dict[str, Any]
STEPS_AT_ONCE = 100
WEIGHT_DECAY = 0.02


class Design(NamedTuple):
    shapes: tuple[tuple[str, tuple[int, ...]], ...]
    log_chances: Callable[[Layers, Any], Any]
    """For scenes of one table size."""
    batch: tuple[tuple[int, int], ...]
    """The scenes of each table size in one step."""
    constrain: Callable[[Layers], Layers] = dict

    def untrained(self, seed: int) -> Weights:
        random = np.random.default_rng(seed)
        layers = {name: random.normal(0, 0.08, shape).astype(np.float32) for name, shape in self.shapes}
        return Weights({name: np.asarray(each) for name, each in self.constrain(layers).items()}, {})

    def fitted(
        self, weights: Weights, examples: Examples, steps: int, rate: float, seed: Sequence[int]
    ) -> Weights:
        """Goes on from the weights, with AdamW at a rate that falls to nothing."""
        random, batch = np.random.default_rng(seed), {size: n for size, n in self.batch if size in examples}
        # Steps are taken as if every input had a mean of 0 and a spread of about 1.
        sample = np.concatenate([examples[size][0][::50, 0] for size in batch]).astype(np.float32)
        means, spreads, layers = sample.mean(axis=0), sample.std(axis=0) + 0.05, self._shaped(weights)
        layers |= {
            "first": layers["first"] * spreads[:, None],
            "first_bias": layers["first_bias"] + means @ layers["first"],
        }
        now, calls = (layers, _ADAM.init(layers)), -(-steps // STEPS_AT_ONCE)
        done = np.linspace(0, 1, calls * STEPS_AT_ONCE, dtype=np.float32)
        for rates in (rate * np.minimum(20 * done, 1 - done)).reshape(calls, -1):
            chosen = {
                size: random.integers(len(examples[size][1]), size=(STEPS_AT_ONCE, n))
                for size, n in batch.items()
            }
            batches = [tuple(part[chosen[size]] for part in examples[size]) for size in batch]
            now = jax.block_until_ready(_steps(self, now, batches, rates, means, spreads))
        layers = {name: np.asarray(each) for name, each in now[0].items()}
        first = layers["first"] / spreads[:, None]
        return Weights(
            layers | {"first": first, "first_bias": layers["first_bias"] - means @ first}, weights.about
        )

    def mean_error(self, weights: Weights, examples: Examples) -> float:
        """The mean gap between chances and labels, whose own noise is part of it."""
        layers = self._shaped(weights)
        gaps = [
            np.abs(np.exp(self.log_chances(layers, np.float32(x))) - y).ravel() for x, y in examples.values()
        ]
        return float(np.concatenate(gaps).mean())

    def _shaped(self, weights: Weights) -> Layers:
        return {name: weights.layers[name].reshape(shape) for name, shape in self.shapes}


def _loss(layers: Layers, design: Design, batch: Sequence[tuple[Any, Any]]) -> Any:
    """Cross-entropy. A label can fall below 0 once its luck is out, so the logarithm is given a floor."""
    total = sum((labels * jnp.logaddexp(design.log_chances(layers, x), -9.0)).sum() for x, labels in batch)
    return -total / sum(len(labels) for _, labels in batch)


# Each step scales the changes by its own rate, so that one compiled loop serves every schedule.
_ADAM = optax.chain(optax.clip_by_global_norm(1.0), optax.adamw(1.0, b2=0.99, weight_decay=WEIGHT_DECAY))


@partial(jax.jit, static_argnums=0)
def _steps(
    design: Design, start: tuple[Layers, Any], batches: Any, rates: Any, means: Any, spreads: Any
) -> tuple[Layers, Any]:
    def step(now: tuple[Layers, Any], given: Any) -> tuple[tuple[Layers, Any], None]:
        (layers, memory), (batch, rate) = now, given
        centred = [((inputs.astype(jnp.float32) - means) / spreads, labels) for inputs, labels in batch]
        changes, memory = _ADAM.update(jax.grad(_loss)(layers, design, centred), memory, layers)
        moved = jax.tree.map(lambda old, change: old + rate * change, layers, changes)
        return (design.constrain(moved), memory), None

    end: tuple[Layers, Any] = jax.lax.scan(step, start, (batches, rates))[0]
    return end
