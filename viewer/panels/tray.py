"""The pieces of a challenge that are the player's to place. It stands in for the Shapes panel."""

import math

from pygame import Rect

from automata.model.position import Position
from automata.model.tiling import Tiling
from automata.picture.palette import named_shape_colour
from automata.picture.theme import theme
from viewer.draw.painting import piece
from viewer.panels.shapes import lying_flat, titled
from viewer.shell.controls import Canvas


def draw_tray(
    canvas: Canvas,
    rect: Rect,
    start: Tiling,
    position: Position,
    held: str | None,
    pointed: str | None,
) -> dict[str, Rect]:
    """A piece that has been taken leaves its outline behind. Returns where each piece belongs."""
    names = [name for name, copies in start.shapes.items() if not copies]
    left = [name for name in names if not position.shapes[name]]
    body = titled(canvas, rect, "Pieces to place", str(len(left)))
    across = 2 if len(names) <= 6 else 3
    cells = dict(
        zip(names, canvas.grid(body, across, math.ceil(len(names) / across), 4), strict=False)
    )
    for name, cell in cells.items():
        squares = lying_flat(start.size, name)
        scale = max(min((cell.w - canvas.px(6)) // 5, (cell.h - canvas.px(10)) // 3), 2)
        image = piece(squares, scale, theme.LINE, 0.08)
        if name in left and name != held:
            image = piece(squares, scale, named_shape_colour(name, start.size))
            if name == pointed:
                canvas.panel(cell, theme.CONTROL, 8)
        canvas.surface.blit(image, image.get_rect(center=cell.center))
    return cells
