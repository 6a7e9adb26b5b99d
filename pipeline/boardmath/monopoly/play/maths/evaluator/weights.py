"""The network's weights, and the file that they are kept in with the settings that made them."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from boardmath.core.records import dtype_of
from boardmath.errors import InputError
from boardmath.monopoly.play.maths.evaluator.inputs import Inputs, Means, Single

INPUTS, MEANS = (dtype_of(each).itemsize // 4 for each in (Inputs, Means))
WIDTH = 48
Layer = Annotated[list[Single], WIDTH]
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


@dataclass(frozen=True, eq=False)
class Weights:
    layers: dict[str, NDArray[np.float32]]
    """By the fields of `Network`."""
    about: dict[str, Any]

    def save(self, file: Path) -> None:
        layers = {name: [float(f"{w:.5g}") for w in each.ravel()] for name, each in self.layers.items()}
        lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in (self.about | layers).items())
        file.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def weights_in(file: Path) -> Weights:
    network = dtype_of(Network)
    try:
        about = json.loads(file.read_bytes())
        layers = {
            name: np.array(about.pop(name), np.float32).reshape(network[name].shape)
            for name in network.names or ()
        }
    except OSError as error:
        raise InputError(f"{file}: {error.strerror}") from error
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise InputError(f"{file}: these are not weights that this boardmath's training wrote") from error
    return Weights(layers, about)


@cache
def shipped_weights() -> Weights:
    return weights_in(SHIPPED)
