"""Batches and reports with more runs and more cores (this writes 1.2 GB, and takes six minutes)"""

from tempfile import TemporaryDirectory

from benchmarks.bench_batch import batch
from benchmarks.commands import Usage, measure
from benchmarks.measuring import report

WORKLOADS = {
    "many short runs": "--strategy form --runs 2000000",
    "a few long runs": "--strategy uniform --runs 4 --keep-going --limit 100000000",
}


def batch_and_report(runs: int) -> tuple[Usage, Usage]:
    with TemporaryDirectory() as folder:
        made = measure("batch", "--strategy", "form", "--seed", 1, "--runs", runs, "--out", folder)
        return made, measure("report", folder)


def main() -> None:
    batch_and_report(10)
    batch("--strategy uniform --runs 1 --limit 1")
    usages = zip(batch_and_report(1_000_000), batch_and_report(10_000_000), strict=True)
    for command, (small, large) in zip(("batch", "report"), usages, strict=True):
        detail = f"{large.seconds:.1f} s against {small.seconds:.1f} s"
        report(
            f"{command}: time for 10 times the runs",
            large.seconds / small.seconds,
            "x",
            detail,
            at_most=11,
        )
        detail = f"{large.megabytes:.0f} MB against {small.megabytes:.0f} MB"
        report(
            f"{command}: memory for 10 times the runs",
            large.megabytes / small.megabytes,
            "x",
            detail,
            at_most=1.1,
        )
    for name, arguments in WORKLOADS.items():
        one, two = (batch(f"{arguments} --jobs {jobs}").seconds for jobs in (1, 2))
        report(
            f"two cores, {name}",
            one / two,
            "x one",
            f"{two:.1f} s against {one:.1f} s",
            at_least=1.7,
        )
