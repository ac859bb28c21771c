"""A strategy bound to an engine: the part of a run that compiled code works on."""

from collections.abc import Callable
from copy import copy
from functools import cached_property

from automata.jit.records import Record, copy_of, raw_bytes
from automata.model.tiling import Tiling
from automata.rules.lifecycle import Program
from strategies.base import CompiledStrategy, NoMemory, Strategy
from strategies.running.options import RunOptions


class Stepper:
    def __init__(
        self, start: Tiling, strategy: Strategy | CompiledStrategy, options: RunOptions
    ) -> None:
        self.strategy = strategy
        self.limit = limit = (
            strategy.default_limit(start) if options.limit is None else options.limit
        )
        self._take_steps: Callable[..., None] | None = None
        self.memory: Record = NoMemory.new()
        if isinstance(strategy, CompiledStrategy):
            limit = max(limit, strategy.least_limit)
            self._take_steps, self.memory = strategy.prepare(start)
        self.engine = strategy.new_engine(start, options, limit, options.keep_going)
        self.first_memory = raw_bytes(self.memory).copy()

    def blank_copy(self) -> "Stepper":
        """One with memory of its own, for a snapshot to be loaded into."""
        twin = copy(self)
        vars(twin).pop("program", None)
        twin.engine, twin.memory = self.engine.blank_copy(), copy_of(self.memory)
        twin.engine.jobs = self.engine.jobs
        return twin

    @cached_property
    def program(self) -> Program:
        """Compiled on first need, so that making a run is always quick."""
        if isinstance(self.strategy, CompiledStrategy) and self.strategy.makes_pair_moves:
            self.engine.need_pair_table()
        return self.engine.program(self._take_steps, self.memory, self.strategy.forms_first)
