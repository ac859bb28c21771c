"""The viewer: frames while running flat out and racing, scrubbing, and a paused window."""

import math
import os
import random
import statistics
import time
from collections.abc import Callable
from itertools import cycle

from benchmarks.measuring import cpu_seconds, report, wall_seconds
from pentomata.saving import save
from strategies.running.run import Run
from viewer.app import App
from viewer.local.history import History
from viewer.local.screen import LocalScreen
from viewer.race.race import Race
from viewer.race.screen import RaceScreen
from viewer.shell.window import Screen, Window
from viewer.story import pacing
from viewer.story.editor import Editor
from viewer.story.setup import Setup
from viewer.story.timeline import Timeline
from viewer.tiles.screen import TilesScreen

SECONDS, ZOOM_SECONDS, STORY_SECONDS = 4, 12, 25
RIVALS = "metropolis", "adaptive", "uniform", "duplicates"


class TimedWindow(Window):
    """Runs the real loop for some seconds, and times each frame without the sleep after it."""

    def __init__(
        self,
        screen: Screen,
        size: tuple[int, int],
        place: Callable[[], int] = lambda: 0,
        seconds: float = SECONDS,
    ) -> None:
        super().__init__(screen, size)
        self._place = place
        self.milliseconds: list[float] = []
        self.cpu_milliseconds: list[float] = []
        self.places: set[int] = set()
        self._closing_time = time.perf_counter() + seconds

    def frame(self, seconds: float) -> bool:
        started, cpu_started = time.perf_counter(), time.thread_time()
        drawn = super().frame(seconds)
        self.milliseconds.append(1000 * (time.perf_counter() - started))
        self.cpu_milliseconds.append(1000 * (time.thread_time() - cpu_started))
        self.places.add(self._place())
        self.is_open = started < self._closing_time
        return drawn

    def report(self, label: str, detail: str) -> None:
        frames, cpu = self.milliseconds, statistics.median(self.cpu_milliseconds)
        detail = f"median {statistics.median(frames):.1f} ms ({cpu:.1f} of CPU); {detail}"
        slow = statistics.quantiles(frames, n=20)[-1]
        report(f"95% of frames within, {label}", slow, "ms", detail)


def main() -> None:
    if "DISPLAY" not in os.environ:
        os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
    Run(seed=1).finish()  # compiling is not what is measured here
    for size in (1280, 720), (2560, 1440):
        for board in "6x10", "200x200":
            flat_out(board, size)
    for speed in pacing.STORY, pacing.FLAT_OUT:
        racing(speed)
    scrubbing()
    paused()
    for strategy, speed in ("local:sight=0", pacing.STORY), ("local", pacing.FLAT_OUT):
        million_squares(strategy, speed)


def flat_out(board: str, size: tuple[int, int]) -> None:
    run = Run(board, seed=1, keep_going=True, limit=10**15)
    editor = Editor(Setup.of(run), pacing.FLAT_OUT)
    editor.play()
    screen = TilesScreen(editor, App(save))
    window = TimedWindow(screen, size, lambda: screen.remote.state.place)
    window.run()
    detail = (
        f"{len(window.places) / SECONDS:.0f} new boards and "
        f"{editor.state().place / SECONDS:,.0f} events a second"
    )
    window.report(f"{board} at {size[0]}x{size[1]}", detail)


def racing(speed: float) -> None:
    """At story pace the boards melt from one position to the next, which is the most to draw."""
    setups = [Setup.of(Run("6x10", each, 1, keep_going=True, limit=10**15)) for each in RIVALS]
    for setup in setups:
        setup.run().advance()
    screen = RaceScreen(Race(setups), speed)
    seconds = STORY_SECONDS if speed == pacing.STORY else SECONDS
    window = TimedWindow(screen, (1280, 720), lambda: screen.state.clock, seconds)
    window.run()
    label = f"a race of four on 6x10, {pacing.speed_name(speed).lower()}"
    window.report(label, f"{screen.state.clock:,} steps each")


def million_squares(strategy: str, speed: float) -> None:
    """The camera glides to single tiles and back all the while, which is the most to draw."""
    history = History(Setup.of(Run("1000x1000", strategy, 1)))
    history.seek(1)  # compiling is not what is measured here
    screen, factors = LocalScreen(history, App(save), speed), cycle([1.4] * 14 + [1 / 1.4] * 14)

    def zoom() -> int:
        if len(window.milliseconds) % 6 == 0:
            screen.camera.zoom(next(factors))
        return screen.moment.generation

    window: TimedWindow = TimedWindow(screen, (1280, 720), zoom, ZOOM_SECONDS)
    window.run()
    detail = f"{len(window.milliseconds) / ZOOM_SECONDS:.0f} frames a second"
    label = f"{strategy} on 1000x1000, zooming, {pacing.speed_name(speed).lower()}"
    window.report(label, f"{detail}; {screen.moment.generation:,} generations")


def scrubbing() -> None:
    timeline = Timeline(Run("6x10", "uniform", 1, keep_going=True))
    timeline.scout.explore(math.inf)
    places = random.Random(1).choices(range(timeline.scout.reach), k=200)
    seconds = wall_seconds(lambda: [timeline.seek(place, math.inf) for place in places])
    kept = sum(snapshot.nbytes for _, snapshot in timeline.scout.snapshots)
    detail = f"{len(timeline.scout.snapshots)} snapshots, {kept / 1e6:.1f} MB"
    report("a jump within a million steps", 1000 * seconds / len(places), "ms", detail)


def paused() -> None:
    editor = Editor(Setup.of(Run(seed=1)))
    while editor.playhead.restless:
        editor.tick(0)
    window = TimedWindow(TilesScreen(editor, App(save)), (1280, 720), seconds=SECONDS + 2)
    for _ in range(100):  # it looks ahead for a moment when it opens
        window.frame(0.02)
        time.sleep(0.02)
    started = time.perf_counter()
    busy = cpu_seconds(window.run)
    report("a paused window", 100 * busy / (time.perf_counter() - started), "% CPU")
