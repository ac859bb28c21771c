"""A tiling as text that reads back the same."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from automata.model.shapes import shapes
from automata.model.tiling import OUTSIDE, Tiling

OUTSIDE_MARK, LOOSE_MARK, NO_LETTER = b"#.?"

_FIRST_LABEL, _FIRST_CAPITAL = b"aA"
_LABELS = 26
_WORTH_COMPILING = 100_000
_REACH = 5  # the most that a tile's squares lie from its first, in rows or columns


def write_tiling(tiling: Tiling) -> str:
    return "\n".join(picture_rows(tiling) + frozen_line(tiling))


def frozen_line(tiling: Tiling) -> list[str]:
    """The line that names a square of each frozen tile, if there are any."""
    firsts = np.unique(tiling.grid[tiling.frozen_grid]).tolist()
    places = [f"{first // tiling.cols + 1},{first % tiling.cols + 1}" for first in firsts]
    return [" ".join(["frozen:", *places])] if places else []


def picture_rows(tiling: Tiling) -> list[str]:
    letters = np.append(shape_letters(tiling.size), NO_LETTER)[tiling.shape_grid]
    letters[tiling.size_grid == 1], letters[tiling.grid == OUTSIDE] = LOOSE_MARK, OUTSIDE_MARK
    marks = bytearray(letters.astype(np.uint8))
    if len(marks) < _WORTH_COMPILING:
        settle_marks(marks, tiling.grid.ravel().tolist(), tiling.cols)
    else:
        _compiled_settle_marks()(np.frombuffer(marks, np.uint8), tiling.grid.ravel(), tiling.cols)
    text = marks.decode()
    return [text[start : start + tiling.cols] for start in range(0, len(text), tiling.cols)]


def shape_letters(size: int) -> NDArray[np.uint8]:
    """By shape number. The names of hexominoes are too long for a square."""
    return np.array([ord(name) if len(name) == 1 else NO_LETTER for name in shapes(size)], np.uint8)


def settle_marks(marks: Any, tiles: Any, cols: int) -> None:
    """Replace the shape letters by neutral labels, unless they tell every tile from the next.

    Both arrays are flat, and `tiles` holds each tile's first square. Batches and large boards
    compile this function, so it keeps to plain loops.
    """
    ambiguous, squares = False, len(marks)
    for square in range(squares):
        ambiguous |= marks[square] == NO_LETTER
        if marks[square] > NO_LETTER:
            for earlier in (
                square - 1 if square % cols else square,
                max(square - cols, square % cols),
            ):
                ambiguous |= marks[earlier] == marks[square] and tiles[earlier] != tiles[square]
    if not ambiguous:
        return

    labelled, only_tiles = 0, True
    for square in range(squares):
        if marks[square] < NO_LETTER:
            only_tiles = False
        elif tiles[square] != square:
            marks[square] = marks[tiles[square]]
        else:
            # Once the alphabet has run out, skip the letters of tiles that this one touches.
            taken = 0
            for down in range(_REACH + 1 if labelled >= _LABELS else 0):
                row_start = square + down * cols
                for own in range(max(row_start - _REACH, 0), min(row_start + _REACH + 1, squares)):
                    if tiles[own] == square:
                        for near in (own - cols, own - 1, own + 1, own + cols):
                            if (
                                0 <= near < squares
                                and marks[near] >= NO_LETTER
                                and tiles[near] < square
                            ):
                                taken |= 1 << marks[tiles[near]] - _FIRST_LABEL
            while taken >> labelled % _LABELS & 1:
                labelled += 1
            marks[square] = _FIRST_LABEL + labelled % _LABELS
            labelled += 1
    if labelled == 1 and only_tiles:  # one small letter alone would read as an empty board
        for square in range(squares):
            marks[square] = _FIRST_CAPITAL


@cache
def _compiled_settle_marks() -> Any:
    from automata.jit.compiled import kernel

    return kernel(settle_marks)
