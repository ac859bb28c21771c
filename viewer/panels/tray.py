"""The pieces of a kit or a challenge that are there to be placed."""

import math
from collections.abc import Sequence

from pygame import Rect

from automata.model.kit import ANY
from automata.model.position import Position
from automata.picture.theme import theme
from viewer.draw.painting import piece
from viewer.panels.cards import titled
from viewer.shell.controls import Canvas


def draw_tray(
    canvas: Canvas,
    rect: Rect,
    position: Position,
    names: Sequence[str],
    held: str | None = None,
    lit: str | None = None,
) -> dict[str, Rect]:
    """A piece that has been taken leaves its outline behind. Returns where each piece belongs."""
    roster, gap = position.roster, canvas.px(6)
    is_whole_kit = len(names) == len(position.shapes)
    to_go = position.pieces_to_go if is_whole_kit else sum(map(position.left.__getitem__, names))
    body = titled(canvas, rect, "Pieces to place", f"{to_go:,}")
    lying = [roster.lying_flat(name) for name in names]
    rows, cols = (max(at[axis] for each in lying for at in each) + 1 for axis in (0, 1))

    def scale_for(across: int) -> int:
        down = math.ceil(len(names) / across)
        return min((body.w // across - gap) // cols, (body.h // down - gap) // rows, canvas.px(30))

    across = max(range(1, len(names) + 1), key=scale_for)
    scale, cells = max(scale_for(across), 2), canvas.grid(body, across, -(-len(names) // across))
    for name, squares, cell in zip(names, lying, cells, strict=False):
        left = position.left[name] - (name == held)
        image = piece(squares, scale, theme.LINE, 0.08 * (scale >= 6))
        if left > 0:
            image = piece(squares, scale, roster.colour(name))
            if name == lit:
                canvas.panel(cell, theme.CONTROL, 8)
        canvas.put(image, cell.center)
        if 1 < left < ANY // 2:
            corner = canvas.cut(cell.copy(), "bottom", 13)
            canvas.text(f"×{left:,}", corner, 12, bold=True, align="right")
    return dict(zip(names, cells, strict=False))
