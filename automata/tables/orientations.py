"""A number for every way that a tile can lie."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from automata.tables.shapes import Squares, fixed_polyominoes, shape_name, shapes

NO_SHAPE = -1
"""In place of a shape's number, for a tile that is not full."""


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


def bit_number(down: Any, right: Any, size: int) -> Any:
    return down * (2 * size - 1) + right  # a tile reaches to either side of its first square


@cache
def orientation_keys(size: int) -> tuple[NDArray[np.int64], NDArray[np.intp]]:
    keys = np.array(
        [
            sum(1 << bit_number(row, col - squares[0][1], size) for row, col in squares)
            for squares in all_orientations(size)
        ]
    )
    return np.sort(keys), np.argsort(keys)


@cache
def orientation_numbers(largest: int) -> dict[Squares, int]:
    return {squares: number for number, squares in enumerate(all_orientations(largest))}
