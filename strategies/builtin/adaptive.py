"""`adaptive`: as `metropolis`, but a shape weighs more the longer it has been missing."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np

from automata.jit.compiled import inlined, kernel
from automata.jit.records import Array, Real, Record
from automata.model.tiling import Tiling
from automata.rules.lifecycle import end_step, give_up, may_go_on
from automata.rules.pair_moves import (
    Recut,
    increase_in_duplicates,
    list_pairs,
    random_pair,
    random_recut,
    shapes_traded,
)
from automata.rules.state import State
from automata.tables.limits import MOST_SHAPES
from strategies.base import CompiledStrategy, Prepared
from strategies.builtin.acceptance import accept_or_reject, coldness_of

# A weight drifts to 0.1 while its shape is present, and to 3 while it is missing.
_DECAY = 0.997
_GROWTH = 0.0003
_GROWTH_WHILE_MISSING = 0.0087


class Memory(Record):
    coldness: Real
    weights: Annotated[Array, np.float64, MOST_SHAPES]


@dataclass(frozen=True)
class Adaptive(CompiledStrategy):
    t: float = 0.15

    makes_pair_moves = True

    def prepare(self, start: Tiling) -> Prepared:
        return take_steps, Memory.new(coldness=coldness_of(self.t), weights=1.0)


@kernel
def take_steps(state: State, memory: Memory) -> None:
    census = state.census
    list_pairs(state)
    if state.lists.pairs == 0:
        give_up(state)
    while may_go_on(state):
        recut = random_recut(state, random_pair(state))
        accept_or_reject(state, recut, _cost(state, memory, recut), memory.coldness)
        for shape in range(census.shapes):
            growth = _GROWTH + _GROWTH_WHILE_MISSING * (_shortfall(state, census.copies[shape]) > 0)
            memory.weights[shape] = _DECAY * memory.weights[shape] + growth
        end_step(state)


@inlined
def _cost(state: State, memory: Memory, recut: Recut) -> float:
    """The increase in duplicates, with each copy that a shape lacks counted at its weight."""
    copies, traded = state.census.copies, shapes_traded(state, recut)
    cost = float(increase_in_duplicates(state, recut))
    for index in range(4):
        shape, change = traded[index], -1 if index < 2 else +1
        before = copies[shape]
        for earlier in range(index):  # the four shapes need not differ
            before += (traded[earlier] == shape) * (-1 if earlier < 2 else +1)
        worsening = _shortfall(state, before + change) - _shortfall(state, before)
        cost += (memory.weights[shape] - 1) * worsening
    return cost


@inlined
def _shortfall(state: State, copies: int) -> int:
    return max(max(state.census.quota, 1) - copies, 0)
