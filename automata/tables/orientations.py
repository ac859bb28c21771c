"""A number for every way that a tile can lie, and for each of its squares.

Each square of a tile plays a *role*: which square of which orientation it is.
"""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from automata.tables.limits import MOST_SQUARES
from automata.tables.shapes import Squares, fixed_polyominoes, shape_name, shapes

ROLES_PER_ORIENTATION = MOST_SQUARES
"""A role is `orientation * ROLES_PER_ORIENTATION + i`, for the i-th square in reading order."""

KEY_BITS = 32
"""A key is a tile's width, then this many bits for the squares of its box in reading order."""

NO_SHAPE = -1
"""In place of a shape's number, for a tile that is not full."""

Numbers = NDArray[np.integer[Any]]


class Places(NamedTuple):
    """By orientation and index: where a square lies from the first, and whether there is one."""

    down: Numbers
    right: Numbers
    present: NDArray[np.bool_]


@cache
def all_orientations(largest: int) -> tuple[Squares, ...]:
    """The empty orientation, then all those of 1 to `largest` squares."""
    return ((), *(each for size in range(1, largest + 1) for each in fixed_polyominoes(size)))


@cache
def shape_by_orientation(size: int) -> NDArray[np.int64]:
    """For each of `all_orientations(size)`, its shape's number, or -1 if it is not full."""
    names = list(shapes(size))
    return np.array(
        [
            names.index(shape_name(squares)) if len(squares) == size else NO_SHAPE
            for squares in all_orientations(size)
        ]
    )


@cache
def orientation_numbers(largest: int) -> dict[Squares, int]:
    return {squares: number for number, squares in enumerate(all_orientations(largest))}


@cache
def places(largest: int) -> Places:
    orientations = all_orientations(largest)
    present = np.arange(ROLES_PER_ORIENTATION) < np.array([*map(len, orientations)])[:, None]
    squares = np.zeros((*present.shape, 2), np.int64)
    squares[present] = [square for each in orientations for square in each]
    down, right = np.moveaxis((squares - squares[:, :1]) * present[..., None], -1, 0)
    return Places(down, right, present)


def find_roles(tiles: Numbers, rows: Numbers, cols: Numbers, largest: int) -> Numbers:
    """The role of each square of a list, or 0 if it is in no tile of up to `largest` squares."""
    keys, bits = _keys(tiles, rows, cols)
    known, orientations = sorted_keys(largest)
    found = np.searchsorted(known, keys).clip(max=len(known) - 1)
    roles = orientations[found] * ROLES_PER_ORIENTATION + np.bitwise_count(keys & bits - 1)
    return np.where(known[found] == keys, roles, 0)


@cache
def sorted_keys(largest: int) -> tuple[Numbers, Numbers]:
    """The keys of the orientations, and which orientation has each."""
    down, right, present = places(largest)
    orientations, indexes = np.nonzero(present)
    keys = _keys(orientations, down[present], right[present])[0][indexes == 0]
    return np.sort(keys), np.argsort(keys) + 1


def _keys(tiles: Numbers, rows: Numbers, cols: Numbers) -> tuple[Numbers, Numbers]:
    """For each square, the key of its tile and its own bit in that."""

    def over_tile(combine: np.ufunc, values: Numbers) -> Numbers:
        combined = np.zeros(tiles.max(initial=0) + 1, np.int64)
        combined[tiles] = values
        combine.at(combined, tiles, values)
        return combined[tiles]

    rows, cols = rows - over_tile(np.minimum, rows), cols - over_tile(np.minimum, cols)
    widths = over_tile(np.maximum, cols) + 1
    bits = 1 << (rows * widths + cols).clip(max=KEY_BITS - 1)  # no tile's box is that large
    return widths << KEY_BITS | over_tile(np.bitwise_or, bits), bits
