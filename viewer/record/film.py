"""The loop that turns any screen's story into a GIF."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator

import pygame

from automata.picture.theme import theme
from automata.support.errors import InputError
from automata.support.files import StrPath
from viewer.record.export import CLOSING_SECONDS, Frame, Look, save_frames
from viewer.shell.controls import Canvas
from viewer.story import pacing

Check = Callable[[], object]
"""It is called often, and can stop the work by raising."""

SHORTEST_TRANSITION = 0.14
"""A GIF pays for every changed pixel, so a board in more turmoil gets few frames and no melting."""

_BEAT_SECONDS, _MOST_SECONDS = 0.05, 600


class Film(ABC):
    zoom = 1.0

    def rehearse(self, check: Check) -> None:  # noqa: B027
        """Find out whatever the pace depends on."""

    @abstractmethod
    def draw(self, canvas: Canvas) -> int:
        """Returns for how many twentieths of a second this picture shows, or 0 for the last."""

    @abstractmethod
    def pass_time(self, seconds: float, check: Check) -> None:
        """Do all the work that is due, however long it takes."""

    def record(self, path: StrPath, look: Look, check: Check = lambda: None) -> None:
        self.rehearse(check)
        with theme.using(look.theme):
            save_frames(self._frames(check, look), path)

    def _frames(self, check: Check, look: Look) -> Iterator[Frame]:
        surface = pygame.Surface(look.size, depth=32)
        while True:
            check()
            surface.fill(theme.BACKGROUND)
            if not (beats := self.draw(Canvas(surface, unit=self.zoom * look.unit))):
                yield surface, CLOSING_SECONDS
                return
            yield surface, beats * _BEAT_SECONDS
            self.pass_time(beats * _BEAT_SECONDS, check)


def recording_speed(speed: float, events: int) -> float:
    """Flat out, a recording takes two seconds."""
    if speed == pacing.FLAT_OUT:
        return max(events / 2, 1)
    if speed and events / speed > _MOST_SECONDS:
        raise InputError(
            f"At {speed:g} a second, the {events:,} events of this run would take more than "
            f"the {_MOST_SECONDS // 60} minutes that a recording can last."
        )
    return speed
