"""The bins of a heat map: single squares, or on a large board square blocks of them."""

from itertools import count
from typing import NamedTuple, Self

import numpy as np

from automata.jit.records import Array
from automata.model.tiling import OUTSIDE, Tiling

_MOST_BINS = 2500
_MOST_BINS_OF_ALL_SHAPES = 100_000


class Bins(NamedTuple):
    side: int
    numbers: Array
    """Each square's bin, by row and column."""
    squares: Array
    """How many of the board's squares each bin holds, by its row and column."""

    @classmethod
    def of(cls, board: Tiling) -> Self:
        most = min(_MOST_BINS, _MOST_BINS_OF_ALL_SHAPES // len(board.shapes))
        side = next(n for n in count(1) if -(-board.rows // n) * -(-board.cols // n) <= most)
        rows, cols = np.indices(board.grid.shape) // side
        shape = rows.max() + 1, cols.max() + 1
        numbers = rows * shape[1] + cols
        squares = np.bincount(numbers[board.grid != OUTSIDE], minlength=shape[0] * shape[1])
        return cls(side, numbers, squares.reshape(shape))
