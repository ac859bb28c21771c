"""A number to set by dragging."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from pygame import Rect

from automata.picture.theme import theme
from viewer.draw.painting import disc
from viewer.shell.controls import Action, Canvas, Point


def draw_track(canvas: Canvas, row: Rect, filled: float) -> Rect:
    """Returns where it is. It leaves room for a knob at either end."""
    track = Rect(0, 0, max(row.w - canvas.px(16), 1), canvas.px(6)).move_to(center=row.center)
    canvas.panel(track, theme.CONTROL, 3)
    canvas.panel(track.move_to(w=round(track.w * filled)), theme.ACCENT, 3)
    return track


@dataclass
class Slider:
    """It holds the value while it is dragged, so keep it from frame to frame.

    `moved` hears every new value, and `released` the last. A logarithmic slider needs `low` above
    0, and gives two significant digits.
    """

    label: str
    value: float
    low: float
    high: float
    moved: Callable[[float], object] = lambda _: None
    released: Callable[[float], object] = lambda _: None
    step: float = 0.01
    logarithmic: bool = False
    tip: str = ""

    def draw(self, canvas: Canvas, row: Rect, label_width: float | None = None) -> None:
        """The label, the value and the track, in one row."""
        row = row.copy()
        label = canvas.cut(row, "left", label_width or canvas.text_width(self.label), 6)
        canvas.text(self.label, label, colour=theme.MUTED)
        figure = f"{self.value:,.0f}" if self.value >= 1000 else f"{self.value:g}"
        width = max(canvas.text_width(f"{self.high:,.0f}", bold=True), 44)
        canvas.text(figure, canvas.cut(row, "left", width), bold=True)
        track = draw_track(canvas, row, self._share)

        def drag(point: Point) -> None:
            if (value := self._value_at((point[0] - track.x) / track.w)) != self.value:
                self.value = value
                self.moved(value)

        action = Action(self.label, lambda: None, tip=self.tip)
        canvas.spot(row, action, drag, lambda _: self.released(self.value))
        canvas.put(disc(canvas.px(16), theme.TEXT), (track.x + track.w * self._share, row.centery))

    @property
    def _share(self) -> float:
        value = min(max(self.value, self.low), self.high)
        if self.logarithmic:
            return math.log(value / self.low) / math.log(self.high / self.low)
        return (value - self.low) / (self.high - self.low)

    def _value_at(self, share: float) -> float:
        share = min(max(share, 0), 1)
        if self.logarithmic:
            value = float(f"{self.low * (self.high / self.low) ** share:.2g}")
            value = round(value) if self.step >= 1 else value
        else:
            steps = round((self.low + (self.high - self.low) * share) / self.step)
            value = round(steps * self.step, 9)
        return min(max(value, self.low), self.high)
