"""Large NamedTuples of arrays and records, which compiled code holds by one pointer.

numba would pass each field of each array on its own, and take the tuple apart again in every call
from Python: that costs a third of its compiling time, and 20 microseconds a call. Compiled code
can only read a bundle's fields by name.
"""

import hashlib
from collections.abc import Iterator
from itertools import count
from typing import Any, TypeVar

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.extending import (
    NativeValue,
    lower_getattr_generic,
    models,
    register_model,
    typeof_impl,
    unbox,
)

from automata.jit.records import raw_bytes

Bundle = TypeVar("Bundle", bound=type)

_WORD_BYTES = 8


def passed_whole(bundle: Bundle) -> Bundle:
    @typeof_impl.register(bundle)  # type: ignore[untyped-decorator]
    def _typeof(value: Any, _context: Any) -> Any:
        return _WholeTuple([numba.typeof(field) for field in value], bundle)

    bundle.native = property(_native)  # type: ignore[attr-defined]
    return bundle


class Pinned:
    """A bundle that has been taken apart once and for all. Any kernel takes it in its place."""

    def __init__(self, bundle: Any) -> None:
        self.bundle, self.native, self._numba_type_ = bundle, _native(bundle), numba.typeof(bundle)


class _WholeTuple(numba.types.NamedTuple):  # type: ignore[misc]
    def __init__(self, fields: list[Any], bundle: type) -> None:
        super().__init__(fields, bundle)
        # numba's name spells out every field, and would be copied into thousands of symbols.
        self.name: str = f"{bundle.__name__}_{hashlib.sha256(self.name.encode()).hexdigest()[:16]}"


register_model(_WholeTuple)(models.OpaqueModel)


def _native(bundle: tuple[object, ...]) -> bytes:
    """The block that the pointer leads to: a word for each number and address in the fields."""
    return b"".join(np.asarray(word).tobytes().ljust(_WORD_BYTES, b"\0") for word in _words(bundle))


def _words(value: Any) -> Iterator[object]:
    if isinstance(value, tuple):
        for field in value:
            yield from _words(field)
    elif isinstance(value, np.ndarray):  # as in numba's `ArrayModel`
        yield from (0, id(value), value.size, value.itemsize, value.ctypes.data)
        yield from value.shape + value.strides
    elif isinstance(value, np.void):
        yield raw_bytes(value).ctypes.data
    else:
        yield 0 if value is None else value


@unbox(_WholeTuple)  # type: ignore[untyped-decorator]
def _point_at_block(_bundle_type: Any, given: Any, unboxer: Any) -> Any:
    api, builder = unboxer.pyapi, unboxer.builder
    native = api.object_getattr_string(given, "native")
    block = cgutils.alloca_once(builder, api.cstring)
    with builder.if_then(cgutils.is_not_null(builder, native), likely=True):
        builder.store(api.bytes_as_string(native), block)
    failed = cgutils.is_null(builder, native)
    return NativeValue(builder.load(block), is_error=failed, cleanup=lambda: api.decref(native))


@lower_getattr_generic(_WholeTuple)  # type: ignore[untyped-decorator]
def _read_field(context: Any, builder: Any, bundle_type: Any, block: Any, name: str) -> Any:
    fields = bundle_type.types[: bundle_type.fields.index(name) + 1]
    *earlier, wanted = map(context.get_value_type, fields)
    offsets = count(_WORD_BYTES * sum(map(_count_words, earlier)), _WORD_BYTES)

    def read(kind: Any) -> Any:
        if isinstance(kind, ir.Aggregate):
            whole = kind(ir.Undefined)
            for index, part in enumerate(kind.elements):
                whole = builder.insert_value(whole, read(part), index)
            return whole
        address = builder.gep(block, [cgutils.intp_t(next(offsets))], inbounds=True)
        word = builder.load(builder.bitcast(address, kind.as_pointer()))
        word.set_metadata("invariant.load", builder.module.add_metadata([]))  # no store changes it
        return word

    return read(wanted)


def _count_words(kind: Any) -> int:
    return sum(map(_count_words, kind.elements)) if isinstance(kind, ir.Aggregate) else 1
