"""Asking the system for a window."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

import pygame

from automata.picture.palette import nth_colour
from automata.support.errors import PentomataError
from automata.tables.shapes import shapes
from viewer.draw.painting import piece
from viewer.shell.controls import USUAL_SIZE

SMALLEST_SIZE = 640, 480

_UNSEEN_DRIVERS = ("offscreen", "dummy", "evdev")
_opened_early: list[pygame.Window] = []


class NoDisplay(PentomataError):
    """There is nowhere to open a window."""


@contextmanager
def opened_early() -> Iterator[pygame.Window]:
    """A window that the next `open_display` takes over. If none does, it closes with the block."""
    _opened_early.append(open_display("Pentomata", None))
    try:
        yield _opened_early[0]
    finally:
        if _opened_early:
            _opened_early.pop().destroy()
            pygame.display.quit()


def open_display(title: str, size: tuple[int, int] | None) -> pygame.Window:
    if _opened_early:
        _opened_early[0].title = title
        return _opened_early.pop()
    os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")  # or Windows blurs it
    try:
        pygame.display.init()
        driver = pygame.display.get_driver()
        # SDL falls back on these by itself, and would draw where nobody can see.
        if driver in _UNSEEN_DRIVERS and os.environ.get("SDL_VIDEODRIVER") != driver:
            raise pygame.error("none was found")
        window = pygame.Window(
            title, size or _size_for_desktop(), resizable=True, allow_high_dpi=True
        )
    except pygame.error as error:
        pygame.display.quit()
        raise NoDisplay("There is no display to open a window on.") from error
    window.minimum_size = SMALLEST_SIZE
    window.set_icon(piece(shapes(5)["F"], 20, nth_colour(0)))
    pygame.key.set_repeat(350, 50)
    return window


def in_pixels(event: pygame.Event, window: pygame.Window) -> pygame.Event:
    """On a dense display the mouse is reported in points, of several pixels each."""
    if not hasattr(event, "pos"):
        return event
    density = window.get_surface().get_width() / window.size[0]
    scaled = {
        name: (round(value[0] * density), round(value[1] * density))
        for name, value in event.dict.items()
        if name in ("pos", "rel")
    }
    return pygame.Event(event.type, event.dict | scaled)


def _size_for_desktop() -> tuple[int, int]:
    width, height = pygame.display.get_desktop_sizes()[0]
    room = min(width / USUAL_SIZE[0], height / USUAL_SIZE[1])
    zoom = min(0.92 * room, max(0.7 * room, 1))
    return round(USUAL_SIZE[0] * zoom), round(USUAL_SIZE[1] * zoom)
