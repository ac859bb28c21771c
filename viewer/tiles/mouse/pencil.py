"""Drawing the board, on a sheet of squares that stands still whatever is drawn on it."""

import pygame
from pygame import Rect

from automata.picture.palette import mix
from automata.picture.theme import theme
from automata.tables.shapes import Square
from viewer.board.camera import Camera
from viewer.draw.painting import SMALLEST_MARKED
from viewer.draw.stencils import LOOSE_FORM, ring, solid
from viewer.shell.controls import Canvas, Point
from viewer.story.captions import Caption
from viewer.tiles.remote import RemoteEditor

_MARGIN = 2


class Pencil:
    """The square on which a stroke begins decides whether the stroke adds or erases."""

    def __init__(self, remote: RemoteEditor, camera: Camera) -> None:
        self.is_blank = False
        """Whether the board is out of sight, and the next stroke will replace it."""
        self._remote, self._camera = remote, camera
        self._sheet: Rect | None = None
        """Like the stroke, it is counted from where the board's corner was before any drawing."""
        self._stroke: dict[Square, None] = {}
        self._adding = False
        self._last: Point = 0, 0

    @property
    def is_drawing(self) -> bool:
        return self._sheet is not None

    def frame(self) -> Rect | None:
        """The sheet, in the columns and rows of the board."""
        if self._sheet is None:
            return None
        top, left = self._remote.state.setup.corner
        return self._sheet.move(-left, -top).union(self._board_box())

    def pick_up(self) -> None:
        top, left = self._remote.state.setup.corner
        sheet, view = self._board_box().inflate(2 * _MARGIN, 2 * _MARGIN), self._camera.view
        scale = min(max(view.w, 1) / sheet.w, max(view.h, 1) / sheet.h)
        spare = [max(int(view.size[n] / scale - sheet.size[n]) // 2 * 2, 0) for n in (0, 1)]
        self._sheet = sheet.inflate(spare).move(left, top)

    def put_down(self) -> None:
        self._sheet, self._stroke, self.is_blank = None, {}, False

    def clear(self) -> None:
        self.is_blank = True

    def widen(self) -> None:
        if self._sheet and max(self._sheet.size) < 1000:
            self._sheet.inflate_ip([max(length // 8, 1) * 2 for length in self._sheet.size])

    def handle(self, event: pygame.Event, point: Point) -> None:
        is_left = getattr(event, "button", None) == pygame.BUTTON_LEFT
        if event.type == pygame.MOUSEBUTTONDOWN and is_left:
            self._stroke, self._adding = {}, not self._has(self._camera.square_at(point))
            self._extend(point, point)
        elif event.type == pygame.MOUSEMOTION and self._stroke:
            self._extend(self._last, point)
        elif event.type == pygame.MOUSEBUTTONUP and is_left and self._stroke:
            stroke, adding, afresh = list(self._stroke), self._adding, self.is_blank
            self._stroke, self.is_blank = {}, False
            self._remote.ask(lambda editor: editor.draw(stroke, adding, afresh=afresh))
        self._last = point

    def draw(self, canvas: Canvas) -> Caption:
        """The empty places around and inside the board, and the stroke so far."""
        camera, side = self._camera, int(self._camera.scale)
        top, left = self._remote.state.setup.corner
        colour = theme.ACCENT if self._adding else mix(theme.WARNING, theme.BACKGROUND, 0.3)
        if side >= SMALLEST_MARKED:
            box, pointed = camera.visible_frame(), camera.square_at(canvas.pointer)
            squares = [(r, c) for r in range(box.top, box.bottom) for c in range(box.x, box.right)]
            empty, (x, y) = ring(LOOSE_FORM, side, theme.CONTROL, 0.04), camera.origin
            places = [(x + c * side, y + r * side) for r, c in squares if not self._has((r, c))]
            canvas.surface.fblits([(empty, place) for place in places])
            if box.collidepoint(pointed[::-1]):
                canvas.surface.blit(ring(LOOSE_FORM, side, theme.CONTRAST), camera.rect_of(pointed))
        for square in ((row - top, col - left) for row, col in self._stroke):
            if self._has(square) != self._adding:
                image = solid(LOOSE_FORM, max(side, 2), colour)
                canvas.surface.blit(image, camera.rect_of(square))
        if self.is_blank:
            return Caption("Draw", "Draw a new board, or press E to keep the old one.")
        words = "Drag on empty places to add squares, and on squares to erase them."
        return Caption("Draw", f"{self._remote.state.refusal} {words}".strip())

    def _board_box(self) -> Rect:
        position = self._remote.state.scene.position
        return Rect(0, 0, position.cols, position.rows)

    def _has(self, square: Square) -> bool:
        return not self.is_blank and self._remote.state.scene.position.has(square)

    def _extend(self, start: Point, end: Point) -> None:
        (top, left), reach = self._remote.state.setup.corner, self._camera.visible_frame()
        crossed = self._camera.squares_along(start, end)
        self._stroke |= {(r + top, c + left): None for r, c in crossed if reach.collidepoint(c, r)}
