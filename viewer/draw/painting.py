"""Still pictures of tiles, as pygame surfaces."""

from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray

from automata.picture.description import Picture
from automata.picture.outlines import label_square
from automata.picture.palette import INK, WHITE, Colour, ink_on
from automata.picture.theme import theme
from automata.tables.shapes import Squares
from viewer.draw.stencils import Forms, board_stencil, forms_of, forms_of_piece, ring, solid
from viewer.draw.text import draw_text

SMALLEST_OUTLINED, SMALLEST_MARKED, SMALLEST_LABELLED = 3, 7, 18
"""The pixels a square needs for gaps between tiles, for discs and hatching, and for letters."""


def paint(picture: Picture, scale: int) -> pygame.Surface:
    """The picture at `scale` pixels a square, without a margin."""
    numbers, places = np.unique(picture.grid, return_inverse=True)
    styles = [picture.styles.get(number) for number in numbers.tolist()]
    places = places.reshape(picture.grid.shape)
    colours = np.array([style.colour if style else theme.BACKGROUND for style in styles], np.uint8)
    loose = np.array([bool(style and style.loose) for style in styles])
    forms = forms_of(picture.grid, loose[places], picture.wrap)
    surface = paint_squares(forms, colours[places], scale)
    for squares, style in picture.regions() if scale >= SMALLEST_MARKED else ():
        labelled = label_square(squares)
        for square in squares:
            row, col = picture.on_board(square)
            corner = col * scale, row * scale
            if style.marked:
                surface.blit(ring(int(forms[row, col]), scale, theme.CONTRAST), corner)
            if square == labelled:
                surface.blit(label(style.label, style.colour, style.duplicated, scale), corner)
            elif style.frozen:
                surface.blit(hatching(scale), corner)
    return surface


def paint_squares(forms: Forms, colours: NDArray[np.uint8], scale: int) -> pygame.Surface:
    """Tiles without their labels, all at once."""
    rows, cols = forms.shape
    small = pygame.Surface((cols, rows), depth=32)
    small.blit(pygame.image.frombuffer(np.ascontiguousarray(colours).data, (cols, rows), "RGB"))
    surface = pygame.transform.scale(small, (cols * scale, rows * scale))
    if scale >= SMALLEST_OUTLINED:
        surface.blit(board_stencil(forms, scale))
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
        size = round(scale * min(0.44 if scale > 30 else 0.52, 0.76 / len(text)))
        ink = WHITE if duplicated else ink_on(ground)
        draw_text(surface, text, (scale / 2, scale / 2), size, ink, bold=True, align="centre")
    return surface


@lru_cache(maxsize=16)
def hatching(scale: int) -> pygame.Surface:
    """Two glints, as on ice."""
    large = pygame.Surface((400, 400), pygame.SRCALPHA)
    large.fill((*WHITE, 0))
    for start, end in ((100, 220), (220, 100)), ((180, 300), (300, 180)):
        for share in np.linspace(0, 1, 60).tolist():
            pygame.draw.circle(large, (*WHITE, 220), pygame.Vector2(start).lerp(end, share), 12)
    return pygame.transform.smoothscale(large, (scale, scale))


@lru_cache(maxsize=128)
def disc(diameter: int, colour: Colour) -> pygame.Surface:
    surface = pygame.Surface((diameter, diameter), pygame.SRCALPHA)
    surface.fill(colour)
    offsets = np.arange(diameter) + 0.5 - diameter / 2
    depth = diameter / 2 - np.hypot(offsets[:, None], offsets)
    pygame.surfarray.pixels_alpha(surface)[:] = 255 * np.clip(depth + 0.5, 0, 1)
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
