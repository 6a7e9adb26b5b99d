"""A network's layer, weighed in small integers.

A layer remembers its last inputs and their sums for each player, and weighs only the inputs that have changed
since. Sums of integers are exact, so the result never depends on what it remembered.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numpy.typing import NDArray

from boardmath.core.kernels import LONG, SHORT, WHOLE, kernel
from boardmath.core.vectors import Call, Row, compiled_as

_MOST = 2**14 - 1
"""The largest input, so that the difference of two still fits in 16 bits."""
_CHUNK = 16
_ROUNDER = 1.5 * 2**23
"""Adding this to a float32 leaves the nearest integer in its lowest bits."""


class Layer:
    """Annotate it with `layer_of`."""


def layer_of(inputs: int, width: int, players: int) -> np.dtype[Any]:
    """Up to 128 inputs. The width is a multiple of 16, and every row starts on a cache line."""
    room = inputs + -inputs % (2 * _CHUNK)
    rows = [("weights", "i2", room * width), ("sums", "i4", players * width), ("seen", "i2", players * room)]
    return np.dtype([*rows, ("fineness", "f4"), ("scale", "f4"), ("spare", "f4", 14)], align=True)


def write_layer(layer: Any, weights: NDArray[np.floating], largest: float) -> None:
    """`weights` has a row for each input. An input beyond ± `largest` counts as that."""
    sizes, width = np.abs(weights.astype(float)) + 1e-9, weights.shape[1]
    times = np.floor(min(2**15 / sizes.max(), 2**31 / _MOST / sizes.sum(axis=0).max()) * 0.99)
    padded = np.zeros(len(layer["weights"]))
    padded[: weights.size] = np.round(times * weights.astype(float)).ravel()
    # The weights of two inputs stand side by side, for the instruction that multiplies pairs.
    layer["weights"] = padded.reshape(-1, 2, width).transpose(0, 2, 1).ravel()
    layer["sums"], layer["seen"] = 0, 0
    layer["fineness"], layer["scale"] = _MOST / largest, largest / _MOST / times


def _field(call: Call, name: str, kind: Any, skip: Any = None) -> Any:
    code = call.builder
    start = code.gep(
        code.bitcast(call.values[2], ir.IntType(8).as_pointer()), [LONG(call.kinds[2].offset(name))]
    )
    return code.gep(code.bitcast(start, kind.as_pointer()), [skip or LONG(0)])


def _in_integers(call: Call, first: int) -> Any:
    code, size = call.builder, min(_CHUNK, call.size(3) - first)
    floats, row = ir.VectorType(ir.FloatType(), _CHUNK), call.load(3, size, first)
    row = code.shuffle_vector(
        row, row.type(None), ir.VectorType(WHOLE, _CHUNK)([min(k, size) for k in range(_CHUNK)])
    )
    row = code.fmul(row, call.spread(code.load(_field(call, "fineness", ir.FloatType())), _CHUNK))
    row = call.larger(call.larger(row, floats([-_MOST] * _CHUNK)), floats([_MOST] * _CHUNK), "<")
    rounded = code.bitcast(code.fadd(row, floats([_ROUNDER] * _CHUNK)), ir.VectorType(WHOLE, _CHUNK))
    return code.trunc(rounded, ir.VectorType(SHORT, _CHUNK))


def _weighted(call: Call) -> Any:
    code, width, inputs = call.builder, call.size(0), call.size(3)
    shorts, pairs = ir.VectorType(SHORT, _CHUNK), ir.VectorType(WHOLE, _CHUNK // 2)
    player = call.context.cast(code, call.values[4], call.kinds[4], types.int64)
    chunks = call.kinds[2].typeof("weights").nitems // width // _CHUNK
    seen = _field(call, "seen", shorts, code.mul(player, LONG(chunks)))
    sums = _field(call, "sums", WHOLE, code.mul(player, LONG(width)))
    with code.goto_entry_block():
        steps = code.alloca(pairs, chunks)
    changed = LONG(0)
    for chunk, first in enumerate(range(0, inputs, _CHUNK)):
        now, place = _in_integers(call, first), code.gep(seen, [LONG(chunk)])
        step = code.bitcast(code.sub(now, code.load(place, align=2)), pairs)
        code.store(now, place, align=2)
        code.store(step, code.gep(steps, [LONG(chunk)]))
        bits = code.bitcast(code.icmp_unsigned("!=", step, pairs(None)), ir.IntType(_CHUNK // 2))
        changed = code.or_(changed, code.shl(code.zext(bits, LONG), LONG(first // 2)))
    places = sums, _field(call, "weights", WHOLE), code.bitcast(steps, WHOLE.as_pointer())
    code.call(kernel(code.module, width), [*places, changed])
    found = code.load(code.bitcast(sums, ir.VectorType(WHOLE, width).as_pointer()), align=4)
    scale = call.spread(code.load(_field(call, "scale", ir.FloatType())))
    return code.fadd(call.load(1), code.fmul(code.sitofp(found, scale.type), scale))


@compiled_as(_weighted)
def add_weighted(result: Row, start: Row, layer: Any, inputs: Row, player: int) -> None:
    weights = layer["weights"].reshape(-1, len(result), 2).transpose(0, 2, 1).reshape(-1, len(result))
    numbers = np.frombuffer(inputs.tobytes(), np.float32)
    whole = np.round(np.clip(numbers * layer["fineness"], -_MOST, _MOST)).astype(np.int64)
    result[:] = start + (whole @ weights[: len(whole)]).astype(np.float32) * layer["scale"]
