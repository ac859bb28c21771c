"""A position as a value: a board, and how its squares are grouped into tiles."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from automata.model.lettering import lettered_rows
from automata.picture.description import Picture, tile_style
from automata.picture.svg import picture_svg
from automata.support.errors import InputError
from automata.tables.limits import DEFAULT_SIZE
from automata.tables.orientations import (
    NO_SHAPE,
    bit_number,
    orientation_keys,
    shape_by_orientation,
)
from automata.tables.shapes import Square, Squares, check_size, count_duplicates, shape_name, shapes

if TYPE_CHECKING:
    import networkx as nx

MAX_SQUARES = 1_000_000

OUTSIDE = -1
"""In a grid of tile numbers: not part of the board."""


@dataclass(frozen=True, order=True, slots=True)
class Tile:
    """An edge-connected group of squares. Only a full tile has a shape."""

    squares: Squares
    shape: str | None = None

    @classmethod
    def of(cls, squares: Iterable[Square], size: int) -> Tile:
        """The tile on these squares, on a board where a full tile has `size` of them."""
        ordered = tuple(sorted(squares))
        return cls(ordered, shape_name(ordered) if len(ordered) == size else None)


class Tiling:
    """A board with its tiles, which need not all be full. It never changes.

    `grid` holds, for each square, the number of its tile, or -1 outside the board. A tile's
    number is `row * cols + col` of its first square, so equal tilings have equal grids.
    `frozen_grid` marks the squares of frozen tiles.
    """

    def __init__(
        self,
        labels: NDArray[np.integer[Any]],
        size: int = DEFAULT_SIZE,
        frozen: NDArray[np.bool_] | None = None,
    ) -> None:
        """Each label of 0 or more must mark one connected tile of at most `size` squares."""
        check_size(size)
        self.size = int(size)
        self.grid = _numbered_by_first_square(labels)
        self.frozen_grid = np.zeros(labels.shape, bool) if frozen is None else frozen.copy()
        self.grid.flags.writeable = self.frozen_grid.flags.writeable = False

    @classmethod
    def empty(cls, on_board: NDArray[np.bool_], size: int = DEFAULT_SIZE) -> Tiling:
        """A board of loose squares wherever `on_board` is true."""
        numbers = np.arange(on_board.size).reshape(on_board.shape)
        return cls(np.where(on_board, numbers, OUTSIDE), size)

    @property
    def rows(self) -> int:
        return int(self.grid.shape[0])

    @property
    def cols(self) -> int:
        return int(self.grid.shape[1])

    @cached_property
    def squares(self) -> int:
        """How many squares the board has."""
        return int(np.count_nonzero(self.grid != OUTSIDE))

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
        return sum(self.shapes.values()) * self.size == self.squares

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
        names = [*shapes(self.size), None]  # NO_SHAPE picks the last
        shape_numbers = self.shape_grid.ravel().tolist()
        return tuple(
            Tile(tuple(squares), names[shape_numbers[number]])
            for number, squares in members.items()
        )

    def tile_at(self, row: int, col: int) -> Tile:
        """The tile that holds a square. Rows and columns count from 0."""
        if not (0 <= row < self.rows and 0 <= col < self.cols) or self.grid[row, col] == OUTSIDE:
            raise InputError(f"The board has no square at ({row}, {col}).")
        top, left = max(row - self.size, 0), max(col - self.size, 0)
        nearby = self.grid[top : row + self.size, left : col + self.size]
        found = np.argwhere(nearby == self.grid[row, col]).tolist()
        return Tile.of(((top + down, left + right) for down, right in found), self.size)

    def duplicated(self) -> list[Tile]:
        """The tiles whose shape has too many copies."""
        return [tile for tile in self.tiles if tile.shape in self.duplicated_shapes]

    def frozen(self) -> list[Tile]:
        """The tiles that the rules neither see nor change."""
        return [tile for tile in self.tiles if self.frozen_grid[tile.squares[0]]]

    def graph(self) -> nx.Graph[Tile]:
        """The tiles, joined where they touch."""
        import networkx as nx

        graph: nx.Graph[Tile] = nx.Graph()
        graph.add_nodes_from((tile, {"shape": tile.shape}) for tile in self.tiles)
        by_number = {int(self.grid[tile.squares[0]]): tile for tile in self.tiles}
        for grid in self.grid, self.grid.T:
            near, far = grid[:-1].ravel(), grid[1:].ravel()
            touching = (near != far) & (near != OUTSIDE) & (far != OUTSIDE)
            for one, other in zip(near[touching].tolist(), far[touching].tolist(), strict=True):
                graph.add_edge(by_number[one], by_number[other])
        return graph

    def with_tiles(self, tiles: Iterable[Tile]) -> Tiling:
        """This tiling with `tiles` laid over it. They must cover whole tiles between them."""
        labels = self.grid.copy()
        for label, tile in enumerate(tiles, labels.size):
            for square in tile.squares:
                labels[square] = label
        return Tiling(labels, self.size, self.frozen_grid)

    def with_loose(self, where: NDArray[np.bool_]) -> Tiling:
        """This tiling with the tiles under a mask thawed and dissolved."""
        where = self._whole_tiles(where)
        own_numbers = np.arange(where.size).reshape(where.shape)
        return Tiling(np.where(where, own_numbers, self.grid), self.size, self.frozen_grid & ~where)

    def with_frozen(self, where: NDArray[np.bool_]) -> Tiling:
        """This tiling with the full tiles under a mask frozen, and no others."""
        return Tiling(
            self.grid, self.size, self._whole_tiles(where) & (self.size_grid == self.size)
        )

    @cached_property
    def size_grid(self) -> NDArray[np.int64]:
        """For each square, the size of its tile, or 0 outside the board."""
        sizes = np.bincount(self.grid[self.grid != OUTSIDE], minlength=self.grid.size)
        return np.where(self.grid == OUTSIDE, 0, sizes[self.grid])

    @cached_property
    def orientation_grid(self) -> NDArray[np.int64]:
        """For each square, its tile's place in `all_orientations`, or 0 outside the board."""
        rows, cols = np.nonzero(self.grid != OUTSIDE)
        numbers = self.grid[rows, cols]
        first_rows, first_cols = np.divmod(numbers, self.cols)
        keys = np.zeros(self.grid.size, np.int64)
        np.add.at(keys, numbers, 1 << bit_number(rows - first_rows, cols - first_cols, self.size))
        known_keys, places = orientation_keys(self.size)
        found = np.searchsorted(known_keys, keys[numbers]).clip(max=len(places) - 1)
        if (known_keys[found] != keys[numbers]).any() or self.size_grid.max() > self.size:
            raise InputError(
                f"Each label must mark one connected tile of up to {self.size} squares."
            )
        result = np.zeros(self.grid.shape, np.int64)
        result[rows, cols] = places[found]
        return result

    @cached_property
    def shape_grid(self) -> NDArray[np.int64]:
        """For each square, the number of its tile's shape, or -1 if it is in no full tile."""
        return shape_by_orientation(self.size)[self.orientation_grid]

    def picture(self, marked: Collection[Tile] = ()) -> Picture:
        """What to draw. If some tiles are marked, the others stand back."""
        marked, styles = set(marked), {}
        for tile in self.tiles:
            styles[int(self.grid[tile.squares[0]])] = tile_style(
                self.size,
                len(tile.squares),
                tile.shape,
                tile.shape in self.duplicated_shapes,
                bool(self.frozen_grid[tile.squares[0]]),
                tile in marked if marked else None,
            )
        return Picture(self.grid, styles)

    def line(self) -> str:
        """The picture in one line, with its rows joined by `/`."""
        return "/".join(lettered_rows(self.grid, self.size_grid, self.shape_grid, self.size))

    def notes(self) -> list[str]:
        """The lines that follow the picture, for what it cannot show."""
        firsts = np.unique(self.grid[self.frozen_grid]).tolist()
        places = [f"{first // self.cols + 1},{first % self.cols + 1}" for first in firsts]
        return [" ".join(["frozen:", *places])] if places else []

    def __str__(self) -> str:
        return "\n".join(self.line().split("/") + self.notes())

    def __repr__(self) -> str:
        return f"<Tiling {self.line() if self.squares <= 400 else f'{self.rows}x{self.cols}'}>"

    def _repr_svg_(self) -> str:
        return picture_svg(self.picture())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tiling) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    @property
    def _identity(self) -> tuple[object, ...]:
        return self.size, self.cols, self.grid.tobytes(), self.frozen_grid.tobytes()

    @property
    def _tiles_when_complete(self) -> int:
        return -(-self.squares // self.size)

    def _whole_tiles(self, where: NDArray[np.bool_]) -> NDArray[np.bool_]:
        return np.isin(self.grid, self.grid[where & (self.grid != OUTSIDE)])


def _numbered_by_first_square(labels: NDArray[np.integer[Any]]) -> NDArray[np.int32]:
    places = np.flatnonzero(labels >= 0)
    _, firsts, tile_of_place = np.unique(
        labels.ravel()[places], return_index=True, return_inverse=True
    )
    grid = np.full(labels.size, OUTSIDE, np.int32)
    grid[places] = places[firsts][tile_of_place]
    return grid.reshape(labels.shape)
