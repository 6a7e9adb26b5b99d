"""From the scenes that were marked in a game to labels and examples."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.signal import lfilter

from boardmath.monopoly.engine.record import MAX_PLAYERS
from boardmath.play.weights import Examples

Found = tuple[Any, Any, Any]
"""Some scenes' inputs, their labels, and who is in."""


def labels_of(marks: Any, outcome: Any, fading: float) -> Any:
    """A label is a fading mean of the later scenes' chances, each less the luck that came in between."""
    fair, won = marks["chances"] - marks["luck"], np.arange(MAX_PLAYERS) == outcome["winner"]
    last = won - outcome["luck"] if outcome["finished"] else fair[-1]
    later = np.vstack([last, fair[:0:-1]])
    return lfilter([1 - fading], [1, -fading], later, axis=0, zi=fading * last[None])[0][::-1] + marks["luck"]


def follows_luck(marks: Any) -> NDArray[np.bool_]:
    """The others are the start, and the scenes after trades."""
    return np.asarray(np.diff(marks["luck"], axis=0, prepend=0).any(axis=1))


def found_in(marks: Any, labels: Any, kept: NDArray[np.bool_]) -> Found:
    rows = marks["rows"]["softened"][kept].astype(np.float16)
    return rows, labels[kept].astype(np.float32), marks["is_in"][kept] > 0


def by_table_size(found: list[Found]) -> Examples:
    if not found:
        return {}
    rows, labels, is_in = (np.concatenate(each) for each in zip(*found, strict=True))
    sizes = is_in.sum(axis=1)
    chosen = {size: is_in & (sizes == size)[:, None] for size in range(2, MAX_PLAYERS + 1) if size in sizes}
    return {
        size: (rows[each].reshape(-1, size, rows.shape[-1]), labels[each].reshape(-1, size))
        for size, each in chosen.items()
    }
