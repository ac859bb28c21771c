"""What a `Tiling` and a `Position` have in common: tiles on a board, and a count of shapes."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from automata.tables.limits import LARGE_SIZES
from automata.tables.orientations import NO_SHAPE
from automata.tables.shapes import Square, Squares, count_duplicates, shape_name, shapes
from automata.tables.surface import Surface

OUTSIDE = -1
"""In a grid of tile numbers: not part of the board."""


@dataclass(frozen=True, order=True, slots=True)
class Tile:
    """An edge-connected group of squares. Only a full tile has a shape."""

    squares: Squares
    shape: str | None = None

    @classmethod
    def of(cls, squares: Iterable[Square], size: int) -> Self:
        """The tile on these squares, on a board where a full tile has `size` of them."""
        ordered = tuple(sorted(squares))
        return cls(ordered, shape_name(ordered) if len(ordered) == size else None)


class Arrangement:
    """Each kind keeps one of the grids, and works out the others. `Tiling` says what they hold."""

    size: int
    wrap = "none"
    frozen_grid: NDArray[np.bool_]

    @cached_property
    def grid(self) -> NDArray[np.int32]:
        raise NotImplementedError

    @cached_property
    def size_grid(self) -> NDArray[np.int64]:
        raise NotImplementedError

    @cached_property
    def shape_grid(self) -> NDArray[np.int64]:
        raise NotImplementedError

    @property
    def rows(self) -> int:
        return int(self.frozen_grid.shape[0])

    @property
    def cols(self) -> int:
        return int(self.frozen_grid.shape[1])

    @property
    def surface(self) -> Surface:
        return Surface(self.rows, self.cols, self.wrap)

    @cached_property
    def squares(self) -> int:
        """How many squares the board has."""
        return int(np.count_nonzero(self.size_grid))

    @cached_property
    def loose(self) -> int:
        """How many squares are tiles of their own."""
        return int(np.count_nonzero(self.size_grid == 1))

    @cached_property
    def shapes(self) -> dict[str, int]:
        """The copies of each shape, missing ones included."""
        names = shapes(self.size)
        squares = np.bincount(self.shape_grid[self.shape_grid != NO_SHAPE], minlength=len(names))
        return dict(zip(names, (squares // self.size).tolist(), strict=True))

    @property
    def full_tiles(self) -> int:
        return sum(self.shapes.values())

    @property
    def distinct(self) -> int:
        """How many different shapes there are."""
        return sum(count > 0 for count in self.shapes.values())

    @property
    def duplicates(self) -> int:
        """How many tiles must change shape before the shapes can be spread evenly."""
        return count_duplicates(self.shapes.values(), self._tiles_when_complete)

    @property
    def complete(self) -> bool:
        """Whether every square is in a full tile."""
        return self.full_tiles * self.size == self.squares

    @property
    def proper(self) -> bool:
        """Whether the tiling is complete and has no duplicates."""
        return self.complete and self.duplicates == 0

    @cached_property
    def duplicated_shapes(self) -> tuple[str, ...]:
        """The shapes that have too many copies."""
        allowed = max(self._tiles_when_complete // len(self.shapes), 1)
        too_many = tuple(name for name, count in self.shapes.items() if count > allowed)
        return too_many if self.duplicates else ()

    @cached_property
    def tiles(self) -> tuple[Tile, ...]:
        """Every tile, loose squares included, in reading order."""
        members: dict[int, list[Square]] = {}
        for index, number in enumerate(self.grid.ravel().tolist()):
            if number != OUTSIDE:
                members.setdefault(number, []).append(divmod(index, self.cols))
        names = [*self.shapes, None]  # NO_SHAPE picks the last
        shape_numbers = self.shape_grid.ravel().tolist()
        return tuple(
            Tile(tuple(squares), names[shape_numbers[number]])
            for number, squares in members.items()
        )

    def tiles_of_size(self, size: int) -> tuple[NDArray[np.int64], NDArray[np.uint16]]:
        """By tile: the numbers of its squares, and how it lies (see `polyominoes`)."""
        from automata.tables.polyominoes import codes_at

        found = np.flatnonzero(self.size_grid == size)
        places = found[np.argsort(self.grid.ravel()[found], kind="stable")].reshape(-1, size)
        rows, cols = np.divmod(places, self.cols)
        return places, codes_at(*self.surface.shortest_way(rows - rows[:, :1], cols - cols[:, :1]))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Arrangement) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    @property
    def _identity(self) -> tuple[object, ...]:
        return self.size, self.cols, self.wrap, self.grid.tobytes(), self.frozen_grid.tobytes()

    @property
    def _tiles_when_complete(self) -> int:
        """A large set has many holes, which make no room for more tiles."""
        return self.full_tiles if self.size in LARGE_SIZES else -(-self.squares // self.size)
