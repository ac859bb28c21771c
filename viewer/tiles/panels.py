"""The panels beside the board: the shapes, the caption and the status line."""

from functools import cache
from typing import NamedTuple

from pygame import Rect

from automata.model.tiling import Tiling
from automata.picture.palette import BACKGROUND, mix, named_shape_colour
from automata.support.words import count_of
from automata.tables.shapes import Squares, orientations, shapes
from viewer.painting import piece
from viewer.shell import theme
from viewer.shell.controls import Canvas
from viewer.workbench.bench import BenchState
from viewer.workbench.captions import Caption


class _Tally(NamedTuple):
    size: int
    shape: str
    copies: int
    duplicated: bool


def shapes_height(size: int) -> float:
    """The units that the panel of shapes would like."""
    return {2: 130, 3: 130, 4: 200, 5: 270, 6: 320}[size]


def draw_shapes(canvas: Canvas, rect: Rect, position: Tiling) -> None:
    """A missing shape is an outline, and one with too many copies has its count on a badge."""
    counts = position.shapes
    body = titled(canvas, rect, "Shapes", f"{position.distinct} of {len(counts)}")
    across = {1: 1, 2: 2, 5: 3, 12: 4, 35: 5}[len(counts)]
    cells = canvas.grid(body, across, -(-len(counts) // across), 3)
    for cell, (name, count) in zip(cells, counts.items(), strict=False):
        tally = _Tally(position.size, name, count, name in position.duplicated_shapes)
        canvas.stamp(cell, _draw_tally, tally)


def _draw_tally(canvas: Canvas, tally: _Tally) -> None:
    size, name, count, duplicated = tally
    type_size, strip = (13, 18) if size < 6 else (9.5, 12)
    cell, squares = canvas.rect.copy(), _lying_flat(size, name)
    line = canvas.cut(cell, "bottom", strip)
    scale = max(min(cell.w // size, cell.h * 3 // 10, canvas.px(15)), 2)
    colour = named_shape_colour(name, size)
    if count:
        image = piece(squares, scale, colour)
    elif scale < 8:  # too small for an outline to look hollow
        image = piece(squares, scale, theme.CONTROL)
    else:
        image = piece(squares, scale, mix(colour, theme.PANEL, 0.3), outline=0.1)
    canvas.surface.blit(image, image.get_rect(center=cell.center))
    words = f"{name} ×{count}" if count > 1 else name
    if canvas.px(canvas.text_width(words, type_size, bold=True)) > line.w:
        words = f"{name} {brief(count)}" if size < 6 else brief(count)
    ink = theme.TEXT if count else theme.DISABLED
    if duplicated:
        width = canvas.px(canvas.text_width(words, type_size, bold=True) + 10)
        canvas.panel(line.inflate(min(width - line.w, 0), 0), theme.WARNING, strip / 2)
        ink = BACKGROUND
    canvas.text(words, line, type_size, ink, bold=True, align="centre")


def draw_caption(canvas: Canvas, rect: Rect, caption: Caption) -> None:
    """The rule's name, and beside it up to two lines on what it does."""
    colours = {"Proper": theme.GOOD, "Hint": theme.GOOD, "Not ready": theme.WARNING}
    width = max(canvas.text_width(caption.title, 20, bold=True), 104)
    title = canvas.cut(rect, "left", width, 14)
    canvas.text(caption.title, title, 20, colours.get(caption.title, theme.TEXT), bold=True)
    size = 15 if len(canvas.lines(caption.words, rect.w, 15)) == 1 else 13.5
    lines = canvas.lines(caption.words, rect.w, size, most=2)
    rect.y = rect.centery - canvas.px(1.45 * size * len(lines) / 2 - 1)
    canvas.paragraph(lines, rect, size)


def status_line(state: BenchState) -> str:
    is_waiting = state.place == 0 and not state.playing and state.phase == "forming"
    parts = ["Ready" if is_waiting else state.phase.capitalize(), count_of(state.steps, "step")]
    if state.setup.places_pieces:
        parts[0] = f"{count_of(sum(state.scene.position.shapes.values()), 'piece')} in place"
    return "  ·  ".join([*parts, f"seed {state.setup.seed}"])


def titled(canvas: Canvas, rect: Rect, title: str, figure: str) -> Rect:
    canvas.panel(rect)
    body = canvas.inset(rect, 12, 10)
    head = canvas.cut(body, "top", 24, 4)
    canvas.heading(title, head)
    canvas.text(figure, head, 16, bold=True, align="right")
    return body


@cache
def _lying_flat(size: int, name: str) -> Squares:
    drawn = shapes(size)[name]
    return min([drawn, *orientations(drawn)], key=lambda squares: squares[-1][0])


def brief(count: int) -> str:
    return str(count) if count < 1000 else f"{count / 1000:.{int(count < 9950)}f}k"
