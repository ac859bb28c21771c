"""Which tiles a tile sees, and which tiles are restless for what they see.

A short sight uses *windows*: for each orientation, the squares in sight as bits, 16 to a row and
four rows to a word. One instruction compares a row with a shape.
"""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from automata.jit.compiled import inlined, kernel
from automata.jit.intrinsics import as_int64, lowest_bit, unsigned
from automata.jit.parallel import AT_ONCE, atomic_maximum, prefetch, within
from automata.jit.records import Array
from automata.local.field import CALM, LISTED, NEW, SIZES_IN_KIND, WINDOW_ROW, WINDOW_WORDS, Field
from automata.local.tiles import (
    AHEAD,
    anchor_near,
    folded,
    offset_of,
    orientation_at,
    place_of,
    role_at,
    size_at,
    square_at,
)
from automata.tables.limits import SIZES
from automata.tables.orientations import ROLES_PER_ORIENTATION, places

_ROWS_PER_WORD = 64 // AT_ONCE
_WINDOW_MARGIN = SIZES[-1] * WINDOW_ROW + SIZES[-1]  # an anchor can lie outside the window
_raise_listing = atomic_maximum("listing")


class Kinds(NamedTuple):
    least: int
    span: int


_ALL_KINDS = Kinds(0, 0xFFFF)


def set_sight(field: Field, sight: int) -> None:
    """With a sight of 0, looking still finds the tiles that touch, but they are no twins."""
    terms, size, reach = field.terms, int(field.geometry.full_size), max(sight, 1)
    # A window must fit into the walls, and show no tile twice.
    sides = [terms.rows] * int(terms.joins_rows) + [terms.cols] * int(terms.joins_cols)
    widths = (AT_ONCE, 3 * size, *(side - size for side in sides))
    terms.sight, terms.uses_windows = sight, size + 2 * reach <= min(widths)
    if terms.uses_windows:
        lefts, words, windows = _windows(size, reach)
        terms.window_start[: len(lefts)] = lefts - reach * field.geometry.width
        terms.window_words[: len(words)], terms.window[: len(windows)] = words, windows


@lru_cache(maxsize=8)
def _windows(size: int, reach: int) -> tuple[Array, Array, Array]:
    down, right, _ = (each.astype(np.int8)[:, :size, None] for each in places(size))
    lefts = right.min(axis=1, keepdims=True) - reach
    rows, cols = np.divmod(np.arange(64 * WINDOW_WORDS), AT_ONCE)
    steps = (abs(rows - reach - down) + abs(cols + lefts - right)).min(axis=1)
    windows = np.packbits((steps > 0) & (steps <= reach), axis=1, bitorder="little").view(np.int64)
    return lefts.ravel().astype(np.int64), np.count_nonzero(windows, axis=1), windows


@inlined
def of_shape(shape: int) -> Kinds:
    return Kinds((shape + 1) * SIZES_IN_KIND, SIZES_IN_KIND)


@inlined
def look(field: Field, tile: int, orientation: int, kinds: Kinds, one: int, other: int) -> int:
    """How many tiles of these kinds a tile would see, but for two. `lane.seen` lists them."""
    if not field.terms.uses_windows:
        return _look_far(field, tile, orientation, kinds, folded(field, one), folded(field, other))
    terms, lane, geometry, width = field.terms, field.lane, field.geometry, field.geometry.width
    start, found = tile + terms.window_start[unsigned(orientation)], 0
    lane.looks = this_look = lane.looks + 1
    for word in range(terms.window_words[unsigned(orientation)]):
        bits = _four_rows(field, start, kinds) & terms.window[unsigned(orientation), unsigned(word)]
        while bits:
            bit, bits = lowest_bit(bits), bits & bits - 1
            row, col = bit // AT_ONCE, bit % AT_ONCE
            square = start + row * width + col
            role = role_at(field, square)
            row += word * _ROWS_PER_WORD - geometry.down[unsigned(role)]
            place = unsigned(
                row * WINDOW_ROW + col - geometry.right[unsigned(role)] + _WINDOW_MARGIN
            )
            lane.seen[unsigned(found)] = anchor = square - offset_of(field, role)
            found += (lane.seen_in_look[place] != this_look) & (anchor != one) & (anchor != other)
            lane.seen_in_look[place] = this_look
        start += _ROWS_PER_WORD * width
    return found


@inlined
def _four_rows(field: Field, start: int, kinds: Kinds) -> int:
    def row(down: int) -> int:
        square = start + down * field.geometry.width
        return within(field.kinds, square, kinds.least, kinds.span) << AT_ONCE * down

    return row(0) | row(1) | row(2) | row(3)


@kernel
def _look_far(field: Field, tile: int, orientation: int, kinds: Kinds, one: int, other: int) -> int:
    terms, found, (own_row, own_col) = field.terms, 0, place_of(field, tile)
    reach = max(terms.sight, 1) + field.geometry.full_size - 1
    top, bottom = _stretch(own_row, reach, terms.rows, terms.joins_rows)
    left, right = _stretch(own_col, reach, terms.cols, terms.joins_cols)
    for unfolded_row in range(top, bottom):
        row, unfolded_col = unfolded_row - terms.rows * (unfolded_row >= terms.rows), left
        while unfolded_col < right:
            col = unfolded_col - terms.cols * (unfolded_col >= terms.cols)
            start, count = square_at(field, row, col), min(right - unfolded_col, terms.cols - col)
            count = min(count, AT_ONCE)
            bits = within(field.kinds, start, kinds.least, kinds.span) & (1 << count) - 1
            while bits:
                bit, bits = lowest_bit(bits), bits & bits - 1
                role = role_at(field, start + bit)
                if role and _is_first_seen(
                    field, orientation, role, row - own_row, col + bit - own_col
                ):
                    field.lane.seen[found] = anchor = folded(field, anchor_near(field, start + bit))
                    found += anchor != one and anchor != other
            unfolded_col += count
    return found


