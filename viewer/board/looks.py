"""How each square looks, as one number: its role in its tile, its paint, and some flags."""

from collections.abc import Callable
from functools import cache

import numpy as np
import pygame
from numpy.typing import NDArray

from automata.jit.records import Array
from automata.model.position import Position, role_facts
from automata.model.roster import Roster
from automata.picture import palette
from automata.picture.colouring import colour_numbers
from automata.picture.outlines import label_square
from automata.picture.palette import COLOUR_COUNT, INK, WHITE, Colour
from automata.picture.theme import theme, themed_cache
from automata.tables.orientations import NO_SHAPE, ROLES_PER_ORIENTATION, all_orientations
from automata.tables.shapes import Square
from viewer.draw.painting import (
    HAZE,
    SMALLEST_LABELLED,
    SMALLEST_MARKED,
    hatching,
    label,
    remoteness,
    sampled,
)
from viewer.draw.stencils import LOOSE_FORM, NO_FORM, forms_of, ring

DUPLICATED, FROZEN, SELECTED, STANDING_BACK, OUTLINED = 1, 2, 4, 8, 16
FLAGS, _ROLE_SHIFT = 32, 11
_FEW = 12
"""Among more shapes than this, the last so many duplicates are outlined."""

_HAZE_SHARE = 0.75
_COLOUR_MASK = (1 << _ROLE_SHIFT) - 1

HIGHLIGHT = (INK, 0.1), (WHITE, 0.07)
"""The colours and thicknesses of a ring that shows on pale tiles too."""


class Looks:
    """Tables for one set of pieces."""

    def __init__(
        self, roster: Roster, unfinished: Callable[[int, int], Colour] = palette.unfinished_colour
    ) -> None:
        size, self._shape_numbers, self._names = roster.size, roster.numbers, list(roster.pieces)
        sizes, self._has_own_colours = role_facts(size)[2], roster.has_own_colours
        self.form_of_role, labelled = _forms_and_labels(size)
        self._labelled = labelled & (self._shape_numbers != NO_SHAPE)
        greys = [unfinished(n, size) for n in range(1, size + 1)]
        paints = [theme.BACKGROUND, *greys, theme.CONTRAST]
        own = np.array([*roster.colour_numbers.values()]) % COLOUR_COUNT * self._has_own_colours
        self._paint_of_shape = len(paints) + own
        paints += map(palette.nth_colour, range(COLOUR_COUNT))
        flagged = [_flagged(colour, flags) for colour in paints for flags in range(FLAGS)]
        self._colours = np.array(flagged, np.uint8)
        from_afar = [palette.mix(each, HAZE, _HAZE_SHARE) for each in paints]
        from_afar[: size + 1] = theme.BACKGROUND, *(ember(n, size) for n in range(1, size + 1))
        self._change_from_afar = np.repeat(from_afar, FLAGS, axis=0) - self._colours
        paint = self._paint_of_shape[self._shape_numbers]
        paint = np.where(self._shape_numbers == NO_SHAPE, sizes, paint)
        self._plain = (np.arange(len(sizes)) << _ROLE_SHIFT | paint * FLAGS).astype(np.int32)
        self._coloured: tuple[Position, Array] | None = None

    def of(
        self,
        position: Position,
        selection: NDArray[np.bool_] | None,
        part: tuple[slice, slice],
        restless: bool = False,
    ) -> Array:
        """For the squares in some rows and columns."""
        looks, duplicated = self._plain.take(position.roles[part]), position.duplicated_grid[part]
        looks += duplicated
        if (single := position.roster.single) != NO_SHAPE:
            repaint = (self._paint_of_shape[single] - 1) * FLAGS
            looks += (position.shape_grid[part] == single) * np.int32(repaint)
        looks += position.frozen_grid[part] * np.int32(FROZEN)
        if selection is not None:
            looks += selection[part] * np.int32(SELECTED)
        if restless and 2 * position.full_tiles * position.size > position.squares:
            unfinished = (position.roles[part] > 0) & (position.shape_grid[part] == NO_SHAPE)
            wanted = duplicated & ~position.frozen_grid[part] if position.complete else unfinished
            looks += wanted * np.int32(OUTLINED)
        elif len(self._names) > _FEW and 0 < position.duplicates <= _FEW and position.complete:
            looks += duplicated * np.int32(OUTLINED)
        if not self._has_own_colours:
            numbers = self._colour_numbers(position)[part]
            looks += np.maximum(numbers, 0) * FLAGS
            # Among hundreds of tiles, a disc alone would not be found.
            if not (position.proper or position.roster.kit):
                looks += ((numbers >= 0) & ~duplicated) * np.int32(STANDING_BACK)
        return np.asarray(looks)

    def colour_at(self, position: Position, square: Square) -> Colour:
        look = self.of(position, None, sampled(pygame.Rect(square[::-1], (1, 1)), 1))[0, 0]
        return self.colour(int(look))

    def colours(self, looks: Array, scale: float) -> Array:
        colours = self._colours + remoteness(scale) * self._change_from_afar
        return np.asarray(colours.astype(np.uint8).take(looks & _COLOUR_MASK, axis=0))

    def colour(self, look: int) -> Colour:
        red, green, blue = self._colours[look & _COLOUR_MASK].tolist()
        return red, green, blue

    def forms(self, looks: Array) -> Array:
        return self.form_of_role.take(looks >> _ROLE_SHIFT)

    def form(self, look: int) -> int:
        return int(self.form_of_role[look >> _ROLE_SHIFT])

    def have_marks(self, looks: Array, scale: int) -> Array:
        labelled = self._labelled.take(looks >> _ROLE_SHIFT)
        if scale < SMALLEST_LABELLED:
            labelled &= looks & DUPLICATED > 0
        return np.asarray(labelled | (looks & (FROZEN | SELECTED | OUTLINED) > 0))

    def marks(self, look: int, scale: int) -> list[pygame.Surface]:
        """What lies on top of a square: a letter or hatching, and the ring of a selection."""
        role, marks = look >> _ROLE_SHIFT, []
        if self._labelled[role] and scale >= SMALLEST_MARKED:
            name = self._names[self._shape_numbers[role]]
            marks.append(label(name, self.colour(look), bool(look & DUPLICATED), scale))
        elif look & FROZEN and scale >= SMALLEST_MARKED:
            marks.append(hatching(scale))
        if look & SELECTED and scale >= SMALLEST_MARKED:
            marks += [ring(self.form(look), scale, *band) for band in HIGHLIGHT]
        elif look & OUTLINED and scale >= SMALLEST_MARKED:
            width = max(0.07, 1.3 / scale)
            bands = (theme.BACKGROUND, width + 0.04), (theme.WARNING, width)
            marks += [ring(self.form(look), scale, *band) for band in bands]
        return marks

    def _colour_numbers(self, position: Position) -> Array:
        if not self._coloured or self._coloured[0] is not position:
            self._coloured = (
                position,
                colour_numbers(position.grid, position.shape_grid, position.wrap),
            )
        return self._coloured[1]


