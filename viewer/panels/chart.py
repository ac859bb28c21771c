"""The chart of one run, or of several against one clock."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Rect

from automata.jit.records import Array
from automata.picture.palette import Colour, mix
from automata.picture.theme import theme
from viewer.draw.painting import disc
from viewer.panels.cards import titled
from viewer.shell.controls import Canvas
from viewer.story.state import EditorState
from viewer.story.timeline import Sample

_TYPE = 11
_MOST_POINTS = 64
_FORMING_SHARE = 0.3


class Curve(NamedTuple):
    times: Array
    values: Array
    colour: Colour


class Span(NamedTuple):
    """A part of the time axis, which takes a share of its width."""

    start: int
    end: int
    share: float
    logarithmic: bool = False

    def across(self, times: Array) -> Array:
        done, length = np.clip(times, self.start, self.end) - self.start, self.end - self.start
        if self.logarithmic:
            return np.asarray(self.share * np.log1p(done) / math.log1p(length))
        return np.asarray(self.share * done / length)


def draw_chart(canvas: Canvas, rect: Rect, state: EditorState) -> None:
    """How near the run has been to its goal, from its start to the place on show."""
    position, spans = state.scene.position, time_axis(state)
    now = Sample(state.place, position.duplicates, position.full_tiles)
    shown = [each for part in spans for each in _thinned(state.samples, part, state.place)]
    places, duplicates, pieces = np.array([each[:3] for each in (*shown, now)]).T
    title, values = "Duplicates", duplicates
    if state.setup.traits.places_pieces or state.setup.is_placing_by_hand:
        title, values = "Pieces", pieces
    elif state.setup.traits.leaves_tiles_unfinished:
        title, values = "Tiles to go", duplicates + position.squares // position.size - pieces
    curve = Curve(places, values, theme.GOOD if position.proper else theme.WARNING)
    ticks = [0, *(part.end for part in spans)]
    body = titled(canvas, rect, title, f"{values[-1]:,}")
    draw_plot(canvas, body, [curve], spans, ticks, "events")


def time_axis(state: EditorState) -> list[Span]:
    """Formation has a part to itself, since it can be far longer or shorter than the search.

    The last part doubles when it is full: were it always stretching, nothing would stand still.
    """
    formed = state.formed_at if state.formed_at and state.formed_at < state.place else 0
    end = formed + doubled_past(state.place - formed, 8 if state.moves_at else 64)
    end = min(end, max(state.reach, 1)) if state.reach_is_end else end
    if not formed:
        return [Span(0, end, 1)]
    return [Span(0, formed, _FORMING_SHARE), Span(formed, end, 1 - _FORMING_SHARE)]


def doubled_past(time: int, least: int = 64) -> int:
    return max(1 << time.bit_length(), least)


def draw_plot(
    canvas: Canvas,
    room: Rect,
    curves: Sequence[Curve],
    spans: Sequence[Span],
    ticks: Sequence[int],
    time_name: str,
    *,
    logarithmic: bool = False,
) -> None:
    """Where two spans meet, formation ends. A curve that is alone is filled."""
    most = max(math.ceil(curve.values.max()) for curve in curves)
    top = 10 ** len(str(max(most - 1, 1))) if logarithmic else _round_up(most)
    levels = [0, *(10**n for n in range(1, len(str(top))))] if logarithmic else [0, top // 2, top]
    height = Span(0, top, 1, logarithmic).across
    room = room.copy()
    widest = max(canvas.text_width(short_number(value), _TYPE) for value in levels)
    scale = canvas.cut(room, "left", widest, 6)
    footer = canvas.cut(room, "bottom", 28, 4)
    plot = canvas.inset(room, 0, 6).move_to(w=room.w - canvas.px(4))
    plot.h += canvas.px(6)
    if plot.w < 2 or plot.h < 2:
        return

    def xs_of(times: Array) -> Array:
        return np.asarray(plot.x + plot.w * sum(part.across(times) for part in spans))

    for value in levels[:: 1 if plot.h > canvas.px(16) * len(levels) else 2]:
        y = plot.bottom - int(plot.h * height(np.array(value)))
        place = Rect(scale.x, y, scale.w, 0)
        canvas.text(short_number(value), place, _TYPE, theme.MUTED, align="right")
        canvas.surface.fill(theme.CONTROL, (plot.x, y, plot.w, canvas.px(1)))
    _draw_ticks(canvas, canvas.cut(footer, "top", 14), ticks, xs_of(np.array(ticks)))
    canvas.text(time_name, footer, _TYPE, theme.MUTED, align="centre")
    for curve in curves:
        ys = plot.bottom - plot.h * height(curve.values)
        points = np.column_stack([xs_of(curve.times), ys]).tolist()
        _draw_curve(canvas, points, curve.colour, plot.bottom if len(curves) == 1 else None)
    if len(spans) > 1:
        _mark_formed(canvas, plot, plot.x + round(plot.w * spans[0].share))


def short_number(number: int) -> str:
    """At most three digits, as in 950, 9.5k, 95k and 9.5M."""
    for suffix, unit in ("G", 10**9), ("M", 10**6), ("k", 1000):
        if number >= max(0.9995 * unit, 1000):
            return f"{number / unit:.3g}{suffix}"
    return str(number)


def _draw_ticks(canvas: Canvas, row: Rect, ticks: Sequence[int], xs: Array) -> None:
    free_from = row.left - canvas.px(20)
    for tick, x in zip(ticks, xs.tolist(), strict=True):
        words = short_number(tick)
        label = row.move_to(w=canvas.px(canvas.text_width(words, _TYPE)) + 2, centerx=round(x))
        label.right = min(label.right, row.right + canvas.px(4))
        if label.left > free_from:
            canvas.surface.fill(theme.LINE, (x, row.y - canvas.px(4), canvas.px(1), canvas.px(4)))
            canvas.text(words, label, _TYPE, theme.MUTED, align="centre")
            free_from = label.right + canvas.px(4)


def _draw_curve(
    canvas: Canvas, points: list[list[float]], colour: Colour, ground: int | None
) -> None:
    if ground is not None:
        corners = [(points[-1][0], ground), (points[0][0], ground)]
        pygame.draw.polygon(canvas.surface, mix(theme.PANEL, colour, 0.2), [*points, *corners])
    thickness = canvas.px(1 if ground else 2)
    for shift in range(thickness if len(points) > 1 else 0):  # smooth lines are one pixel wide
        shifted = [(x + shift, y + shift) for x, y in points]
        pygame.draw.aalines(canvas.surface, colour, False, shifted)
    canvas.put(disc(canvas.px(8), theme.TEXT if ground else colour), points[-1])


def _mark_formed(canvas: Canvas, plot: Rect, x: int) -> None:
    for y in range(plot.top, plot.bottom, canvas.px(6)):
        canvas.surface.fill(theme.MUTED, (x, y, canvas.px(1), canvas.px(3)))
    label = Rect(x - canvas.px(30), plot.top - canvas.px(7), canvas.px(60), 0)
    canvas.text("formed", label, _TYPE, theme.MUTED, align="centre")


def _round_up(value: int) -> int:
    """A top for the scale, whose half is a round number too."""
    unit: int = 10 ** (len(str(value)) - 1)
    tops = (unit * tenths // 10 for tenths in (12, 16, 20, 30, 40, 60, 80, 100))
    return next(top for top in tops if top >= max(value, 4))


def _thinned(samples: Sequence[Sample], part: Span, place: int) -> list[Sample]:
    """A few of a span's samples before a place, on a grid that seldom changes."""
    end = min(part.end, place)
    spacing = 1 << ((end - part.start) // _MOST_POINTS).bit_length()
    found = (bisect_left(samples, (mark,)) for mark in range(part.start, end, spacing))
    return [samples[i] for i in dict.fromkeys(found) if i < len(samples) and samples[i][0] < end]
