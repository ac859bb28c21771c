"""Large NamedTuples of arrays and records, passed to kernels as one block of memory.

numba would pass each field of each array on its own, and take the tuple apart again in every call
from Python: that costs a fifth of its compiling time, and 20 microseconds a call.
"""

import hashlib
from typing import Any, TypeVar

import numba
import numpy as np
from numba.core import cgutils
from numba.extending import NativeValue, intrinsic, models, register_model, typeof_impl, unbox

from automata.jit.compiled import kernel
from automata.jit.records import Array

Bundle = TypeVar("Bundle", bound=type)

_MOST_BYTES = 4096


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


@register_model(_WholeTuple)
class _WholeTupleModel(models.TupleModel):  # type: ignore[misc]
    def get_argument_type(self) -> Any:
        return self.get_value_type()

    def as_argument(self, _builder: Any, value: Any) -> Any:
        return value

    from_argument = as_argument


@unbox(_WholeTuple)  # type: ignore[untyped-decorator]
def _load(bundle_type: Any, given: Any, unboxer: Any) -> Any:
    api, builder = unboxer.pyapi, unboxer.builder
    loaded = cgutils.alloca_once(builder, unboxer.context.get_value_type(bundle_type))
    native = api.object_getattr_string(given, "native")
    with builder.if_then(cgutils.is_not_null(builder, native), likely=True):
        block = builder.bitcast(api.bytes_as_string(native), loaded.type)
        builder.store(builder.load(block), loaded)
        api.decref(native)
    return NativeValue(builder.load(loaded), is_error=cgutils.is_null(builder, native))


def _native(bundle: tuple[object, ...]) -> bytes:
    """The bundle as compiled code holds it: pointers into its fields, and their shapes."""
    block = np.zeros(_MOST_BYTES, np.uint8)
    _store(tuple(bundle), block)
    return block.tobytes()


@kernel
def _store(fields: tuple[object, ...], block: Array) -> None:
    _store_at(block.ctypes.data, fields)


@intrinsic  # type: ignore[untyped-decorator]
def _store_at(_context: Any, address: Any, fields: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, values: Any) -> None:
        assert context.get_abi_sizeof(values[1].type) <= _MOST_BYTES
        builder.store(values[1], builder.inttoptr(values[0], values[1].type.as_pointer()))

    return numba.types.none(address, fields), emit
