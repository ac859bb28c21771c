"""The marks that show a tiling as text that reads back the same."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from automata.tables.shapes import shapes
from automata.tables.surface import Surface

OUTSIDE_MARK, LOOSE_MARK, NO_LETTER = b"#.?"

_FIRST_LABEL, _FIRST_CAPITAL = b"aA"
_LABELS = 26
_WORTH_COMPILING = 100_000

Grid = NDArray[np.integer[Any]]


def lettered_rows(
    tiles: Grid, sizes: Grid, shape_numbers: Grid, size: int, surface: Surface
) -> list[str]:
    letters = np.append(shape_letters(size), NO_LETTER)[shape_numbers]
    letters[sizes == 1], letters[sizes == 0] = LOOSE_MARK, OUTSIDE_MARK
    marks, cols = bytearray(letters.astype(np.uint8)), tiles.shape[1]
    joins = surface.joins_rows, surface.joins_cols
    if len(marks) < _WORTH_COMPILING:
        settle_marks(marks, tiles.ravel().tolist(), [0] * len(marks), cols, joins)
    else:
        scratch = np.empty(tiles.size, np.int64)
        _compiled_settle_marks()(
            np.frombuffer(marks, np.uint8), tiles.ravel(), scratch, cols, joins
        )
    text = marks.decode()
    return [text[start : start + cols] for start in range(0, len(text), cols)]


def shape_letters(size: int) -> NDArray[np.uint8]:
    """By shape number. A longer name does not fit on a square."""
    return np.array([ord(name) if len(name) == 1 else NO_LETTER for name in shapes(size)], np.uint8)


def settle_marks(
    marks: Any, tiles: Any, next_in_tile: Any, cols: int, joins: tuple[bool, bool]
) -> None:
    """Replace the shape letters by neutral labels, unless they tell every tile from the next.

    The arrays are flat: `tiles` holds each tile's first square, and the last is scratch. `joins`
    tells whether the rows, and the columns, wrap. Batches and large boards compile this function,
    so its helpers lie within it.
    """
    squares = len(marks)

    def beside(square: int, down: int, right: int) -> int:
        near = square + down * cols + right
        if joins[1] and not 0 <= square % cols + right < cols:
            return near - right * cols
        return near % squares if joins[0] else near

    def has_twin(square: int, near: int) -> Any:
        return marks[near] == marks[square] and tiles[near] != tiles[square]

    def is_ambiguous(square: int) -> Any:
        left = beside(square, 0, -1) if joins[1] or square % cols else square
        above = beside(square, -1, 0) if joins[0] or square >= cols else square
        return marks[square] == NO_LETTER or (
            marks[square] > NO_LETTER and (has_twin(square, left) or has_twin(square, above))
        )

    def labels_around(tile: int) -> int:
        taken, own = 0, tile
        while own < squares:
            for down, right in (-1, 0), (0, -1), (0, 1), (1, 0):
                near = beside(own, down, right)
                if 0 <= near < squares and marks[near] >= NO_LETTER and tiles[near] < tile:
                    taken |= 1 << marks[tiles[near]] - _FIRST_LABEL
            own = next_in_tile[own]
        return taken

    clear = 0
    while clear < squares and not is_ambiguous(clear):
        clear += 1
    if clear == squares:
        return

    for square in range(squares):
        next_in_tile[square], tile = squares, tiles[square]
        if marks[square] >= NO_LETTER and tile != square:
            next_in_tile[square], next_in_tile[tile] = next_in_tile[tile], square
    labelled = covered = 0
    for square in range(squares):
        covered += marks[square] >= NO_LETTER
        if marks[square] >= NO_LETTER and tiles[square] != square:
            marks[square] = marks[tiles[square]]
        elif marks[square] >= NO_LETTER:
            taken = labels_around(square) if labelled >= _LABELS else 0
            while taken >> labelled % _LABELS & 1:
                labelled += 1
            marks[square] = _FIRST_LABEL + labelled % _LABELS
            labelled += 1
    if labelled == 1 and covered == squares:  # one small letter alone reads as an empty board
        for square in range(squares):
            marks[square] = _FIRST_CAPITAL


@cache
def _compiled_settle_marks() -> Any:
    from automata.jit.compiled import kernel

    return kernel(settle_marks)
