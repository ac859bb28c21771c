"""What screens have in common that play something on another thread, and can record it."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from automata.jit.compiling import is_compiling
from automata.support.checks import checked_seed
from viewer.record.recorder import Recorder
from viewer.shell.controls import Action, Canvas
from viewer.shell.window import Screen
from viewer.shell.worker import Worker
from viewer.story import pacing
from viewer.tiles.controls.bars import draw_transport

Transport = tuple[Sequence[Action], Sequence[Action], Sequence[Action]]


class PlayingScreen(Screen):
    def __init__(self, speed: float, playing: bool) -> None:
        self.speed, self.playing = speed, playing
        self._worker, self._recorder = Worker(), Recorder()

    @property
    def busy(self) -> bool:
        return self._worker.busy or self._recorder.busy

    def close(self) -> None:
        self._recorder.close()
        self._worker.close(0 if is_compiling() else 10)  # work that is half done must not be saved

    def _play_or_pause(self, why_not: str = "") -> Action:
        label = "Pause" if self.playing else "Play"
        toggle = partial(setattr, self, "playing", not self.playing)
        return Action(label, toggle, ("space",), "", label.lower(), why_not, lit=True)

    def _speeds(self, story_rate: float) -> list[Action]:
        rate, set_speed = self.speed or story_rate, partial(setattr, self, "speed")
        slower, faster = (partial(set_speed, pacing.next_speed(rate, up)) for up in (False, True))
        story, tip = partial(set_speed, pacing.STORY), "Start slowly, and gather speed"
        slowest = "This is the slowest speed." * (rate < pacing.SPEEDS[0])
        return [
            Action("Slower", slower, ("down",), icon="minus", why_not=slowest),
            Action("Story pace", story, ("S",), tip),
            Action("Faster", faster, ("up",), icon="plus"),
        ]

    def _fresh_starts(self, start: Callable[[int], object], seed: int) -> list[Action]:
        return [
            Action("Restart", partial(start, seed), ("R",), "With the same seed", "restart"),
            Action("New seed", lambda: start(checked_seed(None)), ("N",), icon="dice"),
        ]

    def _draw_transport(self, canvas: Canvas, row: Rect, groups: Transport, seed: int) -> None:
        doing = "Recording…  ·  " * self._recorder.busy + "Working…  ·  " * self._worker.is_slow
        draw_transport(canvas, row, groups, self.speed, f"{doing}seed {seed}")
