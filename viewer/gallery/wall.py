"""Pages of small pictures of solutions."""

from collections.abc import Iterator

from pygame import Rect

from automata.model.tiling import Tile, Tiling
from viewer.draw.painting import paint
from viewer.shell.controls import Canvas
from viewer.shell.pages import Pages

_AREA, _LABEL, _GAP = 9000, 18, 10
"""In units: what a picture should cover, and the room for its label and around it."""


class Wall(Pages):
    across = 1

    def cells(
        self, canvas: Canvas, room: Rect, board: Tiling, count: int
    ) -> Iterator[tuple[int, Rect]]:
        """Lay out a page for pictures of this board."""
        rows, cols, gap, label = board.rows, board.cols, canvas.px(_GAP), canvas.px(_LABEL)
        wanted = canvas.unit * (_AREA / (rows * cols)) ** 0.5
        self.across = max(round(room.w / (cols * wanted + gap)), 1)
        down = max(round(room.h / (rows * wanted + gap + label)), 1)
        cells = canvas.grid(room, self.across, down)
        scale = max(min((cells[0].w - gap) // cols, (cells[0].h - gap - label) // rows), 1)
        framed = (
            Rect(0, 0, cols * scale, rows * scale + label).move_to(center=x.center) for x in cells
        )
        return zip(self.lay_out(count, len(cells)), framed, strict=False)


def hang(
    canvas: Canvas, cell: Rect, tiling: Tiling, changed: frozenset[Tile] = frozenset()
) -> Rect:
    """Draw a picture in its cell. Returns the room for its label."""
    cell = cell.copy()
    label = canvas.cut(cell, "bottom", _LABEL)
    canvas.stamp(cell, _draw, (tiling, changed))
    return label


def _draw(canvas: Canvas, subject: tuple[Tiling, frozenset[Tile]]) -> None:
    tiling, changed = subject
    canvas.surface.blit(paint(tiling.picture(changed), canvas.rect.w // tiling.cols))
