"""The cuts of pairs of large tiles, found when they are first asked for.

A pair's cuts are always found in the same order, so what the cache holds never shows in a run.
"""

from typing import Annotated, NamedTuple

import numpy as np

from automata.jit.compiled import inlined
from automata.jit.intrinsics import as_int64, count_bits, lowest_bit, unsigned
from automata.jit.records import Array, Flag, Int, Record, Records
from automata.tables.geometry import Geometry
from automata.tables.limits import SIZES
from automata.tables.orientations import KEY_BITS, ROLES_PER_ORIENTATION, sorted_keys
from automata.tables.pair_table import Cut

MOST_CUTS = 1024
"""Far more than any pair has."""

_MOST_SLOTS = 1 << 21
_SLOTS_PER_TILE = 1 << 13
_SCRAMBLER = 0x2545F4914F6CDD1D
_PAIR_SQUARES = 2 * SIZES[-1]
_ROW = 4 * SIZES[-1]  # of the scratch grid on which a pair is laid
_Masks = Annotated[Array, np.int64, _PAIR_SQUARES]


class Slot(Record):
    pair: Int
    cuts: Int  # `first * MOST_CUTS + count`, where `first` counts every cut ever stored


class Search(Record):
    """A set of a pair's squares is a bit mask over `squares`, which are in reading order."""

    exchange_only: Flag
    stored: Int
    squares: _Masks
    touching: _Masks
    # By the size of the tile that is being grown:
    tile: _Masks
    fringe: _Masks
    tried: _Masks


class CutCache(NamedTuple):
    slots: Records[Slot]
    cuts: Records[Cut]  # a ring
    search: Search
    keys: Array
    orientations: Array  # by key


def new_cut_cache(size: int, moves: str, tiles: int) -> CutCache:
    """It takes at most 64 MB, and only as it fills."""
    slots = min(_SLOTS_PER_TILE << tiles.bit_length(), _MOST_SLOTS)
    search = Search.new(exchange_only=moves == "exchange")
    return CutCache(Slot.zeros(slots), Cut.zeros(2 * slots + MOST_CUTS), search, *sorted_keys(size))


@inlined
def cached_cuts(
    cache: CutCache, geometry: Geometry, first: int, second: int, down: int, right: int
) -> tuple[int, int]:
    """Where a pair's other cuts begin in `cuts`, and how many there are.

    The second orientation's anchor lies later than the first's, by `down` and `right`. The cuts
    stay in place for thousands of further look-ups, since only the newer half of the ring is used.
    """
    pair = (first << 16 | second) << 16 | down * _ROW + right
    slots, search = len(cache.slots), cache.search
    slot = cache.slots[unsigned(pair * _SCRAMBLER >> 40 & slots - 1)]
    if slot.pair != pair or search.stored - slot.cuts // MOST_CUTS > slots:
        present = _lay_pair(search, geometry, first, second, down * _ROW + right)
        count = _find_cuts(cache, geometry.full_size, present, search.stored & 2 * slots - 1)
        slot.pair, slot.cuts = pair, search.stored * MOST_CUTS + count
        search.stored += count
    return slot.cuts // MOST_CUTS & 2 * slots - 1, slot.cuts % MOST_CUTS


@inlined
def _lay_pair(search: Search, geometry: Geometry, first: int, second: int, shift: int) -> int:
    """Fill `squares` and `touching`. Returns the squares of the first tile."""
    size, of_first, in_first = geometry.full_size, 0, 0
    for index in range(2 * size):
        one = _place(geometry, first, in_first)
        other = _place(geometry, second, index - in_first) + shift
        is_first = index - in_first == size or (in_first < size and one < other)
        search.squares[index], search.touching[index] = one if is_first else other, 0
        of_first, in_first = of_first | is_first << index, in_first + is_first
        for earlier in range(index):
            distance = search.squares[index] - search.squares[earlier]
            touches = (distance == 1) | (distance == _ROW)
            search.touching[index] |= touches << earlier
            search.touching[earlier] |= touches << index
    return of_first


@inlined
def _place(geometry: Geometry, orientation: int, index: int) -> int:
    role = unsigned(orientation * ROLES_PER_ORIENTATION + index)
    return as_int64(geometry.down[role]) * _ROW + as_int64(geometry.right[role]) + _ROW // 2


@inlined
def _find_cuts(cache: CutCache, size: int, present: int, start: int) -> int:
    """Grow every tile from the first square, and store those that leave another."""
    search, everything = cache.search, (1 << 2 * size) - 1
    search.tile[1], search.fringe[1], search.tried[1] = 1, search.touching[0], 1
    grown, count = 1, 0
    while grown > 0:
        at = unsigned(grown)
        if search.fringe[at] == 0:
            grown -= 1
            continue
        added = lowest_bit(search.fringe[at])
        search.fringe[at] ^= 1 << added
        search.tried[at] |= 1 << added
        tile = search.tile[at] | 1 << added
        if grown + 1 < size:
            grown += 1
            search.tile[grown], search.tried[grown] = tile, search.tried[at]
            search.fringe[grown] = search.fringe[at] | search.touching[added] & ~search.tried[at]
        elif _is_move(search, size, present, tile) and _is_connected(search, everything ^ tile):
            _store(cache, cache.cuts[start + count], tile, everything ^ tile)
            count += 1
    return count


@inlined
def _is_move(search: Search, size: int, present: int, tile: int) -> bool:
    kept = count_bits(tile & present)
    return bool(kept < size and (not search.exchange_only or kept == 1 or kept == size - 1))


@inlined
def _is_connected(search: Search, squares: int) -> bool:
    reached = unexplored = squares & -squares
    while unexplored:
        found = search.touching[unsigned(lowest_bit(unexplored))] & squares & ~reached
        unexplored, reached = unexplored & unexplored - 1 | found, reached | found
    return reached == squares


@inlined
def _store(cache: CutCache, cut: Cut, first: int, second: int) -> None:
    cut.first, cut.second = _orientation_of(cache, first), _orientation_of(cache, second)
    anchor = cache.search.squares[lowest_bit(second)]
    cut.down, cut.right = anchor // _ROW, anchor % _ROW - _ROW // 2


@inlined
def _orientation_of(cache: CutCache, tile: int) -> int:
    squares, left, right = cache.search.squares, _ROW, 0
    for index in range(_PAIR_SQUARES):
        if tile >> index & 1:
            left, right = min(left, squares[index] % _ROW), max(right, squares[index] % _ROW)
    top, width = squares[lowest_bit(tile)] // _ROW, right - left + 1
    key = width << KEY_BITS
    for index in range(_PAIR_SQUARES):
        if tile >> index & 1:
            key |= 1 << (squares[index] // _ROW - top) * width + squares[index] % _ROW - left
    low, high = 0, len(cache.keys)
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if cache.keys[unsigned(middle)] <= key else (low, middle)
    return as_int64(cache.orientations[low])
