"""Instructions for doing much at once: among threads, on vectors, and while memory is fetched."""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from automata.jit.records import Array

AT_ONCE = 16

_WORD, _INDEX, _SHORT = ir.IntType(64), ir.IntType(32), ir.IntType(16)
_SHORTS = ir.VectorType(_SHORT, AT_ONCE)


def atomic_maximum(field: str) -> Callable[[Any, int], int]:
    """`f(record, value)` raises an unsigned field to at least that, and returns what it was."""

    def typed(_context: Any, record: Any, _value: Any) -> Any:
        def emit(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
            number = context.get_value_type(record.typeof(field))
            address = builder.add(builder.ptrtoint(values[0], _WORD), _WORD(record.offset(field)))
            place, value = builder.inttoptr(address, number.as_pointer()), values[1]
            old = builder.atomic_rmw("umax", place, builder.trunc(value, number), "monotonic")
            return builder.zext(old, _WORD)

        return types.int64(record, types.int64), emit

    return cast(Callable[[Any, int], int], intrinsic(typed))


def _within(_context: Any, shorts: Any, _start: Any, _least: Any, _span: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        def spread(number: Any) -> Any:
            first = builder.insert_element(_SHORTS(None), builder.trunc(number, _SHORT), _INDEX(0))
            return builder.shuffle_vector(first, first, ir.VectorType(_INDEX, AT_ONCE)(None))

        start = builder.gep(
            context.make_array(shorts)(context, builder, values[0]).data, [values[1]]
        )
        found = builder.load(builder.bitcast(start, _SHORTS.as_pointer()), align=2)
        excess = builder.sub(found, spread(values[2]))
        flags = builder.icmp_unsigned("<", excess, spread(values[3]))
        return builder.zext(builder.bitcast(flags, ir.IntType(AT_ONCE)), _WORD)

    return types.int64(shorts, types.int64, types.int64, types.int64), emit


within: Callable[[Array, int, int, int], int] = intrinsic(_within)
"""`within(array, start, least, span)`: for each of `AT_ONCE` uint16s from `start` on, a bit that
says whether it lies in `range(least, least + span)`."""


def _prefetch(_context: Any, array: Any, _index: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, values: Any) -> None:
        data = context.make_array(array)(context, builder, values[0]).data
        place = builder.bitcast(builder.gep(data, [values[1]]), cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, _INDEX, _INDEX, _INDEX])
        hint = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(hint, [place, _INDEX(0), _INDEX(3), _INDEX(1)])  # data, to be read and kept

    return types.none(array, types.int64), emit


prefetch: Callable[[Any, int], None] = intrinsic(_prefetch)
"""`prefetch(array, index)` starts to bring an item into the cache. Any index is harmless."""
