"""`duplicates`: choose a duplicated tile that is in a movable pair, then one of its pairs."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np

from automata.jit.compiled import inlined, kernel
from automata.jit.intrinsics import as_int64, unsigned
from automata.jit.randomness import random_below
from automata.jit.records import Array, Record
from automata.model.tiling import Tiling
from automata.rules.lifecycle import end_step, give_up, may_go_on
from automata.rules.pair_moves import (
    is_listed,
    list_pairs,
    random_recut,
    seam_at,
    tiles_across,
    transform,
)
from automata.rules.recording import charge_for_scan
from automata.rules.state import State
from automata.rules.tallies import duplicates, has_too_many, shape_of
from automata.rules.tiles import beyond, orientation_at, sides_of
from automata.tables.limits import MOST_SHAPES, MOST_SIDES
from automata.tables.shapes import parse_shapes, shapes
from strategies.base import CompiledStrategy, Prepared

_GUESSES = 64


class Memory(Record):
    kept: Annotated[Array, np.uint8, MOST_SHAPES]
    seams: Annotated[Array, np.uint32, MOST_SIDES + 1]


@dataclass(frozen=True)
class Duplicates(CompiledStrategy):
    keep: str = ""
    """Tiles of these shapes never move."""

    makes_pair_moves = True

    def prepare(self, start: Tiling) -> Prepared:
        size, memory = start.size, Memory.new()
        for name in parse_shapes(self.keep, size) if self.keep else ():
            memory.kept[list(shapes(size)).index(name)] = True
        return take_steps, memory


@kernel
def take_steps(state: State, memory: Memory) -> None:
    list_pairs(state)
    while may_go_on(state):
        pairs = (
            _choose_tile(state, memory) if duplicates(state) > 0 and state.lists.pairs > 0 else 0
        )
        if pairs == 0:
            give_up(state)
        else:
            seam = memory.seams[unsigned(random_below(state.status.stream, pairs))]
            transform(state, random_recut(state, seam))
            end_step(state)


@inlined
def _choose_tile(state: State, memory: Memory) -> int:
    """Put the chosen tile's pairs in `seams`, and return how many there are.

    Guess an end of a pair until it stands for a tile that will do. That is fair to every tile and
    needs no scan, except now and then to see whether any tile will do at all.
    """
    ends = 2 * state.lists.pairs
    while True:
        for _ in range(_GUESSES):
            pairs = _pairs_of_end(state, memory, random_below(state.status.stream, ends))
            if pairs > 0:
                return pairs
        end = 0
        while end < ends and _pairs_of_end(state, memory, end) == 0:
            end += 1
        charge_for_scan(state, end)
        if end == ends:
            return 0


@inlined
def _pairs_of_end(state: State, memory: Memory, end: int) -> int:
    """List the pairs of the tile at this end, if it is duplicated and this pair is its first."""
    seam = as_int64(state.pairs[unsigned(end >> 1)])
    one, other = tiles_across(state, seam)
    tile = other if end & 1 else one
    orientation = orientation_at(state, tile)
    shape = shape_of(state, orientation)
    if not has_too_many(state, shape) or memory.kept[shape]:
        return 0
    seams, count = memory.seams, 0
    for side in range(sides_of(state, orientation)):
        partner = shape_of(state, orientation_at(state, beyond(state, tile, orientation, side)))
        seams[unsigned(count)] = seam_at(state, tile, orientation, side)
        count += is_listed(state, seams[unsigned(count)]) & (not memory.kept[partner])
    return count if seams[0] == seam else 0
