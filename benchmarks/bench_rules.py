"""The rules, on one core, against plain C"""

from statistics import median
from threading import Event

from benchmarks.measuring import cpu_seconds, interleaved, median_ratio, report, yardstick_rate
from pentomata import Run
from strategies.running.series import Series

FORMATIONS, MOVES = 40_000, 8_000_000


def formations_per_second() -> float:
    """As a batch makes them, with their tallies and pictures."""
    series = Series(Run("6x10", "form"))
    series.run(range(1), Event())
    return FORMATIONS / cpu_seconds(lambda: series.run(range(FORMATIONS), Event()))


def rate(board: str, strategy: str, steps: int, counter: str, **options: str) -> float:
    """How fast a counter of the run grows, once its first formation is over."""
    run = Run(board, strategy, seed=1, limit=steps, keep_going=True, **options)
    while run.phase == "forming":
        run.advance(100)
    before, seconds = getattr(run, counter), cpu_seconds(run.finish)
    return (getattr(run, counter) - before) / seconds


def main() -> None:
    rates = interleaved(
        c_form=lambda: yardstick_rate("yardstick", "form", 6, 10, FORMATIONS),
        form=formations_per_second,
        c_walk=lambda: yardstick_rate("yardstick", "walk", 6, 10, MOVES),
        move=lambda: rate("6x10", "uniform", MOVES, "steps"),
        large_move=lambda: rate("100x100", "uniform", MOVES, "steps"),
        defection=lambda: rate("6x10", "restart", 20_000, "defections"),
        large_defection=lambda: rate("100x100", "restart", 15, "defections"),
        torus_move=lambda: rate("100x100", "uniform", MOVES, "steps", wrap="torus"),
        varied=lambda: rate("6x10", "restart", 20_000, "defections", formation="fragile=P"),
        placing=lambda: rate("6x10", "place", 10_000, "changes"),
        large_placing=lambda: rate("100x100", "place", 5, "changes"),
    )
    for label, ours, theirs in (
        ("formations", "form", "c_form"),
        ("uniform moves", "move", "c_walk"),
    ):
        detail = f"{median(rates[ours]):,.0f}/s against {median(rates[theirs]):,.0f}/s"
        report(f"{label} on 6x10", median_ratio(rates[ours], rates[theirs]), "x C", detail)
    for label, ours, usual in (
        ("a defection on 100x100, against 6x10", "large_defection", "defection"),
        ("a move on 100x100, against 6x10", "large_move", "move"),
        ("an event of place on 100x100, against 6x10", "large_placing", "placing"),
        ("a move on a torus, against a flat board", "torus_move", "large_move"),
        ("a defection with fragile=P, against none", "varied", "defection"),
    ):
        detail = f"{1e9 / median(rates[ours]):.0f} ns against {1e9 / median(rates[usual]):.0f} ns"
        report(label, median_ratio(rates[usual], rates[ours]), "x", detail)
