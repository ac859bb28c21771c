"""The rounded, anti-aliased edges of tiles, one square at a time.

A square's *form* says which of its eight neighbours are in its tile, and that fixes how deep each
of its pixels lies inside the tile. Depths can be blended, so one form melts into another. A
*stencil* is laid over a square of flat colour, and hides whatever is outside the tile.
"""

from functools import lru_cache
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray

from automata.picture.outlines import INSET, LOOSE_INSET, RADIUS
from automata.picture.palette import WHITE, Colour
from automata.picture.theme import theme, themed_cache
from automata.tables.shapes import Squares
from automata.tables.surface import joined_axes

Forms = NDArray[np.int16]

LOOSE_FORM, NO_FORM = 256, 257

_QUARTERS = ((-1, -1), (-1, 1), (1, 1), (1, -1))
_SIDE_BITS = {(-1, 0): 1, (0, 1): 2, (1, 0): 4, (0, -1): 8}
_DEEPEST = 0.16
_LEVELS = 1023


def forms_of(
    grid: NDArray[np.integer[Any]], loose: NDArray[np.bool_] | None = None, wrap: str = "none"
) -> Forms:
    """The form of each square, from a grid of region numbers that is negative outside."""
    rows, cols = grid.shape
    padded = np.full((rows + 2, cols + 2), -1, grid.dtype)
    padded[1:-1, 1:-1] = grid
    for sheet, is_joined in zip((padded, padded.T), joined_axes(wrap), strict=True):
        if is_joined:
            sheet[0], sheet[-1] = sheet[-2], sheet[1]

    def joined(down: int, right: int) -> NDArray[np.bool_]:
        same: NDArray[np.bool_] = padded[1 + down :, 1 + right :][:rows, :cols] == grid
        return same

    sides = {side: joined(*side) for side in _SIDE_BITS}
    forms = np.zeros(grid.shape, np.int16)
    for side, bit in _SIDE_BITS.items():
        forms += sides[side] * np.int16(bit)
    for index, (down, right) in enumerate(_QUARTERS):
        forms += (sides[down, 0] & sides[0, right] & joined(down, right)) * np.int16(16 << index)
    if loose is not None:
        forms[loose] = LOOSE_FORM
    forms[grid < 0] = NO_FORM
    return forms


@lru_cache(maxsize=256)
def forms_of_piece(squares: Squares) -> list[int]:
    """For each of some normalised squares that make one tile."""
    places, grid = tuple(np.transpose(squares)), np.full(np.max(squares, axis=0) + 1, -1)
    grid[places] = 0
    return [int(form) for form in forms_of(grid)[places]]


@themed_cache(maxsize=256)
def stencil(form: int, scale: int) -> pygame.Surface:
    surface = _surface(_stencil_pixels(scale)[_depths(form, scale)]).copy()
    surface.set_alpha(255, pygame.RLEACCEL)  # most of it is clear, and is then skipped
    return surface


def melting_stencil(old: int, new: int, share: float, scale: int) -> pygame.Surface:
    """The stencil that is `share` of the way from one form to another."""
    if old == new:
        return stencil(new, scale)
    weight = round(32 * share)
    depths = (_depths(old, scale) * (32 - weight) + _depths(new, scale) * weight) >> 5
    return _surface(_stencil_pixels(scale).take(depths))


def board_stencil(forms: Forms, scale: int) -> pygame.Surface:
    """The stencils of a whole grid at once, for when squares are many."""
    used = np.flatnonzero(np.bincount(forms.ravel(), minlength=NO_FORM + 1))
    places = np.zeros(NO_FORM + 1, np.intp)
    places[used] = np.arange(len(used))
    table = _stencil_pixels(scale)[np.array([_depths(form, scale) for form in used.tolist()])]
    # One lookup copies a whole line of a square's pixels.
    lines = places[forms][:, None, :] * scale + np.arange(scale)[None, :, None]
    pixels = table.reshape(-1, scale).take(lines, axis=0)
    return _surface(pixels.reshape(forms.shape[0] * scale, forms.shape[1] * scale))


