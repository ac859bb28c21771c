"""Rows of equal squares in the window, and what is drawn on them."""

from dataclasses import dataclass
from functools import lru_cache

import pygame
from pygame import Rect

from automata.picture.palette import Colour
from automata.picture.theme import theme
from edgematch.drawing import Sprite, rasterised
from edgematch.grid import Square, is_inside
from viewer.shell.controls import Canvas, Point

LARGEST_SQUARE = 110
"""In units."""


@dataclass(frozen=True)
class Grid:
    """Squares of `side` pixels, one every `pitch`."""

    corner: Point = 0, 0
    rows: int = 0
    cols: int = 0
    pitch: int = 1
    side: int = 1

    @classmethod
    def centred(cls, room: Rect, rows: int, cols: int, largest: int, gap: float = 0) -> "Grid":
        pitch = max(min(room.w // cols, room.h // rows, largest), 4)
        side = pitch - round(gap * pitch)
        corner = room.centerx - cols * pitch // 2, room.centery - rows * pitch // 2
        return cls(corner, rows, cols, pitch, side)

    def rect(self, row: float, col: float) -> Rect:
        left, top = self.corner[0] + col * self.pitch, self.corner[1] + row * self.pitch
        return Rect(round(left), round(top), self.side, self.side)

    def square_at(self, point: Point) -> Square | None:
        square = (
            (point[1] - self.corner[1]) // self.pitch,
            (point[0] - self.corner[0]) // self.pitch,
        )
        return square if is_inside(square, self.rows, self.cols) else None


def outline(canvas: Canvas, rect: Rect, colour: Colour) -> None:
    pygame.draw.rect(canvas.surface, colour, rect, canvas.px(2.5), canvas.px(4))


def dim(canvas: Canvas, rect: Rect) -> None:
    """Let whatever has been drawn here stand back."""
    veil = pygame.Surface(rect.size, pygame.SRCALPHA)
    veil.fill((*theme.PANEL, 195))
    canvas.surface.blit(veil, rect)


@lru_cache(maxsize=64)
def sprite_image(sprite: Sprite, pixels: int) -> pygame.Surface:
    image = rasterised(sprite, pixels)
    return pygame.image.frombytes(image.tobytes(), image.size, "RGBA")
