"""What screens have in common that play something on another thread."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from automata.jit.compiling import is_compiling
from automata.support.checks import checked_seed
from viewer.panels.transport import Transport, fresh_starts, speed_actions
from viewer.shell.controls import Action, Canvas
from viewer.shell.window import Screen


class PlayingScreen(Screen, ABC):
    def __init__(self, speed: float, playing: bool) -> None:
        self.speed, self.playing = speed, playing

    def actions(self) -> Sequence[Action]:
        return [*self._transport().all(), *self._top_actions(), *self._corner_actions()]

    def close(self) -> None:
        self.worker.close(0 if is_compiling() else 10)  # work that is half done must not be saved

    @abstractmethod
    def _transport(self) -> Transport: ...

    @abstractmethod
    def _top_actions(self) -> list[Action]: ...

    def _corner_actions(self) -> list[Action]:
        """For the small buttons at the bottom right."""
        return []

    def _draw_bars(self, canvas: Canvas, title: str, words: str, status: str) -> Rect:
        """Returns the room between them."""
        if self.worker.busy and is_compiling():
            words = "Compiling. This takes some seconds, on first use only."
        room = self.window.draw_top_bar(canvas, self._top_actions(), title, words)
        row = canvas.cut(room, "bottom", 38, 8)
        canvas.buttons(row, "right", self._corner_actions()[::-1], labelled=False)
        doing = "Saving…  ·  " * self.window.writer.busy + "Working…  ·  " * self.worker.is_slow
        self._transport().draw(
            canvas, row.move_to(w=row.w - canvas.px(6)), self.speed, doing + status
        )
        return room

    def _play_or_pause(self, why_not: str = "") -> Action:
        label = "Pause" if self.playing and not why_not else "Play"
        toggle = partial(setattr, self, "playing", not self.playing)
        return Action(label, toggle, ("space",), "", label.lower(), why_not, lit=True)

    def _speeds(self, story_rate: float) -> list[Action]:
        return speed_actions(self.speed, story_rate, partial(setattr, self, "speed"))

    def _fresh_starts(self, start: Callable[[int], object], seed: int) -> list[Action]:
        return fresh_starts(partial(start, seed), lambda: start(checked_seed(None)))
