"""Which forms can cover a cell in a corner, without trying them all.

An *entry* is a form with one of its squares on that cell. It has a bit for each of the 128 nearest
cells that it covers or touches. Entries are sorted by those bits, so that a whole block of them
can be passed over if all cover the same filled cell.
"""

from typing import Annotated, NamedTuple

import numpy as np

from automata.jit.bundles import passed_whole
from automata.jit.compiled import inlined, kernel
from automata.jit.intrinsics import as_int64, lowest_bit, unsigned
from automata.jit.records import Array, Record, Records, UInt16, UInt32, column
from tilepack.lay.roughness import MIDDLE, View

BLOCK = 16

_DOWN, _RIGHT = np.mgrid[:64, :64].reshape(2, -1) - MIDDLE
_NEAREST = np.argsort(_DOWN**2 + _RIGHT**2, stable=True)[1:129]
_BITS = np.zeros((64 * 64, 2), np.int64)
_BITS[_NEAREST, np.arange(128) // 64] = 1 << 63 - np.arange(128) % 64


class Entry(Record):
    covers: Annotated[Array, np.int64, 2]
    touches: Annotated[Array, np.int64, 2]
    form: UInt32
    top: UInt16  # in a view
    left: UInt16


class Block(Record):
    """The same by column, so that the processor can try many entries at once."""

    covers: Annotated[Array, np.int64, (2, BLOCK)]
    touches: Annotated[Array, np.int64, (2, BLOCK)]
    hopes: Annotated[Array, np.int64, BLOCK]  # the worth of each, less its own roughness


@passed_whole
class Index(NamedTuple):
    entries: Records[Entry]
    blocks: Records[Block]
    by_block: Array  # what all its entries cover, of the nearest 64 cells
    by_shelf: Array  # likewise, for a block of blocks


def index_of(rows: Array, forms: Array) -> Index:
    """Of some of the forms."""
    entries = np.asarray(Entry.zeros(int(np.bitwise_count(rows[forms]).sum()) + BLOCK))
    count = _list_entries(rows, forms, entries)
    column(entries, "covers")[count : count + BLOCK] = -1  # these fit no corner
    count += -count % BLOCK
    # Sorting plain numbers is many times as fast as sorting by them, and leaves no ties.
    keys = column(entries, "covers")[:count, 0] & -1 << 32 | np.arange(count)
    entries, blocks = entries.take(np.sort(keys) & (1 << 32) - 1), Block.zeros(count // BLOCK)
    for masks in "covers", "touches":
        column(blocks, masks)[:] = column(entries, masks).reshape(-1, BLOCK, 2).swapaxes(1, 2)
    by_block = _common(column(entries, "covers")[:, 0])
    return Index(entries, blocks, by_block, _common(by_block))


def _common(masks: Array) -> Array:
    return np.bitwise_and.reduceat(masks, np.arange(0, len(masks), BLOCK))


@kernel
def _list_entries(rows: Array, forms: Array, entries: Records[Entry]) -> int:
    count = 0
    for form in forms:
        for row in range(rows.shape[1]):
            up, here, down = _rows_around(rows[form], row)
            corners = here & ~(up & down) & ~(here << 1 & here >> 1)
            while corners:
                entry, count = entries[count], count + 1
                entry.form, entry.top = form, MIDDLE - row
                entry.left = MIDDLE + 1 - lowest_bit(corners)
                _mark(entry, rows[form])
                corners &= corners - 1
    return count


@inlined
def _rows_around(form: Array, row: int) -> tuple[int, int, int]:
    """With a spare column on the left."""
    up = as_int64(form[row - 1]) if 0 <= row - 1 < len(form) else 0
    here = as_int64(form[row]) if 0 <= row < len(form) else 0
    down = as_int64(form[row + 1]) if row + 1 < len(form) else 0
    return up << 1, here << 1, down << 1


@inlined
def _mark(entry: Entry, form: Array) -> None:
    for row in range(-1, len(form) + 1):
        up, here, down = _rows_around(form, row)
        first = 64 * (entry.top + row) + entry.left - 1
        _add_bits(entry.covers, first, here)
        _add_bits(entry.touches, first, (up | down | here << 1 | here >> 1) & ~here)


@inlined
def _add_bits(mask: Array, first: int, squares: int) -> None:
    while squares:
        square = unsigned(first + lowest_bit(squares))
        mask[0] |= _BITS[square, 0]
        mask[1] |= _BITS[square, 1]
        squares &= squares - 1


@inlined
def filled_cells(view: View, word: int) -> int:
    """Of the nearest 64 cells of a view, or of the next 64."""
    free = 0
    for square in _NEAREST[64 * word : 64 * word + 64]:
        free = free << 1 | view.rows[unsigned(square >> 6)] >> (square & 63) & 1
    return ~free
