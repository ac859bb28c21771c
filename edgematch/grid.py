"""Rectangles of squares, and the sides of a square."""

import re
from itertools import product

from automata.support.errors import InputError

Square = tuple[int, int]
"""Row and column, from 0 at the top left."""

SIDES = BOTTOM, LEFT, TOP, RIGHT = range(4)
_STEPS = (1, 0), (0, -1), (-1, 0), (0, 1)

SIZE = re.compile(r"\s*([0-9]{1,9})\s*[xX×*]\s*([0-9]{1,9})\s*")


def opposite(side: int) -> int:
    return (side + 2) % 4


def neighbour(square: Square, side: int) -> Square:
    return square[0] + _STEPS[side][0], square[1] + _STEPS[side][1]


def squares_of(rows: int, cols: int) -> list[Square]:
    """In reading order."""
    return list(product(range(rows), range(cols)))


def is_inside(square: Square, rows: int, cols: int) -> bool:
    return 0 <= square[0] < rows and 0 <= square[1] < cols


def joins_of(rows: int, cols: int) -> list[tuple[Square, int]]:
    """Each pair of touching squares once, as the first square and its side."""
    return [
        (square, side)
        for square in squares_of(rows, cols)
        for side in (RIGHT, BOTTOM)
        if is_inside(neighbour(square, side), rows, cols)
    ]


def read_size(text: str, allowed: range) -> tuple[int, int]:
    """The rows and columns in `ROWSxCOLS`."""
    size = SIZE.fullmatch(text) if isinstance(text, str) else None
    if size is None:
        raise InputError(f"{text!r} is not a board size; write ROWSxCOLS, as in 6x12.")
    rows, cols = int(size[1]), int(size[2])
    check_size(rows, cols, allowed)
    return rows, cols


def check_size(rows: int, cols: int, allowed: range) -> None:
    if rows not in allowed or cols not in allowed:
        raise InputError(
            f"The board must have {allowed[0]} to {allowed[-1]} rows and columns, "
            f"not {rows}x{cols}."
        )
