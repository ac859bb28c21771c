"""The chart of a run."""

from bisect import bisect_left
from collections.abc import Sequence

import numpy as np
import pygame
from pygame import Rect

from automata.picture.palette import mix
from viewer.painting import disc
from viewer.shell import theme
from viewer.shell.controls import Canvas
from viewer.tiles.panels import brief, titled
from viewer.workbench.bench import BenchState
from viewer.workbench.timeline import Sample


def draw_chart(canvas: Canvas, rect: Rect, state: BenchState) -> None:
    """Duplicates, or pieces in place, from the start of the run to the place on show."""
    position = state.scene.position
    now = Sample(state.place, position.duplicates, sum(position.shapes.values()))
    places, duplicates, pieces = np.array([*_thinned(state.samples, state.place), now]).T
    title, values = ("Pieces", pieces) if state.setup.places_pieces else ("Duplicates", duplicates)
    colour = theme.GOOD if position.proper else theme.WARNING
    body = titled(canvas, rect, title, f"{values[-1]:,}")
    top = max(int(values.max()), 4)
    axis = canvas.cut(body, "left", canvas.text_width(brief(top), 11), 8)
    plot = canvas.inset(body, 0, 7)
    plot.w -= canvas.px(4)
    if plot.w < 2 or plot.h < 2:
        return
    for value, y in (top, plot.top), (0, plot.bottom):
        canvas.text(brief(value), Rect(axis.x, y, axis.w, 0), 11, theme.MUTED, align="right")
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


def _thinned(samples: Sequence[Sample], place: int) -> list[Sample]:
    """At most 64 of the samples before a place, on a grid that seldom changes."""
    spacing = 1 << max(place.bit_length() - 6, 0)
    found = (bisect_left(samples, (mark,)) for mark in range(0, place, spacing))
    return [samples[i] for i in dict.fromkeys(found) if i < len(samples) and samples[i][0] < place]
