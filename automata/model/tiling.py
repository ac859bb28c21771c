"""A position as a value: a board, and how its squares are grouped into tiles."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from functools import cached_property
from numbers import Integral
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from automata.model.arrangement import OUTSIDE as OUTSIDE, Arrangement, Tile as Tile
from automata.model.lettering import lettered_rows
from automata.picture.colouring import colour_numbers
from automata.picture.description import Picture, tile_style
from automata.picture.palette import COLOUR_COUNT, has_own_colours
from automata.picture.svg import picture_svg
from automata.support.errors import InputError
from automata.tables.limits import DEFAULT_SIZE, LARGE_SIZES
from automata.tables.orientations import (
    NO_SHAPE,
    ROLES_PER_ORIENTATION,
    find_roles,
    places,
    shape_by_orientation,
)
from automata.tables.shapes import check_size
from automata.tables.surface import Surface, check_wrap

if TYPE_CHECKING:
    import networkx as nx

MAX_SQUARES = 1_000_000

_MOST_TOLD_APART = 2_000_000
"""On more squares, choosing colours unlike the neighbours' would take gigabytes."""


class Tiling(Arrangement):
    """A board with its tiles, which need not all be full. It never changes.

    `grid` holds, for each square, the number of its tile, or -1 outside the board. A tile's
    number is `row * cols + col` of its first square, so equal tilings have equal grids.
    `frozen_grid` marks the squares of frozen tiles, and `wrap` says which edges are joined.
    """

    def __init__(
        self,
        labels: NDArray[np.integer[Any]],
        size: int = DEFAULT_SIZE,
        frozen: NDArray[np.bool_] | None = None,
        wrap: str = "none",
    ) -> None:
        """Each label of 0 or more must mark one connected tile of at most `size` squares."""
        check_size(size, may_be_large=True)
        check_wrap(wrap)
        self.size, self.wrap = int(size), wrap
        self.grid = _numbered_by_first_square(labels)
        self.frozen_grid = np.zeros(labels.shape, bool) if frozen is None else frozen.copy()
        self.grid.flags.writeable = self.frozen_grid.flags.writeable = False
        self.surface.check_room_for(size)

    @classmethod
    def empty(
        cls, on_board: NDArray[np.bool_], size: int = DEFAULT_SIZE, wrap: str = "none"
    ) -> Tiling:
        """A board of loose squares wherever `on_board` is true."""
        numbers = np.arange(on_board.size, dtype=np.int32).reshape(on_board.shape)
        tiling = cls(np.where(on_board, numbers, OUTSIDE), size, wrap=wrap)
        tiling.role_grid = np.multiply(
            on_board, ROLES_PER_ORIENTATION, dtype=tiling._int64_or("u2")
        )
        return tiling

    @classmethod
    def of_roles(
        cls, roles: NDArray[np.integer[Any]], size: int, frozen: NDArray[np.bool_], wrap: str
    ) -> Tiling:
        """From a `role_grid`."""
        down, right = (each.astype(np.int8).ravel() for each in places(size)[:2])
        rows, cols = (np.arange(length, dtype=np.int32) for length in roles.shape)
        rows, cols = Surface(len(rows), len(cols), wrap).fold(
            rows[:, None] - down[roles], cols - right[roles]
        )
        rows *= roles.shape[1]
        rows += cols
        rows[roles == 0] = OUTSIDE
        tiling = cls(rows, size, frozen, wrap)
        tiling.role_grid = roles.astype(tiling._int64_or("u2"))
        return tiling

    def tile_at(self, row: int, col: int) -> Tile:
        """The tile that holds a square. Rows and columns count from 0."""
        is_whole = isinstance(row, Integral) and isinstance(col, Integral)
        if (
            not (is_whole and 0 <= row < self.rows and 0 <= col < self.cols)
            or self.grid[row, col] < 0
        ):
            raise InputError(f"The board has no square at ({row!r}, {col!r}).")
        near = np.mgrid[row - self.size : row + self.size, col - self.size : col + self.size]
        rows, cols = self.surface.fold(*near)
        inside = (rows >= 0) & (rows < self.rows) & (cols >= 0) & (cols < self.cols)
        inside[inside] = self.grid[rows[inside], cols[inside]] == self.grid[row, col]
        tile = Tile.of(map(tuple, near[:, inside].T.tolist()), self.size)
        return Tile(self.surface.folded(tile.squares), tile.shape)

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
        for near, far in self.surface.contacts(self.grid):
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
        return Tiling(labels, self.size, self.frozen_grid, self.wrap)

    def with_loose(self, where: NDArray[np.bool_]) -> Tiling:
        """This tiling with the tiles under a mask thawed and dissolved."""
        where = self._whole_tiles(where)
        own_numbers = np.arange(where.size).reshape(where.shape)
        labels = np.where(where, own_numbers, self.grid)
        return Tiling(labels, self.size, self.frozen_grid & ~where, self.wrap)

    def with_frozen(self, where: NDArray[np.bool_]) -> Tiling:
        """This tiling with the full tiles under a mask frozen, and no others."""
        frozen = self._whole_tiles(where) & (self.size_grid == self.size)
        return Tiling(self.grid, self.size, frozen, self.wrap)

    @cached_property
    def size_grid(self) -> NDArray[np.int64]:
        """For each square, the size of its tile, or 0 outside the board."""
        if self.size not in LARGE_SIZES and "role_grid" in vars(self):
            return self._by_orientation(places(self.size).present.sum(axis=1), "i1")
        sizes = np.bincount(self.grid[self.grid != OUTSIDE], minlength=self.grid.size)
        return np.where(
            self.grid == OUTSIDE, 0, sizes.astype(self._int64_or("i1"), copy=False)[self.grid]
        )

    @cached_property
    def role_grid(self) -> NDArray[np.int64]:
        """For each square, its role in its tile (see `orientations`), or 0 outside the board."""
        roles = np.zeros(self.grid.shape, self._int64_or("u2"))
        for least in range(0, self.grid.size, MAX_SQUARES):  # in portions, to spare memory
            rows, cols = np.nonzero((self.grid >= least) & (self.grid < least + MAX_SQUARES))
            numbers = self.grid[rows, cols]
            first_rows, first_cols = np.divmod(numbers, self.cols)
            ways = self.surface.shortest_way(rows - first_rows, cols - first_cols)
            roles[rows, cols] = find_roles(numbers - least, *ways, self.size)
        if np.count_nonzero(roles) < np.count_nonzero(self.grid != OUTSIDE):
            raise InputError(
                f"Each label must mark one connected tile of up to {self.size} squares."
            )
        return roles

    @cached_property
    def shape_grid(self) -> NDArray[np.int64]:
        """For each square, the number of its tile's shape, or -1 if it is in no full tile."""
        if self.size not in LARGE_SIZES:
            return self._by_orientation(shape_by_orientation(self.size), "i2")
        from automata.tables.polyominoes import places_in_set

        numbers, (squares, codes) = (
            np.full(self.grid.shape, NO_SHAPE),
            self.tiles_of_size(self.size),
        )
        numbers.ravel()[squares] = places_in_set(codes)[:, None]
        return numbers

    def picture(self, marked: Collection[Tile] = ()) -> Picture:
        """What to draw. If some tiles are marked, the others stand back."""
        names, duplicated = list(self.shapes), set(self.duplicated_shapes)
        # A kind's digits are the colour, the shape or unfinished size, marked and frozen.
        bases = COLOUR_COUNT, self.size + len(names), 2, 2
        kinds = np.add(self.shape_grid, self.size_grid, dtype=np.int32) * 4 + self.frozen_grid
        for tile in marked:
            kinds[tuple(np.transpose(tile.squares))] |= 2
        shares_colours = not has_own_colours(self.size) and self.squares <= _MOST_TOLD_APART
        if shares_colours:
            kinds += colour_numbers(self.grid, self.shape_grid, self.wrap).clip(0) * 4 * bases[1]
        styles = {}
        for kind in np.flatnonzero(np.bincount(kinds[kinds >= 0])).tolist():
            colour, form, is_marked, is_frozen = map(int, np.unravel_index(kind, bases))
            shape = names[form - self.size] if form >= self.size else None
            flags = shape in duplicated, bool(is_frozen), bool(is_marked) if marked else None
            styles[kind] = tile_style(
                self.size,
                min(form + 1, self.size),
                shape,
                *flags,
                colour if shares_colours else None,
            )
        return Picture(self.grid, styles, self.wrap, np.maximum(kinds, OUTSIDE, out=kinds))

    def line(self) -> str:
        """The picture in one line, with its rows joined by `/`."""
        return "/".join(
            lettered_rows(self.grid, self.size_grid, self.shape_grid, self.size, self.surface)
        )

    def notes(self) -> list[str]:
        """The lines that follow the picture, for what it cannot show."""
        firsts = np.unique(self.grid[self.frozen_grid]).tolist()
        named = [f"{first // self.cols + 1},{first % self.cols + 1}" for first in firsts]
        frozen = [" ".join(["frozen:", *named])] if named else []
        return frozen + [f"wrap: {self.wrap}"] * (self.wrap != "none")

    def __str__(self) -> str:
        return "\n".join(self.line().split("/") + self.notes())

    def __repr__(self) -> str:
        return f"<Tiling {self.line() if self.squares <= 400 else f'{self.rows}x{self.cols}'}>"

    def _repr_svg_(self) -> str:
        return picture_svg(self.picture())

    def _int64_or(self, narrow: str) -> np.dtype[Any]:
        """The type of a grid's numbers: int64, or on a huge board one that takes less memory."""
        return np.dtype(narrow if self.grid.size > 4 * MAX_SQUARES else np.int64)

    def _by_orientation(self, table: NDArray[np.int64], narrow: str) -> NDArray[np.int64]:
        return np.repeat(table.astype(self._int64_or(narrow)), ROLES_PER_ORIENTATION)[
            self.role_grid
        ]

    def _whole_tiles(self, where: NDArray[np.bool_]) -> NDArray[np.bool_]:
        return np.isin(self.grid, self.grid[where & (self.grid != OUTSIDE)])


def _numbered_by_first_square(labels: NDArray[np.integer[Any]]) -> NDArray[np.int32]:
    flat = labels.ravel().astype(np.int64).clip(min=OUTSIDE)
    if flat.max(initial=0) > 2 * flat.size:
        flat = np.where(flat < 0, OUTSIDE, np.unique(flat, return_inverse=True)[1])
    firsts = np.full(flat.max(initial=0) + 2, flat.size, np.int32)
    np.minimum.at(firsts, flat, np.arange(flat.size, dtype=np.int32))
    firsts[OUTSIDE] = OUTSIDE
    return np.asarray(firsts[flat]).reshape(labels.shape)
