"""`boltzmann`: a walk by pair moves that visits each tiling in proportion to exp(-energy / t)."""

import math
from dataclasses import dataclass, field
from typing import Annotated

import numpy as np

from automata.jit.compiled import inlined, kernel
from automata.jit.intrinsics import unsigned
from automata.jit.randomness import random_fraction
from automata.jit.records import Array, Real, Record
from automata.model.events import Kind
from automata.model.tiling import Tiling
from automata.rules.lifecycle import end_step, give_up, may_go_on
from automata.rules.pair_moves import (
    Recut,
    counts_after,
    cuts_of,
    increase_in_duplicates,
    list_pairs,
    random_pair,
    random_recut,
    shapes_traded,
    transform,
)
from automata.rules.recording import NO_SQUARE, report
from automata.rules.state import State
from automata.support.errors import InputError
from automata.tables.limits import MOST_SHAPES
from automata.tables.shapes import parse_shapes, shapes
from strategies.arguments import ByShape, Unbounded
from strategies.base import CompiledStrategy, Prepared
from strategies.builtin.acceptance import coldness_of, exp

_MOST_ENERGY = 10**9


class Memory(Record):
    coldness: Real
    duplicate_energy: Real
    energies: Annotated[Array, np.float64, MOST_SHAPES]


@dataclass(frozen=True)
class Boltzmann(CompiledStrategy):
    t: Unbounded = Unbounded(0.5)  # noqa: RUF009
    duplicates: float = 1.0
    energies: ByShape = field(default_factory=dict)

    makes_pair_moves = True

    def check_start(self, start: Tiling) -> None:
        self.prepare(start)

    def prepare(self, start: Tiling) -> Prepared:
        if max(map(abs, [self.duplicates, *self.energies.values()])) > _MOST_ENERGY:
            raise InputError(f"An energy must be from -{_MOST_ENERGY:,} to {_MOST_ENERGY:,}.")
        coldness = 0 if self.t == math.inf else coldness_of(self.t)
        memory = Memory.new(coldness=coldness, duplicate_energy=self.duplicates)
        names = [parse_shapes(key, start.size)[0] for key in self.energies]
        for name, energy in zip(names, self.energies.values(), strict=True):
            if names.count(name) > 1:
                raise InputError(f"The energy of the shape {name} is given twice.")
            memory.energies[list(shapes(start.size)).index(name)] = energy
        return take_steps, memory


@kernel
def take_steps(state: State, memory: Memory) -> None:
    list_pairs(state)
    if state.lists.pairs == 0:
        give_up(state)
    while may_go_on(state):
        recut = random_recut(state, random_pair(state))
        if _accepts(state, recut, _odds(_rise_in_energy(state, memory, recut), memory.coldness)):
            transform(state, recut)
        else:
            report(state, Kind.REJECT, NO_SQUARE)
        end_step(state)


@inlined
def _rise_in_energy(state: State, memory: Memory, recut: Recut) -> float:
    energies, traded = memory.energies, shapes_traded(state, recut)
    lost: float = energies[unsigned(traded[0])] + energies[unsigned(traded[1])]
    gained: float = energies[unsigned(traded[2])] + energies[unsigned(traded[3])]
    return gained - lost + memory.duplicate_energy * increase_in_duplicates(state, recut)


@inlined
def _odds(rise: float, coldness: float) -> float:
    if rise == 0:  # at t=0 the product is no number
        return 1.0
    return 1 / exp(rise * coldness) if rise > 0 else exp(-rise * coldness)


@inlined
def _accepts(state: State, recut: Recut, odds: float) -> bool:
    """Hastings' rule: a move is proposed once in `pairs * cuts`, and so is the way back."""
    drawn = random_fraction(state.status.stream)
    bound = odds * state.lists.pairs * cuts_of(state, recut.seam)[1]
    if drawn >= bound:  # however few the ways back, which take longer to count
        return False
    pairs_after, cuts_after = counts_after(state, recut)
    return drawn * pairs_after * cuts_after < bound
