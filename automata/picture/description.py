"""What to draw, whatever draws it: regions of a grid, each with a colour and a label."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from automata.picture import palette
from automata.picture.palette import Colour
from automata.picture.theme import theme, themed_cache
from automata.tables.shapes import Square, Squares
from automata.tables.surface import Surface


@dataclass(frozen=True, slots=True)
class Style:
    """How a region looks. A duplicated one has its label on a disc, a frozen one is hatched."""

    colour: Colour
    label: str = ""
    loose: bool = False
    duplicated: bool = False
    frozen: bool = False
    marked: bool = False


def loose_style() -> Style:
    """For squares that no piece covers. They are drawn apart, even if they share a number."""
    return Style(theme.LOOSE, loose=True)


@dataclass(frozen=True, eq=False)
class Picture:
    """`grid` holds each square's region number, or -1 outside the board.

    Among many regions few look different, so they may share styles: see `keys`.
    """

    grid: NDArray[np.integer[Any]]
    styles: Mapping[int, Style]
    wrap: str = "none"
    kinds: NDArray[np.integer[Any]] | None = None

    @property
    def keys(self) -> NDArray[np.integer[Any]]:
        """Each square's key in `styles`, or -1: its kind if there are kinds, or else its region."""
        return self.grid if self.kinds is None else self.kinds

    def regions(self) -> list[tuple[Squares, Style]]:
        """Each in one piece: a region that crosses a seam goes on beyond the edge."""
        members: dict[int, list[Square]] = {}
        for index, number in enumerate(self.grid.ravel().tolist()):
            if number >= 0:
                members.setdefault(number, []).append(divmod(index, self.grid.shape[1]))
        unfolded = Surface(self.grid.shape[0], self.grid.shape[1], self.wrap).unfolded
        found = map(tuple, members.values())
        return [(unfolded(each), self.styles[self.keys[each[0]]]) for each in found]

    def on_board(self, square: Square) -> Square:
        """Where a square of a region is shown."""
        return square[0] % self.grid.shape[0], square[1] % self.grid.shape[1]


@themed_cache(None)
def tile_style(
    size: int,
    squares: int,
    shape: str | None,
    duplicated: bool,
    frozen: bool,
    marked: bool | None,
    colour_number: int | None = None,
) -> Style:
    """`colour_number` overrides the shape's own colour."""
    if shape is None:
        colour = palette.unfinished_colour(squares, size)
    elif colour_number is not None:
        colour = palette.nth_colour(colour_number)
    else:
        colour = palette.named_shape_colour(shape, size)
    colour = palette.frozen_colour(colour) if frozen else colour
    colour = palette.faded(colour) if marked is False else colour
    return Style(colour, shape or "", squares == 1, duplicated, frozen, bool(marked))
