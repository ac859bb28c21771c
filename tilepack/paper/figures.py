"""A board or a piece, drawn so that it survives a black and white copier."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from automata.model.regions import connected_regions
from automata.picture.outlines import label_square, outline
from automata.tables.limits import DEFAULT_SIZE, SIZES
from automata.tables.shapes import Square, Squares, shape_name
from tilepack.paper.pen import Line, Pen, width_of
from tilepack.paper.shelves import Size

_SHADE, _GRID = 0.84, 0.5
_CAPTION, _CAPTION_ROOM = 3.0, 5.0
_SMALLEST_LABELLED_SQUARE = 3.0
_HATCHING = (0, 1 / 3), (0, 2 / 3), (0, 1), (1 / 3, 1), (2 / 3, 1)


class Figure(NamedTuple):
    """Empty squares show as a grid, tiles as outlines with their names, and holes as hatching."""

    extent: Square
    empty: Squares
    holes: Squares
    white: Sequence[Squares]
    shaded: Sequence[Squares]
    caption: str = ""

    def size(self, square: float) -> Size:
        """With its caption."""
        rows, cols = self.extent
        width = max(cols * square, width_of(self.caption, _CAPTION))
        return width, rows * square + _CAPTION_ROOM * bool(self.caption)

    def near(self, rows: range, cols: range) -> "Figure":
        """Just what may show within these."""

        def kept(squares: Squares) -> Squares:
            return tuple(
                (row, col)
                for row, col in squares
                if rows.start - 1 <= row <= rows.stop and cols.start - 1 <= col <= cols.stop
            )

        white, shaded = (list(filter(kept, tiles)) for tiles in (self.white, self.shaded))
        return Figure(self.extent, kept(self.empty), kept(self.holes), white, shaded)

    def draw(self, pen: Pen, square: float) -> None:
        weight, tiles = min(0.15 + square / 25, 0.8), [*self.white, *self.shaded]
        hatching = (
            [((col + a) * square, (row + b) * square), ((col + b) * square, (row + a) * square)]
            for row, col in self.holes
            for a, b in _HATCHING
        )
        pen.fill(_loops(self.shaded, square), _SHADE)
        pen.stroke([*hatching, *_loops(zip(self.empty), square)], weight / 3, _GRID)
        pen.stroke(_loops([chain(self.empty, *tiles), *tiles], square), weight)
        for tile in tiles:
            if len(tile) in SIZES and square >= _SMALLEST_LABELLED_SQUARE:
                name = shape_name(tile) + str(len(tile)) * (len(tile) < DEFAULT_SIZE)
                row, col = label_square(tile)
                size = min(0.5 * square, 0.8 * square / width_of(name, 1), 6)
                pen.write(name, (col + 0.5) * square, (row + 0.5) * square + 0.36 * size, size, 0.5)
        if self.caption:
            pen.write(self.caption, 0, self.size(square)[1] - 1, _CAPTION)


def figure_of(
    board: Squares, white: Sequence[Squares] = (), shaded: Sequence[Squares] = (), caption: str = ""
) -> Figure:
    """Moved into the corner, if the board has a margin."""
    top, left = np.min(board, axis=0).tolist()
    rows, cols = (np.ptp(board, axis=0) + 1).tolist()

    def moved(squares: Iterable[Square]) -> Squares:
        return tuple((row - top, col - left) for row, col in squares)

    framed = np.zeros((rows + 2, cols + 2), int)
    framed[1:, 1:][tuple(np.transpose(moved(board)))] = -1
    enclosed = np.argwhere(connected_regions(framed)[1:, 1:] > 0).tolist()
    holes = tuple((row, col) for row, col in enclosed)
    empty = moved(sorted(set(board).difference(*white, *shaded)))
    return Figure((rows, cols), empty, holes, [*map(moved, white)], [*map(moved, shaded)], caption)


def _loops(regions: Iterable[Iterable[Square]], square: float) -> Iterator[Line]:
    for corners in chain.from_iterable(map(outline, regions)):
        yield [(col * square, row * square) for (row, col), _, _ in [*corners, corners[0]]]
