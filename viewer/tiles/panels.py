"""The panels beside the board: the shapes, the chart, the caption and the status line."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Rect

from automata.model.tiling import Tiling
from automata.picture.palette import BACKGROUND, mix, named_shape_colour
from automata.support.words import count_of
from automata.tables.shapes import Squares, orientations, shapes
from viewer.painting import disc, piece
from viewer.shell import theme
from viewer.shell.controls import Canvas
from viewer.workbench.bench import BenchState
from viewer.workbench.captions import Caption
from viewer.workbench.timeline import Sample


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
    body = _titled(canvas, rect, "Shapes", f"{position.distinct} of {len(counts)}")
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
        words = f"{name} {_brief(count)}" if size < 6 else _brief(count)
    ink = theme.TEXT if count else theme.DISABLED
    if duplicated:
        width = canvas.px(canvas.text_width(words, type_size, bold=True) + 10)
        canvas.panel(line.inflate(min(width - line.w, 0), 0), theme.WARNING, strip / 2)
        ink = BACKGROUND
    canvas.text(words, line, type_size, ink, bold=True, align="centre")


def draw_chart(canvas: Canvas, rect: Rect, state: BenchState) -> None:
    """Duplicates, or pieces in place, from the start of the run to the place on show."""
    position = state.scene.position
    now = Sample(state.place, position.duplicates, sum(position.shapes.values()))
    places, duplicates, pieces = np.array([*_thinned(state.samples, state.place), now]).T
    title, values = ("Pieces", pieces) if _places_pieces(state) else ("Duplicates", duplicates)
    colour = theme.GOOD if position.proper else theme.WARNING
    body = _titled(canvas, rect, title, f"{values[-1]:,}")
    top = max(int(values.max()), 4)
    axis = canvas.cut(body, "left", canvas.text_width(_brief(top), 11), 8)
    plot = canvas.inset(body, 0, 7)
    plot.w -= canvas.px(4)
    if plot.w < 2 or plot.h < 2:
        return
    for value, y in (top, plot.top), (0, plot.bottom):
        canvas.text(_brief(value), Rect(axis.x, y, axis.w, 0), 11, theme.MUTED, align="right")
        canvas.surface.fill(theme.CONTROL, (plot.x, y, plot.w, canvas.px(1)))
    # The axis doubles when it is full. Were it to stretch all the time, nothing would stand still.
    span = 64 << max(state.place.bit_length() - 6, 0)
    span = min(span, max(state.reach, 1)) if state.reach_is_end else span
    xs, ys = plot.x + places * (plot.w / span), plot.bottom - values * (plot.h / top)
    points = np.column_stack([xs, ys]).tolist()
    ground = [(xs[-1], plot.bottom), (plot.x, plot.bottom)]
    pygame.draw.polygon(canvas.surface, mix(theme.PANEL, colour, 0.2), [*points, *ground])
    for shift in range(canvas.px(1) if len(points) > 1 else 0):  # smooth lines are one pixel wide
        shifted = [(x + shift, y + shift) for x, y in points]
        pygame.draw.aalines(canvas.surface, colour, False, shifted)
    dot = disc(canvas.px(8), theme.TEXT)
    canvas.surface.blit(dot, dot.get_rect(center=points[-1]))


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
    if _places_pieces(state):
        parts[0] = f"{count_of(sum(state.scene.position.shapes.values()), 'piece')} in place"
    return "  ·  ".join([*parts, f"seed {state.setup.seed}"])


def _places_pieces(state: BenchState) -> bool:
    return state.setup.strategy_name.partition(":")[0] in ("backtrack", "place")


def _thinned(samples: Sequence[Sample], place: int) -> list[Sample]:
    """At most 64 of the samples before a place, on a grid that seldom changes."""
    spacing = 1 << max(place.bit_length() - 6, 0)
    found = (bisect_left(samples, (mark,)) for mark in range(0, place, spacing))
    return [samples[i] for i in dict.fromkeys(found) if i < len(samples) and samples[i][0] < place]


def _titled(canvas: Canvas, rect: Rect, title: str, figure: str) -> Rect:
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


def _brief(count: int) -> str:
    return str(count) if count < 1000 else f"{count / 1000:.{int(count < 9950)}f}k"
