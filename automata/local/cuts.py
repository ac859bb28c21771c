"""The other cuts of two touching tiles of any sizes, found when they are first asked for.

They are always found in the same order, so what a thread has stored never shows in a run.
"""

from functools import cache
from typing import NamedTuple

from automata.jit.compiled import inlined, kernel
from automata.jit.intrinsics import as_int64, count_bits, lowest_bit, unsigned
from automata.jit.parallel import prefetch
from automata.jit.records import Records, raw_bytes
from automata.local.field import CUT_SLOT_BITS, STORED_CUTS, Field, Slot
from automata.local.tiles import anchor_near, orientation_at
from automata.tables.cut_cache import MOST_CUTS
from automata.tables.cut_search import (
    NO_FORM,
    NO_PLACE,
    ROW,
    Finder,
    build_finder,
    fitting_forms,
    form_with,
)
from automata.tables.orientations import ROLES_PER_ORIENTATION

_SLOTS = 1 << CUT_SLOT_BITS
_SCRAMBLER = 0x2545F4914F6CDD1D


class Pair(NamedTuple):
    """Two anchors as they lie to each other, the earlier first, and their range in `field.cuts`."""

    first: int
    second: int
    start: int
    cuts: int


@cache
def finders_up_to(size: int, moves: str) -> Records[Finder]:
    finders = Finder.zeros(size + 1)
    for each in range(1, size + 1):
        raw_bytes(finders).reshape(size + 1, -1)[each] = raw_bytes(build_finder(each, moves))
    return finders


@inlined
def pair_of(field: Field, tile: int, beside: int) -> Pair:
    """A tile, and the one on a square beside it."""
    first, second, key = _key_of(field, tile, beside)
    slot = _slot_for(field, key)
    if slot.pair != key:
        _store_cuts(field, key)
        slot = _slot_for(field, key)
    return Pair(first, second, as_int64(slot.start), as_int64(slot.count))


@inlined
def fetch_pair(field: Field, tile: int, beside: int) -> None:
    prefetch(field.slots, _hash(_key_of(field, tile, beside)[2]) & _SLOTS - 1)


@inlined
def _key_of(field: Field, tile: int, beside: int) -> tuple[int, int, int]:
    other = anchor_near(field, beside)
    first, second = min(tile, other), max(tile, other)
    orientations = orientation_at(field, first) << 16 | orientation_at(field, second)
    return first, second, orientations << 32 | second - first


@inlined
def _hash(key: int) -> int:
    return key * _SCRAMBLER >> 64 - CUT_SLOT_BITS


@inlined
def _slot_for(field: Field, key: int) -> Slot:
    number = _hash(key)
    while True:
        slot = field.slots[unsigned(number & _SLOTS - 1)]
        if slot.pair == key or slot.pair == 0:
            return slot
        number += 1


@kernel
def _store_cuts(field: Field, key: int) -> None:
    lane, width = field.lane, field.geometry.width
    if 2 * lane.stored_pairs > _SLOTS or lane.stored_cuts > STORED_CUTS - MOST_CUTS:
        lane.stored_pairs = lane.stored_cuts = 0
        for number in range(_SLOTS):
            field.slots[number].pair = 0
    slot, shift = _slot_for(field, key), key & 0xFFFFFFFF
    down = (shift + width // 2) // width
    slot.pair, slot.start = key, lane.stored_cuts
    _find_cuts(field, key >> 48, key >> 32 & 0xFFFF, down * ROW + shift - down * width)
    slot.count = lane.stored_cuts - slot.start
    lane.stored_pairs += 1


@inlined
def _find_cuts(field: Field, first: int, second: int, place: int) -> None:
    """As `cut_search.find_cuts`. They are ordered by the orientation of their leading tile."""
    geometry, lane, full = field.geometry, field.lane, field.finders[field.geometry.full_size]
    sizes = as_int64(geometry.size[first]), as_int64(geometry.size[second])
    own = field.finders[sizes[0]]
    mask = first_mask = own.mask[first - own.first_orientation]
    signature, first_beyond_reach = own.signature[first - own.first_orientation], NO_PLACE
    for role in range(second * ROLES_PER_ORIENTATION, second * ROLES_PER_ORIENTATION + sizes[1]):
        square = unsigned(place + geometry.down[role] * ROW + geometry.right[role])
        mask, signature = mask | full.bit[square], signature + full.power[square]
        first_beyond_reach = min(
            first_beyond_reach, NO_PLACE if full.bit[square] else as_int64(square)
        )

    small, large = min(sizes[0], sizes[1]), max(sizes[0], sizes[1])
    for size in range(small, large + 1, max(large - small, 1)):
        finder, for_rest = field.finders[size], field.finders[small + large - size]
        for word in range(finder.words):
            fitting = fitting_forms(finder, mask, word)
            while fitting:
                form, fitting = 64 * word + lowest_bit(fitting), fitting & fitting - 1
                left_over = mask ^ finder.mask[form]
                anchor = min(as_int64(full.place_of_bit[lowest_bit(left_over)]), first_beyond_reach)
                rest = (signature - finder.signature[form]) * full.inverse_power[anchor]
                rest = form_with(for_rest, rest)
                if rest != NO_FORM:
                    cut, down = field.cuts[lane.stored_cuts], (anchor + ROW // 2) // ROW
                    cut.leading = finder.first_orientation + form
                    cut.trailing = for_rest.first_orientation + rest
                    cut.shift = down * geometry.width + anchor - down * ROW
                    may_trade = full.may_trade[count_bits(first_mask & left_over)]
                    is_pair_move = small == geometry.full_size
                    lane.stored_cuts += may_trade > 0 if is_pair_move else cut.leading != first
