"""A large set in the window and in a film: the front advances, and any part can be looked at."""

from functools import partial

import pygame
from pygame import Rect, Surface

from automata.picture.theme import theme
from viewer.board.camera import Camera
from viewer.board.steering import steer, zoom_actions
from viewer.draw.painting import Painter, remoteness
from viewer.mosaic.laying import Laying
from viewer.panels.transport import Transport
from viewer.panels.words import draw_caption
from viewer.playing import PlayingScreen
from viewer.record.film import Check, Film, recording_speed
from viewer.record.recorder import Saver, ask_to_save_or_record
from viewer.shell.controls import Action, Canvas
from viewer.story import pacing
from viewer.story.captions import Caption

_STORY_SECONDS, _FRESH_SECONDS, _HAZE = 14, 0.3, 0.65
_FORMATS = {".txt": "Position", ".png": "PNG", ".svg": "SVG", ".gif": "GIF"}


class Front:
    """Pieces are laid in bursts, and are shown at an even pace."""

    def __init__(self, laying: Laying) -> None:
        self.laying, self.progress = laying, laying.progress()
        self.camera, self.shown = Camera(), 0.0
        self.story_rate = laying.wanted / _STORY_SECONDS
        self._fresh = 0.0
        self._painted: tuple[object, ...] = ()
        self._framing: tuple[object, ...] = ()
        self._still = Surface((0, 0))

    @property
    def is_over(self) -> bool:
        return bool(self.progress.finished) and self.shown >= self.progress.laid

    def pass_time(self, seconds: float, speed: float) -> None:
        laid, rate = self.progress.laid, min(speed or self.story_rate, 1e9)
        rate = rate if self.progress.finished else min(rate, 1 + laid - self.shown)
        self.shown, self._fresh = min(self.shown + rate * seconds, laid), rate * _FRESH_SECONDS

    def draw(self, canvas: Canvas, room: Rect) -> None:
        self.camera.aim(room, (self.laying.board.rows, self.laying.board.cols))
        box = self.camera.visible()
        painted = int(self.shown), self.is_over, theme.name, self.progress.theme
        if painted != self._painted:
            finished = self.progress.finished if self.is_over else None
            self._painter = Painter(finished or self.progress.picture(self.shown, self._fresh))
        if (framing := (*box, self.camera.scale, painted)) != self._framing:
            self._still = self._painter.paint(
                box, self.camera.scale, _HAZE * remoteness(self.camera.scale)
            )
        self._painted, self._framing = painted, framing
        canvas.surface.set_clip(room)
        canvas.surface.blit(self._still, self.camera.rect_of((box.top, box.left)))
        canvas.surface.set_clip(None)

    def caption(self) -> Caption:
        board, wanted = self.laying.board, self.laying.wanted
        if not self.is_over:
            words = "The roughest pieces go first, and the smoothest last."
            return Caption("Laying", f"{int(self.shown):,} of {wanted:,}. {words}")
        where = f"{board.rows:,} by {board.cols:,} squares"
        if wanted:
            return Caption("Solved", f"All {wanted:,} pieces lie on {where}.")
        return Caption("A saved board", f"It has {where}. To check it, use pentomata show.")


class MosaicFilm(Film):
    def __init__(self, laying: Laying, speed: float = pacing.STORY) -> None:
        self._laying, self._speed = laying, speed

    def rehearse(self, check: Check) -> None:
        self._speed = recording_speed(self._speed, self._laying.wanted)
        while (layer := self._laying.layer) and not layer.is_done:
            layer.advance()
            check()
        self._front = Front(self._laying)

    def draw(self, canvas: Canvas) -> int:
        room = canvas.inset(canvas.rect, 16)
        draw_caption(canvas, canvas.cut(room, "bottom", 40, 8), self._front.caption())
        self._front.draw(canvas, room)
        return 2 * (not self._front.is_over)

    def pass_time(self, seconds: float, _check: Check) -> None:
        self._front.pass_time(seconds, self._speed)


class MosaicScreen(PlayingScreen):
    title = "Pentomata: a large set"
    mouse_help = "The wheel zooms, and dragging pans. From close by, each piece shows its name."

    def __init__(
        self, laying: Laying, save: Saver, speed: float = pacing.STORY, *, playing: bool = True
    ) -> None:
        super().__init__(speed, playing)
        self._save, self.front = save, Front(laying)

    def update(self, seconds: float) -> bool:
        front, is_running = self.front, self.playing and not self.front.is_over
        self.worker.collect()
        if is_running:
            front.pass_time(seconds, self.speed)
        is_stale = front.progress.theme != theme.name if front.progress.finished else is_running
        if is_stale and not self.worker.busy:
            self.worker.submit(front.laying.advance, partial(setattr, front, "progress"))
        return front.camera.pass_time(seconds) or is_running

    def handle(self, event: pygame.Event) -> None:
        steer(self.front.camera, event, self.window.pointer, any_button=True)

    def draw(self, canvas: Canvas) -> None:
        front = self.front
        status = f"seed {front.laying.seed}" * bool(front.laying.layer)
        front.draw(canvas, self._draw_bars(canvas, *front.caption(), status))

    def _transport(self) -> Transport:
        front, laying = self.front, self.front.laying
        if not laying.layer:
            return Transport((), (), ())

        def restart(seed: int) -> None:
            self.make_anew(lambda: Front(laying.again(seed)), partial(setattr, self, "front"))
            self.playing = True

        play = self._play_or_pause("All pieces are laid." * front.is_over)
        speeds = self._speeds(front.story_rate)
        return Transport([play], speeds, self._fresh_starts(restart, laying.seed))

    def _top_actions(self) -> list[Action]:
        laying = self.front.laying

        def save() -> None:
            film, write = partial(MosaicFilm, laying), partial(self._save, laying.result())
            ask_to_save_or_record(self.window, "set", _FORMATS, film, write)

        unfinished = "Wait until all pieces are laid." * (not self.front.progress.finished)
        return [Action("Save", save, ("ctrl+S",), "", "save", unfinished)]

    def _corner_actions(self) -> list[Action]:
        return zoom_actions(self.front.camera)