@lru_cache(maxsize=256)
def ring(form: int, scale: int, colour: Colour, thickness: float = 0.06) -> pygame.Surface:
    """A line along the tile's edge, on a clear ground."""
    depth = _pixel_depths(scale) + 0.02 * scale
    opacity = np.clip(np.minimum(depth, max(thickness * scale, 1.2) - depth) + 0.5, 0, 1)
    return _surface(_pixels(np.array(colour), opacity)[_depths(form, scale)])


@lru_cache(maxsize=256)
def solid(form: int, scale: int, colour: Colour) -> pygame.Surface:
    """The square in a colour, on a clear ground."""
    opacity = np.clip(_pixel_depths(scale) + 0.5, 0, 1)
    return _surface(_pixels(np.array(colour), opacity)[_depths(form, scale)])


@lru_cache(maxsize=512)
def _depths(form: int, scale: int) -> NDArray[np.int16]:
    """Each pixel's depth, from 0 (well outside) to `_LEVELS` (well inside)."""
    centres = (np.arange(scale, dtype=np.float32) + 0.5) / scale
    from_side = np.minimum(centres, 1 - centres)
    halves = {-1: slice(0, scale // 2), 1: slice(scale // 2, scale)}
    depth = np.full((scale, scale), -1, np.float32)
    inset = LOOSE_INSET if form == LOOSE_FORM else max(INSET, min(0.5 / scale, 0.09))
    for index, (down, right) in enumerate(_QUARTERS if form != NO_FORM else ()):
        y, x = from_side[halves[down], None] - inset, from_side[None, halves[right]] - inset
        joined_y, joined_x = form & _SIDE_BITS[down, 0], form & _SIDE_BITS[0, right]
        quarter: Any
        if form & 16 << index:
            quarter = 1
        elif joined_y and joined_x:
            quarter = np.hypot(x + inset, y + inset) - inset
        elif joined_y or joined_x:
            quarter = x if joined_y else y
        else:
            quarter = RADIUS - np.hypot(np.maximum(RADIUS - x, 0), np.maximum(RADIUS - y, 0))
        depth[halves[down], halves[right]] = quarter
    return np.asarray((np.clip(depth / _reach(scale), -1, 1) + 1) * (_LEVELS / 2), np.int16)


def _reach(scale: int) -> float:
    return max(_DEEPEST, 2 / scale)


def _pixel_depths(scale: int) -> NDArray[np.float64]:
    """What each level of depth comes to in pixels."""
    return np.linspace(-1, 1, _LEVELS + 1) * _reach(scale) * scale


@themed_cache(maxsize=16)
def _stencil_pixels(scale: int) -> NDArray[np.uint32]:
    """For each level of depth: the background outside, then a gleam along the edge, then clear."""
    depth = _pixel_depths(scale)
    hidden = np.clip(0.5 - depth, 0, 1)
    gleam = 0.2 * np.clip(0.028 * scale - depth + 0.5, 0, 1) * (1 - hidden) * (scale >= 16)
    opacity = hidden + gleam
    colours = np.outer(hidden, theme.BACKGROUND) + np.outer(gleam, WHITE)
    return _pixels(colours / np.maximum(opacity, 1e-9)[:, None], opacity)


def _pixels(colours: NDArray[Any], opacity: NDArray[np.float64]) -> NDArray[np.uint32]:
    channels = np.empty((len(opacity), 4), np.uint8)
    channels[:, 2::-1], channels[:, 3] = np.round(colours), np.round(255 * opacity)
    return channels.view(np.uint32).ravel()


def _surface(pixels: NDArray[np.uint32]) -> pygame.Surface:
    size = pixels.shape[1], pixels.shape[0]
    return pygame.image.frombuffer(np.ascontiguousarray(pixels).data, size, "BGRA")
