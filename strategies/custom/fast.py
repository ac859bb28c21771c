"""A user's strategy at compiled speed. Its code only looks and chooses; ours makes the move."""

from types import FunctionType
from typing import Any

import numpy as np

from automata.jit.guarded import LINE_FIELD
from automata.model.tiling import Tiling
from automata.rules.lifecycle import may_go_on
from automata.rules.state import State
from automata.support.errors import StrategyError
from strategies.base import CompiledStrategy, Prepared
from strategies.custom.fast_view import Move, RunView, begin_steps, take_step, view_of
from strategies.custom.guarding import Kernel, failure_in, kernel_around, memory_of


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
        return kernel_around(type(self), "choose", _stepping, Move), memory_of(self, FastStrategy)

    def attributes_in(self, memory: Any) -> dict[str, object]:
        stored = {name: np.array(memory[name]) for name in memory.dtype.names if name != LINE_FIELD}
        return {
            name: value if isinstance(getattr(self, name), np.ndarray) else value.tolist()
            for name, value in stored.items()
        }

    def describe_failure(self, error: Exception, memory: Any) -> str | None:
        return failure_in(type(self).choose, error, memory)


def _stepping(choose: Any) -> Kernel:
    def take_steps(state: State, memory: Any) -> None:
        begin_steps(state)
        run = view_of(state)
        while may_go_on(state):
            take_step(state, choose(memory, run))
        memory[LINE_FIELD] = 0

    return take_steps
