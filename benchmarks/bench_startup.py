"""Start-up, as whole commands"""

from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.commands import measure
from benchmarks.measuring import interleaved, report


def first_use(*arguments: str) -> float:
    with TemporaryDirectory() as empty_cache:
        return measure(*arguments, NUMBA_CACHE_DIR=empty_cache).seconds


def main() -> None:
    measure("run")
    warm = interleaved(help=lambda: measure("--help").seconds, run=lambda: measure("run").seconds)
    report("--help", median(warm["help"]), "s")
    report("run, warm", median(warm["run"]), "s")
    for command in "run", "batch", "solve 6x10 --count":
        report(f"{command}, compiling on first use", first_use(*command.split()), "s")
