"""Which part of the board is in view, and how large."""

import math

from pygame import Rect, Vector2

from automata.picture.outlines import SEAM_MARGIN, seam_scale
from automata.tables.shapes import Square
from viewer.draw.painting import SMALLEST_OUTLINED
from viewer.shell.controls import Point

_MOST_SQUARES_ZOOMED_IN = 4
"""Across the shorter side of the view."""
_GLIDE_SECONDS = 0.09


class Camera:
    """`scale` is in pixels a square. It is a whole number once squares are drawn one by one.

    Only a glide passes through the scales between.
    """

    def __init__(self) -> None:
        self._lag, self._pivot = 1.0, Vector2()
        self.view = Rect(0, 0, 1, 1)
        self._shape, self._frame, self._margin = (1, 1), Rect(0, 0, 1, 1), 0.0
        self._zoom, self._centre = 1.0, Vector2()
        self._largest_scale = self._fitting_scale = 1.0

    def aim(
        self, view: Rect, shape: tuple[int, int], wrap: str = "none", frame: Rect | None = None
    ) -> None:
        """Show a board of so many rows and columns with any seam marks, or a box around it."""
        margin = SEAM_MARGIN * seam_scale(*shape) * (wrap != "none")
        frame = frame or Rect((0, 0), shape[::-1])
        if frame.size != self._frame.size:
            self._zoom = 1
        self._centre += Vector2(frame.topleft) - self._frame.topleft
        self.view, self._shape, self._frame, self._margin = view.copy(), shape, frame, margin
        cols, rows = (length + 2 * margin for length in frame.size)
        self._largest_scale = max(min(view.size), 1) / _MOST_SQUARES_ZOOMED_IN
        self._fitting_scale = min(max(view.w, 1) / cols, max(view.h, 1) / rows, self._largest_scale)
        self.pan((0, 0))

    @property
    def is_zoomed(self) -> bool:
        return self._zoom > 1

    @property
    def is_closest(self) -> bool:
        return self._zoom >= self._most_zoom

    @property
    def scale(self) -> float:
        scale = self._fitting_scale * min(self._zoom, self._most_zoom)
        return self._lag * (scale if scale < SMALLEST_OUTLINED else math.floor(scale))

    @property
    def origin(self) -> Point:
        """Where the board's top left corner is."""
        x, y = self.view.center - self._centre * self.scale
        return math.floor(x + 0.5), math.floor(y + 0.5)

    def visible(self, margin: int = 0) -> Rect:
        """The columns and rows in view."""
        board = Rect(0, 0, self._shape[1], self._shape[0]).inflate(2 * margin, 2 * margin)
        return self._in_view(board)

    def visible_frame(self) -> Rect:
        return self._in_view(self._frame)

    def squares_along(self, start: Point, end: Point) -> list[Square]:
        """A quick hand skips squares between two events, so follow the line between them."""
        dabs = int(3 * math.dist(start, end) / self.scale) + 1
        points = (Vector2(start).lerp(end, dab / dabs) for dab in range(dabs + 1))
        return list(dict.fromkeys(self.square_at((int(x), int(y))) for x, y in points))

    def square_at(self, point: Point) -> Square:
        (x, y), scale = self.origin, self.scale
        return math.floor((point[1] - y) / scale), math.floor((point[0] - x) / scale)

    def rect_of(self, square: Square) -> Rect:
        (x, y), scale = self.origin, self.scale
        side = math.ceil(scale)
        return Rect(x + round(square[1] * scale), y + round(square[0] * scale), side, side)

    def zoom(self, factor: float, point: Point | None = None) -> None:
        """It glides there as `pass_time` is called. The square under the point stays put."""
        old_scale, self._pivot = self.scale, Vector2(point or self.view.center) - self.view.center
        self._zoom = min(max(self._zoom * factor, 1), self._most_zoom)
        self._lag *= old_scale / self.scale

    def close_in(self, square: Square, scale: int) -> None:
        self._zoom = max((scale + 0.5) / self._fitting_scale, 1)
        self._centre = Vector2(square[::-1])
        self.pan((0, 0))

    def pass_time(self, seconds: float) -> bool:
        """Returns whether the camera has moved."""
        if self._lag == 1:
            return False
        old_scale, lag = self.scale, self._lag ** math.exp(-seconds / _GLIDE_SECONDS)
        self._lag = lag if abs(lag - 1) > 0.004 else 1
        self._centre += self._pivot / old_scale - self._pivot / self.scale
        self.pan((0, 0))
        return True

    def pan(self, pixels: Point) -> None:
        """Slide the board, but never so far as to show more of what lies outside it."""
        wanted = self._centre - Vector2(pixels) / self.scale
        for axis, length in enumerate(self._frame.size):
            slack = max(length / 2 + self._margin - self.view.size[axis] / self.scale / 2, 0)
            middle = self._frame.topleft[axis] + length / 2
            self._centre[axis] = min(max(wanted[axis], middle - slack), middle + slack)

    def bring_into_view(self, square: Square) -> None:
        rect = self.rect_of(square)
        inside = rect.clamp(self.view)
        self.pan((inside.x - rect.x, inside.y - rect.y))

    def _in_view(self, box: Rect) -> Rect:
        top, left = self.square_at(self.view.topleft)
        bottom, right = self.square_at(self.view.bottomright)
        return box.clip(left, top, right + 1 - left, bottom + 1 - top)

    @property
    def _most_zoom(self) -> float:
        return self._largest_scale / self._fitting_scale
