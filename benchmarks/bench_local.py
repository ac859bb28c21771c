"""The local rule on a torus, against plain C"""

import math
import resource
import subprocess
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from statistics import median
from typing import Any

from benchmarks.measuring import (
    PENTOMATA,
    cpu_seconds,
    interleaved,
    median_ratio,
    report,
    run_yardstick,
    wall_seconds,
)
from pentomata import LocalRule, Run

CASES = (1000, 0, 4096), (1000, 0, 262_144), (300, 2, 4096)  # the side, the sight and the limit


class Own(LocalRule):
    """Stirs by the Metropolis rule, in code of its own."""

    def bid(self, tile):  # type: ignore[no-untyped-def]
        side = tile.random.randrange(tile.sides)
        if tile.shape < 0 or tile.shape_beside(side) < 0 or tile.cuts(side) == 0:
            return tile.usual_bid() if tile.shape < 0 else None
        bid = tile.recut(side, tile.random.randrange(tile.cuts(side)))
        return bid if tile.random.random() < math.exp(-tile.gain_in_twins(bid) / self.t) else None


class Usual(LocalRule):
    def bid(self, tile):  # type: ignore[no-untyped-def]
        return tile.usual_bid()


def ours(side: int, strategy: str | LocalRule, limit: int, jobs: int = 1) -> Callable[[], Run]:
    return lambda: Run(f"{side}x{side}", strategy, 1, wrap="torus", limit=limit, jobs=jobs).finish()


def theirs(side: int, sight: int, limit: int) -> float:
    return float(
        run_yardstick("yardstick_local", side, side, "torus", 5, sight, 1, 0.3, 1, limit)[-1]
    )


def compare(label: str, unit: str, slow: Callable[[], float], fast: Callable[[], float]) -> None:
    times = interleaved(3, slow=slow, fast=fast)
    detail = f"{median(times['fast']):.2f} s against {median(times['slow']):.2f} s"
    report(label, median_ratio(times["slow"], times["fast"]), unit, detail)


def against_c(side: int, sight: int, limit: int) -> None:
    label = f"{side}x{side}, sight={sight}, {limit:,} generations"
    work = ours(side, f"local:sight={sight}", limit)
    compare(label, "x C", lambda: theirs(side, sight, limit), lambda: cpu_seconds(work))


def on_two_cores(sight: int) -> None:
    """Two separate runs show what the machine's second core is worth at this moment."""

    def seconds(jobs: int, count: int = 1) -> float:
        options: dict[str, Any] = {"wrap": "torus", "limit": 32, "jobs": jobs}
        runs = [Run("1000x1000", f"local:sight={sight}", 1, **options) for _ in range(count)]
        for run in runs:
            run.advance_formation()
        with ThreadPoolExecutor(count) as pool:
            return wall_seconds(lambda: list(pool.map(Run.finish, runs))) / count

    times = interleaved(
        3, one=lambda: seconds(1), two=lambda: seconds(2), apart=lambda: seconds(1, 2)
    )
    shared, apart = (median_ratio(times["one"], times[name]) for name in ("two", "apart"))
    label = f"32 generations on two cores, sight={sight}"
    report(label, shared, "x one", f"two separate runs gain {apart:.2f}")


def against_built_in(rule: LocalRule) -> None:
    own, built_in = ours(300, rule, 1024), ours(300, "local", 1024)
    own()
    label = f"a user's rule: {type(rule).__name__}"
    compare(label, "x local", lambda: cpu_seconds(built_in), lambda: cpu_seconds(own))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:  # first, while this process is small
        for name in "huge.txt", "huge.png":
            words = f"run 4000x4000 --strategy local --wrap torus --seed 1 --limit 32 -o {name}"
            subprocess.run(
                [*PENTOMATA, *words.split()], cwd=folder, capture_output=True, check=True
            )
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024
    report("4000x4000, saved as text and as PNG", peak / 1e9, "GB")
    ours(300, "local", 20, jobs=2)()
    for case in CASES:
        against_c(*case)
    for sight in 0, 2:
        on_two_cores(sight)
    for rule in Usual(), Own():
        against_built_in(rule)
