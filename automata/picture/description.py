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
    """`grid` holds each square's region number, or -1 outside the board."""

    grid: NDArray[np.integer[Any]]
    styles: Mapping[int, Style]
    wrap: str = "none"

    def regions(self) -> list[tuple[Squares, Style]]:
        """Each in one piece: a region that crosses a seam goes on beyond the edge."""
        members: dict[int, list[Square]] = {}
        for index, number in enumerate(self.grid.ravel().tolist()):
            if number >= 0:
                members.setdefault(number, []).append(divmod(index, self.grid.shape[1]))
        unfolded = Surface(self.grid.shape[0], self.grid.shape[1], self.wrap).unfolded
        return [(unfolded(tuple(each)), self.styles[number]) for number, each in members.items()]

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
