"""How a race looks, in the window and in a recording: a pane for each lane, and one chart."""

from collections.abc import Callable
from itertools import product

import numpy as np
from pygame import Rect

from automata.jit.records import Array
from automata.picture.palette import Colour
from automata.picture.theme import theme
from automata.support.words import count_of
from viewer.board.animation import AnimatedBoard
from viewer.draw.painting import disc
from viewer.panels.cards import titled
from viewer.panels.chart import Curve, Span, doubled_past, draw_plot
from viewer.race.lane import LaneState
from viewer.race.race import MOST_LANES, RaceState
from viewer.shell.controls import Canvas

Controls = Callable[[Canvas, Rect, int], None]
"""Draws a lane's name, and whatever changes it, in a row."""

_HEAD, _FOOT, _GAP, _NARROWEST_HEAD = 30, 24, 14, 380
_CHART_ROOM = {"bottom": 215, "right": 290}
_FORMING_SHARE = 0.15
_SAMPLES_TO_A_POINT, _SINGLE_STEPS = 6, 10
_RANKS = "1st", "2nd", "3rd", "4th"
_ENDINGS = {"tiled": "Tiled", "stuck": "Stuck", "limit": "Gave up", "failed": "Failed"}


class Track:
    def __init__(self) -> None:
        self._boards = [AnimatedBoard() for _ in range(MOST_LANES)]
        self._shown = 0

    @property
    def is_moving(self) -> bool:
        return any(board.is_moving for board in self._boards[: self._shown])

    def pass_time(self, seconds: float) -> bool:
        for board in self._boards:
            board.pass_time(seconds)
        return self.is_moving

    def draw(
        self, canvas: Canvas, room: Rect, state: RaceState, controls: Controls | None = None
    ) -> None:
        panes, chart = _lay_out(canvas, room, state)
        self._shown = len(state.lanes)
        for index, (lane, pane) in enumerate(zip(state.lanes, panes, strict=False)):
            position = lane.scene.position
            foot = canvas.cut(pane, "bottom", _FOOT)
            head = canvas.cut(pane, "top", _HEAD, 4)
            scale = min(pane.w / position.cols, pane.h / position.rows)
            spare = round(pane.h - scale * position.rows) // 2
            width = min(max(scale * position.cols, canvas.px(_NARROWEST_HEAD)), pane.w)
            head = head.move_to(w=width, centerx=pane.centerx).move(0, spare)
            dot = disc(canvas.px(12), lane_colour(index))
            canvas.put(dot, canvas.cut(head, "left", 16, 6).center)
            if controls:
                controls(canvas, head, index)
            else:
                canvas.text(lane.name, head, 17, bold=True)
            words, colour = standing(state, lane)
            canvas.text(words, foot.move(0, -spare), 15, colour, bold=True, align="centre")
            board = self._boards[index]
            board.aim(pane, position)
            board.draw(canvas.surface, lane.scene)
        _draw_chart(canvas, chart, state)


def lane_colour(index: int) -> Colour:
    return (theme.ACCENT, theme.WARNING, theme.TEXT, theme.RIVAL)[index]


def standing(state: RaceState, lane: LaneState) -> tuple[str, Colour]:
    if rank := state.rank(lane):
        return f"{_RANKS[rank - 1]}: solved in {count_of(lane.steps, 'step')}", theme.GOOD
    if lane.outcome:
        return f"{_ENDINGS[lane.outcome]} after {count_of(lane.steps, 'step')}", theme.WARNING
    if state.formed_at is None and not lane.is_forming:
        return "Waits while the others form", theme.MUTED
    return f"{count_of(lane.to_go, 'tile')} to go", theme.MUTED


def clock_words(state: RaceState) -> str:
    if state.formed_at is None:
        return f"Forming: {count_of(state.clock, 'event')}" if state.clock else "Ready"
    return f"Step {state.clock:,}"


def _lay_out(canvas: Canvas, room: Rect, state: RaceState) -> tuple[list[Rect], Rect]:
    """Of all ways to set out the panes and the chart, the one with the largest boards."""
    position, count = state.lanes[0].scene.position, len(state.lanes)

    def arranged(side: str, across: int) -> tuple[list[Rect], Rect]:
        rest = room.copy()
        chart = canvas.cut(rest, side, _CHART_ROOM[side], _GAP)
        return canvas.grid(rest, across, -(-count // across), _GAP), chart

    def scale_in(pane: Rect) -> float:
        return min(pane.w / position.cols, (pane.h - canvas.px(_HEAD + _FOOT)) / position.rows)

    ways = [arranged(*way) for way in product(_CHART_ROOM, range(1, count + 1))]
    named = [way for way in ways if way[0][0].w >= canvas.px(300)]
    return max(named or ways, key=lambda way: scale_in(way[0][0]))


def _draw_chart(canvas: Canvas, rect: Rect, state: RaceState) -> None:
    """Strategies differ by orders of magnitude, so steps go on a logarithmic axis."""
    body = titled(canvas, rect, "Tiles to go", clock_words(state))
    canvas.cut(body, "top", 4)
    formed = state.formed_at or 0
    curves = [_curve(state, index) for index in range(len(state.lanes))]
    if state.formed_at is None:
        end = doubled_past(state.clock)
        draw_plot(canvas, body, curves, [Span(0, end, 1)], [0, end], "events of formation")
        return
    powers = [10**power for power in range(1, max(len(str(max(state.clock - 1, 0))), 2) + 1)]
    spans = [Span(-formed, 0, _FORMING_SHARE)] * bool(formed)
    spans.append(Span(0, powers[-1], 1 - _FORMING_SHARE * bool(formed), logarithmic=True))
    draw_plot(canvas, body, curves, spans, [0, *powers], "steps")


def _curve(state: RaceState, index: int) -> Curve:
    """Means of a few samples each, since four jagged lines would hide one another."""
    lane = state.lanes[index]
    times = np.array(state.times[: len(lane.history)]) - (state.formed_at or 0)
    points = np.column_stack([times, lane.history])
    forming, first_steps, later = np.split(points, np.searchsorted(times, [0, _SINGLE_STEPS]))
    now = state.clock if state.formed_at is None else lane.steps
    parts = [
        forming[:1],
        _means(forming[1:]),
        first_steps,
        _means(later),
        np.array([now, lane.to_go]),
    ]
    times, values = np.vstack(parts).T
    return Curve(times, values, lane_colour(index))


def _means(points: Array) -> Array:
    whole_groups = points[: len(points) - len(points) % _SAMPLES_TO_A_POINT]
    return np.asarray(whole_groups.reshape(-1, _SAMPLES_TO_A_POINT, 2).mean(axis=1))
