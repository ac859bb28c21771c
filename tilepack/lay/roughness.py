"""How hard free squares are to fill, judged from a few rows of bits round one cell.

Roughness counts edges, inner corners, channels one square wide and dead ends. The same measure of
the plane round a lone piece says how hard that piece is to lay.
"""

from typing import Annotated

import numpy as np

from automata.jit.compiled import inlined, kernel
from automata.jit.intrinsics import as_int64, count_bits, lowest_bit, unsigned
from automata.jit.records import Array, Int, Record
from tilepack.lay.forms import Forms

MIDDLE = 31
"""The row and the column of a view at which its cell lies."""

LARGEST_POCKET = 63
POCKET = 30
"""What a pocket costs, for each piece that it takes to fill it."""
NEVER = 1 << 40

_EDGE, _CORNER, _DEAD_END = 10, 15, 7

_ROWS = 2 * MIDDLE + 2
_SIDES = 1 | -1 << 63
_TALLY = 20
"""A row's roughness lies above so many bits, which hold its share of the Euler number."""


class View(Record):
    """A bit is set for each free square."""

    channel: Int  # the roughness of a square between two filled ones
    reach: Int  # the rows that are in use on each side of the middle
    pocket: Int  # the first square of the last that was found, as 64 * row + column
    rows: Annotated[Array, np.int64, _ROWS]
    sums: Annotated[Array, np.int64, _ROWS]  # of the measures of the rows before
    after: Annotated[Array, np.int64, _ROWS]  # the rows with a piece laid
    flood: Annotated[Array, np.int64, _ROWS]
    known: Annotated[Array, np.int64, _ROWS]
    pocket_costs: Annotated[Array, np.int64, LARGEST_POCKET + 1]  # by area


def view_for(forms: Forms) -> View:
    """Small pieces do not mind channels, but behind those of large ones lie cavities."""
    rows, largest = forms.rows, int(forms.areas(forms.rows).max())
    reach = 2 + max(5, rows.shape[1], int(rows.max()).bit_length())
    return View.new(reach=reach, channel=np.clip(2 * (largest - 8), 0, 8))


@inlined
def bits_at(board: Array, cell: int) -> int:
    """The 64 cells from this one on."""
    word, shift = unsigned(cell >> 6), unsigned(cell & 63)
    high = board[word + unsigned(1)] << unsigned(1) << (unsigned(63) - shift)
    return as_int64(board[word] >> shift | high)


@inlined
def look_at(view: View, board: Array, stride: int, cell: int) -> None:
    for row in range(MIDDLE - view.reach, MIDDLE + view.reach + 1):
        view.rows[unsigned(row)] = bits_at(board, cell + (row - MIDDLE) * stride - MIDDLE)
    for row in range(MIDDLE - view.reach + 1, MIDDLE + view.reach):
        up, here, down = _row(view, row - 1), _row(view, row), _row(view, row + 1)
        view.sums[unsigned(row + 1)] = view.sums[unsigned(row)] + _measure(view, up, here, down)


@inlined
def _row(view: View, row: int) -> int:
    return as_int64(view.rows[unsigned(row)])


@inlined
def _measure(view: View, up: int, here: int, down: int) -> int:
    """The Euler number is regions less islands, so a piece that raises it may have cut one off."""
    left, right = here << 1, here >> 1
    across, along = here & ~(left & right), here & ~(up & down)
    between = here & ~((left | right) & (up | down))
    corners, pairs = across & along, here & right
    squares, links = count_bits(here), count_bits(pairs) + count_bits(here & down)
    roughness = (
        _EDGE * (4 * squares - 2 * links)
        + _CORNER * count_bits(corners)
        + view.channel * count_bits(between)
        + (_DEAD_END + view.channel) * count_bits(between & corners)
    )
    euler = squares - links + count_bits(pairs & down & down >> 1)
    return as_int64((roughness << _TALLY) + euler)


@inlined
def change_by(view: View, form: Array, top: int, left: int) -> tuple[int, bool]:
    """How much rougher a form makes the view, or NEVER; and whether it may cut a pocket off."""
    up, here = _row(view, top - 2), _row(view, top - 1)
    total, clashes, row = 0, 0, top
    for bits in form:
        if bits == 0:
            break
        piece = as_int64(bits) << left
        down = _row(view, row) & ~piece
        clashes |= piece & ~_row(view, row)
        total += _measure(view, up, here, down)
        up, here, row = here, down, row + 1
    total += _measure(view, up, here, _row(view, row))
    total += _measure(view, here, _row(view, row), _row(view, row + 1))
    total -= view.sums[unsigned(row + 1)] - view.sums[unsigned(top - 1)]
    roughness = (total + (1 << _TALLY - 1)) >> _TALLY
    return NEVER if clashes else roughness, total > roughness << _TALLY


@inlined
def cost_of_pockets(view: View, form: Array, top: int, left: int) -> int:
    """Of the small regions beside a form, or NEVER if no pieces add up to one of them."""
    first, last, cost = MIDDLE - view.reach, MIDDLE + view.reach, 0
    for row in range(first, last + 1):
        view.after[unsigned(row)], view.known[unsigned(row)] = _row(view, row), 0
    for row in range(len(form)):
        view.after[unsigned(top + row)] &= ~(as_int64(form[row]) << left)
    for row in range(top - 1, min(top + len(form), last) + 1):
        here = _row(view, row) ^ view.after[row]
        beside = here << 1 | here >> 1
        for other in (max(row - 1, first), min(row + 1, last)):
            beside |= _row(view, other) ^ view.after[other]
        while beside & view.after[row] & ~view.known[row]:
            seeds = beside & view.after[row] & ~view.known[row]
            area = _flood(view, row, seeds & -seeds)
            if area <= LARGEST_POCKET:
                cost += view.pocket_costs[area]
                if cost >= NEVER:
                    return NEVER
    return cost


@inlined
def _flood(view: View, row: int, seed: int) -> int:
    """The area of a seed's region, or more than a pocket's if it is not seen to be closed."""
    flood, low, high, area, before = view.flood, row, row, 1, 0
    flood[row - 1], flood[row], flood[row + 1] = 0, seed, 0
    while before < area <= LARGEST_POCKET:
        if low == MIDDLE - view.reach or high == MIDDLE + view.reach:
            area = LARGEST_POCKET + 1
            break
        flood[low - 2] = flood[high + 2] = 0
        before, area, escapes = area, 0, 0
        for each in range(low - 1, high + 2):
            here, free = flood[unsigned(each)], view.after[unsigned(each)]
            here = (here | flood[unsigned(each - 1)] | flood[unsigned(each + 1)]) & free
            here = (here | here >> 1 | free + here ^ free) & free  # the carry runs along the row
            flood[unsigned(each)] = here
            escapes |= here & (_SIDES | view.known[unsigned(each)])
            area += count_bits(here)
        low, high = low - (flood[low - 1] != 0), high + (flood[high + 1] != 0)
        area += (LARGEST_POCKET + 1) * (escapes != 0)
    for each in range(low, high + 1):
        view.known[unsigned(each)] |= flood[unsigned(each)]
    if area <= LARGEST_POCKET:
        view.pocket = 64 * low + lowest_bit(flood[low])
    return area


@kernel
def measure_alone(view: View, forms: Array, roughness: Array) -> None:
    view.rows[:] = -1
    for row in range(_ROWS - 1):
        view.sums[row + 1] = view.sums[row] + _measure(view, -1, -1, -1)
    for form in range(len(forms)):
        roughness[form], _ = change_by(view, forms[form], 2, 2)
