"""Handles: compiled code that holds one can use what we expose of its value, and nothing else."""

from collections.abc import Callable
from functools import cache, wraps
from itertools import count
from typing import Any

from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload_attribute, overload_method, register_model

_OPTIONS = {"jit_options": {"forceinline": True}}


class Handle:
    """A kind of handle, with the name that errors call it by."""

    def __init__(self, name: str) -> None:
        self._type = kind = type(name, (types.Opaque,), {})
        register_model(kind)(models.OpaqueModel)
        numbers = count()

        @cache
        def type_for(contents: Any) -> Any:
            handle = kind(name + " " * next(numbers))  # numba tells types apart by their names
            handle.contents = contents
            return handle

        def wrap(_context: Any, value: Any) -> Any:
            def emit(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
                place = cgutils.alloca_once_value(builder, values[0])
                return builder.bitcast(place, cgutils.voidptr_t)

            return type_for(value)(value), emit

        def share(_context: Any, other: Any) -> Any:
            return type_for(other.contents)(other), lambda _c, _b, _s, values: values[0]

        self.wrap: Callable[[Any], Any] = intrinsic(wrap)
        """A handle of a value. It lasts until the function that made it returns."""
        self.share: Callable[[Any], Any] = intrinsic(share)
        """A handle of this kind, of the same value as another handle."""

    def attribute(self, function: Callable[[Any], Any]) -> None:
        """Expose a function of a handle as an attribute of the same name."""
        overload_attribute(self._type, function.__name__, **_OPTIONS)(_for_any_types(function))

    def method(self, function: Callable[..., Any]) -> None:
        overload_method(self._type, function.__name__, **_OPTIONS)(_for_any_types(function))


def _for_any_types(function: Callable[..., Any]) -> Callable[..., Any]:
    return wraps(function)(lambda *_types, **_named_types: function)


def _contents(_context: Any, handle: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        pointer = context.get_value_type(handle.contents).as_pointer()
        return builder.load(builder.bitcast(values[0], pointer))

    return handle.contents(handle), emit


contents: Callable[[Any], Any] = intrinsic(_contents)
