"""Batches, as whole commands with their files"""

from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.commands import Usage, measure
from benchmarks.measuring import interleaved, median_ratio, report, yardstick_rate

RUNS = 1_000_000


def batch(arguments: str) -> Usage:
    with TemporaryDirectory() as folder:
        return measure("batch", "6x10", "--seed", 1, "--out", folder, *arguments.split())


def main() -> None:
    batch("--strategy form --runs 1")
    usages = []

    def runs_per_second() -> float:
        usages.append(batch(f"--strategy form --runs {RUNS} --jobs 2"))
        return RUNS / usages[-1].seconds

    rates = interleaved(
        c=lambda: yardstick_rate("yardstick", "form", 6, 10, 50_000), ours=runs_per_second
    )
    detail = f"{median(usage.seconds for usage in usages):.1f} s"
    report(
        "1,000,000 formations on two cores", median_ratio(rates["ours"], rates["c"]), "x C", detail
    )
    report("largest process", max(usage.megabytes for usage in usages), "MB")
