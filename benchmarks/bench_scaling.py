"""Batches and reports with more runs and more cores (this writes 1.2 GB, and takes ten minutes)"""

from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.bench_batch import batch
from benchmarks.commands import Usage, measure
from benchmarks.measuring import interleaved, median_ratio, report

WORKLOADS = {
    "many short runs": "--strategy form --runs 2000000",
    "a few long runs": "--strategy uniform --runs 4 --keep-going --limit 100000000",
}


def batch_and_report(runs: int) -> tuple[Usage, Usage]:
    with TemporaryDirectory() as folder:
        made = measure("batch", "--strategy", "form", "--seed", 1, "--runs", runs, "--out", folder)
        return made, measure("report", folder)


def second_core(name: str, arguments: str) -> None:
    seconds = interleaved(
        3,
        one=lambda: batch(f"{arguments} --jobs 1").seconds,
        two=lambda: batch(f"{arguments} --jobs 2").seconds,
    )
    one, two = seconds["one"], seconds["two"]
    detail = f"{median(two):.1f} s against {median(one):.1f} s"
    report(f"two cores, {name}", median_ratio(one, two), "x one", detail)


def main() -> None:
    batch_and_report(10)
    batch("--strategy uniform --runs 1 --limit 1")
    usages = zip(batch_and_report(1_000_000), batch_and_report(10_000_000), strict=True)
    for command, (small, large) in zip(("batch", "report"), usages, strict=True):
        detail = f"{large.seconds:.1f} s against {small.seconds:.1f} s"
        report(f"{command}: time for 10 times the runs", large.seconds / small.seconds, "x", detail)
        detail = f"{large.megabytes:.0f} MB against {small.megabytes:.0f} MB"
        report(
            f"{command}: memory for 10 times the runs",
            large.megabytes / small.megabytes,
            "x",
            detail,
        )
    for name, arguments in WORKLOADS.items():
        second_core(name, arguments)
