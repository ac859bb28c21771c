"""Tiles on a board in mid-run, cheap enough to make for every frame."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from automata.jit.records import Array
from automata.model.arrangement import Arrangement
from automata.model.events import Event
from automata.model.kit import Kit
from automata.model.roster import Roster, roster_of
from automata.model.tiling import OUTSIDE, Tile, Tiling
from automata.tables.orientations import (
    NO_SHAPE,
    ROLES_PER_ORIENTATION,
    all_orientations,
    orientation_numbers,
    places,
)
from automata.tables.shapes import Square, Squares, neighbours, normalised

_CHANGING_HANDS = ("defect", "grow", "handover", "join", "move")


class Position(Arrangement):
    """It rests on each square's role (see `automata.tables.geometry`), and works out the rest late.

    Unlike a tiling, it can hold a tile with one square too many, about to dissolve.
    """

    def __init__(self, roles: Array, roster: Roster, frozen: NDArray[np.bool_], wrap: str) -> None:
        self.roles, self.roster, self.frozen_grid, self.wrap = roles, roster, frozen, wrap
        self.size = roster.size

    @staticmethod
    def of(roles: Array, roster: Roster, frozen: NDArray[np.bool_], wrap: str) -> Position:
        return (KitPosition if roster.kit else Position)(roles, roster, frozen, wrap)

    @staticmethod
    def of_tiling(tiling: Tiling, roster: Roster | None = None) -> Position:
        roster = roster or roster_of(tiling.size)
        return Position.of(tiling.role_grid, roster, tiling.frozen_grid, tiling.wrap)

    @property
    def kit(self) -> Kit:
        """The pieces of a solution."""
        return self.roster.kit or Kit.proper(self.size, self.squares // self.size)

    @cached_property
    def left(self) -> dict[str, int]:
        """By name, how many more copies a solution can hold."""
        pieces = self.roster.pieces.values() if self.roster.kit else self.kit.pieces
        copies = zip(self.shapes.items(), pieces, strict=True)
        return {name: max(piece.most - count, 0) for (name, count), piece in copies}

    @property
    def pieces_to_go(self) -> int:
        return self.squares // self.size - self.full_tiles

    def bare(self) -> Position:
        """The same without what has been worked out, which takes far more memory."""
        return self._with(self.roles, self.frozen_grid)

    def tiling(self) -> Tiling:
        frozen = self.frozen_grid & (self.size_grid == self.size)
        return Tiling(self.grid, self.size, frozen, self.wrap)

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
        """Whether a piece could lie here: on the board, and on no other piece."""
        folded = map(self.on_board, squares)
        return all(self.has(square) and self.shape_grid[square] < 0 for square in folded)

    def squares_around(self, place: Square) -> Squares:
        """The tile at a place, in one piece around it."""
        orientation, index = divmod(int(self.roles[self.on_board(place)]), ROLES_PER_ORIENTATION)
        squares = all_orientations(self.size + 1)[orientation]
        top, left = place[0] - squares[index][0], place[1] - squares[index][1]
        return tuple((top + down, left + right) for down, right in squares)

    def tile_at(self, row: int, col: int) -> Tile:
        return self.tile_on(self.squares_around((row, col)))

    def tile_on(self, squares: Collection[Square]) -> Tile:
        return Tile(self.surface.folded(squares), self.roster.names.get(normalised(squares)))

    @cached_property
    def duplicated_grid(self) -> NDArray[np.bool_]:
        too_many = set(self.duplicated_shapes)
        return np.array([*(name in too_many for name in self.shapes), False]).take(self.shape_grid)

    @cached_property
    def grid(self) -> NDArray[np.int32]:
        down, right, _ = role_facts(self.size)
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
        return self.roster.numbers.take(self.roles)

    def _with(self, roles: Array, frozen: NDArray[np.bool_]) -> Position:
        return type(self)(roles, self.roster, frozen, self.wrap)


class KitPosition(Position):
    """Its *shapes* are a kit's pieces, a *full* tile is any of them, and it is *proper* if solved.

    A piece of any size can be frozen here, though not in its `tiling`.
    """

    @cached_property
    def shape_grid(self) -> NDArray[np.int64]:
        """Loose squares count as the kit's single squares once nothing else is missing."""
        numbers = self.roster.numbers.take(self.roles)
        if self.proper and not self.kit.gaps:
            return np.where(self.size_grid == 1, self.roster.single, numbers)
        return numbers

    @cached_property
    def shapes(self) -> dict[str, int]:
        return self._count(self.shape_grid)

    @cached_property
    def proper(self) -> bool:
        """With gaps it is solved once no more pieces fit, as a run is."""
        counts = self._count(self.roster.numbers.take(self.roles)).values()
        copies = [x for x in zip(self.roster.pieces.values(), counts, strict=True) if x[0].size > 1]
        is_short = any(count < piece.least for piece, count in copies)  # far sooner than the kit
        if is_short or any(self.kit.faults_on(self.tiling())):
            return False
        spare = (way for piece, count in copies if count < piece.most for way in piece.orientations)
        return not (self.kit.gaps and any(map(self._has_room_for, spare)))

    @property
    def complete(self) -> bool:
        return self.proper

    @property
    def pieces_to_go(self) -> int:
        pieces = self.roster.pieces
        return sum(max(pieces[name].least - count, 0) for name, count in self.shapes.items())

    @property
    def duplicates(self) -> int:
        return sum(self.shapes[x] - self.roster.pieces[x].most for x in self.duplicated_shapes)

    @cached_property
    def duplicated_shapes(self) -> tuple[str, ...]:
        pieces = self.roster.pieces
        return tuple(name for name, count in self.shapes.items() if count > pieces[name].most)

    def _has_room_for(self, squares: Squares) -> bool:
        free = np.pad(self.size_grid == 1, (0, self.size))
        shifted = [free[row:, col:][: self.rows, : self.cols] for row, col in squares]
        return bool(np.all(shifted, axis=0).any())

    def _count(self, numbers: Array) -> dict[str, int]:
        pieces = self.roster.pieces
        areas = np.bincount(numbers[numbers != NO_SHAPE], minlength=len(pieces)).tolist()
        return {name: area // pieces[name].size for name, area in zip(pieces, areas, strict=True)}


def squares_under(mask: NDArray[np.bool_]) -> list[Square]:
    return [(row, col) for row, col in np.argwhere(mask).tolist()]


@cache
def role_facts(size: int) -> tuple[Array, Array, Array]:
    """By role: the rows and columns from its tile's first square, and the tile's size."""
    down, right, present = places(size + 1)
    return down.ravel(), right.ravel(), (present * present.sum(axis=1, keepdims=True)).ravel()
