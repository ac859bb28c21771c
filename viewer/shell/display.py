"""Asking the system for a window."""

import os

import pygame

from automata.picture.palette import nth_colour
from automata.support.errors import PentomataError
from automata.tables.shapes import shapes
from viewer.painting import piece

SMALLEST_SIZE = 640, 480

_USUAL_SIZE = 1280, 720
_UNSEEN_DRIVERS = ("offscreen", "dummy", "evdev")


class NoDisplay(PentomataError):
    """There is nowhere to open a window."""


def open_display(title: str, size: tuple[int, int] | None) -> pygame.Window:
    os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")
    try:
        pygame.display.init()
        driver = pygame.display.get_driver()
        # SDL falls back on these by itself, and would draw where nobody can see.
        if driver in _UNSEEN_DRIVERS and os.environ.get("SDL_VIDEODRIVER") != driver:
            raise pygame.error("none was found")
        window = pygame.Window(title, size or _size_for_desktop(), resizable=True)
    except pygame.error as error:
        pygame.display.quit()
        raise NoDisplay("There is no display to open a window on.") from error
    window.minimum_size = SMALLEST_SIZE
    window.set_icon(piece(shapes(5)["F"], 20, nth_colour(0)))
    pygame.key.set_repeat(350, 50)
    return window


def _size_for_desktop() -> tuple[int, int]:
    width, height = pygame.display.get_desktop_sizes()[0]
    room = min(width / _USUAL_SIZE[0], height / _USUAL_SIZE[1])
    zoom = min(0.92 * room, max(0.7 * room, 1))
    return round(_USUAL_SIZE[0] * zoom), round(_USUAL_SIZE[1] * zoom)