@inlined
def _stretch(middle: int, reach: int, length: int, is_joined: bool) -> tuple[int, int]:
    """The rows or columns within reach, each once. On a joined axis they may run past its end."""
    if not is_joined:
        return max(middle - reach, 0), min(middle + reach + 1, length)
    first = (middle - reach) % length
    return first, first + min(2 * reach + 1, length)


@inlined
def _is_first_seen(field: Field, orientation: int, role: int, down: int, right: int) -> bool:
    """Whether a square, so far from the anchor that looks, is the first of its tile in sight."""
    if not _sees(field, orientation, down, right):
        return False
    geometry = field.geometry
    down, right = down - geometry.down[unsigned(role)], right - geometry.right[unsigned(role)]
    for each in range(role - role % ROLES_PER_ORIENTATION, role):
        if _sees(field, orientation, down + geometry.down[each], right + geometry.right[each]):
            return False
    return True


@inlined
def _sees(field: Field, orientation: int, down: int, right: int) -> bool:
    terms, geometry, first_role = field.terms, field.geometry, orientation * ROLES_PER_ORIENTATION
    for role in range(first_role, first_role + geometry.size[unsigned(orientation)]):
        steps = _apart(down - geometry.down[unsigned(role)], terms.rows, terms.joins_rows)
        steps += _apart(right - geometry.right[unsigned(role)], terms.cols, terms.joins_cols)
        if steps <= max(terms.sight, 1):
            return True
    return False


@inlined
def _apart(way: int, length: int, is_joined: bool) -> int:
    return min(abs(way), abs(length - abs(way))) if is_joined else abs(way)


@inlined
def count_twins(field: Field, tile: int, orientation: int, one: int, other: int) -> int:
    """Of a full tile that would lie here, if two tiles were gone."""
    shape = as_int64(field.geometry.shape[unsigned(orientation)])
    return look(field, tile, orientation, of_shape(shape), one, other)


@inlined
def recount(field: Field, tile: int, wakes: bool) -> int:
    """Bring a full tile's twins up to date, and perhaps wake them."""
    mark, twins = field.marks[unsigned(tile)], 0
    if field.terms.sight:
        twins = count_twins(field, tile, orientation_at(field, tile), tile, tile)
    tally = twins
    for index in range(twins):
        twin = as_int64(field.lane.seen[unsigned(index)])
        tally += size_at(field, twin) > field.geometry.full_size
        if wakes:
            _wake(field, twin)
    field.changes.twins += tally - mark.tally
    mark.twins, mark.tally = twins, tally
    return twins


@inlined
def _wake(field: Field, tile: int) -> None:
    if size_at(field, tile) <= field.geometry.full_size:
        tile, lane = folded(field, tile), field.lane
        mark = field.marks[unsigned(tile)]
        if mark.listing == CALM and _raise_listing(mark, LISTED) == CALM:
            field.candidates[unsigned(lane.candidates)] = tile
            lane.candidates += 1


@kernel
def wake_all_in_sight(field: Field, _memory: Any) -> None:
    """For a rule whose tiles mind more than their twins: all that see a new tile are candidates."""
    for index in range(field.lane.candidates):
        tile = as_int64(field.candidates[index])
        if field.marks[tile].listing == NEW:
            for each in range(
                look(field, tile, orientation_at(field, tile), _ALL_KINDS, tile, tile)
            ):
                _wake(field, field.lane.seen[each])


@inlined
def is_anchor(field: Field, square: int) -> bool:
    return role_at(field, square) % ROLES_PER_ORIENTATION == 0


@inlined
def keep_if(field: Field, tile: int, is_restless: bool) -> None:
    field.restless[unsigned(field.lane.restless)] = tile
    field.lane.restless += is_restless
    field.marks[unsigned(tile)].listing = LISTED if is_restless else CALM


@kernel
def survey(field: Field, _memory: Any) -> None:
    """Of the candidates, list those that are unfinished or have a twin."""
    lane, has_sight, full = field.lane, field.terms.sight > 0, field.geometry.full_size
    lane.restless = index = 0
    while index < lane.candidates:  # which grow as twins wake
        tile, index = as_int64(field.candidates[unsigned(index)]), index + 1
        coming = field.candidates[unsigned(min(index + AHEAD, lane.candidates - 1))]
        prefetch(field.marks, coming)
        prefetch(field.roles, coming)
        prefetch(field.kinds, coming)
        is_tile, size = is_anchor(field, tile), size_at(field, tile)
        is_restless = is_tile & (size < full)
        if has_sight and is_tile and size == full:
            is_restless = recount(field, tile, field.marks[unsigned(tile)].listing == NEW) > 0
        keep_if(field, tile, is_restless)
