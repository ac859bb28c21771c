"""Pages of small pictures. Painting them is spread over frames, so that none is held up."""

import time
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator

import pygame
from pygame import Rect

from automata.picture.description import Picture
from automata.picture.theme import theme
from viewer.draw.painting import paint
from viewer.shell.controls import Canvas
from viewer.shell.pages import Pages

_LABEL, _GAP = 18, 10
_SECONDS_A_FRAME = 0.006
_REMEMBERED = 256


class Wall(Pages):
    def __init__(self, area: float) -> None:
        """Each picture should cover about this many square units."""
        super().__init__()
        self.across, self.is_unfinished = 1, False
        self._area, self._scale, self._deadline = area, 1, 0.0
        self._images: OrderedDict[Hashable, pygame.Surface] = OrderedDict()

    def cells(
        self, canvas: Canvas, room: Rect, shape: tuple[int, int], count: int
    ) -> Iterator[tuple[int, Rect]]:
        """Lay out a page for pictures of so many rows and columns."""
        rows, cols = shape
        gap, label = canvas.px(_GAP), canvas.px(_LABEL)
        scale = canvas.unit * (self._area / (rows * cols)) ** 0.5
        self.across = max(round(room.w / (cols * scale + gap)), 1)
        down = max(round(room.h / (rows * scale + gap + label)), 1)
        cells = canvas.grid(room, self.across, down)
        fitting = min((cells[0].w - gap) // cols, (cells[0].h - gap - label) // rows)
        self._scale = max(fitting, 1)
        self._deadline, self.is_unfinished = time.perf_counter() + _SECONDS_A_FRAME, False
        size = cols * self._scale, rows * self._scale + label
        framed = (Rect((0, 0), size).move_to(center=cell.center) for cell in cells)
        return zip(self.lay_out(count, len(cells)), framed, strict=False)

    def hang(
        self, canvas: Canvas, cell: Rect, key: Hashable, picture: Callable[[], Picture]
    ) -> Rect:
        """Draw a picture in its cell. Returns the room for its label."""
        cell, key = cell.copy(), (key, self._scale, theme.name)
        label = canvas.cut(cell, "bottom", _LABEL)
        if key not in self._images and not self.is_unfinished:
            self._images[key] = paint(picture(), self._scale)
            self.is_unfinished = time.perf_counter() > self._deadline
            if len(self._images) > _REMEMBERED:
                self._images.popitem(last=False)
        if key in self._images:
            canvas.surface.blit(self._images[key], cell)
        else:
            canvas.panel(cell, radius=4)
        return label
