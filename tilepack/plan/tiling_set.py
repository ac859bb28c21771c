"""A hash set of tilings for compiled code, which numbers them in the order in which they come."""

from typing import NamedTuple

import numpy as np

from automata.jit.compiled import inlined, kernel
from automata.jit.intrinsics import as_int64, unsigned
from automata.jit.records import Array
from tilepack.plan.graph import Edge, copy_tiling, follow

ABSENT = -1

_MULTIPLIER = 0x1E3779B97F4A7C15


class TilingSet(NamedTuple):
    length: Array  # of one number
    rows: Array  # the one after the last tiling holds the next candidate
    notes: Array  # a number for each tiling, for the caller's use
    slots: Array  # 1 + a row's number, or 0


def new_set(capacity: int, first: Array) -> TilingSet:
    """A set of one tiling. Memory that is never written costs nothing."""
    tilings = TilingSet(
        np.zeros(1, np.int64),
        np.empty((capacity + 1, len(first)), np.int32),
        np.zeros(capacity + 1, np.int32),
        np.zeros(2 << capacity.bit_length(), np.int32),
    )
    tilings.rows[0] = first
    _add_first(tilings)
    return tilings


def capacity_within(memory: int, tiles: int) -> int:
    return min(memory // (4 * tiles + 20), 2**30)


def path_to(tilings: TilingSet, number: int) -> list[Array]:
    """From the first tiling to this one, if each note names a tiling's parent."""
    path = [tilings.rows[number].copy()]
    while number:
        number = int(tilings.notes[number])
        path.append(tilings.rows[number].copy())
    return path[::-1]


@inlined
def is_full(tilings: TilingSet) -> bool:
    return bool(tilings.length[0] + 1 == len(tilings.rows))


@inlined
def add_neighbour(tilings: TilingSet, tiling: Array, edge: Edge) -> int:
    candidate = tilings.rows[unsigned(tilings.length[0])]
    copy_tiling(tiling, candidate)
    follow(candidate, edge)
    return add_candidate(tilings)


@inlined
def add_candidate(tilings: TilingSet) -> int:
    """The candidate's number, old or new, or ABSENT if it is new and the set is full."""
    length = tilings.length[0]
    candidate, digest = tilings.rows[unsigned(length)], 0
    for index in range(len(candidate)):
        digest = (digest ^ digest >> 29 ^ candidate[unsigned(index)]) * _MULTIPLIER
    slot = digest >> 31 & len(tilings.slots) - 1
    while tilings.slots[unsigned(slot)] != 0:
        number = as_int64(tilings.slots[unsigned(slot)]) - 1
        if compare(tilings.rows[unsigned(number)], candidate) == 0:
            return number
        slot = slot + 1 & len(tilings.slots) - 1
    if is_full(tilings):
        return ABSENT
    tilings.slots[unsigned(slot)] = tilings.length[0] = length + 1
    return as_int64(length)


@inlined
def compare(one: Array, other: Array) -> int:
    """Negative, zero or positive, by the first placement in which two tilings differ."""
    for index in range(len(one)):
        if one[unsigned(index)] != other[unsigned(index)]:
            return as_int64(one[unsigned(index)]) - as_int64(other[unsigned(index)])
    return 0


@kernel
def _add_first(tilings: TilingSet) -> None:
    add_candidate(tilings)
