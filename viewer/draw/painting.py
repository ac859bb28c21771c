"""Still pictures of tiles, as pygame surfaces."""

import math
from functools import cached_property, lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect

from automata.picture.description import Picture, Style
from automata.picture.outlines import label_square
from automata.picture.palette import INK, WHITE, Colour, ink_on
from automata.picture.theme import theme
from automata.tables.shapes import Squares
from viewer.draw.icons import icon
from viewer.draw.stencils import Forms, board_stencil, forms_of, forms_of_piece, ring, solid
from viewer.draw.text import draw_text

SMALLEST_OUTLINED, SMALLEST_MARKED, SMALLEST_LABELLED = 3, 7, 18
"""The pixels a square needs for gaps between tiles, for discs and hatching, and for letters."""


HAZE = 40, 70, 170
"""From afar, tiles of all colours would be a grey noise. So they sink into this one."""

_LONGEST_TILE = 12


def paint(picture: Picture, scale: int) -> pygame.Surface:
    """The picture at `scale` pixels a square, without a margin."""
    return Painter(picture).paint(Rect((0, 0), picture.grid.shape[::-1]), scale)


class Painter:
    """Paints any part of a picture at any scale, at a cost that follows the pixels."""

    def __init__(self, picture: Picture) -> None:
        self.picture, styles = picture, picture.styles
        # The keys can lie far apart. Each gets a place in the tables, and -1 the last.
        self._places = np.full(max(styles, default=0) + 2, -1, np.int32)
        self._places[list(styles)] = np.arange(len(styles))
        listed = [*styles.values(), Style(theme.BACKGROUND)]
        self._colours = np.array([style.colour for style in listed], np.int16)
        self._loose = np.array([style.loose for style in listed])
        self._change_in_haze = np.subtract(HAZE, self._colours) * ~self._loose[:, None]
        self._change_in_haze[-1] = 0
        has_marks = any(each.marked or each.frozen or each.duplicated for each in styles.values())
        self._smallest_marked = SMALLEST_MARKED if has_marks else SMALLEST_LABELLED

    def paint(self, box: Rect, scale: float, haze: float = 0) -> pygame.Surface:
        """The squares in a box of columns and rows. A haze turns the tiles blue by this share."""
        part, side = sampled(box, scale), painted_side(scale)
        forms = self._forms[part] if side >= SMALLEST_OUTLINED else None
        colours = (self._colours + haze * self._change_in_haze).astype(np.uint8)
        places = self._places[self.picture.keys[part]]
        surface = paint_squares(forms, colours.take(places, axis=0), side)
        if side >= self._smallest_marked:
            self._mark(surface, box, side)
        return resized(surface, box, scale)

    @cached_property
    def _forms(self) -> Forms:
        return forms_of(
            self.picture.grid, self._loose[self._places][self.picture.keys], self.picture.wrap
        )

    def _mark(self, surface: pygame.Surface, box: Rect, side: int) -> None:
        picture, around = self.picture, Rect((0, 0), self.picture.grid.shape[::-1])
        if picture.wrap == "none":
            around = around.clip(box.inflate(2 * _LONGEST_TILE, 2 * _LONGEST_TILE))
            part = sampled(around, 1)
            picture = Picture(picture.grid[part], picture.styles, kinds=picture.keys[part])
        for squares, style in picture.regions():
            labelled = label_square(squares) if style.label else None
            for square in squares:
                row, col = picture.on_board(square)
                row, col = row + around.top, col + around.left
                corner = (col - box.left) * side, (row - box.top) * side
                if style.marked:
                    surface.blit(ring(int(self._forms[row, col]), side, theme.CONTRAST), corner)
                if square == labelled:
                    surface.blit(label(style.label, style.colour, style.duplicated, side), corner)
                elif style.frozen:
                    surface.blit(hatching(side), corner)


def sampled(box: Rect, scale: float) -> tuple[slice, slice]:
    """The rows and columns to paint. Of squares smaller than a pixel, only some are looked at.

    To mix their colours would give grey. The choice stays as the box moves, or it would flicker.
    """
    step = math.ceil(1 / scale)
    top, left = box.top - box.top % step, box.left - box.left % step
    return slice(top, box.bottom, step), slice(left, box.right, step)