def ember(squares: int, size: int) -> Colour:
    """For an unfinished tile that is to stand out."""
    return palette.mix((214, 96, 36), (255, 226, 130), min((squares - 1) / max(size - 2, 1), 1))


@themed_cache(maxsize=8)
def looks_for(roster: Roster) -> Looks:
    return Looks(roster)


@cache
def _forms_and_labels(size: int) -> tuple[Array, Array]:
    """By role. All orientations are drawn on one sheet, since there are up to 14,000."""
    down, right, sizes = role_facts(size)
    roles = np.flatnonzero(sizes)
    numbers, side = roles // ROLES_PER_ORIENTATION, size + 1
    places = numbers * side + down[roles], side + right[roles]
    sheet = np.full((len(all_orientations(side)) * side, 2 * side), -1, np.int16)
    sheet[places] = numbers
    forms, labelled = np.full(len(sizes), NO_FORM, np.int16), np.zeros(len(sizes), bool)
    forms[roles] = forms_of(sheet)[places]
    forms[sizes == 1] = LOOSE_FORM
    for number, squares in enumerate(all_orientations(side)):
        if 0 < len(squares) <= size:
            labelled[number * ROLES_PER_ORIENTATION + squares.index(label_square(squares))] = True
    return forms, labelled


def _flagged(colour: Colour, flags: int) -> Colour:
    colour = palette.frozen_colour(colour) if flags & FROZEN else colour
    if flags & SELECTED:
        return palette.mix(colour, WHITE, 0.25)
    if flags & OUTLINED and flags & DUPLICATED:  # it must stand out even too small for a ring
        return palette.mix(colour, theme.CONTRAST, 0.2)
    return palette.mix(colour, theme.BACKGROUND, 0.42) if flags & STANDING_BACK else colour
