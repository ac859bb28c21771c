"""The arrows that show which edges of a wrapped board are joined."""

from itertools import pairwise

import pygame
from pygame import Vector2

from automata.picture.outlines import SEAM_WIDTH, seam_marks, seam_scale
from automata.picture.theme import theme


def draw_seams(
    surface: pygame.Surface, origin: tuple[int, int], scale: float, rows: int, cols: int, wrap: str
) -> None:
    """`origin` is the board's top left corner, and `scale` is in pixels a square."""
    width = max(round(SEAM_WIDTH * seam_scale(rows, cols) * scale), 1)
    for line in seam_marks(rows, cols, wrap):
        for start, end in pairwise(origin + Vector2(point) * scale for point in line):
            pygame.draw.line(surface, theme.MUTED, start, end, width)
