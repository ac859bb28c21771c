"""Each kind of thing to watch: in a window, in a recording, or else with neither."""

import math
import sys
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import nullcontext, suppress
from typing import NamedTuple

from automata.model.tiling import Tiling
from automata.picture.theme import check_theme, theme as current_theme
from automata.support.errors import InputError, PentomataError
from automata.support.files import StrPath, reserve
from pentomata.saving import save
from strategies.games.challenges import ChallengeName
from strategies.running.run import Run
from viewer.app import App
from viewer.local.film import FILM_PACE, LocalFilm
from viewer.local.history import History
from viewer.local.screen import LocalScreen
from viewer.mosaic.laying import Laying
from viewer.mosaic.screen import MosaicFilm, MosaicScreen
from viewer.race.film import RaceFilm
from viewer.race.race import Race
from viewer.race.screen import RaceScreen
from viewer.record.export import USUAL_RECORDING, Look, recording_size
from viewer.record.film import Film
from viewer.shell.display import NoDisplay
from viewer.shell.window import Screen, Window
from viewer.story import pacing
from viewer.story.editor import Editor
from viewer.story.setup import Setup
from viewer.tiles.film import RunFilm

_TERMINAL_FRAME_SECONDS = 0.05


class Showing(NamedTuple):
    """How a run or a race is shown."""

    paused: bool
    speed: float
    record: StrPath | None
    look: Look

    @classmethod
    def of(
        cls,
        paused: bool,
        speed: str | float,
        record: StrPath | None,
        record_size: str | tuple[int, int] | None,
        theme: str,
    ) -> "Showing":
        check_theme(theme)
        reserve(record, ".gif")
        if record is None and record_size is not None:
            raise InputError("A recording's size was given, but no file to record to.")
        size = USUAL_RECORDING if record_size is None else recording_size(record_size)
        return cls(paused, pacing.parse_speed(speed), record, Look(size, theme))


class Viewing(ABC):
    """Its screen is made at once, since that can take a compiler and would freeze a window."""

    screen: Screen

    def __init__(self, showing: Showing, app: App | None = None) -> None:
        self._showing, self._app = showing, app or App(save)

    @abstractmethod
    def tiling(self) -> Tiling:
        """The one on show."""

    def last_run(self) -> Run | None:
        return None

    def show(self) -> None:
        if self._showing.record is not None:
            self._film().record(self._showing.record, self._showing.look)
            return
        try:
            with current_theme.using(self._showing.look.theme):
                self._open().run()
        except NoDisplay as error:
            self._do_without_window(error)

    def _open(self) -> Window:
        return self._app.open(self.screen)

    @abstractmethod
    def _film(self) -> Film: ...

    @abstractmethod
    def _do_without_window(self, error: NoDisplay) -> None: ...


class RaceViewing(Viewing):
    screen: RaceScreen

    def __init__(self, race: Race, showing: Showing) -> None:
        first = race.setups[0]
        super().__init__(showing, App(save, None if first.traits.is_local else Editor(first)))
        self.screen = RaceScreen(race, showing.speed, playing=not showing.paused)

    def tiling(self) -> Tiling:
        return self.screen.race.lanes[0].run.tiling

    def show(self) -> None:
        super().show()
        self.screen.race.raise_failure()

    def _film(self) -> Film:
        return RaceFilm(self.screen.race, self._showing.speed)

    def _do_without_window(self, error: NoDisplay) -> None:
        print(f"{error} The race is run without one.", file=sys.stderr)
        self.screen.race.finish()


class LocalViewing(Viewing):
    """A log is written at the end by a `follower`, as far as the first change by hand."""

    screen: LocalScreen

    def __init__(self, setup: Setup, showing: Showing, follower: Run | None) -> None:
        super().__init__(showing)
        history = History(setup, pace=FILM_PACE if showing.record else None)
        self.screen = LocalScreen(history, self._app, showing.speed, playing=not showing.paused)
        self._follower, self._setup = follower, setup

    def tiling(self) -> Tiling:
        return self.last_run().tiling

    def last_run(self) -> Run:
        return self.screen.history.run

    def show(self) -> None:
        super().show()
        history = self.screen.history
        if history.failure:
            raise history.failure
        if (run := self._follower) and history.setup == self._setup:
            end = min([history.run.steps, *history.script])
            while run.steps < end and not run.outcome:
                run.advance(end - run.steps)

    def _film(self) -> Film:
        return LocalFilm(self.screen.history, self._showing.speed)

    def _do_without_window(self, error: NoDisplay) -> None:
        print(f"{error} The run is made without one.", file=sys.stderr)
        self.screen.history.seek(math.inf)


