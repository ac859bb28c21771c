"""A tiling that is cheap enough to make for every frame."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from automata.automaton import Automaton
from automata.jit.records import Array
from automata.model.events import Event
from automata.model.tiling import OUTSIDE, Tile, Tiling
from automata.rules.state import FROZEN, HELD
from automata.tables.orientations import (
    NO_SHAPE,
    ROLES_PER_ORIENTATION,
    all_orientations,
    orientation_numbers,
    shape_by_orientation,
)
from automata.tables.shapes import Square, normalised


class Position(Tiling):
    """It rests on each square's role (see `automata.tables.geometry`), and works out the rest late.

    Unlike any other tiling, it can hold a tile with one square too many, about to dissolve.
    """

    def __init__(self, roles: Array, size: int, frozen: NDArray[np.bool_]) -> None:
        self.roles, self.size, self.frozen_grid = roles, size, frozen

    @classmethod
    def of_run(cls, run: Automaton, size: int) -> Position:
        sizes = run.cell_grid("size")
        return cls(run.cell_grid("role").copy(), size, (sizes == FROZEN) | (sizes == HELD))

    @classmethod
    def of_tiling(cls, tiling: Tiling) -> Position:
        return cls.of_run(Automaton(tiling, 0), tiling.size)

    def after(self, event: Event) -> Position:
        if event.kind not in ("freeze", "thaw"):
            return self.overlaid(event.tiles)
        frozen = self.frozen_grid.copy()
        frozen[self.mask(event.tiles)] = event.kind == "freeze"
        return Position(self.roles, self.size, frozen)

    def overlaid(self, tiles: Iterable[Tile]) -> Position:
        roles, numbers = self.roles.copy(), orientation_numbers(self.size + 1)
        for tile in tiles:
            first_role = numbers[normalised(tile.squares)] * ROLES_PER_ORIENTATION
            for role, square in enumerate(tile.squares, first_role):
                roles[square] = role
        return Position(roles, self.size, self.frozen_grid)

    def mask(self, tiles: Iterable[Tile]) -> NDArray[np.bool_]:
        mask = np.zeros(self.roles.shape, bool)
        for tile in tiles:
            for square in tile.squares:
                mask[square] = True
        return mask

    def tiles_under(self, mask: NDArray[np.bool_]) -> list[Tile]:
        """The tiles of a mask that covers whole tiles."""
        firsts = np.argwhere(mask & (self.roles > 0) & (self.roles % ROLES_PER_ORIENTATION == 0))
        return [self.tile_at(row, col) for row, col in firsts.tolist()]

    def has(self, square: Square) -> bool:
        row, col = square
        return 0 <= row < self.rows and 0 <= col < self.cols and bool(self.roles[row, col])

    def tile_at(self, row: int, col: int) -> Tile:
        orientation, index = divmod(int(self.roles[row, col]), ROLES_PER_ORIENTATION)
        squares = all_orientations(self.size + 1)[orientation]
        top, left = row - squares[index][0], col - squares[index][1]
        return Tile.of(((top + down, left + right) for down, right in squares), self.size)

    @property
    def rows(self) -> int:
        return int(self.roles.shape[0])

    @property
    def cols(self) -> int:
        return int(self.roles.shape[1])

    @cached_property
    def squares(self) -> int:
        return int(np.count_nonzero(self.roles))

    @cached_property
    def grid(self) -> NDArray[np.int32]:  # type: ignore[override]
        down, right, _, _ = role_facts(self.size)
        numbers = np.arange(self.roles.size).reshape(self.roles.shape)
        firsts = numbers - (down * self.cols + right)[self.roles]
        return np.where(self.roles > 0, firsts, OUTSIDE).astype(np.int32)

    @cached_property
    def size_grid(self) -> NDArray[np.int64]:
        return role_facts(self.size)[2].take(self.roles)

    @cached_property
    def shape_grid(self) -> NDArray[np.int64]:
        return role_facts(self.size)[3].take(self.roles)


@cache
def role_facts(size: int) -> tuple[Array, Array, Array, Array]:
    """By role: the rows and columns from its tile's first square, and the tile's size and shape."""
    orientations, shapes = all_orientations(size + 1), shape_by_orientation(size)
    facts = np.zeros((len(orientations), ROLES_PER_ORIENTATION, 4), np.int64)
    facts[..., 3] = NO_SHAPE
    for number, squares in enumerate(orientations):
        shape = shapes[number] if len(squares) == size else NO_SHAPE
        for index, (row, col) in enumerate(squares):
            facts[number, index] = row, col - squares[0][1], len(squares), shape
    down, right, sizes, shape_numbers = facts.reshape(-1, 4).T.copy()
    return down, right, sizes, shape_numbers
