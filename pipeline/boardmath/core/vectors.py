"""A small network's arithmetic on fixed rows of float32, as vector instructions in compiled code.

A row is an array field of a record, or a record that holds only float32. LLVM won't reliably vectorise loops
this short. The order and rounding of every step are fixed, so every machine gets the same bits. No
multiplication is fused with an addition, which WebAssembly couldn't follow.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np
from llvmlite import ir
from numba import extending, types

Function = TypeVar("Function", bound=Callable[..., None])
Row = Any

_FLOAT, _INDEX = ir.FloatType(), ir.IntType(32)
SOFTNESS = 3
_extending: Any = extending


class Call(NamedTuple):
    """The arguments of one call, while its code is being written."""

    context: Any
    builder: Any
    kinds: Any
    values: Any

    def size(self, row: int) -> int:
        kind = self.kinds[row]
        return int(kind.size // 4 if isinstance(kind, types.Record) else kind.nitems)

    def place(self, row: int, size: int, skip: int = 0) -> Any:
        kind, start = self.kinds[row], self.values[row]
        if not isinstance(kind, types.Record):
            start = self.context.make_array(kind)(self.context, self.builder, start).data
        first = self.builder.gep(self.builder.bitcast(start, _FLOAT.as_pointer()), [_INDEX(skip)])
        return self.builder.bitcast(first, (ir.VectorType(_FLOAT, size) if size else _FLOAT).as_pointer())

    def load(self, row: int, size: int | None = None, skip: int = 0) -> Any:
        """All of a row, some of it, or with a size of 0, one number."""
        return self.builder.load(self.place(row, self.size(row) if size is None else size, skip), align=4)

    def spread(self, number: Any, size: int = 0) -> Any:
        """A number as a vector, by default of the result's size."""
        size = size or self.size(0)
        empty = ir.VectorType(_FLOAT, size)(ir.Undefined)
        first = self.builder.insert_element(empty, number, _INDEX(0))
        return self.builder.shuffle_vector(first, empty, ir.VectorType(_INDEX, size)([0] * size))

    def llvm(self, name: str, *vectors: Any) -> Any:
        kind = ir.FunctionType(vectors[0].type, [each.type for each in vectors])
        function = self.builder.module.declare_intrinsic(f"llvm.{name}.v{self.size(0)}f32", fnty=kind)
        return self.builder.call(function, vectors)

    def larger(self, a: Any, b: Any, sign: str = ">") -> Any:
        return self.builder.select(self.builder.fcmp_ordered(sign, a, b), a, b)


def compiled_as(emit: Callable[[Call], Any]) -> Callable[[Function], Function]:
    """Compiled code stores what `emit` builds in the first argument. Python runs the function itself."""

    def register(function: Function) -> Function:
        def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            call = Call(context, builder, signature.args, values)
            builder.store(emit(call), call.place(0, call.size(0)), align=4)
            return context.get_dummy_value()

        _extending.type_callable(function)(lambda _: wraps(function)(lambda *kinds: types.none))
        _extending.lower_builtin(function, cast(Any, types).VarArg(types.Any))(lower)
        return function

    return register


def _numbers(row: Row) -> Any:
    return np.asarray(row).reshape(-1).view(np.float32)


def _scaled(call: Call) -> Any:
    factor = call.context.cast(call.builder, call.values[3], call.kinds[3], types.float32)
    return call.builder.fadd(call.load(1), call.builder.fmul(call.load(2), call.spread(factor)))


@compiled_as(_scaled)
def add_scaled(result: Row, start: Row, row: Row, factor: float) -> None:
    _numbers(result)[:] = _numbers(start) + _numbers(row) * np.float32(factor)


@compiled_as(lambda call: call.larger(call.load(0), call.load(1)))
def raise_to(row: Row, least: Row) -> None:
    _numbers(row)[:] = np.maximum(_numbers(row), _numbers(least))


@compiled_as(lambda call: call.larger(call.larger(call.load(0), call.load(1)), call.load(2), "<"))
def clamp(row: Row, low: Row, high: Row) -> None:
    row[:] = np.clip(row, low, high)


def _added_up(call: Call) -> Any:
    code = call.builder
    sums = code.fmul(call.load(0), call.load(1))
    while sums.type.count > 1:
        half = sums.type.count // 2
        places = (ir.VectorType(_INDEX, half)(list(range(first, first + half))) for first in (0, half))
        sums = code.fadd(*(code.shuffle_vector(sums, sums, each) for each in places))
    return code.insert_element(call.load(0), code.extract_element(sums, _INDEX(0)), _INDEX(0))


@compiled_as(_added_up)
def add_up(row: Row, weights: Row) -> None:
    """Leaves the weighted sum in the row's first place. Its size is a power of 2."""
    sums = row * weights
    while len(sums) > 1:
        sums = np.add(*np.split(sums, 2))
    row[0] = sums[0]


def _softened(call: Call) -> Any:
    row, softness = call.load(1), call.spread(_FLOAT(SOFTNESS))
    size = call.builder.fadd(call.llvm("fabs", row), softness)
    return call.builder.fdiv(call.builder.fmul(row, softness), size)


@compiled_as(_softened)
def soften(result: Row, row: Row) -> None:
    """Leaves small numbers alone, and keeps a huge one within reach of what a network was trained on."""
    numbers = _numbers(row)
    result[:] = numbers * SOFTNESS / (SOFTNESS + np.abs(numbers))