class MosaicViewing(Viewing):
    screen: MosaicScreen

    def __init__(self, laying: Laying, showing: Showing) -> None:
        super().__init__(showing)
        self.screen = MosaicScreen(laying, save, showing.speed, playing=not showing.paused)

    def tiling(self) -> Tiling:
        result = self.screen.front.laying.result()
        return result if isinstance(result, Tiling) else result.tiling

    def _film(self) -> Film:
        return MosaicFilm(self.screen.front.laying, self._showing.speed)

    def _do_without_window(self, error: NoDisplay) -> None:
        raise NoDisplay(f"{error} Use --record, or pentomata solve or show.") from error


class RunViewing(Viewing):
    """The viewer runs ahead and rewinds, so a log is written by a `follower` that does neither."""

    def __init__(
        self, setup: Setup, showing: Showing, challenge: ChallengeName | None, follower: Run | None
    ) -> None:
        story = pacing.WATCHING if showing.record is None else pacing.RECORDING
        self.editor = Editor(setup, showing.speed, story)
        super().__init__(showing, App(save, self.editor, self._follow))
        self._setup, self._challenge, self._follower = setup, challenge, follower

    def tiling(self) -> Tiling:
        return self.editor.tiling()

    def last_run(self) -> Run | None:
        """The one on show, or after a change by hand the one that would go on from there."""
        playhead = self.editor.playhead
        if playhead.run or playhead.refusal:
            return playhead.run
        return playhead.setup.at(self.tiling()).run()

    def show(self) -> None:
        super().show()
        self._follow(lambda: True)
        timeline = self.editor.playhead.timeline
        if timeline and timeline.at_end and timeline.scout.failure:
            raise timeline.scout.failure

    def _follow(self, may_go_on: Callable[[], bool]) -> None:
        run, playhead = self._follower, self.editor.playhead
        if not (run and (timeline := playhead.timeline) and playhead.setup == self._setup):
            return
        place = sys.maxsize if timeline.at_end and timeline.run.outcome else timeline.place
        # The scout meets a strategy's failure too, and reports it.
        with suppress(PentomataError):
            while run.outcome is None and run.changes < place and may_go_on():
                run.advance(place - run.changes)

    def _film(self) -> Film:
        return RunFilm(self.editor)

    def _open(self) -> Window:
        if not (self._showing.paused or self._challenge):
            self.editor.playhead.play()
        window = self._app.open()
        if challenge := self._challenge:
            self._app.on_main_screen(lambda screen: screen.start_challenge(challenge))
        return window

    def _do_without_window(self, error: NoDisplay) -> None:
        """Where there is no room to animate it, or nobody to see that, the run goes flat out."""
        from rich.console import Group
        from rich.live import Live

        from pentomata.terminal import coloured, console

        if self._challenge:
            raise error
        print(f"{error} The run is shown here instead.", file=sys.stderr)
        editor, out = self.editor, console()
        board = editor.setup.board
        animated = out.is_terminal and 2 * board.cols <= out.width and board.rows + 5 <= out.height
        editor.speed = editor.speed if animated else pacing.FLAT_OUT
        editor.playhead.play()
        with (
            Live(console=out, transient=True, auto_refresh=False)
            if animated
            else nullcontext() as live
        ):
            while editor.playhead.playing:
                started, scene = time.perf_counter(), editor.playhead.scene
                editor.tick(_TERMINAL_FRAME_SECONDS)
                self._follow(lambda: True)
                if live and editor.playhead.scene is not scene:
                    caption = "{}: {}".format(*editor.playhead.scene.caption)
                    live.update(Group(coloured(editor.tiling()), "", caption), refresh=True)
                if live:
                    time.sleep(max(started + _TERMINAL_FRAME_SECONDS - time.perf_counter(), 0))
