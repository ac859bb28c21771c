"""Showing a run: in a window, in a recording, or else in the terminal."""

import sys
import time
from collections.abc import Callable
from contextlib import nullcontext, suppress
from typing import Any

from automata.model.tiling import Tiling
from automata.support.errors import PentomataError
from automata.support.files import StrPath, check_writable
from automata.text.reading import Board
from pentomata.saving import save
from strategies.base import Strategy
from strategies.registry import DEFAULT_STRATEGY
from strategies.running.run import Run
from viewer.shell.display import NoDisplay
from viewer.shell.window import Window
from viewer.tiles import film
from viewer.tiles.screen import TilesScreen
from viewer.workbench import pacing
from viewer.workbench.bench import Workbench
from viewer.workbench.setup import Setup

_TERMINAL_FRAME_SECONDS = 0.05


def watch(
    board: Board | None = None,
    strategy: str | Strategy | type[Strategy] = DEFAULT_STRATEGY,
    seed: int | None = None,
    *,
    paused: bool = False,
    speed: str | float = "story",
    record: StrPath | None = None,
    **options: Any,
) -> Tiling:
    """Open the viewer on `Run(board, strategy, seed, **options)`, or record that as a GIF.

    `speed` is `story`, `max` or events a second. Returns the tiling that was on show last.
    """
    viewing = Viewing(Setup.of(Run(board, strategy, seed, **options), strategy), speed, record)
    viewing.show(paused)
    return viewing.bench.tiling()


class Viewing:
    """The viewer runs ahead and rewinds, so a log is written by a `follower` that does neither."""

    def __init__(
        self, setup: Setup, speed: str | float, record: StrPath | None, follower: Run | None = None
    ) -> None:
        if record is not None:
            check_writable(record, ".gif")
        story = pacing.WATCHING if record is None else pacing.RECORDING
        self.bench = Workbench(setup, pacing.parse_speed(speed), story)
        self._setup, self._record, self._follower = setup, record, follower

    def show(self, paused: bool) -> None:
        if self._record is not None:
            film.record(self.bench, self._record)
        else:
            try:
                self._show_in_window(paused)
            except NoDisplay as error:
                print(f"{error} The run is shown here instead.", file=sys.stderr)
                self._show_in_terminal()
        self._follow(lambda: True)
        timeline = self.bench.player.timeline
        if timeline and timeline.at_end and timeline.scout.failure:
            raise timeline.scout.failure

    def _follow(self, may_go_on: Callable[[], bool]) -> None:
        run, player = self._follower, self.bench.player
        if not (run and (timeline := player.timeline) and player.setup == self._setup):
            return
        place = sys.maxsize if timeline.at_end and timeline.run.outcome else timeline.place
        # The scout meets a strategy's failure too, and reports it.
        with suppress(PentomataError):
            while run.outcome is None and run.changes < place and may_go_on():
                run.advance(place - run.changes)

    def _show_in_window(self, paused: bool) -> None:
        if not paused:
            self.bench.player.play()
        Window(TilesScreen(self.bench, save, self._follow)).run()

    def _show_in_terminal(self) -> None:
        """Where there is no room to animate it, or nobody to see that, the run goes flat out."""
        from rich.console import Group
        from rich.live import Live

        from pentomata.terminal import coloured, console

        bench, out = self.bench, console()
        board = bench.player.setup.board
        animated = out.is_terminal and 2 * board.cols <= out.width and board.rows + 5 <= out.height
        bench.speed = bench.speed if animated else pacing.FLAT_OUT
        bench.player.play()
        with (
            Live(console=out, transient=True, auto_refresh=False)
            if animated
            else nullcontext() as live
        ):
            while bench.player.playing:
                started, scene = time.perf_counter(), bench.player.scene
                bench.tick(_TERMINAL_FRAME_SECONDS)
                self._follow(lambda: True)
                if live and bench.player.scene is not scene:
                    caption = "{}: {}".format(*bench.player.scene.caption)
                    live.update(Group(coloured(bench.tiling()), "", caption), refresh=True)
                if live:
                    time.sleep(max(started + _TERMINAL_FRAME_SECONDS - time.perf_counter(), 0))
