"""A measured step against a plain one, in a batch's worker, and a large report"""

import sys
from functools import partial
from tempfile import TemporaryDirectory

from benchmarks.commands import measure
from benchmarks.measuring import cpu_seconds, interleaved, median_ratio, report
from experiments.batch.request import Request
from experiments.batch.work import Worker

CASES = [  # board, strategy, steps in a run, runs
    ("6x10", "metropolis", 1_000_000, 2),
    ("6x10", "uniform", 1_000_000, 2),
    ("6x10", "uniform", 10_000, 200),
    ("6x10", "uniform", 1000, 1000),
    ("100x100", "uniform", 1_000_000, 1),
    ("6x10", "wander", 100_000, 1),
    ("6x10", "restart", 10_000, 1),
]
SWEEP = "12x15 15x20 18x20 24x30 --wrap torus --strategy boltzmann:t=0.3..0.7..0.05 --seed 1"
SWEEP += " --burn-in 10000 --limit 60000 --runs 4"


def main() -> None:
    for board, strategy, limit, runs in CASES:
        work = {}
        for name in "keep_going", "measure":
            worker = Worker(Request.of([board], [strategy], runs, 1, limit=limit, **{name: True}))
            worker.prepare()
            work[name] = partial(cpu_seconds, partial(worker.work, range(runs)))
        seconds = interleaved(**work)
        plain = f"a plain step takes {1e9 * min(seconds['keep_going']) / (limit * runs):,.0f} ns"
        ratio = median_ratio(seconds["measure"], seconds["keep_going"])
        report(f"{strategy} on {board}, {limit:,} steps a run", ratio, "x plain", plain)
    with TemporaryDirectory() as folder:
        measure("batch", *SWEEP.split(), "--out", folder)
        seconds = measure("report", folder).processor_seconds
    numba = measure(program=[sys.executable, "-c", "import numba"]).processor_seconds
    report("a report of 36 measured cases", seconds / numba, "x numba", f"{seconds:.1f} s")
