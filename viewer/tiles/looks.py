"""How each square looks, as one number: its role in its tile, and three flags."""

from functools import cache

import numpy as np
import pygame
from numpy.typing import NDArray

from automata.jit.records import Array
from automata.picture import palette
from automata.picture.outlines import label_square
from automata.picture.palette import BACKGROUND, WHITE, Colour
from automata.tables.orientations import NO_SHAPE, ROLES_PER_ORIENTATION, all_orientations
from automata.tables.shapes import shapes
from viewer.painting import SMALLEST_MARKED, hatching, label
from viewer.stencils import LOOSE_FORM, NO_FORM, forms_of, ring
from viewer.workbench.position import Position, role_facts

DUPLICATED, FROZEN, SELECTED = 1, 2, 4
_FLAGS = 8

HIGHLIGHT = (BACKGROUND, 0.1), (WHITE, 0.07)
"""The colours and thicknesses of a ring that shows on pale tiles too."""


def looks_of(position: Position, selection: NDArray[np.bool_] | None, box: pygame.Rect) -> Array:
    """For the squares in a box of columns and rows."""
    part = slice(box.top, box.bottom), slice(box.left, box.right)
    too_many = [name in position.duplicated_shapes for name in position.shapes]
    looks = position.roles[part].astype(np.int32) * _FLAGS
    looks += np.array([*too_many, False]).take(position.shape_grid[part])
    looks += position.frozen_grid[part] * np.int32(FROZEN)
    if selection is not None:
        looks += selection[part] * np.int32(SELECTED)
    return looks


class Looks:
    """Tables by look, for one size of tile."""

    def __init__(self, size: int) -> None:
        _, _, sizes, shape_numbers = role_facts(size)
        forms, labelled = np.full(len(sizes), NO_FORM, np.int16), np.zeros(len(sizes), bool)
        for number, squares in enumerate(all_orientations(size + 1)[1:], 1):
            first, places = number * ROLES_PER_ORIENTATION, tuple(np.transpose(squares))
            grid = np.full((size + 1, size + 1), -1)
            grid[places] = 0
            forms[first : first + len(squares)] = forms_of(grid)[places]
            labelled[first + squares.index(label_square(squares))] = len(squares) == size
        forms[sizes == 1] = LOOSE_FORM

        plain = [BACKGROUND, *(palette.unfinished_colour(n, size) for n in range(1, size + 1))]
        plain += [WHITE, *(palette.shape_colour(n, size) for n in range(len(shapes(size))))]
        flagged = [[_flagged(colour, flags) for flags in range(_FLAGS)] for colour in plain]
        kinds = np.where(shape_numbers == NO_SHAPE, sizes, size + 2 + shape_numbers)

        self.form_of_role: Array = forms
        self.form: Array = np.repeat(forms, _FLAGS)
        self.colours: Array = np.array(flagged, np.uint8)[kinds].reshape(-1, 3)
        self._labelled, self._shape_numbers = labelled, shape_numbers
        self._names = list(shapes(size))
        has_flag = np.arange(len(self.form)) % _FLAGS > DUPLICATED
        self.has_marks: Array = np.repeat(labelled, _FLAGS) | has_flag

    def colour(self, look: int) -> Colour:
        red, green, blue = self.colours[look].tolist()
        return red, green, blue

    def colour_of_role(self, role: int) -> Colour:
        return self.colour(role * _FLAGS)

    def marks(self, look: int, scale: int) -> list[pygame.Surface]:
        """What lies on top of a square: a letter or hatching, and the ring of a selection."""
        role, marks = look // _FLAGS, []
        if self._labelled[role] and scale >= SMALLEST_MARKED:
            name = self._names[self._shape_numbers[role]]
            marks.append(label(name, self.colour(look), bool(look & DUPLICATED), scale))
        elif look & FROZEN and scale >= SMALLEST_MARKED:
            marks.append(hatching(scale))
        if look & SELECTED and scale >= SMALLEST_MARKED:
            marks += [ring(int(self.form[look]), scale, *band) for band in HIGHLIGHT]
        return marks


@cache
def looks_for(size: int) -> Looks:
    return Looks(size)


def _flagged(colour: Colour, flags: int) -> Colour:
    colour = palette.frozen_colour(colour) if flags & FROZEN else colour
    return palette.mix(colour, WHITE, 0.25) if flags & SELECTED else colour
