"""Single machine instructions that numba has no name for. Only compiled code can call them."""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

_WORD = ir.IntType(64)


def _instruction(result: Any, *operands: Any) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Make an intrinsic with this signature from a function of a builder and the operands."""

    def decorate(emit: Callable[..., Any]) -> Callable[..., Any]:
        def typed() -> Any:
            return result(*operands), lambda _context, builder, _, values: emit(builder, *values)

        # numba reads the number of operands from the function's signature.
        typers = {
            1: lambda _context, first: typed(),
            2: lambda _context, first, second: typed(),
            3: lambda _context, first, second, third: typed(),
        }
        return cast(Callable[..., Any], intrinsic(typers[len(operands)]))

    return decorate


@_instruction(types.int64, types.uint64)
def count_bits(builder: Any, bits: Any) -> Any:
    """`count_bits(bits)`: how many bits are set."""
    return builder.ctpop(bits)


@_instruction(types.int64, types.uint64)
def lowest_bit(builder: Any, bits: Any) -> Any:
    """`lowest_bit(bits)`: the position of the lowest set bit, or 64 if there is none."""
    return builder.cttz(bits, ir.Constant(ir.IntType(1), 0))


@_instruction(types.int64, types.uint64, types.uint64)
def high_product(builder: Any, left: Any, right: Any) -> Any:
    """`high_product(a, b)`: the upper 64 bits of a 128-bit product."""
    wide = ir.IntType(128)
    product = builder.mul(builder.zext(left, wide), builder.zext(right, wide))
    return builder.trunc(builder.lshr(product, ir.Constant(wide, 64)), _WORD)


@_instruction(types.uint64, types.int64)
def unsigned(_builder: Any, index: Any) -> Any:
    """`array[unsigned(index)]` skips the test for a negative index."""
    return index


@_instruction(types.uintp, types.uintp, types.uintp, types.int64)
def copy_memory(builder: Any, target: Any, source: Any, length: Any) -> Any:
    """`copy_memory(target, source, length)`: C's `memcpy`, on addresses."""
    pointers = (builder.inttoptr(address, cgutils.voidptr_t) for address in (target, source))
    cgutils.raw_memcpy(builder, *pointers, length, 1)
    return target


@_instruction(types.int64, types.int64)
def _widen(_builder: Any, number: Any) -> Any:
    return number


as_int64: Callable[[Any], int] = _widen
"""Unlike `int(x)`, it is never unsigned: numba mixes a `uint64` and an `int64` into a float."""


def _call_at(_context: Any, address: Any, arguments: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, values: Any) -> None:
        convention, parameters = context.call_conv, tuple(arguments)
        function_type = convention.get_function_type(types.none, parameters)
        function = builder.inttoptr(values[0], function_type.as_pointer())
        status, _ = convention.call_function(
            builder, function, types.none, parameters, cgutils.unpack_tuple(builder, values[1])
        )
        with builder.if_then(status.is_error, likely=False):
            convention.return_status_propagate(builder, status)

    return types.none(types.int64, arguments), emit


call_at: Callable[[int, tuple[object, ...]], None] = intrinsic(_call_at)
"""`call_at(address, arguments)` calls the kernel at an address. A record may be given by address.

One compiled loop can so serve every strategy. Passing the kernel itself would compile the loop
again for each, and numba could cache none of them.
"""
