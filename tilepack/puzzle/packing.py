"""A solution of `solve`. Unlike a `Tiling`, it can hold pieces of any size."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from string import ascii_lowercase

import numpy as np
from numpy.typing import NDArray

from automata.model.tiling import OUTSIDE, Tile, Tiling
from automata.picture.colouring import colour_numbers
from automata.picture.description import Picture, Style, loose_style
from automata.picture.palette import named_shape_colour, nth_colour
from automata.picture.svg import picture_svg
from automata.support.errors import InputError
from automata.tables.limits import LARGE_SIZES, LETTERED_SIZES
from automata.tables.polyominoes import codes_of, places_in_set
from automata.tables.shapes import (
    Square,
    Squares,
    neighbours,
    normalised,
    orientations,
    shape_name,
    shapes,
)

LARGEST_WITH_OWN_COLOURS = 6


@dataclass(frozen=True)
class Packing:
    """A board as it was given, and the squares of each piece that has been placed on it."""

    board: Tiling
    pieces: tuple[Squares, ...]
    letters: Mapping[Squares, str] = field(default_factory=dict, compare=False)
    """By orientation, the marks to show its copies with, in place of the usual ones."""

    @cached_property
    def tiling(self) -> Tiling:
        """The same as a tiling, whose gaps are loose squares."""
        board, size = self.board, max(map(len, self.pieces), default=0)
        if size > LARGE_SIZES[-1]:
            raise InputError(f"A tiling cannot hold pieces of more than {LARGE_SIZES[-1]} squares.")
        roomy = board if size <= board.size else Tiling(board.grid, size)
        return roomy.with_tiles(map(Tile, self.pieces))

    def line(self) -> str:
        """The picture in one line, with its rows joined by `/`."""
        rows = np.where(self.board.grid == OUTSIDE, "#", ".").tolist()
        for (row, col), mark in self._marks().items():
            rows[row][col] = mark
        return "/".join(map("".join, rows))

    def picture(self) -> Picture:
        gap = len(self._tiles)
        grid = np.where(self.board.grid == OUTSIDE, OUTSIDE, gap)
        squares = np.array([each for tile in self._tiles for each in tile], int).reshape(-1, 2)
        grid[tuple(squares.T)] = np.repeat(np.arange(gap), [len(tile) for tile in self._tiles])
        has_own_colours = self.board.size <= LARGEST_WITH_OWN_COLOURS
        styles = self._styles_by_shape() if has_own_colours else self._styles_by_place(grid)
        return Picture(grid, dict(enumerate([*styles, loose_style()])))

    def __str__(self) -> str:
        return self.line().replace("/", "\n")

    def __repr__(self) -> str:
        return f"<Packing {self.line()}>"

    def _repr_svg_(self) -> str:
        return picture_svg(self.picture())

    @cached_property
    def _tiles(self) -> list[Squares]:
        tiles = self.board.tiles if self.board.loose < self.board.squares else ()
        given = (tile.squares for tile in tiles if len(tile.squares) > 1)
        return sorted([*given, *self.pieces])

    def _styles_by_shape(self) -> Iterator[Style]:
        size, other_kinds = self.board.size, dict[Squares, int]()
        for tile in self._tiles:
            if name := _name(tile, size):
                yield Style(named_shape_colour(name, size), name)
            else:
                kind = other_kinds.setdefault(orientations(tile)[0], len(other_kinds))
                yield Style(nth_colour(len(shapes(size)) + kind))

    def _styles_by_place(self, grid: NDArray[np.int64]) -> Iterator[Style]:
        """There are too many shapes for a colour each, so only neighbours differ."""
        size, names = self.board.size, list(shapes(self.board.size))
        colours = colour_numbers(grid, np.where(grid == len(self._tiles), OUTSIDE, grid))
        full = [tile for tile in self._tiles if len(tile) == size]
        numbers = iter(places_in_set(codes_of(full)).tolist() if full else ())
        for tile in self._tiles:
            name = names[next(numbers)] if len(tile) == size else ""
            yield Style(nth_colour(int(colours[tile[0]])), name)

    def _marks(self) -> dict[Square, str]:
        """Shape letters or a kit's letters where they serve, and small letters for all else."""
        marks = self._kit_marks() if any(self.letters.values()) else self._shape_marks()
        spare = sorted(set(ascii_lowercase) - set(marks.values()))
        labelled = 0
        for tile in self._tiles:
            if not marks[tile[0]]:
                taken = set(map(marks.get, _rim(tile)))
                turn = labelled % max(len(spare), 1)
                labels = [*spare[turn:], *spare[:turn], *"23456789"]
                marks |= dict.fromkeys(tile, next((m for m in labels if m not in taken), "?"))
                labelled += 1
        # One small letter alone would read as an empty board.
        return dict.fromkeys(marks, "A") if labelled == len(self._tiles) == 1 else marks

    def _shape_marks(self) -> dict[Square, str]:
        """All or, if two of one shape touch, none.

        `settle_marks` gives up every letter as soon as one tile has none, and so prints other text.
        """
        names = [
            _name(tile, self.board.size) if self.board.size in LETTERED_SIZES else ""
            for tile in self._tiles
        ]
        marks = {each: name for tile, name in zip(self._tiles, names, strict=True) for each in tile}
        if any(
            name and name in map(marks.get, _rim(tile))
            for tile, name in zip(self._tiles, names, strict=True)
        ):
            return dict.fromkeys(marks, "")
        return marks

    def _kit_marks(self) -> dict[Square, str]:
        """Each copy takes the least used of its letters that no neighbour has."""
        marks, uses = dict[Square, str](), Counter[str]()
        for tile in self._tiles:
            taken = set(map(marks.get, _rim(tile)))
            free = [each for each in self.letters.get(normalised(tile), "") if each not in taken]
            mark = min(free, key=uses.__getitem__, default="")
            marks |= dict.fromkeys(tile, mark)
            uses[mark] += 1
        return marks


@lru_cache(maxsize=1 << 14)
def _name(tile: Squares, size: int) -> str:
    return shape_name(tile) if len(tile) == size else ""


@lru_cache(maxsize=1 << 14)
def _rim(tile: Squares) -> set[Square]:
    return {each for square in tile for each in neighbours(square)} - set(tile)
