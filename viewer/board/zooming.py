"""A screen whose board is explored with the wheel and by dragging."""

from functools import partial

import pygame

from viewer.board.camera import Camera
from viewer.shell.controls import Action, Point
from viewer.shell.window import Screen


class ZoomingScreen(Screen):
    camera: Camera
    _held_button = 0
    _last_point: Point = 0, 0

    def drag(self, start: Point, end: Point) -> None:
        """With the left button. Any other always pans."""
        self.camera.pan((end[0] - start[0], end[1] - start[1]))

    def handle(self, event: pygame.Event) -> None:
        point = self.window.pointer
        is_inside = self.camera.view.collidepoint(point)
        if event.type == pygame.MOUSEWHEEL and is_inside:
            self.camera.glide(1.4 ** max(min(event.y, 4), -4), point)
        elif event.type == pygame.MOUSEBUTTONUP:
            self._held_button = 0
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT:
            self._held_button, self._last_point = event.button * is_inside, point
        if self._held_button and event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION):
            is_left = self._held_button == pygame.BUTTON_LEFT
            (type(self) if is_left else ZoomingScreen).drag(self, self._last_point, point)
            self._last_point = point

    def zoom_actions(self) -> list[Action]:
        glide = self.camera.glide
        whole = "The whole board is in view." * (not self.camera.is_zoomed)
        closest = "This is as close as it gets." * self.camera.is_closest
        return [
            Action("Zoom out", partial(glide, 1 / 2), ("-",), "", "zoom out", whole),
            Action("Zoom in", partial(glide, 2), ("+", "="), "", "zoom in", closest),
            Action("Whole board", partial(glide, 0), ("0",), "", "fit", whole),
        ]
