"""The cost of a step of each strategy on 6x10, in moves of the C yardstick"""

from collections.abc import Callable
from functools import partial
from statistics import median
from threading import Event
from time import process_time

from benchmarks.measuring import ROOT, interleaved, median_ratio, report, yardstick_rate
from experiments.statistics import duration
from pentomata import Run
from strategies.registry import BUILT_IN
from strategies.running.results import FIGURES
from strategies.running.series import Series

EXAMPLES = ROOT / "examples"
IN_PYTHON = f"{EXAMPLES / 'metropolis.py'}:Metropolis"
COMPILED = f"{EXAMPLES / 'metropolis.py'}:FastMetropolis"
VARIANTS = ["reform:pick=patch:freeze=yes", "organise:shed=no"]
STRATEGIES = [*BUILT_IN, *VARIANTS, f"{EXAMPLES / 'greedy.py'}:Greedy", IN_PYTHON, COMPILED]


def steps_per_second(series: Series) -> float:
    """For `form`, which takes no step, runs."""
    started, steps, seeds = process_time(), 0, range(1)
    while process_time() < started + 0.3:
        steps += series.run(seeds, Event()).figures[:, FIGURES.index("steps")].sum() or len(seeds)
        seeds = range(seeds.stop, 2 * seeds.stop)
    return steps / (process_time() - started)


def steps_per_second_under_way(run: Run) -> float:
    started, steps = process_time(), run.steps
    while process_time() < started + 0.2:
        run.advance()
    return (run.steps - steps) / (process_time() - started)


def under_way(board: str, strategy: str, size: int = 5) -> Callable[[], float]:
    """A measure of a run that has left its start behind, and never ends."""
    run = Run(board, strategy, 1, size=size, limit=10**15, keep_going=True)
    while run.steps < (100 if strategy == IN_PYTHON else 30 * run.board.squares):
        run.advance()
    return partial(steps_per_second_under_way, run)


def compare(label: str, measure: Callable[[], float], base: Callable[[], float]) -> None:
    rates = interleaved(measure=measure, base=base)
    detail = f"{duration(1 / median(rates['measure']))} a step"
    report(label, median_ratio(rates["base"], rates["measure"]), "times", detail)


def main() -> None:
    measures = {"C": partial(yardstick_rate, "yardstick", "walk", 6, 10, 3_000_000)}
    for strategy in STRATEGIES:
        limit = 300 if strategy.endswith("Greedy") else 10_000
        series = Series(Run("6x10", strategy, limit=limit))
        series.run(range(1), Event())
        measures[strategy] = partial(steps_per_second, series)
    rates = interleaved(**measures)
    for strategy in STRATEGIES:
        name = strategy.removeprefix(str(ROOT))[1:] if ".py:" in strategy else strategy
        detail = f"{duration(1 / median(rates[strategy]))} a {'run' if name == 'form' else 'step'}"
        report(name, median_ratio(rates["C"], rates[strategy]), "C moves", detail)

    built_in, python, organise = (
        under_way("6x10", each) for each in ("metropolis", IN_PYTHON, "organise")
    )
    compare("FastMetropolis, against metropolis", under_way("6x10", COMPILED), built_in)
    compare("Metropolis in Python: 50x50, against 6x10", under_way("50x50", IN_PYTHON), python)
    compare("organise: 300x300, against 6x10", under_way("300x300", "organise"), organise)
    compare("organise: 48x48 of size 8, against 6x10", under_way("48x48", "organise", 8), organise)
