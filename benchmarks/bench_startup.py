"""Start-up, as whole commands, in processor time against `python -c "import numba"`"""

import sys
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.commands import measure
from benchmarks.measuring import interleaved, median_ratio, report


def warm(command: str) -> float:
    return measure(*command.split()).processor_seconds


def first_use(command: str) -> float:
    with TemporaryDirectory() as empty_cache:
        return measure(*command.split(), NUMBA_CACHE_DIR=empty_cache).processor_seconds


def main() -> None:
    warm("run")
    seconds = interleaved(
        numba=lambda: measure("import numba", program=[sys.executable, "-c"]).processor_seconds,
        **{
            "--help": lambda: warm("--help"),
            "run, warm": lambda: warm("run"),
            "run, first use": lambda: first_use("run"),
            "solve 6x10 --count, first use": lambda: first_use("solve 6x10 --count"),
        },
    )
    importing = seconds.pop("numba")
    for label, times in seconds.items():
        detail = f"{median(times):.2f} s against {median(importing):.2f} s"
        report(label, median_ratio(times, importing), "x", detail)
