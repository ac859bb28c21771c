"""Recording a race as a GIF, without a display."""

from collections.abc import Callable, Iterator

import pygame

from automata.picture.theme import theme
from automata.support.files import StrPath
from viewer.race.race import Race
from viewer.race.track import Track
from viewer.record.export import Frame, Look, save_frames
from viewer.shell.controls import Canvas
from viewer.story import pacing
from viewer.tiles.film import CLOSING_SECONDS, FRAME_SECONDS, SHORTEST_TRANSITION, recording_speed

_TURMOIL_SECONDS = 4 * FRAME_SECONDS


def record_race(
    race: Race, speed: float, path: StrPath, check: Callable[[], object], look: Look
) -> None:
    """Run a race to its end. `check` is called often, and can stop the work by raising."""
    if speed != pacing.STORY:
        trial = Race(race.setups)
        while not trial.is_over:
            trial.tick(0, pacing.FLAT_OUT)
            check()
        end = trial.state()
        speed = recording_speed(speed, end.clock + (end.formed_at or 0))
    with theme.using(look.theme):
        save_frames(_frames(race, speed, check, look), path)


def _frames(race: Race, speed: float, check: Callable[[], object], look: Look) -> Iterator[Frame]:
    surface, track = pygame.Surface(look.size, depth=32), Track()
    shown = race.state()
    while True:
        canvas = Canvas(surface, unit=0.85 * look.unit)
        surface.fill(theme.BACKGROUND)
        track.draw(canvas, canvas.inset(canvas.rect, 18, 14), shown)
        if shown.is_over and not track.is_moving:
            yield surface, CLOSING_SECONDS
            return
        # A GIF pays for every changed pixel, so boards in turmoil get few frames and no melting.
        in_turmoil = pacing.transition_seconds(shown.rate) < SHORTEST_TRANSITION
        seconds = _TURMOIL_SECONDS if in_turmoil and not shown.is_over else FRAME_SECONDS
        yield surface, seconds
        track.pass_time(seconds)
        race.tick(seconds, speed)
        while race.is_behind:
            check()
            race.catch_up()
        check()
        race.raise_failure()
        shown = race.state(melts=not in_turmoil)
