"""The inner loop of a network's layer, as a function that each kind of machine can have its own way.

LLVM finds a processor's instruction for multiplying pairs of small integers, but not WebAssembly's. So the
function's linkage is weak, and the site links in another of the same name.
"""

from collections.abc import Callable, Iterable
from typing import Any

from llvmlite import ir

SHORT, WHOLE, LONG = (ir.IntType(bits) for bits in (16, 32, 64))
_NAME = "boardmath_weigh_"
_KIND = ir.FunctionType(ir.VoidType(), [*[WHOLE.as_pointer()] * 3, LONG])
_MOST_SUMS = 12
"""The vectors that one loop keeps, so that they stay in registers."""

Multiplier = Callable[[Any, Any, Any], Any]


def kernel(module: Any, width: int) -> Any:
    """Given sums, weights, a step for each pair of inputs, and a bit for each pair that is to be weighed."""
    if _NAME + str(width) not in module.globals:
        function = _write(module, width, 16, _by_pairs)
        function.linkage = "weak"
        function.attributes.add("noinline")
    return module.globals[_NAME + str(width)]


def kernels_for_webassembly(names: Iterable[str]) -> str:
    """Of those among some functions' names."""
    module = ir.Module()
    for name in names:
        if name.startswith(_NAME):
            _write(module, int(name.removeprefix(_NAME)), 4, _by_pairs_in_webassembly)
    return str(module)


def _by_pairs(code: Any, first: Any, second: Any) -> Any:
    size = first.type.count
    products = code.mul(*(code.sext(each, ir.VectorType(WHOLE, size)) for each in (first, second)))
    places = (ir.VectorType(WHOLE, size // 2)(list(range(odd, size, 2))) for odd in (0, 1))
    return code.add(*(code.shuffle_vector(products, products, each) for each in places))


def _by_pairs_in_webassembly(code: Any, first: Any, second: Any) -> Any:
    kind = ir.FunctionType(ir.VectorType(WHOLE, 4), [first.type] * 2)
    return code.call(code.module.declare_intrinsic("llvm.wasm.dot", fnty=kind), [first, second])


def _write(module: Any, width: int, lanes: int, by_pairs: Multiplier) -> Any:
    function = ir.Function(module, _KIND, _NAME + str(width))
    function.attributes.add("nounwind")
    code = ir.IRBuilder(function.append_basic_block())
    loops = -(-width // (lanes * _MOST_SUMS))
    with code.if_then(code.icmp_unsigned("!=", function.args[3], LONG(0))):
        for first in range(0, width, width // loops):
            _loop(code, width, range(first, first + width // loops, lanes), by_pairs)
    code.ret_void()
    return function


def _loop(code: Any, width: int, places: range, by_pairs: Multiplier) -> None:
    sums, weights, steps, changed = code.function.args
    wholes, shorts = ir.VectorType(WHOLE, places.step), ir.VectorType(SHORT, 2 * places.step)

    def vector_at(row: Any, place: int, kind: Any) -> Any:
        return code.bitcast(code.gep(row, [LONG(place)]), kind.as_pointer())

    starts = [changed, *(code.load(vector_at(sums, each, wholes), align=4) for each in places)]
    before, loop, after = code.block, code.append_basic_block(), code.append_basic_block()
    code.branch(loop)
    code.position_at_end(loop)
    left, *so_far = kept = [code.phi(each.type) for each in starts]
    pair = code.cttz(left, ir.IntType(1)(1))
    step = code.insert_element(wholes(ir.Undefined), code.load(code.gep(steps, [pair])), WHOLE(0))
    step = code.bitcast(code.shuffle_vector(step, step, wholes(None)), shorts)
    row, ends = code.gep(weights, [code.mul(pair, LONG(width))]), [code.and_(left, code.sub(left, LONG(1)))]
    for total, place in zip(so_far, places, strict=True):
        ends.append(code.add(total, by_pairs(code, code.load(vector_at(row, place, shorts), align=2), step)))
    for each, start, end in zip(kept, starts, ends, strict=True):
        each.add_incoming(start, before)
        each.add_incoming(end, loop)
    code.cbranch(code.icmp_unsigned("!=", ends[0], LONG(0)), loop, after)
    code.position_at_end(after)
    for total, place in zip(ends[1:], places, strict=True):
        code.store(total, vector_at(sums, place, wholes), align=4)
