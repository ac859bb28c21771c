"""Exact search: counting beside the fastest exact-cover packages on PyPI, and planning."""

import statistics
from collections.abc import Callable
from functools import partial

import pentomata
from automata.tables.shapes import orientations, shapes
from benchmarks.measuring import ROOT, cpu_seconds, interleaved, median_ratio, report, wall_seconds

ROWS, COLS, SOLUTIONS = 6, 10, 9356
DIAMOND = ROOT / "tests" / "data" / "puzzles" / "diamond-80.txt"
REPEATS = 10  # of our own count, which is too quick to time alone


def placements() -> list[list[str]]:
    """The items that each placement covers. X stays in one quadrant, as it does in our search."""
    return [
        [name, *(f"{top + row},{left + col}" for row, col in way)]
        for name, shape in shapes(5).items()
        for way in orientations(shape)
        for top in range(ROWS - max(row for row, _ in way))
        for left in range(COLS - max(col for _, col in way))
        if name != "X" or (top + 1 < ROWS / 2 and left + 1 < COLS / 2)
    ]


def rivals() -> dict[str, Callable[[], int]]:
    """Each returns its number of solutions. Setting up the problem is not timed for them."""
    import pyxcc
    import xcover

    options = placements()
    items = [*shapes(5), *(f"{row},{col}" for col in range(COLS) for row in range(ROWS))]
    named = [pyxcc.Option(str(number), each, []) for number, each in enumerate(options)]
    problem = pyxcc.Problem(items, [], named)
    next(xcover.covers(options, items))  # compiles it
    return {
        "pyxcc": lambda: pyxcc.solve(problem, True).count(),
        "xcover": lambda: sum(1 for _ in xcover.covers(options, items)),
    }


def timed(count: Callable[[], int], expected: int) -> float:
    found: list[int] = []
    seconds = cpu_seconds(lambda: found.append(count()))
    assert found == [expected], found
    return seconds


def compare_counting() -> None:
    def ours() -> float:
        one = partial(timed, lambda: pentomata.count("6x10", jobs=1).solutions, SOLUTIONS)
        return statistics.mean(one() for _ in range(REPEATS))

    ours()
    theirs = {name: partial(timed, count, SOLUTIONS // 4) for name, count in rivals().items()}
    seconds = interleaved(3, ours=ours, **theirs)
    for name, each in seconds.items():
        report(f"count 6x10 on one core: {name}", 1000 * statistics.median(each), "ms")
    ratio = min(median_ratio(seconds[name], seconds["ours"]) for name in theirs)
    report("ours against the faster of them", ratio, "times")


def time_odd_outline() -> None:
    def rectangle() -> float:
        return timed(lambda: pentomata.count("6x10", jobs=1).solutions, SOLUTIONS)

    counting = partial(pentomata.count, DIAMOND, "tetrominoes,pentominoes", jobs=1)
    usual = statistics.median(rectangle() for _ in range(REPEATS))
    seconds = timed(lambda: counting().solutions, 58416)
    report("count the diamond of 80 squares on one core", seconds, "s")
    report("  against 6x10", seconds / usual, "times")


def time_other_puzzles() -> None:
    one, all_cores = (
        wall_seconds(partial(pentomata.count, "8x8", "pentominoes,O4", jobs=jobs))
        for jobs in (1, None)
    )
    report("count 8x8 with a square tetromino, one core", 1000 * one, "ms")
    report("  on all cores", one / all_cores, "times")
    for copies in 11, 12:
        solutions = pentomata.solve("8x8", f"F={copies}", gaps=True, jobs=1)
        seconds = cpu_seconds(partial(next, solutions, None))
        report(f"pack or refute {copies} F in 8x8", 1000 * seconds, "ms")
    seconds = cpu_seconds(partial(pentomata.count, "16x16", "I2=any"))
    report("count the domino tilings of 16x16", 1000 * seconds, "ms")


def time_planning() -> None:
    def plan(tiling: pentomata.Tiling, **options: float) -> tuple[float, pentomata.Plan]:
        found: list[pentomata.Plan] = []
        return wall_seconds(lambda: found.append(pentomata.plan(tiling, **options))), found[0]

    tilings = [pentomata.Run("6x10", "form", seed).finish().tiling for seed in range(100)]
    plan(tilings[0])
    seconds, plans = zip(*map(plan, tilings), strict=True)
    detail = (
        f"{sum(each.shortest for each in plans)} proved shortest, "
        f"mean {statistics.mean(len(each.moves) for each in plans):.1f} moves, "
        f"slowest {1000 * max(seconds):.0f} ms"
    )
    median = 1000 * statistics.median(seconds)
    report("plan 100 formed 6x10 tilings, median", median, "ms", detail)
    taken, large = plan(pentomata.Run("10x12", "form", 0).finish().tiling, time=2)
    report("plan 10x12 with --time 2", taken, "s", f"{len(large.moves)} moves")


def time_uniform_starts() -> None:
    def draw(runs: int) -> None:
        pentomata.batch("6x10", "form", runs, seed=0, start="uniform", jobs=1)

    draw(1)
    report("uniform starts of 6x10 in a batch", 1000 / cpu_seconds(partial(draw, 1000)), "a second")


def main() -> None:
    compare_counting()
    time_odd_outline()
    time_other_puzzles()
    time_planning()
    time_uniform_starts()
