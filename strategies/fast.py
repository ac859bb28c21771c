"""A user's strategy at compiled speed. Its code only looks and chooses; ours makes the move."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from pathlib import Path
from types import FunctionType
from typing import Any

import numpy as np

from automata.jit.compiled import uncached_kernel
from automata.jit.guarded import LINE_FIELD, explain, fingerprint, guarded
from automata.model.tiling import Tiling
from automata.rules.lifecycle import may_go_on
from automata.rules.state import State
from automata.support.errors import StrategyError
from strategies.base import CompiledStrategy, Prepared
from strategies.fast_view import Move, RunView, begin_steps, take_step, view_of
from strategies.loading import describe_error

_NUMBERS = {"b": np.bool_, "i": np.int64, "u": np.int64, "f": np.float64}

_kernels: dict[Hashable, Callable[..., None]] = {}
"""Never on disk, so that no edit can go unnoticed."""


class FastStrategy(CompiledStrategy):
    """Derive from this and write `choose`, in the part of Python that numba compiles.

    Options are as for `Strategy`. The numbers, flags and lists of numbers on `self` are there in
    `choose` too, and keep what it stores in them until the run ends.
    """

    makes_pair_moves = True

    def choose(self, run: RunView) -> Move | None:
        """Return a move from `run.random_move()` to make it, or None to make none in this step."""
        raise NotImplementedError

    def prepare(self, start: Tiling) -> Prepared:
        name, choose = type(self).__name__, type(self).choose
        if choose is FastStrategy.choose or not isinstance(choose, FunctionType):
            raise StrategyError(f"The strategy {name} needs a method choose(self, run).")
        key = name, fingerprint(choose)
        if key not in _kernels:
            _kernels[key] = _kernel_for(name, choose)
        return _kernels[key], _memory_of(self)

    def attributes_in(self, memory: Any) -> dict[str, object]:
        stored = {name: np.array(memory[name]) for name in memory.dtype.names if name != LINE_FIELD}
        return {
            name: value if isinstance(getattr(self, name), np.ndarray) else value.tolist()
            for name, value in stored.items()
        }

    def describe_failure(self, error: Exception, memory: Any) -> str | None:
        if not memory[LINE_FIELD]:
            return None
        source = Path(type(self).choose.__code__.co_filename).name
        return f"{describe_error(error, placed=False)} ({source}, line {memory[LINE_FIELD]})"


def _kernel_for(name: str, function: FunctionType) -> Callable[..., None]:
    def cannot_compile(error: Exception) -> Exception:
        return StrategyError(f"The strategy {name} cannot be compiled: {explain(error, function)}.")

    try:
        choose = guarded(function, returns=Move)
    except Exception as error:
        raise cannot_compile(error) from None

    def take_steps(state: State, memory: Any) -> None:
        begin_steps(state)
        run = view_of(state)
        while may_go_on(state):
            take_step(state, choose(memory, run))
        memory[LINE_FIELD] = 0

    return uncached_kernel(take_steps, cannot_compile)


def _memory_of(strategy: FastStrategy) -> Any:
    """What compiled code has in place of `self`."""
    fields = {LINE_FIELD: np.zeros((), np.int64)}
    for name in sorted(set(dir(strategy)) - set(dir(FastStrategy))):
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
