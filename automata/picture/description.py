"""What to draw, whatever draws it: regions of a grid, each with a colour and a label."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from automata.picture import palette
from automata.picture.palette import Colour
from automata.tables.shapes import Square, Squares


@dataclass(frozen=True, slots=True)
class Style:
    """How a region looks. A duplicated one has its label on a disc, a frozen one is hatched."""

    colour: Colour
    label: str = ""
    loose: bool = False
    duplicated: bool = False
    frozen: bool = False
    marked: bool = False


LOOSE_STYLE = Style(palette.LOOSE, loose=True)
"""For squares that no piece covers. They are drawn apart, even if they share a region number."""


@dataclass(frozen=True, eq=False)
class Picture:
    """`grid` holds each square's region number, or -1 outside the board."""

    grid: NDArray[np.integer[Any]]
    styles: Mapping[int, Style]

    def regions(self) -> list[tuple[Squares, Style]]:
        members: dict[int, list[Square]] = {}
        for index, number in enumerate(self.grid.ravel().tolist()):
            if number >= 0:
                members.setdefault(number, []).append(divmod(index, self.grid.shape[1]))
        return [(tuple(squares), self.styles[number]) for number, squares in members.items()]


@cache
def tile_style(
    size: int, squares: int, shape: str | None, duplicated: bool, frozen: bool, marked: bool | None
) -> Style:
    if shape is None:
        colour = palette.unfinished_colour(squares, size)
    else:
        colour = palette.named_shape_colour(shape, size)
    colour = palette.frozen_colour(colour) if frozen else colour
    colour = palette.faded(colour) if marked is False else colour
    return Style(colour, shape or "", squares == 1, duplicated, frozen, bool(marked))
