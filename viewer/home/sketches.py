"""Small pictures for menus and lessons, drawn from text without the rules' help."""

from collections import defaultdict

import numpy as np
import pygame
from pygame import Rect

from automata.picture.description import Picture, Style, tile_style
from automata.picture.palette import nth_colour
from automata.picture.theme import theme, themed_cache
from automata.tables.limits import DEFAULT_SIZE
from automata.tables.shapes import Square, shape_name
from edgematch.drawing import Sprite
from edgematch.edges.patterns import piece_sprite
from edgematch.pipes.board import TILES
from edgematch.pipes.picture import tile_sprite
from viewer.draw.painting import paint
from viewer.draw.seams import draw_seams
from viewer.puzzles.grid import Grid, sprite_image
from viewer.shell.controls import Canvas


def draw_sketch(
    canvas: Canvas,
    room: Rect,
    line: str,
    *,
    largest: float = 30,
    duplicated: str = "",
    frozen: str = "",
    wrap: str = "none",
) -> Rect:
    """Rows are joined by `/`. Each mark is a tile; `.` is a loose square, and `#` none.

    A tile with a digit for its mark has that colour, and no name. Returns where it was drawn.
    """
    rows = line.split("/")
    high, wide, margin = len(rows), len(rows[0]), wrap != "none"
    scale = max(min(room.w // (wide + margin), room.h // (high + margin), canvas.px(largest)), 1)
    image = _painted(line, scale, duplicated, frozen, wrap)
    place = canvas.surface.blit(image, image.get_rect(center=room.center))
    draw_seams(canvas.surface, place.topleft, scale, high, wide, wrap)
    return place


def draw_edges_sketch(canvas: Canvas, room: Rect) -> None:
    pieces = (3, 0, 0, 1), (4, 1, 0, 2), (5, 2, 0, 0), (0, 0, 3, 2), (0, 2, 4, 1), (0, 1, 5, 0)
    _draw_sprites(canvas, room, [piece_sprite(piece) for piece in pieces])


def draw_pipes_sketch(canvas: Canvas, room: Rect) -> None:
    _draw_sprites(canvas, room, [tile_sprite(TILES[mark], mark in "╔╩") for mark in "╔╦╗╚╩╝"])


def _draw_sprites(canvas: Canvas, room: Rect, sprites: list[Sprite]) -> None:
    grid = Grid.centred(room, 2, 3, room.w)
    for index, sprite in enumerate(sprites):
        canvas.surface.blit(sprite_image(sprite, grid.side), grid.rect(*divmod(index, 3)))


def regions_of(line: str) -> dict[tuple[str, Square | None], list[Square]]:
    """The squares of each mark, and of each loose square."""
    members: dict[tuple[str, Square | None], list[Square]] = defaultdict(list)
    for row, marks in enumerate(line.split("/")):
        for col, mark in enumerate(marks):
            if mark != "#":
                members[mark, (row, col) if mark == "." else None].append((row, col))
    return members


@themed_cache(maxsize=64)
def _painted(line: str, scale: int, duplicated: str, frozen: str, wrap: str) -> pygame.Surface:
    rows = line.split("/")
    grid, styles = np.full((len(rows), len(rows[0])), -1), {}
    for number, ((mark, _), squares) in enumerate(regions_of(line).items()):
        grid[tuple(np.transpose(squares))] = number
        if mark.isdigit():
            styles[number] = Style(nth_colour(int(mark)))
        elif len(squares) > DEFAULT_SIZE:
            styles[number] = Style(theme.CONTRAST)
        else:
            shape = shape_name(tuple(squares)) if len(squares) == DEFAULT_SIZE else None
            flags = mark in duplicated, mark in frozen, None
            styles[number] = tile_style(DEFAULT_SIZE, len(squares), shape, *flags)
    return paint(Picture(grid, styles, wrap), scale)
