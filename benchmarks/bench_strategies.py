"""The cost of a step of each strategy on 6x10, in moves of the C yardstick"""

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

EXAMPLE = f"{ROOT / 'examples' / 'greedy.py'}:Greedy"
STRATEGIES = [*BUILT_IN, "reform:pick=patch:freeze=yes", EXAMPLE]


def steps_per_second(series: Series) -> float:
    """For `form`, which takes no step, runs."""
    started, steps, seeds = process_time(), 0, range(1)
    while process_time() < started + 0.3:
        steps += series.run(seeds, Event()).figures[:, FIGURES.index("steps")].sum() or len(seeds)
        seeds = range(seeds.stop, 2 * seeds.stop)
    return steps / (process_time() - started)


def main() -> None:
    measures = {"C": partial(yardstick_rate, "yardstick", "walk", 6, 10, 3_000_000)}
    for strategy in STRATEGIES:
        limit = 300 if strategy == EXAMPLE else 10_000
        series = Series(Run("6x10", strategy, limit=limit))
        series.run(range(1), Event())
        measures[strategy] = partial(steps_per_second, series)
    rates = interleaved(**measures)
    for strategy in STRATEGIES:
        name = "examples/greedy.py (Python)" if strategy == EXAMPLE else strategy
        detail = f"{duration(1 / median(rates[strategy]))} a {'run' if name == 'form' else 'step'}"
        report(name, median_ratio(rates["C"], rates[strategy]), "C moves", detail)
