"""Tiles on a board in mid-run, cheap enough to make for every frame."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from automata.jit.records import Array
from automata.model.arrangement import Arrangement
from automata.model.events import Event
from automata.model.tiling import OUTSIDE, Tile, Tiling
from automata.tables.orientations import (
    NO_SHAPE,
    ROLES_PER_ORIENTATION,
    all_orientations,
    orientation_numbers,
    places,
    shape_by_orientation,
)
from automata.tables.shapes import Square, Squares, neighbours, normalised, shape_name

_CHANGING_HANDS = ("defect", "grow", "handover", "join", "move")


class Position(Arrangement):
    """It rests on each square's role (see `automata.tables.geometry`), and works out the rest late.

    Unlike a tiling, it can hold a tile with one square too many, about to dissolve.
    """

    def __init__(self, roles: Array, size: int, frozen: NDArray[np.bool_], wrap: str) -> None:
        self.roles, self.size, self.frozen_grid, self.wrap = roles, size, frozen, wrap

    @classmethod
    def of_tiling(cls, tiling: Tiling) -> Position:
        return cls(tiling.role_grid, tiling.size, tiling.frozen_grid, tiling.wrap)

    def bare(self) -> Position:
        """The same without what has been worked out, which takes far more memory."""
        return self._with(self.roles, self.frozen_grid)

    def tiling(self) -> Tiling:
        return Tiling(self.grid, self.size, self.frozen_grid, self.wrap)

    def after(self, event: Event) -> Position:
        if event.kind not in ("freeze", "thaw"):
            return self.overlaid(event.tiles)
        frozen = self.frozen_grid.copy()
        frozen[self.mask(event.tiles)] = event.kind == "freeze"
        return self._with(self.roles, frozen)

    def overlaid(self, tiles: Iterable[Tile]) -> Position:
        roles, numbers = self.roles.copy(), orientation_numbers(self.size + 1)
        for tile in tiles:
            squares = self.surface.unfolded(tile.squares)
            first_role = numbers[normalised(squares)] * ROLES_PER_ORIENTATION
            for role, square in enumerate(squares, first_role):
                roles[self.on_board(square)] = role
        return self._with(roles, self.frozen_grid)

    def newcomers(self, event: Event) -> dict[Square, Tile]:
        """The squares that an event takes over to another tile, each with that tile."""
        found: dict[Square, Tile] = {}
        for tile in event.tiles if event.kind in _CHANGING_HANDS else ():
            squares = set(tile.squares)
            if event.kind == "move":
                old_tiles = sorted({self.tile_at(*square) for square in squares})
                squares -= max((squares.intersection(old.squares) for old in old_tiles), key=len)
            else:
                squares &= {event.square}
            found |= dict.fromkeys(sorted(squares), tile)
        return found

    def on_board(self, square: Square) -> Square:
        """The square at a place, which may lie beyond a joined edge."""
        return self.surface.fold(*square)

    def side_by_side(self, pair: Sequence[Tile]) -> tuple[Squares, Squares]:
        """The squares of two touching tiles, as they lie to each other even across a seam."""
        first = self.surface.unfolded(pair[0].squares)
        rim = (beside for square in first for beside in neighbours(square))
        row, col = next(beside for beside in rim if self.on_board(beside) in pair[1].squares)
        ways = (self.surface.shortest_way(r - row, c - col) for r, c in pair[1].squares)
        return first, tuple(sorted((row + down, col + right) for down, right in ways))

    def mask(self, tiles: Iterable[Tile]) -> NDArray[np.bool_]:
        mask = np.zeros(self.roles.shape, bool)
        for tile in tiles:
            for square in tile.squares:
                mask[square] = True
        return mask

    def tiles_under(self, mask: NDArray[np.bool_]) -> list[Tile]:
        """The tiles of a mask that covers whole tiles."""
        firsts = mask & (self.roles > 0) & (self.roles % ROLES_PER_ORIENTATION == 0)
        return [self.tile_at(*square) for square in squares_under(firsts)]

    def has(self, square: Square) -> bool:
        row, col = square
        return 0 <= row < self.rows and 0 <= col < self.cols and bool(self.roles[row, col])

    def fits(self, squares: Iterable[Square]) -> bool:
        """Whether a piece could lie here: on the board, and on no full tile."""
        folded = map(self.on_board, squares)
        return all(self.has(square) and self.size_grid[square] < self.size for square in folded)

    def squares_around(self, place: Square) -> Squares:
        """The tile at a place, in one piece around it."""
        orientation, index = divmod(int(self.roles[self.on_board(place)]), ROLES_PER_ORIENTATION)
        squares = all_orientations(self.size + 1)[orientation]
        top, left = place[0] - squares[index][0], place[1] - squares[index][1]
        return tuple((top + down, left + right) for down, right in squares)

    def tile_at(self, row: int, col: int) -> Tile:
        return self.tile_on(self.squares_around((row, col)))

    def tile_on(self, squares: Collection[Square]) -> Tile:
        shape = shape_name(squares) if len(squares) == self.size else None
        return Tile(self.surface.folded(squares), shape)

    @cached_property
    def duplicated_grid(self) -> NDArray[np.bool_]:
        too_many = set(self.duplicated_shapes)
        return np.array([*(name in too_many for name in self.shapes), False]).take(self.shape_grid)

    @cached_property
    def grid(self) -> NDArray[np.int32]:
        down, right, _, _ = role_facts(self.size)
        if self.wrap != "none":
            rows, cols = np.indices(self.roles.shape)
            rows, cols = self.surface.fold(rows - down[self.roles], cols - right[self.roles])
            return Tiling(np.where(self.roles > 0, rows * self.cols + cols, OUTSIDE)).grid
        numbers = np.arange(self.roles.size).reshape(self.roles.shape)
        firsts = numbers - (down * self.cols + right)[self.roles]
        return np.where(self.roles > 0, firsts, OUTSIDE).astype(np.int32)

    @cached_property
    def size_grid(self) -> NDArray[np.int64]:
        return role_facts(self.size)[2].take(self.roles)

    @cached_property
    def shape_grid(self) -> NDArray[np.int64]:
        return role_facts(self.size)[3].take(self.roles)

    def _with(self, roles: Array, frozen: NDArray[np.bool_]) -> Position:
        return Position(roles, self.size, frozen, self.wrap)


def squares_under(mask: NDArray[np.bool_]) -> list[Square]:
    return [(row, col) for row, col in np.argwhere(mask).tolist()]


@cache
def role_facts(size: int) -> tuple[Array, Array, Array, Array]:
    """By role: the rows and columns from its tile's first square, and the tile's size and shape."""
    down, right, present = places(size + 1)
    shapes = np.full(len(present), NO_SHAPE)
    shapes[: len(all_orientations(size))] = shape_by_orientation(size)
    sizes = present * present.sum(axis=1, keepdims=True)
    shape_numbers = np.where(present, shapes[:, None], NO_SHAPE)
    return down.ravel(), right.ravel(), sizes.ravel(), shape_numbers.ravel()
