"""Users' compiled methods: the kernel around one, what it has for `self`, and how it failed."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from pathlib import Path
from types import FunctionType
from typing import Any

import numpy as np

from automata.jit.compiled import uncached_kernel
from automata.jit.guarded import LINE_FIELD, explain, fingerprint, guarded
from automata.support.errors import StrategyError
from strategies.loading import describe_error

Kernel = Callable[..., None]

_NUMBERS = {"b": np.bool_, "i": np.int64, "u": np.int64, "f": np.float64}

_kernels: dict[Hashable, Kernel] = {}
"""Never on disk, so that no edit can go unnoticed."""


def kernel_around(
    strategy: type, method: str, loop: Callable[[Any], Kernel], returns: type | None = None
) -> Kernel:
    """`loop` makes our side of the kernel from the compiled method."""
    name, function = strategy.__name__, getattr(strategy, method)
    if not isinstance(function, FunctionType):
        raise StrategyError(f"The strategy {name} needs {method} to be a method.")

    def cannot_compile(error: Exception) -> Exception:
        return StrategyError(f"The strategy {name} cannot be compiled: {explain(error, function)}.")

    key = name, method, fingerprint(function)
    if key not in _kernels:
        try:
            compiled = guarded(function, returns)
        except Exception as error:
            raise cannot_compile(error) from None
        _kernels[key] = uncached_kernel(loop(compiled), cannot_compile)
    return _kernels[key]


def failure_in(method: Callable[..., object], error: Exception, memory: Any) -> str | None:
    """If an error came from the user's code: what it was, and on which line."""
    if not memory[LINE_FIELD]:
        return None
    source = Path(method.__code__.co_filename).name
    return f"{describe_error(error, placed=False)} ({source}, line {memory[LINE_FIELD]})"


def memory_of(strategy: object, base: type) -> Any:
    """What compiled code has in place of `self`: the numbers that `base` lacks."""
    fields = {LINE_FIELD: np.zeros((), np.int64)}
    for name in sorted(set(dir(strategy)) - set(dir(base))):
        value = getattr(strategy, name)
        if isinstance(value, int) and isinstance(getattr(type(strategy), name, None), float):
            value = float(value)  # as in Mine(t=2)
        if isinstance(value, int | float | list | tuple | np.generic | np.ndarray):
            with suppress(ValueError):  # rows of several lengths
                array = np.asarray(value)
                if array.dtype.kind in _NUMBERS and array.size:
                    fields.setdefault(name, array.astype(_NUMBERS[array.dtype.kind]))
    layout = np.dtype([(name, each.dtype, each.shape) for name, each in fields.items()], align=True)
    return np.array([tuple(fields.values())], layout)[0]
