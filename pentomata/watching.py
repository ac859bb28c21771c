"""Showing a run or a race: in a window, in a recording, or else in the terminal."""

import sys
import time
from collections.abc import Callable, Iterable
from contextlib import nullcontext, suppress
from dataclasses import replace
from typing import Any, NamedTuple

from automata.model.tiling import Tiling
from automata.picture.theme import DEFAULT_THEME, check_theme, theme as current_theme
from automata.support.errors import InputError, PentomataError
from automata.support.files import StrPath, reserve
from automata.text.reading import Board
from pentomata.saving import save
from strategies.base import Strategy
from strategies.challenges import ChallengeName
from strategies.running.run import Run
from viewer.app import App
from viewer.race.film import RaceFilm
from viewer.race.race import Race
from viewer.race.screen import RaceScreen
from viewer.record.export import USUAL_RECORDING, Look, recording_size
from viewer.shell.display import NoDisplay
from viewer.story import pacing
from viewer.story.editor import Editor
from viewer.story.setup import Setup
from viewer.tiles.film import RunFilm

_TERMINAL_FRAME_SECONDS = 0.05

Given = str | Strategy | type[Strategy]


def watch(
    board: Board | None = None,
    strategy: Given | None = None,
    seed: int | None = None,
    *,
    paused: bool = False,
    speed: str | float = "story",
    record: StrPath | None = None,
    **options: Any,
) -> Tiling:
    """Open the viewer on `Run(board, strategy, seed, **options)`, or record that as a GIF.

    `speed` is `story`, `max` or events a second. The options may also hold `record_size`, `theme`,
    `challenge`, and `against`: up to three more strategies, for a race.
    Returns the tiling that was on show last, which in a race is the first strategy's.
    """
    look = options.pop("record_size", None), options.pop("theme", DEFAULT_THEME)
    against, challenge = options.pop("against", ()), options.pop("challenge", None)
    setup = Setup.of(Run(board, strategy, seed, **options), strategy)
    showing = Showing.of(paused, speed, record, *look)
    viewing = viewing_of(setup, showing, against, challenge)
    viewing.show()
    return viewing.tiling()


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


def viewing_of(
    setup: Setup,
    showing: Showing,
    against: Given | Iterable[Given] | None,
    challenge: str | None,
    follower: Run | None = None,
) -> "Viewing | Racing":
    rivals: list[Any] = [] if against is None else [against]
    if isinstance(against, Iterable) and not isinstance(against, str):
        rivals = list(against)
    if challenge is not None and (rivals or follower or showing.record):
        raise InputError("A challenge is played by hand: it has no rivals, log or recording.")
    if rivals and follower:
        raise InputError("A log covers one run, not a race; log each strategy with run --log.")
    if rivals:
        return Racing([setup, *(replace(setup, strategy=each) for each in rivals)], showing)
    name = None if challenge is None else ChallengeName.parse(challenge)
    return Viewing(setup, showing, name, follower)


class Racing:
    def __init__(self, setups: list[Setup], showing: Showing) -> None:
        self.race, self._showing = Race(setups), showing

    def tiling(self) -> Tiling:
        return self.race.lanes[0].run.tiling

    def show(self) -> None:
        _, speed, record, look = self._showing
        if record is not None:
            RaceFilm(self.race, speed).record(record, look)
        else:
            try:
                self._show_in_window()
            except NoDisplay as error:
                print(f"{error} The race is run without one.", file=sys.stderr)
                self.race.finish()
        self.race.raise_failure()

    def _show_in_window(self) -> None:
        paused, speed, _, look = self._showing
        screen = RaceScreen(self.race, speed, playing=not paused)
        try:
            with current_theme.using(look.theme):
                App(save, Editor(self.race.setups[0])).open(screen).run()
        finally:
            self.race = screen.race


class Viewing:
    """The viewer runs ahead and rewinds, so a log is written by a `follower` that does neither."""

    def __init__(
        self, setup: Setup, showing: Showing, challenge: ChallengeName | None, follower: Run | None
    ) -> None:
        story = pacing.WATCHING if showing.record is None else pacing.RECORDING
        self.editor = Editor(setup, showing.speed, story)
        self._setup, self._showing = setup, showing
        self._challenge, self._follower = challenge, follower

    def tiling(self) -> Tiling:
        return self.editor.tiling()

    def last_run(self) -> Run | None:
        """The one on show, or after a change by hand the one that would go on from there."""
        playhead = self.editor.playhead
        if playhead.run or playhead.refusal:
            return playhead.run
        return playhead.setup.at(self.tiling()).run()

    def show(self) -> None:
        if self._showing.record is not None:
            RunFilm(self.editor).record(self._showing.record, self._showing.look)
        else:
            try:
                self._show_in_window()
            except NoDisplay as error:
                if self._challenge:
                    raise
                print(f"{error} The run is shown here instead.", file=sys.stderr)
                self._show_in_terminal()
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

    def _show_in_window(self) -> None:
        if not (self._showing.paused or self._challenge):
            self.editor.playhead.play()
        app = App(save, self.editor, self._follow)
        with current_theme.using(self._showing.look.theme):
            window = app.open()
            if challenge := self._challenge:
                app.on_main_screen(lambda screen: screen.start_challenge(challenge))
            window.run()

    def _show_in_terminal(self) -> None:
        """Where there is no room to animate it, or nobody to see that, the run goes flat out."""
        from rich.console import Group
        from rich.live import Live

        from pentomata.terminal import coloured, console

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
