"""How a board lies in the flat grid of a state: its squares are numbers there."""

from typing import NamedTuple, Self

import numpy as np

from automata.jit.records import Array
from automata.model.tiling import Tiling
from automata.tables.shapes import Square
from automata.tables.surface import Surface


class Layout(NamedTuple):
    """Walls lie above the board, below it, and between the end of each row and the next.

    A wrapped board has thick walls, whose squares stand for those across the joined edge.
    """

    surface: Surface
    wall: int
    width: int

    @classmethod
    def of(cls, tiling: Tiling, *, thick: bool = False) -> Self:
        if tiling.wrap == "none" and not thick:
            return cls(tiling.surface, 1, tiling.cols + 1)
        reach = 2 * tiling.size  # of a pair of tiles
        return cls(tiling.surface, reach, tiling.cols + 2 * reach)

    @property
    def length(self) -> int:
        return (self.surface.rows + 2 * self.wall) * self.width

    def number(self, place: Square) -> int:
        row, col = self.surface.fold(*place)
        return int((row + self.wall) * self.width + col)

    def square(self, number: int) -> Square:
        return divmod(number - self.wall * self.width, self.width)

    def board_of(self, grid: Array) -> Array:
        """A view of the board's part of a flat grid, by row and column."""
        return grid.reshape(-1, self.width)[self.wall : -self.wall, : self.surface.cols]

    def folds(self) -> Array | None:
        """For each square of a wrapped board's grid, the one that it stands for."""
        if self.surface.wrap == "none":
            return None
        height, cols = self.length // self.width + 1, np.arange(self.width, dtype=np.int32)
        rows = np.arange(height, dtype=np.int32)[:, None]
        rows, cols = self.surface.fold(rows - self.wall, cols - self.wall)
        numbers = ((rows + self.wall) * self.width + cols).ravel()[self.wall :][: self.length]
        return np.asarray(numbers.clip(max=self.length - 1, out=numbers).view(np.uint32))
