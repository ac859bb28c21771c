"""The window's first moments, while the rest loads. Nothing here may import numba."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import copy_context
from functools import partial
from typing import TypeVar

import pygame

from automata.picture.palette import mix, nth_colour
from automata.picture.theme import theme
from automata.tables.shapes import shapes
from viewer.draw.painting import piece
from viewer.shell.controls import Canvas
from viewer.shell.display import NoDisplay, opened_early
from viewer.shell.worker import Worker

Result = TypeVar("Result")

_WORDS = "Loading the rules. On first use they are compiled, which takes some seconds."


@contextmanager
def waiting_for(work: Callable[[], Result]) -> Iterator[Result | None]:
    """Gives the result, or None if the user left. The block's first window is this same one."""
    with ExitStack() as stack:
        try:
            window = stack.enter_context(opened_early())
        except NoDisplay:
            window = None
        yield _wait(window, work) if window else work()


def _wait(window: pygame.Window, work: Callable[[], Result]) -> Result | None:
    worker, results = Worker(), list[Result]()
    worker.submit(partial(copy_context().run, work), results.append)
    try:
        while worker.busy and not pygame.event.peek((pygame.QUIT, pygame.WINDOWCLOSE)):
            _draw(Canvas(window.get_surface()))
            window.flip()
            worker.collect(patience=0.15)
    finally:
        worker.close(patience=0)
    return results[0] if results else None


def _draw(canvas: Canvas) -> None:
    canvas.surface.fill(theme.BACKGROUND)
    box = pygame.Rect(0, 0, canvas.px(760), canvas.px(190)).move_to(center=canvas.rect.center)
    canvas.text("Pentomata", canvas.cut(box, "top", 50, 10), 34, bold=True, align="centre")
    cells, lit = canvas.grid(canvas.cut(box, "top", 70, 20), 12, 1), int(5 * time.monotonic())
    for number, (squares, cell) in enumerate(zip(shapes(5).values(), cells, strict=True)):
        colour = mix(nth_colour(number), theme.CONTROL, min((lit - number) % 12 / 6, 1))
        canvas.put(piece(squares, canvas.px(12), colour), cell.center)
    canvas.text(_WORDS, box, 15, theme.MUTED, align="centre")
