"""A board or a piece, drawn so that it survives a black and white copier."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np

from automata.model.regions import connected_regions
from automata.picture.outlines import label_square, outline
from automata.tables.limits import SIZES
from automata.tables.shapes import Square, Squares, normalised, shape_name
from tilepack.paper.pen import Line, Pen, width_of
from tilepack.paper.shelves import Size

_SHADE, _GRID = 0.84, 0.5
_CAPTION, _CAPTION_ROOM = 3.0, 5.0
_SMALLEST_LABELLED_SQUARE = 3.0


@dataclass(frozen=True)
class Figure:
    """Empty squares show as a grid, and tiles as outlines with their names."""

    empty: Squares = ()
    tiles: tuple[Squares, ...] = ()
    shaded: tuple[Squares, ...] = ()
    """More tiles, which stand out in grey."""
    caption: str = ""

    @cached_property
    def squares(self) -> Squares:
        return tuple(sorted({*self.empty, *chain(*self.tiles, *self.shaded)}))

    @cached_property
    def extent(self) -> Square:
        """How many rows and columns it reaches."""
        return self.squares[-1][0] + 1, max(col for _, col in self.squares) + 1

    def size(self, square: float) -> Size:
        """With its caption."""
        rows, cols = self.extent
        width = max(cols * square, width_of(self.caption, _CAPTION))
        return width, rows * square + _CAPTION_ROOM * bool(self.caption)

    def draw(self, pen: Pen, square: float) -> None:
        weight = min(0.15 + square / 25, 0.8)
        tiles = *self.tiles, *self.shaded
        pen.fill(_loops(self.shaded, square), _SHADE)
        pen.stroke(self._hatching(square), weight / 3, _GRID)
        pen.stroke(_loops(([each] for each in self.empty), square), weight / 3, _GRID)
        pen.stroke(_loops([self.squares, *tiles], square), weight)
        for tile in tiles:
            if len(tile) in SIZES and square >= _SMALLEST_LABELLED_SQUARE:
                name, (row, col) = shape_name(tile), label_square(tile)
                size = min(0.5 * square, 0.8 * square / width_of(name, 1), 6)
                pen.write(name, (col + 0.5) * square, (row + 0.5) * square + 0.36 * size, size, 0.5)
        if self.caption:
            pen.write(self.caption, 0, self.size(square)[1] - 1, _CAPTION)

    def _hatching(self, square: float) -> Iterator[Line]:
        """Over the holes, which would else look like squares to fill."""
        marks = np.zeros(np.add(self.extent, 2), int)
        marks[1:, 1:][tuple(np.array(self.squares).T)] = -1
        for row, col in np.argwhere(connected_regions(marks)[1:, 1:] > 0).tolist():
            for start, end in (0, 1 / 3), (0, 2 / 3), (0, 1), (1 / 3, 1), (2 / 3, 1):
                corners = (col + start, row + end), (col + end, row + start)
                yield [(x * square, y * square) for x, y in corners]


def loose_piece(squares: Squares, caption: str = "") -> Figure:
    """With a grid on it, so that its squares can be counted."""
    return Figure(normalised(squares), (normalised(squares),), caption=caption)


def _loops(regions: Iterable[Iterable[Square]], square: float) -> Iterator[Line]:
    for corners in chain.from_iterable(map(outline, regions)):
        yield [(col * square, row * square) for (row, col), _, _ in [*corners, corners[0]]]
