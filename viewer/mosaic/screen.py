"""A large set in the window and in a film: the front advances, and any part can be looked at."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect, Surface

from automata.picture.theme import theme
from viewer.board.camera import Camera
from viewer.board.zooming import ZoomingScreen
from viewer.draw.painting import Painter, remoteness
from viewer.mosaic.laying import Laying, Progress
from viewer.panels.words import draw_caption
from viewer.playing import PlayingScreen
from viewer.record.film import Check, Film, recording_speed
from viewer.shell.controls import Action, Canvas
from viewer.story import pacing
from viewer.story.captions import Caption
from viewer.tiles.dialogs.files import Saver

_STORY_SECONDS, _FRESH_SECONDS, _HAZE = 14, 0.3, 0.65
_FORMATS = {".txt": "Position", ".png": "PNG", ".svg": "SVG", ".gif": "GIF"}


class Front:
    """Pieces are laid in bursts, and are shown at an even pace."""

    def __init__(self, laying: Laying, progress: Progress, speed: float) -> None:
        self.laying, self.progress, self.camera, self.shown = laying, progress, Camera(), 0.0
        self._rate = min(speed or laying.wanted / _STORY_SECONDS, 1e9)
        self._fresh = 0.0
        self._painted: tuple[object, ...] = ()
        self._framing: tuple[object, ...] = ()
        self._still = Surface((0, 0))

    @property
    def is_over(self) -> bool:
        return bool(self.progress.finished) and self.shown >= self.progress.laid

    def pass_time(self, seconds: float) -> None:
        laid = self.progress.laid
        rate = self._rate if self.progress.finished else min(self._rate, 1 + laid - self.shown)
        self.shown, self._fresh = min(self.shown + rate * seconds, laid), rate * _FRESH_SECONDS

    def draw(self, canvas: Canvas, room: Rect) -> None:
        draw_caption(canvas, canvas.cut(room, "bottom", 40, 8), self._caption())
        self.camera.aim(room, (self.laying.board.rows, self.laying.board.cols))
        box, painted = self.camera.visible(), (int(self.shown), self.is_over, theme.name)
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

    def _caption(self) -> Caption:
        board, wanted = self.laying.board, self.laying.wanted
        if not self.is_over:
            words = "The roughest pieces go first, and the smoothest are kept for the end."
            return Caption("Laying", f"{int(self.shown):,} of {wanted:,}. {words}")
        where = f"{board.rows:,} by {board.cols:,} squares"
        if wanted:
            return Caption(
                "Solved", f"All {wanted:,} pieces lie on {where} (seed {self.laying.seed})."
            )
        return Caption("A saved board", f"It has {where}. To check it, use pentomata show.")


class MosaicFilm(Film):
    def __init__(self, laying: Laying, speed: float = pacing.STORY) -> None:
        self._laying, self._speed = laying, speed

    def rehearse(self, check: Check) -> None:
        speed = recording_speed(self._speed, self._laying.wanted)
        while (layer := self._laying.layer) and not layer.is_done:
            layer.advance()
            check()
        self._front = Front(self._laying, self._laying.progress(), speed)

    def draw(self, canvas: Canvas) -> int:
        self._front.draw(canvas, canvas.inset(canvas.rect, 16))
        return 2 * (not self._front.is_over)

    def pass_time(self, seconds: float, _check: Check) -> None:
        self._front.pass_time(seconds)


class MosaicScreen(ZoomingScreen, PlayingScreen):
    title = "Pentomata: a large set"
    mouse_help = "The wheel zooms, and dragging pans. From close by, each piece shows its name."

    def __init__(
        self, laying: Laying, save: Saver, speed: float = pacing.STORY, *, playing: bool = True
    ) -> None:
        super().__init__(speed, playing)
        self._save = save
        self._adopt((laying, laying.progress()))

    def actions(self) -> Sequence[Action]:
        return [*self._top_actions(), *self.zoom_actions()]

    def update(self, seconds: float) -> bool:
        front, is_running = self.front, self.playing and not self.front.is_over
        self._recorder.collect()
        self._worker.collect()
        if is_running:
            front.pass_time(seconds)
            if not (front.progress.finished or self._worker.busy):
                self._worker.submit(front.laying.advance, partial(setattr, front, "progress"))
        return self.camera.pass_time(seconds) or is_running or self.busy

    def draw(self, canvas: Canvas) -> None:
        room = canvas.inset(canvas.rect, 14, 12)
        bar = self.window.draw_top_bar(canvas, room, self._top_actions())
        canvas.buttons(bar, "left", self.zoom_actions(), labelled=False)
        self.front.draw(canvas, room)

    def _top_actions(self) -> list[Action]:
        laying = self.front.laying

        def restart(seed: int) -> None:
            self._worker.submit(lambda: (new := laying.again(seed), new.progress()), self._adopt)
            self.playing = True

        def save() -> None:
            write, film = partial(self._save, laying.result()), partial(MosaicFilm, laying)
            self._recorder.ask_to_save(self.window, "set", _FORMATS, write, film)

        unfinished = "Wait until all pieces are laid." * (not self.front.progress.finished)
        play = self._play_or_pause("All pieces are laid." * self.front.is_over)
        for_laying = [play, *self._fresh_starts(restart, laying.seed)] if laying.layer else []
        return [*for_laying, Action("Save", save, ("ctrl+S",), "", "save", unfinished)]

    def _adopt(self, made: tuple[Laying, Progress]) -> None:
        self.front = Front(*made, self.speed)
        self.camera = self.front.camera
