"""The viewer: frames while running flat out, scrubbing, and a paused window."""

import math
import os
import random
import statistics
import time

from benchmarks.measuring import cpu_seconds, report, wall_seconds
from pentomata.saving import save
from strategies.running.run import Run
from viewer.shell.window import Window
from viewer.tiles.screen import TilesScreen
from viewer.workbench import pacing
from viewer.workbench.bench import Workbench
from viewer.workbench.setup import Setup
from viewer.workbench.timeline import Timeline

SECONDS = 4


class TimedWindow(Window):
    """Runs the real loop for some seconds, and times each frame without the sleep after it."""

    def __init__(self, bench: Workbench, size: tuple[int, int]) -> None:
        self.tiles = TilesScreen(bench, save)
        super().__init__(self.tiles, size)
        self.milliseconds: list[float] = []
        self.cpu_milliseconds: list[float] = []
        self.places: set[int] = set()
        self._closing_time = time.perf_counter() + SECONDS

    def frame(self, seconds: float) -> bool:
        started, cpu_started = time.perf_counter(), time.thread_time()
        drawn = super().frame(seconds)
        self.milliseconds.append(1000 * (time.perf_counter() - started))
        self.cpu_milliseconds.append(1000 * (time.thread_time() - cpu_started))
        self.places.add(self.tiles.remote.state.place)
        self.is_open = started < self._closing_time
        return drawn


def main() -> None:
    if "DISPLAY" not in os.environ:
        os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
    Run(seed=1).finish()  # compiling is not what is measured here
    for size in (1280, 720), (2560, 1440):
        for board in "6x10", "200x200":
            flat_out(board, size)
    scrubbing()
    paused()


def flat_out(board: str, size: tuple[int, int]) -> None:
    run = Run(board, seed=1, keep_going=True, limit=10**15)
    bench = Workbench(Setup.of(run), pacing.FLAT_OUT)
    bench.play()
    window = TimedWindow(bench, size)
    window.run()
    frames, cpu = window.milliseconds, statistics.median(window.cpu_milliseconds)
    detail = (
        f"median {statistics.median(frames):.1f} ms ({cpu:.1f} of CPU); "
        f"{len(window.places) / SECONDS:.0f} new boards and "
        f"{bench.state().place / SECONDS:,.0f} events a second"
    )
    label = f"95% of frames within, {board} at {size[0]}x{size[1]}"
    report(label, statistics.quantiles(frames, n=20)[-1], "ms", detail)


def scrubbing() -> None:
    timeline = Timeline(Run("6x10", "uniform", 1, keep_going=True))
    timeline.scout.explore(math.inf)
    places = random.Random(1).choices(range(timeline.scout.reach), k=200)
    seconds = wall_seconds(lambda: [timeline.seek(place, math.inf) for place in places])
    kept = sum(snapshot.nbytes for _, snapshot in timeline.scout.snapshots)
    detail = f"{len(timeline.scout.snapshots)} snapshots, {kept / 1e6:.1f} MB"
    report("a jump within a million steps", 1000 * seconds / len(places), "ms", detail)


def paused() -> None:
    bench = Workbench(Setup.of(Run(seed=1)))
    while bench.player.restless:
        bench.tick(0)
    window = TimedWindow(bench, (1280, 720))
    window.frame(0)
    report("a paused window", 100 * cpu_seconds(window.run) / SECONDS, "% CPU")
