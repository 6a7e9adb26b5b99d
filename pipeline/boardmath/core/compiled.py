"""The decorators behind all of the package's compiled code."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.extending import register_jitable

from boardmath.core.code_files import keep_code
from boardmath.core.linking import entry_compiler, part_compiler

Function = TypeVar("Function", bound=Callable[..., Any])

_numba: Any = numba


def compiled(function: Function) -> Function:
    """Compiles a function that Python calls. It runs without the GIL, and is cached between runs.

    As in numpy, dividing by zero raises nothing, and indexes are not checked.
    """
    dispatcher = _numba.njit(nogil=True, error_model="numpy", pipeline_class=entry_compiler())(function)
    if not _numba.config.DISABLE_JIT:
        keep_code(dispatcher)
    return cast(Function, dispatcher)


def jitable(function: Function) -> Function:
    """Lets compiled code call a function. Called from Python, it is still the plain function.

    This compiles much faster than `compiled`, so use it for everything but the entry points.
    """
    return _register(function)


def inlined(function: Function) -> Function:
    """As `jitable`, for the few functions of an inner loop: their code is always copied into the caller."""
    return _register(function, "alwaysinline")


def outlined(function: Function) -> Function:
    """As `jitable`, for what an inner loop seldom needs: its code is never copied into the caller.

    Nor is it vectorised, which costs more than it saves on loops of a few steps.
    """
    return _register(function, "noinline", "noimplicitfloat")


def _register(function: Function, *attributes: str) -> Function:
    options = {"error_model": "numpy", "no_cfunc_wrapper": True, "pipeline_class": part_compiler(*attributes)}
    return cast(Function, cast(Any, register_jitable)(**options)(function))
