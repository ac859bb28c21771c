"""The position as one line of text, written by compiled code as `Tiling.line` writes it."""

from typing import NamedTuple, Self

import numpy as np

from automata.jit.compiled import inlined
from automata.jit.intrinsics import as_int64
from automata.jit.records import Array
from automata.model.lettering import (
    LOOSE_MARK,
    NO_LETTER,
    OUTSIDE_MARK,
    settle_marks,
    shape_letters,
)
from automata.rules.layout import Layout
from automata.rules.state import WALL, State
from automata.rules.tallies import shape_of
from automata.rules.tiles import cell_at, orientation_at, tile_at

_ROW_SEPARATOR = ord("/")

_settle_marks = inlined(settle_marks)


class Easel(NamedTuple):
    """By place in the picture: the square of the grid, its mark, and its tile's first place."""

    squares: Array
    marks: Array
    tiles: Array
    scratch: Array
    letters: Array
    cols: int
    stride: int
    joins: tuple[bool, bool]

    @classmethod
    def of(cls, layout: Layout, size: int) -> Self:
        surface, grid = layout.surface, layout.board_of(np.arange(layout.length))
        # A flat board keeps the wall after each row: the labels in stored batches depend on it.
        grid = grid if surface.joins_cols else np.pad(grid, ((0, 0), (0, 1)))
        return cls(
            grid.ravel(),
            np.zeros(grid.size, np.uint8),
            np.zeros(grid.size, np.int64),
            np.zeros(layout.length, np.int64),
            shape_letters(size),
            surface.cols,
            grid.shape[1],
            (surface.joins_rows, surface.joins_cols),
        )


@inlined
def write_picture(state: State, easel: Easel, line: Array) -> None:
    """Each row is followed by a `/`."""
    first_places = easel.scratch
    for place in range(len(easel.squares) - 1, -1, -1):
        first_places[tile_at(state, easel.squares[place])] = place
    for place in range(len(easel.squares)):
        square = easel.squares[place]
        size = as_int64(cell_at(state, square).size)
        easel.tiles[place] = first_places[tile_at(state, square)]
        if size == WALL:
            easel.marks[place] = OUTSIDE_MARK
        elif size < state.geometry.full_size:
            easel.marks[place] = LOOSE_MARK if size == 1 else NO_LETTER
        else:
            easel.marks[place] = easel.letters[shape_of(state, orientation_at(state, square))]
    _settle_marks(easel.marks, easel.tiles, easel.scratch, easel.stride, easel.joins)
    for row in range(len(easel.marks) // easel.stride):
        for col in range(easel.cols):
            line[row * (easel.cols + 1) + col] = easel.marks[row * easel.stride + col]
        line[row * (easel.cols + 1) + easel.cols] = _ROW_SEPARATOR
