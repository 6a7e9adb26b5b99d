"""Single machine instructions that numba has no name for. Only compiled code can call them."""

from collections.abc import Callable
from typing import Any, cast

from numba.core import cgutils, types
from numba.extending import intrinsic

_intrinsic = cast(Callable[[Any], Callable[..., Any]], intrinsic)


@_intrinsic
def lowest_bit(_: Any, bits: Any) -> Any:
    """The place of the lowest 1, from 0. There must be one."""
    return types.int64(types.int64), lambda _, code, __, given: code.cttz(given[0], cgutils.true_bit)


@_intrinsic
def bits_in(_: Any, bits: Any) -> Any:
    return types.int64(types.int64), lambda _, code, __, given: code.ctpop(given[0])


@_intrinsic
def copy_record(_: Any, target: Any, source: Any) -> Any:
    """Assigning a large record takes LLVM minutes to compile."""

    def emit(context: Any, code: Any, _: Any, given: Any) -> Any:
        cast(Any, cgutils).raw_memmove(code, given[0], given[1], cgutils.intp_t(target.size), 1)
        return context.get_dummy_value()

    return (types.none(target, source), emit) if target == source else None


@_intrinsic
def clear_record(_: Any, target: Any) -> Any:
    def emit(context: Any, code: Any, _: Any, given: Any) -> Any:
        cast(Any, cgutils).memset(code, given[0], cgutils.intp_t(target.size), 0)
        return context.get_dummy_value()

    return types.none(target), emit