def remoteness(scale: float) -> float:
    """From 0, where tiles can be told apart, to 1 where they cannot."""
    return min(max(math.log(2.8 / scale, 3.5), 0), 1)


def painted_side(scale: float) -> int:
    """Between whole scales, as in a zoom, a few sides serve: each needs stencils of its own."""
    return int(scale) if scale % 1 == 0 else max(round(1.25 ** round(math.log(scale, 1.25))), 1)


def resized(surface: pygame.Surface, box: Rect, scale: float) -> pygame.Surface:
    size = max(round(box.w * scale), 1), max(round(box.h * scale), 1)
    return surface if surface.size == size else pygame.transform.smoothscale(surface, size)


def paint_squares(forms: Forms | None, colours: NDArray[np.uint8], side: int) -> pygame.Surface:
    """Tiles without their labels, all at once. Only outlines need the forms."""
    rows, cols, _ = colours.shape
    surface = pygame.Surface((cols, rows), depth=32)
    surface.blit(pygame.image.frombuffer(np.ascontiguousarray(colours).data, (cols, rows), "RGB"))
    if side > 1:
        surface = pygame.transform.scale(surface, (cols * side, rows * side))
    if forms is not None and side >= SMALLEST_OUTLINED:
        surface.blit(board_stencil(forms, side))
    return surface


@lru_cache(maxsize=256)
def label(text: str, ground: Colour, duplicated: bool, scale: int) -> pygame.Surface:
    """A tile's letter, to lay over one of its squares. A duplicated tile has it on a disc."""
    surface = pygame.Surface((scale, scale), pygame.SRCALPHA)
    lettered = scale >= SMALLEST_LABELLED * (1 if len(text) == 1 else 1.6)
    if duplicated:
        dot = disc(round(scale * (0.33 if lettered else 0.18)) * 2 + scale % 2, INK)
        surface.blit(dot, dot.get_rect(center=surface.get_rect().center))
    if text and lettered:
        size = round(scale * min(0.44 if scale > 30 else 0.52, max(0.76 / len(text), 0.21)))
        ink = WHITE if duplicated else ink_on(ground)
        draw_text(surface, text, (scale / 2, scale / 2), size, ink, bold=True, align="centre")
    return surface


def hatching(scale: int) -> pygame.Surface:
    """Two glints, as on ice."""
    return icon("glints", scale, WHITE, 1.3)


@lru_cache(maxsize=128)
def disc(diameter: int, colour: Colour) -> pygame.Surface:
    surface = pygame.Surface((diameter, diameter), pygame.SRCALPHA)
    surface.fill(colour)
    offsets = np.arange(diameter) + 0.5 - diameter / 2
    depth = diameter / 2 - np.hypot(offsets[:, None], offsets)
    pygame.surfarray.pixels_alpha(surface)[:] = 255 * np.clip(depth + 0.5, 0, 1)
    return surface


@lru_cache(maxsize=64)
def badge(sign: str, side: int, colour: Colour, degrees: float = 0) -> pygame.Surface:
    """An icon on a disc, with a dark rim."""
    surface = disc(side + 4, INK).copy()
    turned = pygame.transform.rotate(icon(sign, round(0.7 * side), INK), degrees)
    for image in disc(side, colour), turned:
        surface.blit(image, image.get_rect(center=surface.get_rect().center))
    return surface


@lru_cache(maxsize=96)
def piece(squares: Squares, scale: int, colour: Colour, outline: float = 0) -> pygame.Surface:
    """Normalised squares as one tile on a clear ground, or only an outline of that thickness."""
    rows, cols = (max(axis) + 1 for axis in zip(*squares, strict=True))
    surface = pygame.Surface((cols * scale, rows * scale), pygame.SRCALPHA)
    for (row, col), form in zip(squares, forms_of_piece(squares), strict=True):
        image = ring(form, scale, colour, outline) if outline else solid(form, scale, colour)
        surface.blit(image, (col * scale, row * scale))
    return surface
