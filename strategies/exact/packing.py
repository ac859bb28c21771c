"""A solution of `solve`. Unlike a `Tiling`, it can hold pieces of any size."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property, lru_cache
from string import ascii_lowercase

import numpy as np

from automata.model.tiling import OUTSIDE, Tile, Tiling
from automata.picture.description import LOOSE_STYLE, Picture, Style
from automata.picture.palette import named_shape_colour, nth_colour
from automata.picture.svg import picture_svg
from automata.support.errors import InputError
from automata.tables.limits import LETTERED_SIZES
from automata.tables.shapes import Square, Squares, neighbours, orientations, shape_name, shapes


@dataclass(frozen=True)
class Packing:
    """A board as it was given, and the squares of each piece that has been placed on it."""

    board: Tiling
    pieces: tuple[Squares, ...]

    @cached_property
    def tiling(self) -> Tiling:
        """The same as a tiling, whose gaps are loose squares."""
        if any(len(piece) > self.board.size for piece in self.pieces):
            raise InputError(f"A tiling of size {self.board.size} cannot hold pieces this large.")
        return self.board.with_tiles(map(Tile, self.pieces))

    def line(self) -> str:
        """The picture in one line, with its rows joined by `/`."""
        rows = np.where(self.board.grid == OUTSIDE, "#", ".").tolist()
        for (row, col), mark in self._marks().items():
            rows[row][col] = mark
        return "/".join(map("".join, rows))

    def picture(self) -> Picture:
        size, gap = self.board.size, len(self._tiles)
        grid, styles = np.where(self.board.grid == OUTSIDE, OUTSIDE, gap), {gap: LOOSE_STYLE}
        other_kinds = []
        for number, tile in enumerate(self._tiles):
            grid[tuple(np.array(tile).T)] = number
            if name := _name(tile, size):
                styles[number] = Style(named_shape_colour(name, size), name)
                continue
            if (kind := orientations(tile)[0]) not in other_kinds:
                other_kinds.append(kind)
            styles[number] = Style(nth_colour(len(shapes(size)) + other_kinds.index(kind)))
        return Picture(grid, styles)

    def __str__(self) -> str:
        return self.line().replace("/", "\n")

    def __repr__(self) -> str:
        return f"<Packing {self.line()}>"

    def _repr_svg_(self) -> str:
        return picture_svg(self.picture())

    @cached_property
    def _tiles(self) -> list[Squares]:
        given = (tile.squares for tile in self.board.tiles if len(tile.squares) > 1)
        return sorted([*given, *self.pieces])

    def _marks(self) -> dict[Square, str]:
        """Shape letters, unless two of one shape touch; small letters for all other pieces.

        `settle_marks` gives up every letter as soon as one tile has none, and so prints other text.
        """
        names = [
            _name(tile, self.board.size) * (self.board.size in LETTERED_SIZES)
            for tile in self._tiles
        ]
        marks = {each: name for tile, name in zip(self._tiles, names, strict=True) for each in tile}
        if any(
            name and names.count(name) > 1 and name in map(marks.get, _rim(tile))
            for tile, name in zip(self._tiles, names, strict=True)
        ):
            marks = dict.fromkeys(marks, "")
        labelled = 0
        for tile in self._tiles:
            if not marks[tile[0]]:
                taken = set(map(marks.get, _rim(tile)))
                turn = labelled % len(ascii_lowercase)
                labels = ascii_lowercase[turn:] + ascii_lowercase[:turn] + "23456789"
                marks |= dict.fromkeys(tile, next((m for m in labels if m not in taken), "?"))
                labelled += 1
        # One small letter alone would read as an empty board.
        return dict.fromkeys(marks, "A") if labelled == len(self._tiles) == 1 else marks


@lru_cache(maxsize=1 << 14)
def _name(tile: Squares, size: int) -> str:
    return shape_name(tile) if len(tile) == size else ""


@lru_cache(maxsize=1 << 14)
def _rim(tile: Squares) -> set[Square]:
    return {each for square in tile for each in neighbours(square)} - set(tile)
