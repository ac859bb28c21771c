"""The cuts of pairs of large tiles, found when they are first asked for.

A pair's cuts are always found in the same order, so what the cache holds never shows in a run.
"""

from typing import NamedTuple

import numpy as np

from automata.jit.compiled import inlined
from automata.jit.intrinsics import unsigned
from automata.jit.records import Array, Int, Record, Records
from automata.tables.cut_search import ROW, Finder, Pair, build_finder, find_cuts
from automata.tables.geometry import Geometry
from automata.tables.pair_table import Cut

MOST_CUTS = 1024
"""Far more than any pair has."""

_MOST_SLOTS = 1 << 18  # beyond the processor's caches, a hit costs nearly as much as a miss
_SLOTS_PER_TILE = 1 << 13
_SCRAMBLER = 0x2545F4914F6CDD1D


class Slot(Record):
    pair: Int
    cuts: Int  # `first * MOST_CUTS + count`, where `first` counts every cut ever stored


class CutCache(NamedTuple):
    slots: Records[Slot]
    cuts: Records[Cut]  # a ring
    stored: Array  # one number: how many cuts ever were
    finder: Finder


def new_cut_cache(size: int, moves: str, tiles: int) -> CutCache:
    """It takes at most 8 MB, and only as it fills."""
    slots = min(_SLOTS_PER_TILE << tiles.bit_length(), _MOST_SLOTS)
    cuts = Cut.zeros(2 * slots + MOST_CUTS)
    return CutCache(Slot.zeros(slots), cuts, np.zeros(1, np.int64), build_finder(size, moves))


@inlined
def cached_cuts(
    cache: CutCache, geometry: Geometry, first: int, second: int, down: int, right: int
) -> tuple[int, int]:
    """Where a pair's other cuts begin in `cuts`, and how many there are.

    The second orientation's anchor lies later than the first's, by `down` and `right`. The cuts
    stay in place for thousands of further look-ups, since only the newer half of the ring is used.
    """
    pair, slots, stored = Pair(first, second, down * ROW + right), len(cache.slots), cache.stored[0]
    key = (first << 16 | second) << 16 | pair.place
    slot = cache.slots[unsigned(key * _SCRAMBLER >> 40 & slots - 1)]
    if slot.pair != key or stored - slot.cuts // MOST_CUTS > slots:
        count = find_cuts(cache.finder, geometry, pair, cache.cuts, stored & 2 * slots - 1)
        slot.pair, slot.cuts = key, stored * MOST_CUTS + count
        cache.stored[0] += count
    return slot.cuts // MOST_CUTS & 2 * slots - 1, slot.cuts % MOST_CUTS
