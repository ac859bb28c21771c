"""What `balance` remembers, and its own count of the tiles that lie behind its front.

A square's *depth* is its row plus its column. A tile *counts* if its anchor is at least as deep as
the front, if it is frozen, or if it has a hole. The others are only raw material.
"""

from enum import IntEnum
from typing import Annotated

import numpy as np

from automata.jit.compiled import inlined
from automata.jit.intrinsics import as_int64, high_product, unsigned
from automata.jit.randomness import random_below
from automata.jit.records import Array, Flag, Int, Record
from automata.rules.state import State
from automata.rules.tallies import shape_of
from automata.rules.tiles import is_anchor, orientation_at
from automata.tables.cut_cache import MOST_CUTS
from automata.tables.limits import MOST_SHAPES

NO_TILE = 0
"""The first square of the grid is wall."""

MOST_HOLES = 256
_MOST_SUSPECTS = 64
_RealByShape = Annotated[Array, np.float64, MOST_SHAPES]


class Phase(IntEnum):
    UNSTARTED = 0
    WARM_UP = 1
    SWEEP = 2
    FINISH = 3


class Memory(Record):
    shapes: Int
    reciprocal_of_width: Int  # in units of 2 ** -62, to spare a division
    is_surveyed: Flag
    phase: Int
    steps: Int
    next_round: Int
    next_advance: Int
    melts: Int

    # The box around the tiles that are not frozen, with the ends excluded, and the holes in it:
    top: Int
    bottom: Int
    left: Int
    right: Int
    hole_count: Int
    holes: Annotated[Array, np.uint32, MOST_HOLES]

    # Depths. Pairs are picked in the band from `lead` to just before `rear`.
    lead: Int
    front: Int
    rear: Int
    last_front: Int
    last_rear: Int

    # The tiles that count:
    copies: Annotated[Array, np.int64, MOST_SHAPES]
    surplus: Int
    shapes_over_quota: Int
    spare: Int
    last_seen: Annotated[Array, np.uint32, MOST_SHAPES]
    suspect_count: Int
    suspects: Annotated[Array, np.uint32, _MOST_SUSPECTS]  # tiles that were duplicated when seen

    has_hole: Annotated[Array, np.uint8, MOST_SHAPES]
    lacks_shape_with_hole: Int
    ease: _RealByShape
    hardness: _RealByShape
    appeal: Annotated[Array, np.float64, (3, MOST_SHAPES)]  # by `appeals.Copy`
    running_totals: Annotated[Array, np.float64, MOST_CUTS]


@inlined
def depth_of(state: State, memory: Memory, square: int) -> int:
    row: int = high_product(4 * square, memory.reciprocal_of_width)
    return square - row * (state.geometry.width - 1)


@inlined
def shape_at(state: State, square: int) -> int:
    return shape_of(state, orientation_at(state, square))


@inlined
def counts(state: State, memory: Memory, anchor: int, shape: int) -> bool:
    """For a tile that is not frozen."""
    if memory.phase == Phase.FINISH:
        return True
    return bool(
        (depth_of(state, memory, anchor) >= memory.front) | memory.has_hole[unsigned(shape)]
    )


@inlined
def add_copies(state: State, memory: Memory, shape: int, change: int) -> None:
    """The change is -1, 0 or +1."""
    copies, quota = memory.copies[unsigned(shape)], state.census.quota
    memory.copies[unsigned(shape)] = copies + change
    fewer = min(copies, copies + change)
    memory.surplus += change * (fewer >= quota)
    memory.shapes_over_quota += change * (fewer == quota)


@inlined
def has_duplicates(memory: Memory) -> bool:
    return memory.surplus > min(memory.spare, memory.shapes_over_quota)


@inlined
def most_copies(state: State, memory: Memory) -> int:
    """A shape with more is duplicated."""
    return state.census.quota + (0 < memory.shapes_over_quota <= memory.spare)


@inlined
def look_at(state: State, memory: Memory, tile: int) -> None:
    """If a tile is duplicated it becomes a suspect, and so does its twin in the band."""
    shape = unsigned(shape_at(state, tile))
    if _is_duplicated(state, memory, tile):
        _suspect(memory, tile)
        twin = as_int64(memory.last_seen[shape])
        if _is_duplicated(state, memory, twin) and depth_of(state, memory, twin) < memory.rear:
            _suspect(memory, twin)
    elif counts(state, memory, tile, as_int64(shape)):
        memory.last_seen[shape] = tile


@inlined
def random_duplicated_tile(state: State, memory: Memory) -> int:
    """Or `NO_TILE`. Suspects are cleared only when they are drawn, so nothing is ever scanned."""
    while memory.suspect_count > 0:
        slot = unsigned(random_below(state.status.stream, memory.suspect_count))
        tile = as_int64(memory.suspects[slot])
        if _is_duplicated(state, memory, tile):
            return tile
        if is_anchor(state, tile):
            memory.last_seen[unsigned(shape_at(state, tile))] = tile
        memory.suspect_count -= 1
        memory.suspects[slot] = memory.suspects[unsigned(memory.suspect_count)]
    return NO_TILE


@inlined
def _is_duplicated(state: State, memory: Memory, tile: int) -> bool:
    shape = shape_at(state, tile)
    has_too_many = memory.copies[unsigned(shape)] > most_copies(state, memory)
    return bool(has_too_many & is_anchor(state, tile)) and counts(state, memory, tile, shape)


@inlined
def _suspect(memory: Memory, tile: int) -> None:
    is_new = memory.suspect_count < _MOST_SUSPECTS
    for slot in range(memory.suspect_count):
        is_new &= memory.suspects[unsigned(slot)] != tile
    if is_new:
        memory.suspects[unsigned(memory.suspect_count)] = tile
        memory.suspect_count += 1
