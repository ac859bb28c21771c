"""Drawing the board, on a sheet of squares that stands still whatever is drawn on it."""

from collections.abc import Iterable

import pygame
from pygame import Rect

from automata.model.position import squares_under
from automata.picture.palette import mix
from automata.picture.theme import theme
from automata.tables.shapes import Square
from viewer.board.camera import Camera
from viewer.board.steering import moved_from
from viewer.draw.painting import SMALLEST_MARKED, badge
from viewer.draw.stencils import LOOSE_FORM, ring, solid
from viewer.shell.controls import Canvas, Point
from viewer.story.captions import Caption
from viewer.story.drafting import Verdict, enclosed, verdict_on
from viewer.story.setup import Setup
from viewer.tiles.remote import RemoteEditor

_MARGIN = 2
_ORANGE, _GREEN = (255, 176, 74), (126, 226, 168)
"""Pale in either theme, since the sign on a badge is dark."""


class Pencil:
    """The square on which a stroke begins decides whether the stroke adds or erases."""

    def __init__(self, remote: RemoteEditor, camera: Camera) -> None:
        self.is_blank = False
        """Whether the board is out of sight, and the next stroke will replace it."""
        self._remote, self._camera = remote, camera
        self._sheet: Rect | None = None
        """Like the stroke, it is counted from where the board's corner was before any drawing."""
        self._stroke: dict[Square, None] = {}
        self._axis: int | None = None
        """Of the mirror: a column and its image add up to this."""
        self._judged: tuple[Setup, Verdict, list[Square]] | None = None
        self._adding = False

    @property
    def is_drawing(self) -> bool:
        return self._sheet is not None

    @property
    def is_mirroring(self) -> bool:
        return self._axis is not None

    @property
    def verdict(self) -> Verdict:
        return self._judge()[1]

    @property
    def enclosed(self) -> list[Square]:
        return [] if self.is_blank else self._judge()[2]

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
        self._sheet, self._stroke, self.is_blank, self._axis = None, {}, False, None

    def clear(self) -> None:
        self.is_blank = True

    def fill(self) -> None:
        self._add(self.enclosed)

    def toggle_mirror(self) -> None:
        """It stands in the middle of the board."""
        middle = 2 * self._remote.state.setup.corner[1] + self._board_box().w - 1
        self._axis = None if self.is_mirroring else middle

    def move_mirror(self, halves: int) -> None:
        if self._axis is not None and self._sheet:
            self._axis = min(max(self._axis + halves, 2 * self._sheet.x), 2 * self._sheet.right - 2)

    def copy_across(self) -> None:
        """Give each square its mirror image."""
        self._add(squares_under(self._remote.state.scene.position.roles > 0))

    def widen(self) -> None:
        if self._sheet and max(self._sheet.size) < 1000:
            self._sheet.inflate_ip([max(length // 8, 1) * 2 for length in self._sheet.size])

    def handle(self, event: pygame.Event, point: Point) -> None:
        is_left = getattr(event, "button", None) == pygame.BUTTON_LEFT
        if event.type == pygame.MOUSEBUTTONDOWN and is_left:
            self._stroke, self._adding = {}, not self._has(self._camera.square_at(point))
            self._extend(point, point)
        elif event.type == pygame.MOUSEMOTION and self._stroke:
            self._extend(moved_from(event), point)
        elif event.type == pygame.MOUSEBUTTONUP and is_left and self._stroke:
            stroke, adding, afresh = list(self._stroke), self._adding, self.is_blank
            self._stroke, self.is_blank = {}, False
            self._remote.ask(lambda editor: editor.draw(stroke, adding, afresh=afresh))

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
        if self._axis is not None:
            x = camera.origin[0] + round(((self._axis + 1) / 2 - left) * camera.scale)
            for y in range(camera.view.top, camera.view.bottom, canvas.px(14)):
                canvas.surface.fill(theme.ACCENT, (x - 1, y, canvas.px(2), canvas.px(8)))
        if self.is_blank:
            return Caption("Draw", "Draw a new board, or press E to keep the old one.")
        marks = (self.verdict.remove, "minus", _ORANGE), (self.verdict.add, "plus", _GREEN)
        for places_to_mend, icon, colour in marks if side >= SMALLEST_MARKED else ():
            for square in places_to_mend:
                canvas.put(badge(icon, max(side // 2, 7), colour), camera.rect_of(square).center)
        return Caption("Draw", "Drag on empty places to add squares, and on squares to erase them.")

    def _judge(self) -> tuple[Setup, Verdict, list[Square]]:
        state = self._remote.state
        if not self._judged or self._judged[0] is not state.setup:
            self._judged = state.setup, verdict_on(state.setup), enclosed(state.scene.position)
        return self._judged

    def _add(self, squares: Iterable[Square]) -> None:
        stroke = self._on_sheet(squares)
        self._remote.ask(lambda editor: editor.draw(stroke, True))

    def _on_sheet(self, squares: Iterable[Square]) -> list[Square]:
        """With their mirror images."""
        top, left = self._remote.state.setup.corner
        moved = [(row + top, col + left) for row, col in squares]
        return moved if self._axis is None else moved + [(r, self._axis - c) for r, c in moved]

    def _board_box(self) -> Rect:
        position = self._remote.state.scene.position
        return Rect(0, 0, position.cols, position.rows)

    def _has(self, square: Square) -> bool:
        return not self.is_blank and self._remote.state.scene.position.has(square)

    def _extend(self, start: Point, end: Point) -> None:
        reach, crossed = self._camera.visible_frame(), self._camera.squares_along(start, end)
        inside = (square for square in crossed if reach.collidepoint(square[::-1]))
        self._stroke |= dict.fromkeys(self._on_sheet(inside))
