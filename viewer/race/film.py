"""A race as a film."""

from viewer.race.race import Race
from viewer.race.track import Track
from viewer.record.film import SHORTEST_TRANSITION, Check, Film, recording_speed
from viewer.shell.controls import Canvas
from viewer.story import pacing


class RaceFilm(Film):
    zoom = 0.85

    def __init__(self, race: Race, speed: float = pacing.STORY) -> None:
        self._race, self._speed, self._track, self._shown = race, speed, Track(), race.state()

    def rehearse(self, check: Check) -> None:
        if self._speed != pacing.STORY:
            end = Race(self._race.setups).finish(check)
            self._speed = recording_speed(self._speed, end.clock + (end.formed_at or 0))

    def draw(self, canvas: Canvas) -> int:
        self._track.draw(canvas, canvas.inset(canvas.rect, 18, 14), self._shown)
        if self._shown.is_over:
            return int(self._track.is_moving)
        return 1 if self._melts else 4

    def pass_time(self, seconds: float, check: Check) -> None:
        self._track.pass_time(seconds)
        self._race.tick(seconds, self._speed)
        while self._race.is_behind:
            check()
            self._race.catch_up()
        self._race.raise_failure()
        self._shown = self._race.state(melts=self._melts)

    @property
    def _melts(self) -> bool:
        return pacing.transition_seconds(self._shown.rate) >= SHORTEST_TRANSITION
