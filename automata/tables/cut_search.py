"""The cuts of a pair of tiles, found by look-up and without growing any tile.

One tile of every cut holds the pair's first square, and so lies within its *reach*: the 56 later
squares that are at most seven steps away. A set of these is a bit mask. Each byte of the pair's
mask looks up the orientations that it allows, and those that all bytes allow fit into the pair.

Whether the rest is a tile shows in its *signature*, the 64-bit sum of `_BASE ** place` over its
squares. That is the pair's signature less the first tile's, and sliding only multiplies it.
"""

from functools import cache
from typing import Annotated, NamedTuple

import numpy as np

from automata.jit.compiled import inlined
from automata.jit.intrinsics import as_int64, count_bits, lowest_bit, unsigned
from automata.jit.records import Array, Int, Record, Records
from automata.tables.geometry import Geometry
from automata.tables.limits import ORIENTATION_COUNTS, SIZES
from automata.tables.orientations import ROLES_PER_ORIENTATION, places
from automata.tables.pair_table import Cut

ROW = 4 * SIZES[-1]
"""A square's *place* is `down * ROW + right`, seen from the first square of a tile or a pair."""

_LARGEST = SIZES[-1]
_PLACES = 2 * _LARGEST * ROW
NO_PLACE = _PLACES - 1
_ORIENTATIONS = ORIENTATION_COUNTS[_LARGEST]
_WORDS = -(-_ORIENTATIONS // 64)
_REACH = [
    down * ROW + right
    for down in range(_LARGEST)
    for right in range(1 - _LARGEST, _LARGEST)
    if (down, right) > (0, 0) and down + abs(right) < _LARGEST
]
_BYTES = len(_REACH) // 8
_BASE = 0xD1342543DE82EF95
_SIEVE_BITS = 17
_INDEX_BITS = 13
_INDEX_MASK = (1 << _INDEX_BITS) - 1
NO_FORM = -1


class Pair(NamedTuple):
    """Two orientations, and the place of the second one's anchor."""

    first: int
    second: int
    place: int


class Finder(Record):
    """The tables for one size. A *form* is a full orientation, counted from the first."""

    words: Int
    first_orientation: Int
    may_trade: Annotated[Array, np.uint8, _LARGEST]  # by the squares that the first tile loses
    place_of_bit: Annotated[Array, np.int16, 64 + 1]

    # By place:
    bit: Annotated[Array, np.int64, _PLACES]
    power: Annotated[Array, np.int64, _PLACES]
    inverse_power: Annotated[Array, np.int64, _PLACES]

    # By form:
    mask: Annotated[Array, np.int64, _ORIENTATIONS]
    signature: Annotated[Array, np.int64, _ORIENTATIONS]

    allowed: Annotated[Array, np.int64, (_BYTES, 256, _WORDS)]  # a bit for each form
    sieve: Annotated[Array, np.int64, 1 << _SIEVE_BITS - 6]  # a bit for how each signature begins
    index: Annotated[Array, np.int16, _INDEX_MASK + 1]  # a hash table of forms, by signature


@cache
def build_finder(size: int, moves: str) -> Finder:
    count, (down, right, _) = ORIENTATION_COUNTS[size], places(size)
    finder = Finder.new(words=-(-count // 64), first_orientation=len(down) - count)
    finder.may_trade[[1, size - 1] if moves == "exchange" else range(1, size)] = True
    finder.bit[_REACH] = 1 << np.arange(len(_REACH))
    finder.place_of_bit[:] = _REACH + [NO_PLACE] * (len(finder.place_of_bit) - len(_REACH))
    for table, sign in (finder.power, 1), (finder.inverse_power, -1):
        table.view(np.uint64)[:] = [pow(_BASE, sign * place, 2**64) for place in range(_PLACES)]

    own = (down * ROW + right)[-count:, :size]
    finder.mask[:count] = masks = finder.bit[own].sum(axis=1)
    finder.signature[:count] = finder.power[own].sum(axis=1)
    for byte in range(_BYTES):
        fits = (masks >> 8 * byte).astype(np.uint8) & ~np.arange(256, dtype=np.uint8)[:, None] == 0
        packed = np.packbits(fits, axis=1, bitorder="little")
        finder.allowed[byte].view(np.uint8)[:, : packed.shape[1]] = packed

    starts = finder.signature[:count] >> 64 - _SIEVE_BITS & (1 << _SIEVE_BITS) - 1
    np.bitwise_or.at(finder.sieve, starts >> 6, 1 << (starts & 63))
    finder.index[:] = NO_FORM
    for form, slot in enumerate((finder.signature[:count] >> 64 - _INDEX_BITS).tolist()):
        while finder.index[slot & _INDEX_MASK] != NO_FORM:
            slot += 1
        finder.index[slot & _INDEX_MASK] = form
    return finder


@inlined
def find_cuts(
    finder: Finder, geometry: Geometry, pair: Pair, cuts: Records[Cut], start: int
) -> int:
    """Store a pair's other cuts from `start` on, by their first orientation. Returns how many."""
    first, second = pair.first - finder.first_orientation, pair.second - finder.first_orientation
    first_mask, end = finder.mask[unsigned(first)], start
    mask, first_beyond_reach = first_mask, NO_PLACE
    for index in range(geometry.full_size):
        role = unsigned(pair.second * ROLES_PER_ORIENTATION + index)
        place = pair.place + geometry.down[role] * ROW + geometry.right[role]
        bit = finder.bit[unsigned(place)]
        mask, first_beyond_reach = mask | bit, min(first_beyond_reach, NO_PLACE if bit else place)
    signature = finder.signature[unsigned(second)] * finder.power[unsigned(pair.place)]
    signature += finder.signature[unsigned(first)]

    for word in range(finder.words):
        fitting = fitting_forms(finder, mask, word)
        while fitting:
            form, fitting = unsigned(64 * word + lowest_bit(fitting)), fitting & fitting - 1
            first_in_reach = finder.place_of_bit[unsigned(lowest_bit(mask ^ finder.mask[form]))]
            anchor = min(as_int64(first_in_reach), first_beyond_reach)
            left_over = signature - finder.signature[form]
            rest = form_with(finder, left_over * finder.inverse_power[unsigned(anchor)])
            if rest != NO_FORM:
                _store(finder, cuts[unsigned(end)], as_int64(form), rest, anchor)
                end += finder.may_trade[unsigned(count_bits(first_mask & ~finder.mask[form]))]
    return end - start


@inlined
def fitting_forms(finder: Finder, mask: int, word: int) -> int:
    def allowed_by(byte: int) -> int:
        return as_int64(finder.allowed[byte, unsigned(mask >> 8 * byte & 255), unsigned(word)])

    near = allowed_by(0) & allowed_by(1) & allowed_by(2)  # a loop would not be unrolled
    return near & allowed_by(3) & allowed_by(4) & allowed_by(5) & allowed_by(6)


@inlined
def form_with(finder: Finder, signature: int) -> int:
    """Most signatures are no form's, and the sieve shows that from the fastest cache."""
    start = signature >> 64 - _SIEVE_BITS & (1 << _SIEVE_BITS) - 1
    if not finder.sieve[unsigned(start >> 6)] >> (start & 63) & 1:
        return NO_FORM
    slot = signature >> 64 - _INDEX_BITS
    while True:
        form = as_int64(finder.index[unsigned(slot & _INDEX_MASK)])
        if form == NO_FORM or finder.signature[unsigned(form)] == signature:
            return form
        slot += 1


@inlined
def _store(finder: Finder, cut: Cut, first: int, second: int, anchor: int) -> None:
    cut.first, cut.second = finder.first_orientation + first, finder.first_orientation + second
    down = (anchor + ROW // 2) // ROW
    cut.down, cut.right = down, anchor - down * ROW
