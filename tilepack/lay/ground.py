"""The board as one string of bits, with the stock of pieces and the sums that must agree."""

from typing import NamedTuple

import numpy as np

from automata.jit.bundles import passed_whole
from automata.jit.compiled import inlined, kernel
from automata.jit.intrinsics import as_int64, unsigned
from automata.jit.records import Array, Int, Record, Records, column
from tilepack.lay.forms import Forms


class Supply(Record):
    """Of one piece."""

    left: Int
    optional: Int  # the last so many copies need not be laid
    size: Int
    excess: Int  # of either colour of a chessboard
    worth: Int


class Totals(Record):
    stride: Int  # odd, so that a cell's parity is its colour
    free: Int
    excess: Int  # of even cells among the free ones
    # Of the pieces that must still be laid:
    area: Int
    excesses: Int
    variance: Int  # of the excess that they cover
    odd: Int


@passed_whole
class Ground(NamedTuple):
    totals: Totals
    board: Array  # a bit for each free cell
    supplies: Records[Supply]
    rows: Array  # by form, as are the rest
    piece_of: Array
    excess_of: Array  # if its top left is an even cell


def new_ground(is_free: Array, forms: Forms) -> Ground:
    rows, piece_of, least, most = forms
    sizes, supplies = forms.areas(rows), Supply.zeros(len(least))
    evens = np.resize(np.array([0x55555555, 0xAAAAAAAA], np.uint32), rows.shape[1])
    excess_of = 2 * np.bitwise_count(rows & evens).sum(1, dtype=np.int64) - sizes[piece_of]
    excess, cells = abs(excess_of[forms.firsts]), np.flatnonzero(is_free)
    fields = {"left": most, "optional": most - least, "size": sizes, "excess": excess}
    for name, values in fields.items():
        column(supplies, name)[:] = values
    totals = Totals.new(
        stride=is_free.shape[1],
        free=len(cells),
        excess=len(cells) - 2 * (cells & 1).sum(),
        area=least @ sizes,
        excesses=least @ excess,
        variance=least @ excess**2,
        odd=least @ (sizes & 1),
    )
    board = np.packbits(np.pad(is_free.ravel(), (0, 256 - is_free.size % 64)), bitorder="little")
    return Ground(totals, board.view("<u8"), supplies, rows, piece_of, excess_of)


def required(ground: Ground) -> Array:
    """By piece: how many copies must still be laid."""
    left, optional = column(ground.supplies, "left"), column(ground.supplies, "optional")
    return np.asarray(np.maximum(left - optional, 0))


def is_free_at(ground: Ground, cells: Array) -> Array:
    return np.asarray(ground.board.view(np.uint8)[cells // 8] >> cells % 8 & 1 > 0)


@inlined
def lay(ground: Ground, form: int, cell: int, change: int) -> None:
    """Place a form (+1) with its top left on a cell, or take it back (-1). Any order will do."""
    totals, board, first = ground.totals, ground.board, cell
    for bits in ground.rows[unsigned(form)]:
        if bits == 0:
            break
        word, shift = unsigned(first >> 6), unsigned(first & 63)
        board[word] ^= unsigned(bits) << shift
        board[word + unsigned(1)] ^= unsigned(bits) >> unsigned(1) >> (unsigned(63) - shift)
        first += totals.stride
    supply = supply_of(ground, form)
    totals.free -= change * supply.size
    totals.excess -= change * excess_at(ground, form, cell)
    required = change * (supply.left + (change < 0) > supply.optional)
    totals.area -= required * supply.size
    totals.excesses -= required * supply.excess
    totals.variance -= required * supply.excess * supply.excess
    totals.odd -= required * (supply.size & 1)
    supply.left -= change


@inlined
def supply_of(ground: Ground, form: int) -> Supply:
    return ground.supplies[unsigned(ground.piece_of[unsigned(form)])]


@inlined
def excess_at(ground: Ground, form: int, cell: int) -> int:
    return as_int64(ground.excess_of[unsigned(form)]) * (1 - 2 * (cell & 1))


@kernel
def lay_all(ground: Ground, placements: Array, change: int) -> None:
    for index in range(len(placements)):
        lay(ground, placements[index, 0], placements[index, 1], change)
