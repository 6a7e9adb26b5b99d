"""A network's weights, the examples that they are fitted to, and the file that they are kept in."""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boardmath.errors import InputError

Examples = dict[int, tuple[NDArray[np.float16], NDArray[np.float32]]]
"""By the number of players: each scene's inputs, a row a player, and their labels."""
Shapes = Mapping[str, tuple[int, ...]]
"""Each layer's name and shape."""


@dataclass(frozen=True, eq=False)
class Weights:
    layers: dict[str, NDArray[np.float32]]
    about: dict[str, Any]

    def save(self, file: Path) -> None:
        layers = {name: [float(f"{w:.5g}") for w in each.ravel()] for name, each in self.layers.items()}
        lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in (self.about | layers).items())
        file.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def read_weights(file: Path, shapes: Shapes) -> Weights:
    """Each layer is flat."""
    try:
        about = json.loads(file.read_bytes())
        layers = {
            name: np.array(about.pop(name), np.float32).reshape(math.prod(shape))
            for name, shape in shapes.items()
        }
    except OSError as error:
        raise InputError(f"{file}: {error.strerror}") from error
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise InputError(f"{file}: these are not weights that this boardmath's training wrote") from error
    return Weights(layers, about)
